//! Values as CGSuite prints them, and as papers and Lean's library write them.

mod atom;
mod numbers;
mod read;
mod write;
