//! The positions that a statement says something about: those of its claims, and the members of
//! its families and kinds.

use super::contest::Turn;
use crate::Error;
use crate::explain::contest::{Side, StartingPoint};
use crate::sylver::{self, Claim, Family, Outcome, Position};

/// A page offers this many claims, and this many members of a family.
const OFFERED: (usize, usize) = (40, 8);

/// The starts, or only the one that `from` names, as a position or as `x=N`.
pub(super) fn of(claims: &[Claim], from: Option<&str>) -> Result<Vec<StartingPoint<Turn>>, Error> {
    let Some(from) = from else {
        let starts = claims.iter().flat_map(|claim| match claim {
            Claim::Family(family) => {
                let members = (family.from..=u32::MAX).step_by(family.step as usize);
                members.take(OFFERED.1).filter_map(|x| member_start(family, x)).collect()
            }
            Claim::Every(kind) => kind.examples().filter_map(|p| kind_start(claim, &p)).collect(),
            _ => Vec::from_iter(root_start(claim)),
        });
        let starts: Vec<_> = starts.take(OFFERED.0).collect();
        let too_large = || Error::undecided("the positions are too large to explain");
        return Some(starts).filter(|starts| !starts.is_empty()).ok_or_else(too_large);
    };
    let found = match from.trim().strip_prefix(['x', 'X']) {
        Some(value) => {
            let x = sylver::parse::numbers(value.trim_start_matches([' ', '=']));
            let x = x.map_err(|error| error.within("--from"))?;
            families(claims).find_map(|family| member_start(family, *x.first()?))
        }
        None => stated(claims, &sylver::parse(from).map_err(|error| error.within("--from"))?),
    };
    let unknown = "the statement is not about this position; --line reaches those inside the proof";
    Ok(vec![found.ok_or_else(|| Error::input(unknown).within("--from"))?])
}

pub(super) fn families(claims: &[Claim]) -> impl Iterator<Item = &Family> {
    claims
        .iter()
        .filter_map(|claim| if let Claim::Family(family) = claim { Some(family) } else { None })
}

fn stated(claims: &[Claim], wanted: &Position) -> Option<StartingPoint<Turn>> {
    let members = families(claims)
        .flat_map(|family| family.values_for(wanted).filter_map(|x| member_start(family, x)));
    claims
        .iter()
        .filter_map(root_start)
        .chain(members)
        .chain(claims.iter().filter_map(|claim| kind_start(claim, wanted)))
        .find(|start| start.state.position == *wanted)
}

fn root_start(claim: &Claim) -> Option<StartingPoint<Turn>> {
    let (generators, outcome) = match claim {
        Claim::P(position) => (position, Outcome::P),
        Claim::N { position, .. } => (position, Outcome::N),
        Claim::Family(_) | Claim::Every(_) => return None,
    };
    Some(start(Position::new(generators.iter().copied()).ok()?, outcome == Outcome::P))
}

fn kind_start(claim: &Claim, position: &Position) -> Option<StartingPoint<Turn>> {
    let Claim::Every(kind) = claim else { return None };
    Some(start(position.clone(), kind.outcome_of(position)? == Outcome::P))
}

fn member_start(family: &Family, x: u32) -> Option<StartingPoint<Turn>> {
    x.checked_sub(family.from).filter(|distance| distance.is_multiple_of(family.step))?;
    let is_losing = (family.outcome == Outcome::P) != family.exceptions.contains(&x);
    let start = start(family.member(x).ok()?, is_losing);
    Some(StartingPoint { label: format!("x = {x}: {}", start.label), ..start })
}

fn start(position: Position, is_losing: bool) -> StartingPoint<Turn> {
    let label = position.to_string();
    let (mover, sides) = match is_losing {
        true => (Side::Reader, format!("You move first from {label}, which the mover loses.")),
        false => {
            (Side::Proof, format!("The proof moves first from {label}, which the mover wins."))
        }
    };
    let state = Turn { position, mover, before: None, found: None };
    StartingPoint { from: label.replace(' ', ""), label, sides, state }
}
