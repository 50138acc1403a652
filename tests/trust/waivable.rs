//! The checker's own source, compiled once more with a `require!` that can waive one rule.
//!
//! This shows that a forgery is refused by its rule and by nothing else, while the real checker
//! has no such switch.

#![allow(dead_code, unused_imports, reason = "only `verify` is used")]
#![allow(clippy::enum_variant_names, reason = "the types are public in the library")]

use std::cell::Cell;

thread_local! {
    pub static WAIVED: Cell<&'static str> = const { Cell::new("") };
}

macro_rules! require {
    ($condition:expr, $rule:expr, $($detail:tt)+) => {
        if !$condition && crate::waivable::WAIVED.get() != $rule.name() {
            return Err(Rejection::new($rule, format!($($detail)+)));
        }
    };
}

#[path = "../../src/checker/budget.rs"]
mod budget;
#[path = "../../src/checker/bytes.rs"]
mod bytes;
#[path = "../../src/checker/certificate.rs"]
mod certificate;
#[path = "../../src/checker/domineering/mod.rs"]
mod domineering;
#[path = "../../src/checker/interner.rs"]
mod interner;
#[path = "../../src/checker/memory.rs"]
mod memory;
#[path = "../../src/checker/parity/mod.rs"]
mod parity;
#[path = "../../src/checker/rejection.rs"]
mod rejection;
#[path = "../../src/checker/rule.rs"]
mod rule;
#[path = "../../src/checker/sylver/mod.rs"]
mod sylver;
#[path = "../../src/checker/synthesis/mod.rs"]
mod synthesis;
#[path = "../../src/checker/text.rs"]
mod text;
#[path = "../../src/checker/verify.rs"]
mod verify;

pub use certificate::Certificate;
pub use verify::{Lemmas, verify};

use certificate::{Digest, Proof, Statement};
use rejection::{Rejection, Result};
use {budget::Budget, rule::Rule, text::visible, verify::Context};
