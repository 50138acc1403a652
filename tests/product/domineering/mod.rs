//! Domineering: the library against the plain oracle, and the commands as a user runs them.

mod boards;
mod commands;
mod generated;
mod search;
mod surveys;
mod values;
mod wider;
