//! Sylver Coinage: the solvers against a plain oracle, and the commands as a user runs them.

mod absorbed;
mod commands;
mod finite;
mod infinite;
mod positions;
mod semigroups;
mod sieves;
mod strategies;
mod wider;
