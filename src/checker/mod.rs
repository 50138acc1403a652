//! The trusted base: certificate types, their strict reader, and the rules of each game.
//!
//! Nothing here imports from the rest of the crate. Each [`Rule`] is enforced by the
//! function of its name, and `SPEC.md` has the argument for its soundness. Start to read
//! at [`verify`], and go on to the function `check` of one game.

#![forbid(unsafe_code)]
// No unchecked arithmetic, no lossy cast, and no way to panic.
#![deny(clippy::arithmetic_side_effects, clippy::panic, clippy::unreachable)]
#![deny(clippy::cast_possible_truncation, clippy::cast_possible_wrap)]
#![deny(clippy::cast_sign_loss)]
#![deny(clippy::expect_used, clippy::unwrap_used, clippy::indexing_slicing)]

/// Returns a rejection under a rule, with a formatted detail, unless the condition holds.
macro_rules! require {
    ($condition:expr, $rule:expr, $($detail:tt)+) => {
        if !$condition {
            return Err(Rejection::new($rule, format!($($detail)+)));
        }
    };
}

mod agenda;
mod budget;
mod bytes;
mod certificate;
pub mod domineering;
mod interner;
mod memory;
pub mod parity;
mod rejection;
mod rule;
pub mod sylver;
pub mod synthesis;
mod text;
mod verify;

pub use agenda::Agenda;
pub use bytes::FORMAT_VERSION;
pub use certificate::{Certificate, Digest, Proof, Statement};
#[doc(hidden)]
pub use memory::taken;
pub use rejection::Rejection;
pub use rule::Rule;
pub use text::visible;
pub use verify::{Lemmas, Verified, verify};
#[cfg(feature = "solver")]
pub(crate) use verify::{Resources, verify_with};

use {budget::Budget, rejection::Result, verify::Context};
