//! `certamen._native`: the library's calls, with plain arguments.
//!
//! The package in `certamen/` turns Python's things into these arguments. No rule of any game is in
//! either, and a `Finding` can be made only from what the checker has accepted.

mod audits;
mod domineering;
mod finding;
mod job;
mod parity;
mod sylver;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::audits::{audit_table, check, check_all, run_ledgers, test_solver};
    #[pymodule_export]
    use super::domineering::{
        Form, domineering_census, domineering_compare, domineering_family, domineering_solve,
        domineering_value,
    };
    #[pymodule_export]
    use super::finding::Finding;
    #[pymodule_export]
    use super::job::Job;
    #[pymodule_export]
    use super::parity::{
        Game, audit_controller, parity_attractor, parity_audit, parity_measure, parity_solve,
        synthesize,
    };
    #[pymodule_export]
    use super::sylver::{sylver_family, sylver_pairs, sylver_solve};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
