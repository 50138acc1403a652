//! Specifications and controllers: whether a controller exists, one that does, and the audit of
//! anybody's. Nothing here is trusted: each answer is a certificate that the checker has accepted.
//!
//! Imports run from `report` and `replay` through `solve`, `audit` and `machine` down to
//! `specification` and `diagrams`. The files are read and written in `parity::parse`.
//!
//! ```
//! use certamen::parity::Algorithm;
//! use certamen::parity::synthesis::{Claim, Finding, Format, Specification};
//!
//! let limits = certamen::Limits::default();
//! let text = r#"HOA: v1 Start: 0 AP: 2 "request" "grant" controllable-AP: 1 Acceptance: 0 t
//!     --BODY-- State: 0 [0&1 | !0&!1] 0 --END--"#;
//! let mut specification = Specification::parse(text, &limits)?;
//! let verified = specification.solve(Algorithm::Auto, &limits)?;
//! assert_eq!(*Finding::of(&verified).unwrap().claim, Claim::Realizable);
//! let controller = specification.controller(&verified, Format::Aag, &limits)?.unwrap();
//! assert_eq!(controller.bytes, b"aag 1 1 0 1 0\n2\n2\ni0 request\no0 grant\n");
//! # Ok::<(), certamen::Error>(())
//! ```

mod audit;
pub(super) mod choices;
mod circuit;
pub(super) mod diagrams;
pub(super) mod gates;
mod graph;
pub(super) mod machine;
mod mealy;
mod replay;
pub(crate) mod report;
mod solve;
mod specification;

pub use super::parse::controller::{Controller, Format, Reply};
pub use crate::checker::synthesis::{Automaton, Circuit, Claim};
pub use replay::{CounterRun, Finding, Round};
pub(crate) use replay::{Replay, spelled};
pub use specification::Specification;
