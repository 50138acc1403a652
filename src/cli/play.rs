//! The `play` command.

use super::job::{self, Overrun};
use super::options::LimitOptions;
use super::output;
use super::show::{Choice, patiently};
use crate::Error;
use crate::explain::Explainer;
use crate::report::Status;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

/// The rest of a longer line is dropped, so that no input is held whole.
const LONGEST_LINE: u64 = 4096;

/// Take the losing side, and play against a proof
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen play proof.cert
  certamen play game.cert --from 7
  certamen play board.cert --first horizontal
  certamen play proof.cert --lemmas library --line '6 2'

Type a move, or undo, restart, moves, help or quit. Where the proof ends in a theorem, the position
is solved and checked afresh. --time-limit holds for each such move, and is 60 s by default.")]
pub(super) struct Arguments {
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    limits: LimitOptions,
}

pub(super) fn run(Arguments { choice, limits: options }: Arguments) -> Result<Status, Error> {
    if choice.path == Path::new("-") {
        return Err(Error::input("the moves come from standard input, so the certificate cannot"));
    }
    let (limits, view) = (options.limits(), choice.view());
    let subject = choice.verify(&limits)?;
    let explainer =
        job::watch(&limits, false, Overrun::Exit, || Explainer::new(&subject, &view, &limits))?;
    let mut dialogue = patiently(&options, |limits| explainer.dialogue(limits))?;
    let line = choice.line.as_deref().unwrap_or_default();
    let opening = patiently(&options, |limits| dialogue.follow(line, limits))?;
    let prompt = if io::stdin().is_terminal() { "> " } else { "" };
    output::stream(|out| {
        let mut said =
            Some(format!("{}\n\n{}{opening}", output::verdict(&subject.verified), dialogue.help()));
        while let Some(text) = said {
            write!(out, "{text}{prompt}")?;
            out.flush()?;
            let respond = |typed: String| patiently(&options, |l| dialogue.respond(&typed, l));
            said = read_line().and_then(respond);
        }
        Ok(())
    })?;
    Ok(Status::Proved)
}

/// The next line of standard input. A failure to read is its end.
fn read_line() -> Option<String> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
    if !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&line).into())
}
