//! Rectangles of every length, from the winners of a few.
//!
//! The winner plays along the strip, so a cut across it severs her dominoes only. A
//! rectangle that she wins moving second can therefore be joined to any that she wins.

use super::Player::{self, Left, Right};
use super::memory::{self, Grow};
use super::{Known, Rejection, Result, Rule, Strip, frame::Difference, order::relation_from};

/// The winners of one rectangle, as far as they are known.
#[derive(Clone, Copy)]
struct Winners {
    left_starts: Option<Player>,
    right_starts: Option<Player>,
}

impl Winners {
    fn of(self, starter: Player) -> Option<Player> {
        starter.pick(self.left_starts, self.right_starts)
    }
}

impl<const N: usize> Known<'_, N> {
    /// `strip`: the stated outcomes follow from the recorded winners, and the winner
    /// wins every n from the threshold on, until the least base carries that further.
    pub fn strip(&self, strip: &Strip) -> Result {
        self.context.rests_on(Rule::Strip);
        let (winner, second) = (strip.winner, strip.winner.opponent());
        // The winners for each n from 0, and each n recorded as won moving second.
        let mut known = vec![Winners { left_starts: None, right_starts: None }];
        let mut bases = Vec::<usize>::new();
        loop {
            let n = known.len();
            self.context.budget.spend(bases.len().saturating_add(1), 8)?;
            let joined = |starter| {
                let mut rests = bases.iter().filter_map(|&base| known.get(n.checked_sub(base)?));
                rests.any(|rest| rest.of(starter) == Some(winner)).then_some(winner)
            };
            let recorded = self.rectangle(strip, n)?;
            let found = Winners {
                left_starts: joined(Left).or(recorded.left_starts),
                right_starts: joined(Right).or(recorded.right_starts),
            };
            if recorded.of(second) == Some(winner) {
                bases.grow(1)?.push(n);
            }
            known.grow(1)?.push(found);
            match strip.shorter.get(n.saturating_sub(1)) {
                Some(None) => {}
                Some(&stated) => {
                    let both = found.left_starts.zip(found.right_starts);
                    let outcome = both.map(|(a, b)| relation_from(b == Left, a == Right));
                    require!(outcome == stated, Rule::Strip, "n = {n} is not shown as stated");
                }
                None => {
                    for starter in [Left, Right] {
                        require!(
                            found.of(starter) == Some(winner),
                            Rule::Strip,
                            "{winner:?} is not shown to win n = {n} if {starter:?} starts"
                        );
                    }
                    let no_base = || Rejection::new(Rule::Strip, "there is no base");
                    let least = *bases.first().ok_or_else(no_base)?;
                    if least <= n.saturating_sub(strip.shorter.len()) {
                        return Ok(());
                    }
                }
            }
        }
    }

    /// The winners that are recorded for the nth rectangle of a strip.
    fn rectangle(&self, strip: &Strip, n: usize) -> Result<Winners> {
        let (breadth, length) = (usize::from(strip.breadth), n.saturating_mul(strip.step.into()));
        let (columns, rows) = strip.winner.pick((breadth, length), (length, breadth));
        if !self.frame.holds(columns, rows) {
            return Ok(Winners { left_starts: None, right_starts: None });
        }
        self.context.budget.spend(columns.saturating_add(1), rows.saturating_add(1))?;
        let column = |x| (0..).take(rows).map(move |y| Ok((x, y)));
        let cells = memory::collected((0..).take(columns).flat_map(column))?;
        Ok(Winners {
            left_starts: self.recorded_winner(Difference::of(&cells), Left)?,
            right_starts: self.recorded_winner(Difference::of(&cells), Right)?,
        })
    }
}
