//! Complete lists of winning moves at any gcd. A winning move refutes every other move
//! that it eliminates, and the large moves that none eliminates leave enders.

use super::position::gcd;
use super::{Absorbed, Known, Position, braced, memory, minimal, text::counted, theorems};
use super::{Budget, Context, Rejection, Result, Rule};
use std::num::NonZeroU32;

/// A position as its gcd times a finite one. So a large gcd costs nothing.
struct Scaled {
    gcd: NonZeroU32,
    quotient: Position,
}

impl Scaled {
    fn of(generators: &[u32], budget: &Budget) -> Result<Scaled> {
        let gcd = generators.iter().copied().fold(0, gcd);
        let gcd = NonZeroU32::new(gcd).unwrap_or(NonZeroU32::MIN);
        let quotient = memory::collected(generators.iter().map(|&number| Ok(number / gcd)))?;
        Ok(Scaled { gcd, quotient: Position::of(&quotient, budget)? })
    }

    fn contains(&self, number: u32) -> bool {
        number % self.gcd == 0 && self.quotient.contains(number / self.gcd)
    }

    /// The largest multiple of the gcd that is a legal move, or 0. It is asked of known
    /// P-positions only, whose gaps `number-range` has kept below 2^30, so it cannot fail.
    fn largest_gap(&self) -> Result<u32> {
        let largest = self.quotient.largest_gap().checked_mul(self.gcd.get());
        largest.ok_or_else(|| Rejection::new(Rule::NumberRange, "a gap is not below 2^32"))
    }
}

/// Checks that the moves of a section win, and that no other does.
pub(super) fn check(section: &Absorbed, known: &Known, context: &Context) -> Result {
    let (position, budget) = (&section.position, &context.budget);
    context.rests_on(Rule::Reply);
    let root = Scaled::of(position, budget)?;
    let child = |&winner: &u32| Scaled::of(&known.reply(position, winner)?, budget);
    let children = memory::collected(section.winning_moves.iter().map(child))?;
    let bound = absorbed(section, &root, &children, context)?;
    budget.spend(bound as usize, children.len().saturating_mul(8))?;
    let mut replies = section.replies.iter();
    for number in (2..=bound).filter(|&n| !children.iter().any(|child| child.contains(n))) {
        let &reply = replies.next().ok_or_else(|| {
            let detail = format!("the move {number} of {} has no reply", braced(position));
            Rejection::new(Rule::MoveAnswered, detail)
        })?;
        let left = minimal(position, &[number], budget)?;
        match reply {
            0 => theorems::ender(&Position::of(&left, budget)?, context)?,
            _ => drop(known.reply(&left, reply)?),
        }
    }
    let left = replies.len();
    require!(left == 0, Rule::RepliesUsed, "{} left", counted(left, "reply is", "replies are"));
    Ok(())
}

/// `absorbed`: a winning move leaves gcd 1. Or else the quotient is symmetric, and each
/// prime that divides the gcd is the gcd that a winning move leaves. Then every move past
/// the returned bound is absorbed, or leaves an ender.
fn absorbed(
    section: &Absorbed,
    root: &Scaled,
    children: &[Scaled],
    context: &Context,
) -> Result<u32> {
    let mut bound = root.quotient.largest_gap().max(3);
    // The gcd, without the primes that are accounted for.
    let mut rest = root.gcd.get();
    for child in children {
        bound = bound.max(child.largest_gap()?);
        if theorems::is_prime(child.gcd.get(), &context.budget)? {
            while rest % child.gcd == 0 {
                rest /= child.gcd;
            }
        }
    }
    let finite = children.iter().any(|child| child.gcd.get() == 1);
    let quiet = !children.is_empty() && rest == 1 && theorems::is_symmetric(&root.quotient);
    require!(
        finite || quiet,
        Rule::Absorbed,
        "the winning moves of {} leave infinitely many others open",
        braced(&section.position)
    );
    context.rests_on(Rule::Absorbed);
    if !finite {
        context.rests_on(Rule::QuietEnd);
    }
    Ok(bound)
}
