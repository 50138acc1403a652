//! All connected boards up to a number of cells.
//!
//! The walk is Redelmeier's. It meets each board that has (0, 0) as its least cell, once,
//! and so each connected board in one of its translates.

use super::canonical::form_order;
use super::forms::{ONE, ZERO};
use super::{Cell, Census, Feature, Known, Player, Rejection, Relation, Result, Rule, memory};

struct Walk<'a> {
    /// The most cells of a board. It is below 256, and bounds the recursion.
    most: usize,
    board: Vec<Cell>,
    /// The cells of the board, and their neighbours after (0, 0), in the order found.
    seen: Vec<Cell>,
    visit: &'a mut dyn FnMut(&[Cell]) -> Result,
}

impl Walk<'_> {
    /// Visits each larger connected board that takes none of the first `tried` seen cells
    /// but those that it has already.
    fn extend(&mut self, tried: usize) -> Result {
        let known = self.seen.len();
        for at in tried..known {
            let Some(&(x, y)) = self.seen.get(at) else { break };
            self.board.push((x, y));
            (self.visit)(&self.board)?;
            if self.board.len() < self.most {
                for step in [-1, 1] {
                    for next in [(x.saturating_add(step), y), (x, y.saturating_add(step))] {
                        if next > (0, 0) && !self.seen.contains(&next) {
                            self.seen.push(next);
                        }
                    }
                }
                self.extend(at.saturating_add(1))?;
                self.seen.truncate(known);
            }
            self.board.pop();
        }
        Ok(())
    }
}

impl<const N: usize> Known<'_, N> {
    /// `census`: each connected board up to the size has a value, and those with the
    /// feature are exactly the listed ones. None is hotter than a stated temperature.
    pub fn census(&mut self, Census { cells, feature, boards }: &Census) -> Result {
        self.context.rests_on(Rule::Census);
        require!(*cells > 0, Rule::Census, "no board is counted");
        let in_order = boards.is_sorted_by(|a, b| a < b);
        require!(in_order, Rule::Census, "the boards are not in increasing order");
        let stated = match feature {
            Feature::Hottest(_) => {
                require!(!boards.is_empty(), Rule::Census, "no board has the temperature");
                ZERO
            }
            Feature::Value(forms) => {
                form_order(forms)?;
                self.forms.accept_value(forms)?
            }
        };
        let mut met = memory::filled(false, boards.len())?;
        let mut visit = |board: &[Cell]| {
            let value = self.value_of_connected(board)?;
            let has_feature = match *feature {
                Feature::Hottest(most) => {
                    let temperature = self.temperature(value)?;
                    require!(temperature <= most, Rule::Census, "{board:?} is hotter");
                    temperature == most
                }
                Feature::Value(_) => self.forms.compare(value, stated)? == Relation::Equal,
            };
            if has_feature {
                self.context.budget.spend(board.len(), 64)?;
                let image = least_image(board);
                let listed = boards.binary_search(&image).ok().and_then(|at| met.get_mut(at));
                require!(listed.is_some(), Rule::Census, "{image:?} is not listed");
                listed.into_iter().for_each(|met| *met = true);
            }
            Ok(())
        };
        let most = usize::from(*cells);
        Walk { most, board: Vec::new(), seen: vec![(0, 0)], visit: &mut visit }.extend(0)?;
        for (number, &met) in met.iter().enumerate() {
            require!(met, Rule::Census, "board {number} does not belong in the list");
        }
        Ok(())
    }

    /// The value of a board of the walk. A single cell has no move, and needs no step.
    fn value_of_connected(&self, board: &[Cell]) -> Result<u32> {
        let bottom = board.iter().map(|&(_, y)| y).fold(0, i64::min);
        let [key, _] = self.frame.keys_from(board, (0, bottom))?;
        if board.len() == 1 { Ok(ZERO) } else { self.earlier_piece(key) }
    }

    /// The temperature of a form. That of a number with denominator d is −1/d.
    fn temperature(&self, id: u32) -> Result<i64> {
        Ok(match self.forms.earlier_form(id)?.number {
            Some(number) => (1_i64 << (number | ONE).trailing_zeros()).saturating_neg(),
            None => self.means.earlier_mean(&self.forms, id, Player::Left)?.shape.temperature,
        })
    }
}

/// The least of a board's four mirror images, each sorted and shifted to touch both axes.
fn least_image(board: &[Cell]) -> Vec<Cell> {
    let image = |(across, up): (i64, i64)| {
        let flip = |&(x, y): &Cell| (x.saturating_mul(across), y.saturating_mul(up));
        let mut cells = Vec::from_iter(board.iter().map(flip));
        cells.sort_unstable();
        let left = cells.iter().map(|&(x, _)| x).fold(i64::MAX, i64::min);
        let bottom = cells.iter().map(|&(_, y)| y).fold(i64::MAX, i64::min);
        let shift = |(x, y): Cell| (x.saturating_sub(left), y.saturating_sub(bottom));
        Vec::from_iter(cells.into_iter().map(shift))
    };
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(image).into_iter().min().unwrap_or_default()
}
