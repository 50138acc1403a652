//! Values every connected board up to a number of cells, for the rule `census`.

use super::exact::{self, Totals};
use crate::checker::Verified;
use crate::checker::domineering::{Census, Claim, Feature};
use crate::domineering::connected::for_each_connected;
use crate::domineering::value::games::ONE;
use crate::domineering::value::thermograph::MeanSteps;
use crate::domineering::{Board, Value};
use crate::{Error, Limits};

/// The boards of one more cell would take tens of gigabytes.
const MOST_CELLS: u8 = 16;

/// Proves which connected boards of at most so many cells equal a value or, with no value, which
/// have the greatest temperature.
pub fn census(cells: u8, value: Option<&Value>, limits: &Limits) -> Result<Verified, Error> {
    if cells == 0 {
        return Err(Error::input("a connected board has at least one cell"));
    } else if cells > MOST_CELLS {
        return Err(Error::undecided(format!("a census takes at most {MOST_CELLS} cells")));
    }
    limits.enter("solve");
    let settle = |totals: &mut dyn Totals| {
        let wanted = value.map(|value| totals.games().load(value));
        let (mut means, mut hottest, mut boards) = (MeanSteps::default(), -ONE, Vec::new());
        for_each_connected(cells.into(), &mut |board| {
            // Mirror images have one value, and the least stands for them.
            if Board::MIRRORS.skip(1).any(|mirror| Board::new(board.image(mirror)) < board) {
                return Ok(());
            }
            let id = totals.total(std::slice::from_ref(&board))?;
            let has_feature = wanted.map_or_else(
                || {
                    let temperature = means.measure(totals.games(), id);
                    if temperature > hottest {
                        hottest = temperature;
                        boards.clear();
                    }
                    temperature == hottest
                },
                |wanted| id == wanted,
            );
            boards.extend(has_feature.then_some(board));
            totals.games().tick()
        })?;
        boards.sort_unstable();
        let boards = boards.iter().map(|board| board.cells().to_vec()).collect();
        let feature = value.map_or(Feature::Hottest(hottest), |v| Feature::Value(v.0.clone()));
        Ok(Claim::Census(Census { cells, feature, boards }))
    };
    let square = Board::rectangle(cells.into(), cells.into())?;
    let verified = exact::prove(&Board::default(), &[square], usize::MAX, limits, settle)?;
    verified.ok_or_else(super::too_many_pieces)
}
