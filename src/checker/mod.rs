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

mod bytes;
mod certificate;
mod context;
pub mod domineering;
pub mod parity;
mod rejection;
pub mod sylver;
mod verify;

pub use bytes::FORMAT_VERSION;
pub use certificate::{Certificate, Digest, Proof, Statement};
pub use rejection::Rejection;
pub use verify::{Lemmas, Verified, verify};

use context::{Context, all, put};

/// What a rule computes, or its refusal.
type Result<T = (), E = Rejection> = std::result::Result<T, E>;
