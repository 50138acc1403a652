//! Solvers for parity games, Sylver Coinage and Domineering that prove what they say.
//!
//! Search is untrusted and checking is small: every solver returns a [`checker::Verified`], which
//! only [`checker::verify`] can make. Without the default feature `solver`, the crate is the
//! checker alone.

pub mod checker;

#[cfg(feature = "solver")]
mod audit;
#[cfg(feature = "solver")]
mod checkpoint;
#[cfg(feature = "solver")]
mod claims;
#[cfg(feature = "solver")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "solver")]
pub mod domineering;
#[cfg(feature = "solver")]
mod error;
#[cfg(feature = "solver")]
mod evidence;
#[cfg(feature = "solver")]
mod explain;
#[cfg(feature = "solver")]
mod expression;
#[cfg(feature = "solver")]
mod files;
#[cfg(feature = "fuzz")]
#[doc(hidden)]
pub mod fuzz;
#[cfg(feature = "solver")]
#[doc(hidden)]
pub mod host;
#[cfg(feature = "solver")]
mod lean;
#[cfg(feature = "solver")]
mod lemmas;
#[cfg(feature = "solver")]
mod limits;
#[cfg(feature = "solver")]
pub mod parity;
#[cfg(feature = "solver")]
mod platform;
#[cfg(feature = "solver")]
mod process;
#[cfg(feature = "solver")]
mod report;
#[cfg(feature = "solver")]
mod schedule;
#[cfg(feature = "solver")]
pub mod store;
#[cfg(feature = "solver")]
mod subject;
#[cfg(feature = "solver")]
mod sweep;
#[cfg(feature = "solver")]
pub mod sylver;

#[cfg(feature = "solver")]
pub use {error::Cause, error::Error, error::InputError, error::Stop, limits::Limits};
