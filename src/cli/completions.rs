//! The `completions` command.

use super::output;
use crate::Error;
use crate::report::Status;

/// Print the script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen completions bash > ~/.local/share/bash-completion/completions/certamen
  certamen completions zsh > ~/.zfunc/_certamen
  certamen completions fish > ~/.config/fish/completions/certamen.fish")]
pub(super) struct Arguments {
    /// The shell
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub(super) fn run(Arguments { shell }: Arguments) -> Result<Status, Error> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut super::definition(), "certamen", &mut script);
    output::stream(|out| out.write_all(&script))?;
    Ok(Status::Proved)
}
