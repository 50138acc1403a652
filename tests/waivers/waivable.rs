//! The checker's own source, compiled once more with a `require!` that can waive one rule.
//!
//! This shows that a forgery is refused by its rule and by nothing else, while the real checker
//! has no such switch.

#![allow(dead_code, unused_imports)]

use std::cell::Cell;

thread_local! {
    pub static WAIVED: Cell<&'static str> = const { Cell::new("") };
}

macro_rules! require {
    ($condition:expr, $rule:literal, $($detail:tt)+) => {
        if !$condition && crate::waivable::WAIVED.get() != $rule {
            return Err(Rejection::new($rule, format!($($detail)+)));
        }
    };
}

#[path = "../../src/checker/bytes.rs"]
mod bytes;
#[path = "../../src/checker/certificate.rs"]
mod certificate;
#[path = "../../src/checker/context.rs"]
mod context;
#[path = "../../src/checker/domineering/mod.rs"]
pub mod domineering;
#[path = "../../src/checker/parity/mod.rs"]
pub mod parity;
#[path = "../../src/checker/rejection.rs"]
mod rejection;
#[path = "../../src/checker/sylver/mod.rs"]
pub mod sylver;
#[path = "../../src/checker/verify.rs"]
mod verify;

#[path = "../../src/checker/memory.rs"]
mod memory;
#[path = "../../src/checker/rule.rs"]
mod rule;

use certamen::checker::visible;
pub use certificate::{Certificate, Digest, Proof, Statement};
pub use rejection::Rejection;
use rule::Rule;
pub use verify::{Lemmas, verify};

use context::{Context, all, put};

/// What a rule computes, or its refusal.
type Result<T = (), E = Rejection> = std::result::Result<T, E>;
