//! The two streams: results on standard output, errors on standard error.

use super::status::Status;
use crate::Error;
use crate::files::{self, guard};
use crate::report::Report;
use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

/// Prints a result and a line end.
pub(super) fn print(text: impl Display) -> Result<(), Error> {
    stream(|out| writeln!(out, "{text}"))
}

/// Streams a result. It goes to standard error if a file is written to standard output.
pub(super) fn stream(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    if guard::is_standard_output_taken() {
        drop(fill(&mut BufWriter::new(io::stderr())));
        return Ok(());
    }
    files::write_with("-".as_ref(), fill)
}

pub(super) fn report(report: Report, json: bool) -> Result<(), Error> {
    if json { print(report.into_json()) } else { print(verdict(report)) }
}

/// Prints several reports: in JSON, as a list under `key` beside the status of them all.
pub(super) fn reports(
    key: &str,
    all: Vec<Report>,
    status: Status,
    json: bool,
) -> Result<(), Error> {
    if !json {
        return stream(|out| all.iter().try_for_each(|one| writeln!(out, "{}", verdict(one))));
    }
    let status = match status {
        Status::Proved => "verified",
        Status::Refuted => "rejected",
        Status::BadInput => "error",
        Status::Undecided => "undecided",
    };
    let all: Vec<_> = all.into_iter().map(Report::into_json).collect();
    print(serde_json::json!({ "status": status, key: all }))
}

/// Colours the word that a verdict starts with, on a terminal and unless `NO_COLOR` is set.
pub(super) fn verdict(text: impl Display) -> String {
    let text = text.to_string();
    let (word, rest) = text.split_at(text.find(' ').unwrap_or(0));
    let colour = match word {
        _ if guard::is_standard_output_taken() => return text,
        _ if AutoStream::choice(&io::stdout()) == ColorChoice::Never => return text,
        "verified" | "correct" => AnsiColor::Green,
        "rejected" | "wrong" | "incomplete" => AnsiColor::Red,
        "undecided" => AnsiColor::Yellow,
        _ => return text,
    };
    let style = colour.on_default().bold();
    format!("{style}{word}{style:#}{rest}")
}

/// Prints a line on standard error, which has nowhere to report its own failure.
pub(super) fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Reports a failure. A rejection or a limit is a verdict; bad input is an error.
pub(super) fn fail(error: &Error, json: bool) -> Status {
    if let Error::Input(_) = error {
        note(error);
    } else if let Err(unwritten) = report(Report::of_failure(error), json) {
        return fail(&unwritten, json);
    }
    Status::of(error)
}

/// Prints help, the version, or a mistake in the arguments.
pub(super) fn usage(message: &clap::Error) -> Status {
    match message.print() {
        _ if message.use_stderr() => Status::BadInput,
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            fail(&files::cannot_write("standard output".as_ref(), &cause), false)
        }
        _ => Status::Proved,
    }
}
