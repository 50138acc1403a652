//! A statement as a heading. Beside a picture of numbered vertices, "wins from 3" reads as the name
//! of one, so each size gets its noun.

use crate::checker::Verified;
use crate::checker::parity::{Claim, Player};
use crate::parity::Answer;
use crate::report::count;

/// Nothing, if the statement's own words will do.
pub(in crate::explain) fn heading(proof: &Verified) -> Option<String> {
    let (bare, spelt) = match Answer::of(proof)?.claim() {
        Claim::Regions(winners) | Claim::Measure { winners, .. } => {
            let even = winners.iter().filter(|&&winner| winner == Player::Even).count();
            let odd = winners.len() - even;
            let bare = format!("from {even} and Odd from {odd}");
            (bare, format!("from {} and Odd from {}", vertices(even), vertices(odd)))
        }
        Claim::Attractor { target, within, ranks, .. } => {
            let members = |set: &[bool]| set.iter().filter(|&&member| member).count();
            let (target, within) = (members(target), members(within));
            let size = ranks.iter().flatten().count();
            let bare = format!("of {target} inside a set of {within} has size {size}");
            let [target, within, size] = [target, within, size].map(vertices);
            (bare, format!("of {target} inside a set of {within} has {size}"))
        }
        _ => return None,
    };
    Some(proof.statement().to_string().replacen(&bare, &spelt, 1))
}

fn vertices(number: usize) -> String {
    count(number, "vertex", "vertices")
}
