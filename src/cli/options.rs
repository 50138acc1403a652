//! The flags that every command that proves or checks something shares.

use super::destination::{self, Destination};
use crate::parity::Conventions;
use crate::subject::Against;
use crate::{Error, Limits};
use std::num::NonZeroUsize;
use std::time::Duration;

/// The flags of a command that makes one certificate.
#[derive(clap::Args, Clone)]
pub(super) struct ProofOptions {
    /// Write the certificate (as JSON if FILE ends in .json; - is standard output)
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

/// What a parity game's file does not say.
#[derive(clap::Args, Clone, Copy)]
pub(super) struct ReadingOptions {
    /// The least recurring priority decides a play, and not the largest
    #[arg(long)]
    min_parity: bool,
    /// What a vertex with no successor means
    #[arg(long, value_name = "RULE", default_value = "error", ignore_case = true)]
    dead_ends: DeadEnds,
    /// Read a game though its header promises more ids than it has
    #[arg(long)]
    ignore_header: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum DeadEnds {
    /// The file is refused
    Error,
    /// The vertex's owner loses there
    Lose,
}

impl ReadingOptions {
    pub(super) fn conventions(self) -> Conventions {
        Conventions {
            min_parity: self.min_parity,
            dead_ends_lose: self.dead_ends == DeadEnds::Lose,
            ignore_header: self.ignore_header,
        }
    }
}

/// The flags that tie a certificate to what it should be about.
#[derive(clap::Args)]
pub(super) struct AgainstOptions {
    /// Require every certificate that no other cites to be about this game, position or board
    #[arg(long, value_name = "GAME|POSITION|BOARD", allow_hyphen_values = true)]
    pub against: Option<String>,
    #[command(flatten)]
    reading: ReadingOptions,
}

impl AgainstOptions {
    pub(super) fn read(&self, limits: &Limits) -> Result<Option<Against<'_>>, Error> {
        let conventions = self.reading.conventions();
        if self.against.is_none() && conventions != Conventions::default() {
            return Err(Error::input(
                "these flags say how to read a game, and need --against GAME",
            ));
        }
        self.against.as_deref().map(|typed| Against::read(typed, conventions, limits)).transpose()
    }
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

/// A number of seconds, or a time with units.
pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text.trim()).ok(),
    };
    time.ok_or("expected a number of seconds, such as 30 or 0.5, or a time such as 10m or 2h")
}

/// A number of bytes with an optional unit. K, M, G and T are powers of 1024, however spelt.
pub(super) fn size(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim());
    bytes.ok().filter(|&bytes| bytes > 0).ok_or("expected a size, such as 500M or 8G")
}

/// The parser of an argument, from one of the library's readers.
pub(super) fn parser<T>(
    read: fn(&str) -> Result<T, Error>,
) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| {
        read(text).map_err(|error| match error {
            Error::Input(fault) => fault.to_string(),
            other => other.to_string(),
        })
    }
}
