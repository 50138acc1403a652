//! Sets that hold every number from 128 up, and the list of the shapes of an even part.

use super::{Grow, Position, Rejection, Result, Rule, unlisted};
use std::cmp::Reverse;

/// A set, with a bit for each number that it lacks. So `&` is the union.
pub(super) type Gaps = u128;

/// A row has fewer shapes than this, so that its moves can be counted in 32 bits.
const SHAPES: usize = 1 << 24;

/// Whether a position has gcd 2, and its half holds every number from 128 up.
pub(super) fn fits(even: &Position) -> bool {
    even.gcd() == 2 && even.largest_gap() < 256
}

/// The set of the d for which `from` + 2d is a member.
pub(super) fn halved(position: &Position, from: u32) -> Gaps {
    let is_gap = |d: &u32| !position.contains(d.saturating_mul(2).saturating_add(from));
    (0..128).filter(is_gap).fold(0, |gaps, d| gaps | single(d))
}

/// The bit of one number below 128.
#[inline]
pub(super) fn single(number: u32) -> Gaps {
    1u128.wrapping_shl(number)
}

/// The set with a distance below 128 added to each member.
#[inline]
pub(super) fn moved(set: Gaps, distance: u32) -> Gaps {
    !(!set).wrapping_shl(distance)
}

/// The largest gap, or 0.
#[inline]
pub(super) fn top(set: Gaps) -> u32 {
    set.checked_ilog2().unwrap_or(0)
}

/// The gaps, ascending.
pub(super) fn each(set: Gaps) -> impl DoubleEndedIterator<Item = u32> {
    (0..=top(set)).filter(move |&number| set & single(number) != 0)
}

/// E⟨g⟩. Each round adds one more multiple of the gap.
pub(super) fn child(mut even: Gaps, gap: u32) -> Gaps {
    while even & moved(even, gap) != even {
        even &= moved(even, gap);
    }
    even
}

/// All shapes of an even part, in the order of [`rank`]. So E is the first, and a shape
/// precedes its supersets.
///
/// A shape other than E stays one without its least member outside E. So each comes from
/// an earlier one, by taking in a gap that brings in nothing else.
pub(super) fn list(even: Gaps) -> Result<Vec<Gaps>> {
    let mut shapes = vec![even];
    for gap in each(even).rev() {
        let (added, count) = (moved(even, gap), shapes.len());
        for place in 0..count {
            let shape = super::item(&shapes, place)?;
            if shape & !added == single(gap) {
                shapes.grow(1)?.push(shape & added);
            }
        }
        if shapes.len() >= SHAPES {
            return Err(Rejection::new(Rule::Memory, "a row must have fewer than 2^24 shapes"));
        }
    }
    Ok(shapes)
}

/// Of two sets, the later is the one that holds the least number at which they differ.
fn rank(set: Gaps) -> impl Ord {
    Reverse(set.reverse_bits())
}

/// The place of a shape in its list.
pub(super) fn place(shapes: &[Gaps], shape: Gaps) -> Result<usize> {
    shapes.binary_search_by_key(&rank(shape), |&other| rank(other)).map_err(|_| unlisted())
}
