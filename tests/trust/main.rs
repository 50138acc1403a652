//! Attempts to make the checker accept something false, crash or hang. These tests need no solver.

mod against;
mod automata;
mod chains;
mod container;
mod edges;
mod frozen;
mod gallery;
mod memory;
mod mutation;
mod program;
mod soundness;
mod specification;
mod specimens;
#[path = "../support/mod.rs"]
mod support;
mod waivable;
mod waivers;
mod wider;
mod wording;

#[path = "../oracles"]
#[allow(dead_code, reason = "only `holds` is used here")]
mod oracles {
    pub mod domineering;
    pub mod parity;
    pub mod sylver;
    pub mod synthesis;
}
