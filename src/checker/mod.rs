//! The trusted base: certificate types, their strict reader, and the rules of each game.
//!
//! Nothing here imports from the rest of the crate. `SPEC.md` gives each rule under the name
//! that its rejection carries, with the argument for its soundness.

#![forbid(unsafe_code)]
// No unchecked arithmetic, no lossy cast, and no way to panic.
#![deny(clippy::arithmetic_side_effects, clippy::panic, clippy::unreachable)]
#![deny(clippy::cast_possible_truncation, clippy::cast_possible_wrap, clippy::cast_sign_loss)]
#![deny(clippy::expect_used, clippy::unwrap_used, clippy::indexing_slicing)]

/// Returns a rejection under the named rule, with a formatted detail, unless the condition holds.
macro_rules! require {
    ($condition:expr, $rule:literal, $($detail:tt)+) => {
        if !$condition {
            return Err(Rejection::new($rule, format!($($detail)+)));
        }
    };
}

mod agenda;
mod bytes;
mod certificate;
mod context;
pub mod domineering;
#[allow(dead_code, reason = "the rules are being moved onto it")]
mod memory;
pub mod parity;
mod rejection;
mod rule;
pub mod sylver;
mod text;
mod verify;

pub use agenda::Agenda;
pub use bytes::FORMAT_VERSION;
pub use certificate::{Certificate, Digest, Proof, Statement};
pub use rejection::Rejection;
pub use rule::Rule;
pub use text::visible;
pub use verify::{Lemmas, Verified, verify};

use context::{Context, all, put};

/// What a rule computes, or its refusal.
type Result<T = (), E = Rejection> = std::result::Result<T, E>;
