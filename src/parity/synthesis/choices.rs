//! What the environment can do in one state. A transition is *open* under some inputs if some
//! outputs then meet its guard, and a *choice* is the set of transitions that some inputs leave open.

use super::diagrams::{Bdd, Computed, Diagrams, FALSE, TRUE};
use crate::Error;
use rustc_hash::FxHashSet;

/// The indices of transitions, ascending.
pub(crate) type Choice = Vec<usize>;

/// Every choice once, given where each transition is open, unless that takes more than `effort`
/// cases. The cost follows the number of choices, and not that of valuations.
pub(crate) fn all(
    diagrams: &Diagrams,
    open: &[Bdd],
    effort: usize,
) -> Result<Option<Vec<Choice>>, Error> {
    // A case holds what is left of each condition after some inputs are fixed.
    let is_alive = |&(_, condition): &(usize, Bdd)| condition != FALSE;
    let first: Vec<_> = open.iter().copied().enumerate().filter(is_alive).collect();
    let (mut cases, mut seen, mut choices) = (vec![first], FxHashSet::default(), Vec::new());
    while let Some(case) = cases.pop() {
        diagrams.limits.poll()?;
        let levels = case.iter().map(|&(_, condition)| diagrams.top(condition).level);
        let Some(level) = levels.min().filter(|&level| level != u32::MAX) else {
            choices.push(case.into_iter().map(|(transition, _)| transition).collect());
            continue;
        };
        for value in [true, false] {
            let fix = |&(transition, condition): &(usize, Bdd)| {
                let halves = diagrams.split(condition, level);
                (transition, if value { halves.high } else { halves.low })
            };
            let fixed: Vec<_> = case.iter().map(fix).filter(is_alive).collect();
            if seen.insert(fixed.clone()) {
                cases.push(fixed);
            }
        }
        if seen.len() > effort {
            return Ok(None);
        }
    }
    Ok(Some(choices))
}

/// Up to `most` choices that some of the given inputs make, none of which includes another. Each
/// closes all that it can, trying the transitions in the given order.
pub(super) fn hardest(
    diagrams: &mut Diagrams,
    open: &[Bdd],
    order: &[usize],
    mut inputs: Bdd,
    most: usize,
) -> Computed<Vec<Choice>> {
    let mut choices = Vec::new();
    while inputs != FALSE && choices.len() < most {
        let (mut left, mut choice, mut no_harder) = (inputs, Vec::new(), TRUE);
        for &transition in order {
            match diagrams.and(left, !open[transition])? {
                FALSE => {
                    choice.push(transition);
                    no_harder = diagrams.and(no_harder, open[transition])?;
                }
                closing => left = closing,
            }
        }
        inputs = diagrams.and(inputs, !no_harder)?;
        choice.sort_unstable();
        choices.push(choice);
    }
    Ok(choices)
}
