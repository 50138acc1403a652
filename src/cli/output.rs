//! The two streams: results on standard output, errors on standard error.

use crate::Error;
use crate::files::{self, guard};
use crate::report::{Printout, Report, Status};
use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

/// Streams a result. It goes to standard error if a file is written to standard output.
pub(super) fn stream(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    if guard::is_standard_output_taken() {
        drop(fill(&mut BufWriter::new(io::stderr())));
        return Ok(());
    }
    files::write_with("-".as_ref(), fill)
}

/// Prints a result in the form that was asked for, and gives its status.
pub(super) fn publish(result: impl Into<Printout>, as_json: bool) -> Result<Status, Error> {
    let Printout { status, text, json } = result.into();
    stream(|out| match as_json {
        true => writeln!(out, "{json}"),
        false => text.lines().try_for_each(|line| writeln!(out, "{}", verdict(line))),
    })?;
    Ok(status)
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
    } else if let Err(unwritten) = publish(Report::of_failure(error), json) {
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
