//! `show`, `play`, the pictures, the page, completions and the manual page, as a user meets them.

mod habits;
mod page;
mod pictures;
mod play;
mod referee;
mod refusals;
mod show;
mod specimens;
mod wider;
