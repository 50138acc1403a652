//! The `manual` command: the help of every command, as manual pages.

use super::destination::{self, Destination};
use super::output;
use crate::report::Status;
use crate::{Error, files};
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use std::io::{self, Write};

/// Print a manual page, or write the pages of all commands
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen manual | man -l -
  certamen manual sylver solve | man -l -
  certamen manual -o ~/.local/share/man/man1")]
pub(super) struct Arguments {
    /// The command to describe [default: certamen itself]
    #[arg(value_name = "COMMAND")]
    words: Vec<String>,
    /// Write a page for it and for each command below it into this folder
    #[arg(short, long, value_name = "DIR", value_parser = destination::folder())]
    output: Option<Destination>,
}

pub(super) fn run(Arguments { words, output }: Arguments) -> Result<Status, Error> {
    let mut root = super::definition().disable_help_subcommand(true);
    root.build();
    let command = words.iter().try_fold(&root, |command, word| {
        let unknown = || Error::input(format!("{} has no command {word:?}", command.get_name()));
        command.find_subcommand(word).ok_or_else(unknown)
    })?;
    let Some(folder) = output else {
        return output::stream(|out| render(command, out)).map(|()| Status::Proved);
    };
    files::create_folder(&folder)?;
    let mut waiting = vec![command];
    while let Some(command) = waiting.pop() {
        let path = folder.join(Man::new(command.clone()).get_filename());
        files::write_with(&path, |file| render(command, file))?;
        waiting.extend(command.get_subcommands().filter(|below| !below.is_hide_set()));
    }
    Ok(Status::Proved)
}

fn render(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    // The generator would run the examples together as prose, so they are set here.
    let source = concat!("certamen ", env!("CARGO_PKG_VERSION"));
    Man::new(command.clone().after_help(None::<&str>)).source(source).render(out)?;
    let mut roff = Roff::new();
    for paragraph in
        command.get_after_help().map(ToString::to_string).unwrap_or_default().split("\n\n")
    {
        match paragraph.strip_prefix("Examples:\n") {
            Some(examples) => {
                roff.control("SH", ["EXAMPLES"]).control("nf", []);
                examples.lines().for_each(|line| _ = roff.text([roman(line.trim_start())]));
                roff.control("fi", [])
            }
            None => roff.control("PP", []).text([roman(paragraph)]),
        };
    }
    roff.to_writer(out)
}
