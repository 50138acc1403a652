//! Attempts to make the checker accept something false, crash or hang. These tests need no solver.

mod against;
mod container;
mod edges;
mod frozen;
mod gallery;
mod mutation;
mod program;
mod soundness;
mod specimens;
#[path = "../support/mod.rs"]
mod support;
mod wording;

#[path = "../oracles"]
#[allow(dead_code, reason = "only `holds` is used here")]
mod oracles {
    pub mod domineering;
    pub mod parity;
    pub mod sylver;
}
