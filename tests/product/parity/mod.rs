//! Parity games: the solvers against a plain oracle, and the commands as a user runs them.

mod audit;
mod commands;
mod formats;
mod games;
mod local;
mod scale;
mod sets;
mod solvers;
mod wider;
