//! The `sylver family` command.

use crate::cli::lemmas::LemmaOptions;
use crate::cli::options::{self, ProofOptions};
use crate::cli::pipeline;
use crate::report::Status;
use crate::sylver::{self, Claim, Outcome, Pattern};
use crate::{Error, subject};

/// Decide a family of positions for every x, and list the exceptions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen sylver family '4, x, x + 2, 6' --where 'x % 4 == 1'
  certamen sylver family '4, x, x - 2, 14' --where 'x % 8 == 5' --from 21 --expect P
  certamen sylver family '8, 10, 14, x' --where 'odd(x)'")]
pub(in crate::cli) struct Arguments {
    /// Fixed numbers with gcd 2, and terms x, x + N or x - N, between commas
    #[arg(value_name = "FAMILY")]
    terms: String,
    /// Tests such as 'x % 8 == 5', 'x % 3 != 0', 'odd(x)' and 'x > 13', joined by 'and' and 'or'
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
    /// Take no x below this [default: the least x that makes every term at least 2]
    #[arg(long, value_name = "X")]
    from: Option<u32>,
    /// Exit with status 1 unless every member has this outcome
    #[arg(long, value_name = "P|N", value_parser = options::parser(subject::sylver_outcome))]
    expect: Option<Outcome>,
    #[command(flatten)]
    lemmas: LemmaOptions,
    #[command(flatten)]
    options: ProofOptions,
}

pub(super) fn run(arguments: Arguments) -> Result<Status, Error> {
    let Arguments { terms, condition, from, expect, lemmas, options } = arguments;
    let pattern = Pattern::parse(&terms, condition.as_deref(), from)?;
    let solve = |limits: &_| {
        let mut library = sylver::Library::default();
        crate::lemmas::load(&lemmas.lemmas, limits, |lemma| library.insert(lemma))?;
        sylver::family(&pattern, &library, limits)
    };
    pipeline::prove(&options, solve, |verified, report| {
        if let Some(expected) = expect {
            let holds = |claim: &Claim| matches!(claim, Claim::Family(f) if f.outcome == expected && f.exceptions.is_empty());
            report.expectation(format!("{expected:?}"), sylver::claims(verified).iter().all(holds));
        }
        Ok(())
    })
}
