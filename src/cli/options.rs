//! The flags that every command that proves or checks something shares.

use super::destination::{self, Destination};
use crate::Limits;
use std::num::NonZeroUsize;
use std::time::Duration;

/// The flags of a command that makes one certificate.
#[derive(clap::Args, Clone)]
pub(super) struct ProofOptions {
    /// Write the certificate (as JSON if FILE ends in .json)
    #[arg(short, long, value_name = "FILE", value_parser = destination::file(&["cert", "json"]))]
    pub output: Option<Destination>,
    #[command(flatten)]
    pub job: JobOptions,
}

/// The flags of any command that solves or checks.
#[derive(clap::Args, Clone)]
pub(super) struct JobOptions {
    /// Print one JSON object in place of text
    #[arg(long)]
    pub json: bool,
    /// Report the time of each phase
    #[arg(long)]
    pub timings: bool,
    #[command(flatten)]
    pub limits: LimitOptions,
}

#[derive(clap::Args, Clone)]
pub(super) struct LimitOptions {
    /// Use at most N threads [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub threads: Option<NonZeroUsize>,
    /// Stop undecided after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    pub time_limit: Option<Duration>,
    /// Stop undecided at this much memory, such as 500M or 8G [default: 3/4 of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "Limits")]
    pub memory_limit: Option<u64>,
    /// Give the checker this many steps for each certificate [default: by its size]
    #[arg(long, value_name = "STEPS", help_heading = "Limits")]
    pub budget: Option<usize>,
    /// Refuse a file larger than this, after decompression [default: 2G]
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "Limits")]
    pub input_limit: Option<u64>,
}

impl LimitOptions {
    pub(super) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits = self.threads.into_iter().map(usize::from).fold(limits, Limits::with_threads);
        limits = self.time_limit.into_iter().fold(limits, Limits::with_time);
        limits = self.memory_limit.into_iter().fold(limits, Limits::with_memory);
        limits = self.budget.into_iter().fold(limits, Limits::with_budget);
        self.input_limit.into_iter().fold(limits, Limits::with_input_size)
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    let number = text.trim().trim_end_matches('s').parse().ok();
    let time = number.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| "expected a number of seconds, such as 30 or 0.5".into())
}

/// A number of bytes with an optional unit. K, M, G and T are powers of 1024, however spelt.
pub(super) fn size(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|known| *known == unit);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * 1024f64.powi(power as i32)) as u64)
        }
        _ => Err("expected a size, such as 500M or 8G".into()),
    }
}
