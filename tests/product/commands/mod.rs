//! What every command shares: certificates on disk, the streams, help, and the manual's examples.

mod certificates;
mod habits;
mod layers;
mod manual;
mod outputs;
mod spellings;
mod verdicts;
mod wider;
