//! Lists the connected boards, by Redelmeier's method, which needs no table of those that it has met.

use super::{Board, Cell};
use crate::Error;

type Visit<'a> = &'a mut dyn FnMut(Board) -> Result<(), Error>;

/// Visits each connected board of at most so many cells that touches both axes.
pub(crate) fn for_each_connected(most: usize, visit: Visit) -> Result<(), Error> {
    if most == 0 {
        Ok(())
    } else {
        grow(most, &mut Vec::new(), &[(0, 0)], &mut vec![(0, 0)], visit)
    }
}

/// Adds each untried cell in turn, and leaves it out from then on. The cell (0, 0) stays the least.
fn grow(
    room: usize,
    cells: &mut Vec<Cell>,
    mut untried: &[Cell],
    reached: &mut Vec<Cell>,
    visit: Visit,
) -> Result<(), Error> {
    while let Some((&(x, y), rest)) = untried.split_last() {
        untried = rest;
        cells.push((x, y));
        let bottom = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
        visit(Board::new(cells.iter().map(|&(x, y)| (x, y - bottom))))?;
        if room > 1 {
            let before = reached.len();
            for next in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                reached.extend((next > (0, 0) && !reached.contains(&next)).then_some(next));
            }
            let wider = [rest, &reached[before..]].concat();
            grow(room - 1, cells, &wider, reached, visit)?;
            reached.truncate(before);
        }
        cells.pop();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_counts_are_those_of_fixed_polyominoes() {
        let mut counts = [0; 8];
        let mut count = |board: super::Board| {
            counts[board.len() - 1] += 1;
            Ok(())
        };
        super::for_each_connected(8, &mut count).unwrap();
        // OEIS A001168.
        assert_eq!(counts, [1, 2, 6, 19, 63, 216, 760, 2725]);
    }
}
