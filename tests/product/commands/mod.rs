//! What every command shares: certificates on disk, the streams, help, and the manual's examples.

mod certificates;
mod habits;
mod manual;
mod spellings;
mod wider;
