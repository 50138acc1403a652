//! The `show` command, and the arguments that it shares with `play`.

use super::destination::{self, Destination};
use super::job::{self, Overrun};
use super::options::LimitOptions;
use super::output;
use crate::checker::visible;
use crate::explain::{Explainer, View};
use crate::lemmas::Grounded;
use crate::report::Status;
use crate::{Error, Limits, files};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

/// How long to solve on, for one move or one page, without `--time-limit`.
const PATIENCE: Duration = Duration::from_secs(60);

/// Explain a certificate: as text, as a picture, or as a page to play on
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen show proof.cert
  certamen show proof.cert --line '6 2'
  certamen show proof.cert --html proof.html --svg proof.svg
  certamen show game.cert --from 7 --dot - | dot -Tpdf -o game.pdf

The certificate is checked first. If it is rejected, nothing is shown or written.")]
pub(super) struct Arguments {
    #[command(flatten)]
    choice: Choice,
    /// Show at most N rows of each table
    #[arg(long, value_name = "N", default_value = "20")]
    rows: NonZeroUsize,
    /// Write a self-contained page on which to play against the proof
    #[arg(long, value_name = "FILE", help_heading = "Files (- is standard output)", value_parser = destination::file(&["html", "htm"]))]
    html: Option<Destination>,
    /// Draw the game, the gaps, the 4-pairs, or the board and its thermograph
    #[arg(long, value_name = "FILE", help_heading = "Files (- is standard output)", value_parser = destination::file(&["svg"]))]
    svg: Option<Destination>,
    /// Write the parity game, or the proof tree, for Graphviz
    #[arg(long, value_name = "FILE", help_heading = "Files (- is standard output)", value_parser = destination::file(&["dot", "gv"]))]
    dot: Option<Destination>,
    /// Draw this figure alone: game, gaps, pairs, board or thermograph
    #[arg(long, value_name = "NAME", requires = "svg")]
    figure: Option<String>,
    /// Draw about N vertices or positions [default: 40, or 300 vertices in DOT]
    #[arg(long, value_name = "N")]
    size: Option<NonZeroUsize>,
    /// Put about N positions on the page [default: as many as fit in 5 MB]
    #[arg(long, value_name = "N", requires = "html")]
    page_size: Option<NonZeroUsize>,
    #[command(flatten)]
    limits: LimitOptions,
}

/// A certificate, and a place in its proof.
#[derive(clap::Args)]
pub(super) struct Choice {
    /// The certificate (JSON if the name ends in .json)
    #[arg(value_name = "CERT")]
    pub path: PathBuf,
    /// Certificates that it cites
    #[arg(value_name = "LEMMA")]
    cited: Vec<PathBuf>,
    /// Look for the certificates that it cites in this folder
    #[arg(long, value_name = "DIR")]
    lemmas: Vec<PathBuf>,
    /// Start at this vertex or Sylver position, or let `vertical` or `horizontal` move first
    #[arg(long, value_name = "START", visible_alias = "first")]
    from: Option<String>,
    /// Make these moves for the losing side, and show the proof's replies
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    pub line: Option<String>,
}

impl Choice {
    pub(super) fn verify(&self, limits: &Limits) -> Result<Grounded, Error> {
        let library = [self.cited.as_slice(), &self.lemmas].concat();
        job::watch(limits, false, Overrun::Exit, || Grounded::load(&self.path, &library, limits))
    }

    pub(super) fn view(&self) -> View {
        // A page is passed on, so it names the file and not the folders of its maker.
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let name =
            if name == "-" { "CERT".into() } else { shlex::try_quote(&name).unwrap_or_default() };
        let cites = !(self.cited.is_empty() && self.lemmas.is_empty());
        let command = format!("certamen play {name}{}", if cites { " --lemmas ." } else { "" });
        View {
            from: self.from.clone(),
            line: self.line.clone(),
            rows: 20,
            size: None,
            page_size: None,
            command,
        }
    }
}

/// Runs a job that may solve on, under limits of its own.
pub(super) fn patiently<T>(options: &LimitOptions, job: impl FnOnce(&Limits) -> T) -> T {
    let limits = options.limits().with_time(options.time_limit.unwrap_or(PATIENCE));
    job::watch(&limits, false, Overrun::Wait, || job(&limits))
}

pub(super) fn run(arguments: Arguments) -> Result<Status, Error> {
    let Arguments { choice, rows, html, svg, dot, figure, size, page_size, limits: options } =
        arguments;
    let limits = options.limits();
    let subject = choice.verify(&limits)?;
    let (size, page_size) = (size.map(usize::from), page_size.map(usize::from));
    let view = View { rows: rows.get(), size, page_size, ..choice.view() };
    let explainer =
        job::watch(&limits, false, Overrun::Exit, || Explainer::new(&subject, &view, &limits))?;

    let mut text = output::verdict(explainer.verdict());
    let mut drawn = Vec::new();
    patiently(&options, |limits| {
        match &choice.line {
            Some(line) => {
                text += &format!("\n{}", explainer.dialogue(limits)?.follow(line, limits)?)
            }
            None if html.is_none() && svg.is_none() && dot.is_none() => {
                text += &format!("\n{}", explainer.strategy())
            }
            None => {}
        }
        if let Some(path) = &svg {
            drawn.push((path, explainer.svg(figure.as_deref(), limits)?));
        }
        if let Some(path) = &dot {
            drawn.push((path, explainer.dot(limits)?));
        }
        if let Some(path) = &html {
            drawn.push((path, explainer.html(limits)?));
        }
        Ok::<(), Error>(())
    })?;
    for (path, contents) in drawn {
        files::write(path, contents.as_bytes())?;
        text += &format!("wrote      {}\n", visible(&path.to_string_lossy()));
    }
    output::stream(|out| out.write_all(text.as_bytes()))?;
    Ok(Status::Proved)
}
