//! The rules by which a statement has one way to be written.

use super::{Budget, Claim, Family, Rejection, Result, Rule, braced, minimal};

/// `claims-ascending`: there is a claim, and the claims ascend strictly.
pub(super) fn claims_ascending(claims: &[Claim]) -> Result {
    require!(
        !claims.is_empty() && ascend(claims),
        Rule::ClaimsAscending,
        "there is no claim, or the claims are out of order"
    );
    Ok(())
}

/// The other three rules, which apply to the claims of a section as well.
pub(super) fn check(claims: &[Claim], budget: &Budget) -> Result {
    for claim in claims {
        let generators = match claim {
            Claim::P(position) | Claim::N { position, .. } => position,
            Claim::Family(family) => {
                family_members(family, claim)?;
                &family.fixed
            }
            Claim::Every(_) => continue,
        };
        numbers_ascending(claim)?;
        minimal_generators(generators, budget)?;
    }
    Ok(())
}

/// `minimal-generators`: a position is its own list of minimal generators.
fn minimal_generators(generators: &[u32], budget: &Budget) -> Result {
    require!(
        minimal(generators, &[], budget)? == generators,
        Rule::MinimalGenerators,
        "{} is not reduced",
        braced(generators)
    );
    Ok(())
}

/// `numbers-ascending`: winning moves, offsets and exceptions ascend strictly.
fn numbers_ascending(claim: &Claim) -> Result {
    let ordered = match claim {
        Claim::P(_) | Claim::Every(_) => true,
        Claim::N { winning_moves, .. } => ascend(winning_moves),
        Claim::Family(family) => ascend(&family.offsets) && ascend(&family.exceptions),
    };
    require!(ordered, Rule::NumbersAscending, "a list is out of order in: {claim}");
    Ok(())
}

/// `family-members`: the fixed numbers are even, the least term is positive, and each
/// exception is a value of x.
fn family_members(family: &Family, claim: &Claim) -> Result {
    let Family { fixed, offsets, from, step, exceptions, .. } = family;
    let even = fixed.iter().all(|number| number % 2 == 0);
    let least_term = offsets.first().map(|&offset| from.saturating_add_signed(offset));
    let positive = least_term.is_some_and(|term| term > 0);
    let is_value = |x: &u32| x >= from && x.abs_diff(*from).is_multiple_of(*step);
    require!(
        even && positive && exceptions.iter().all(is_value),
        Rule::FamilyMembers,
        "a number is out of place in: {claim}"
    );
    Ok(())
}

fn ascend<T: Ord>(items: &[T]) -> bool {
    items.is_sorted_by(|a, b| a < b)
}
