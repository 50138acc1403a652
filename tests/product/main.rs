//! The programs and the library, used as the manual describes. Each folder is one feature.

mod audit;
mod claims;
mod commands;
mod domineering;
mod explain;
mod generate;
mod hoa;
mod lean;
mod lean_sylver;
mod parity;
#[path = "../support/mod.rs"]
mod support;
mod sweep;
mod sylver;
mod synthesis;

#[path = "../oracles"]
mod oracles {
    pub mod domineering;
    pub mod parity;
    pub mod sylver;
    #[allow(dead_code, reason = "`holds` judges certificates, in the other test program")]
    pub mod synthesis;
}
