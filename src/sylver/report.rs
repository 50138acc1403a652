//! What a verified statement says, as report lines and JSON fields.

use super::{Answer, Claim, Family, Outcome, Position, answer};
use crate::checker::sylver::Statement;
use crate::report::Report;
use serde_json::{Value, json};

/// The statement's own words show this many claims, and the text lists this many more.
const CLAIMS_SHOWN: (usize, usize) = (4, 60);

pub(crate) fn describe(statement: &Statement, report: &mut Report) {
    let claims = &statement.claims;
    if let [claim] = claims.as_slice()
        && let Value::Object(fields) = fields(claim)
    {
        fields.into_iter().for_each(|(name, value)| report.field(&name, value));
    }
    if let Some(pairs) = answer::pairs_in(claims) {
        report.field("up_to", 3 + 2 * claims.len());
        report.field("pairs", pairs.iter().map(|&(q, x)| json!([q, x])).collect::<Value>());
        report.line("4-pairs", format!("{} with q up to {}", pairs.len(), 3 + 2 * claims.len()));
    } else if claims.len() > 1 {
        let rest = claims.iter().skip(CLAIMS_SHOWN.0).take(CLAIMS_SHOWN.1);
        rest.for_each(|claim| report.line("and", claim));
        report.field("claims", claims.iter().map(fields).collect::<Value>());
    }
}

fn fields(claim: &Claim) -> Value {
    match claim {
        Claim::P(position) => {
            json!({ "position": position, "outcome": "P", "winning_moves": [], "complete": true })
        }
        Claim::N { position, winning_moves, complete } => {
            json!({ "position": position, "outcome": "N", "winning_moves": winning_moves, "complete": complete })
        }
        Claim::Family(Family { fixed, offsets, from, step, outcome, exceptions }) => json!({
            "fixed": fixed,
            "offsets": offsets,
            "from": from,
            "step": step,
            "outcome": format!("{outcome:?}"),
            "exceptions": exceptions,
        }),
        Claim::Every(kind) => json!({ "every": kind }),
    }
}

/// What the statement says of a position, if it gives its outcome.
pub(crate) fn about_position(statement: &Statement, position: &Position) -> Option<String> {
    let since = |claim: &Claim, is_lost: bool| {
        let class = if is_lost { "a P" } else { "an N" };
        format!("{position} is {class}-position, since {claim}")
    };
    statement.claims.iter().find_map(|claim| match claim {
        Claim::Family(family) => {
            let x = family.values_for(position).next()?;
            Some(since(claim, (family.outcome == Outcome::P) != family.exceptions.contains(&x)))
        }
        Claim::Every(kind) => Some(since(claim, kind.outcome_of(position)? == Outcome::P)),
        _ => (Answer::of_claim(claim)?.position == *position).then(|| claim.to_string()),
    })
}

/// What the statement says of the family with these terms, if anything.
pub(crate) fn about_family(
    statement: &Statement,
    fixed: &Position,
    offsets: &[i32],
) -> Option<String> {
    let has_terms =
        |family: &Family| family.fixed == fixed.generators() && family.offsets == offsets;
    let claims = statement.claims.iter();
    let own = claims.filter(|claim| matches!(claim, Claim::Family(family) if has_terms(family)));
    own.map(Claim::to_string).reduce(|all, next| format!("{all}; {next}"))
}
