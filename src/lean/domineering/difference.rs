//! Two boards as one: the first, an empty column, and the transpose of the second, its negative.

use crate::Error;
use crate::domineering::{Board, Cell};

/// The arguments of `Game.Beats.of_difference`.
pub(super) struct Difference {
    pub board: Board,
    /// How far the transpose is moved.
    offset: Cell,
    /// The empty column.
    gap: i64,
}

impl Difference {
    pub(super) fn of(first: &Board, second: &Board) -> Result<Difference, Error> {
        Difference::beside(first, &second.transposed()).ok_or_else(|| {
            Error::undecided(
                "the boards lie too far out to be set side by side; move them to (0, 0)",
            )
        })
    }

    fn beside(first: &Board, negative: &Board) -> Option<Difference> {
        let [(_, bottom), (right, _)] = first.bounds().unwrap_or_default();
        let [(x, y), _] = negative.bounds().unwrap_or_default();
        let gap = right.checked_add(1)?;
        let offset = (gap.checked_add(1)?.checked_sub(x)?, bottom.checked_sub(y)?);
        let board = first.union(&negative.shifted(offset.0, offset.1)?);
        Some(Difference { board, offset, gap })
    }

    /// Turns the proof of a fact about this board into that of a fact about `board` and `other`.
    pub(super) fn compared(&self, fact: &str) -> String {
        let Difference { offset, gap, .. } = self;
        format!(
            "(Game.Beats.of_difference lists (.ofList : Lists other _) {offset:?} ({gap})\n      \
             {fact} (by decide +kernel))"
        )
    }
}
