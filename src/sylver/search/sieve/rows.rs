//! The rows of a `sieve` section: the least that shows some claims, and the tables read back.

use super::Tables;
use super::gaps::Gaps;
use super::moves::{self, Moves};
use super::shape::Shape;
use crate::Error;
use crate::checker::sylver::{Claim, Fold, Row};
use crate::sylver::meter::Meter;
use crate::sylver::position::gcd;
use crate::sylver::{Belief, Family, Position};
use rustc_hash::{FxHashMap, FxHashSet};

/// The checker takes even parts whose largest gap is below this.
pub(in crate::sylver) const MAX_ROW_GAP: u64 = 256;

/// The rows that some claims need, by table.
#[derive(Clone, Default)]
pub(in crate::sylver) struct Plan {
    depths: FxHashMap<u32, u32>,
    folded: FxHashSet<u32>,
    /// The tables whose rows show the outcome of their even position.
    shown: FxHashSet<u32>,
}

/// The outcomes of even positions that have been asked for, where the tables show one.
type Outcomes = FxHashMap<u32, Option<Belief>>;

/// The number of sets of offsets in some rows.
pub(crate) fn shapes(rows: &[Row]) -> Result<usize, Error> {
    let count = |row: &Row| {
        let even = Gaps::<2>::halved(&Position::new(row.even.iter().copied().filter(|&n| n > 0))?);
        Ok(moves::list(&even, Moves::<2>::MOST_SETS, |_| {}).len())
    };
    rows.iter().map(count).sum()
}

struct Planner<'a, const N: usize> {
    sieve: &'a Tables<N>,
    plan: &'a mut Plan,
    outcomes: Outcomes,
}

impl<const N: usize> Tables<N> {
    /// The depth from which every odd move leaves an ender, if the even part is symmetric.
    pub(super) fn quiet_depth(&self, id: u32) -> Option<u32> {
        let table = self.table(id);
        (2 * table.even.count() == table.top + 1).then(|| (table.top / 2 + 1).max(2))
    }

    /// The outcome of an even position, as the checker derives it from the tables so far.
    fn outcome(&self, id: u32, known: &mut Outcomes) -> Option<Belief> {
        let table = self.table(id);
        if let Some(killer) = table.killer {
            return Some(Belief::N(2 * killer + 1));
        }
        if let Some(&outcome) = known.get(&id) {
            return outcome;
        }
        (table.words() > 0).then_some(())?;
        let mut all_lose = table.fold.is_some() || self.quiet_depth(id).is_some();
        let winner = table.moves().find(|&(_, child)| {
            let outcome = self.outcome(child, known);
            all_lose &= outcome.is_some();
            outcome == Some(Belief::P)
        });
        let outcome = winner.map(|(gap, _)| Belief::N(2 * gap)).or(all_lose.then_some(Belief::P));
        known.insert(id, outcome);
        outcome
    }

    /// The table of a position of gcd 2, if it has been sieved and can be a row.
    fn row(&self, even: &Position) -> Option<u32> {
        let width = MAX_ROW_GAP.min(2 * u64::from(Gaps::<N>::WIDTH));
        (even.gcd() == 2 && even.largest_gap() < width).then_some(())?;
        self.ids.get(&Gaps::halved(even)).copied().filter(|&id| self.table(id).words() > 0)
    }

    /// Adds the rows for a claim to a plan. If the tables do not show it, the plan is spoilt.
    pub(super) fn plan(&self, claim: &Claim, plan: &mut Plan) -> Option<()> {
        Planner { sieve: self, plan, outcomes: Outcomes::default() }.claim(claim)
    }

    /// The words of outcomes in the rows of a plan.
    pub(super) fn weight(&self, plan: &Plan) -> usize {
        let words = |(&id, depth): (&u32, &u32)| self.table(id).count * depth.div_ceil(64) as usize;
        plan.depths.iter().map(words).sum()
    }

    /// The rows of a plan, each after those of its even moves.
    pub(super) fn rows(&self, plan: &Plan) -> Vec<Row> {
        let mut ids = Vec::from_iter(plan.depths.keys().copied());
        ids.sort_by_key(|&id| (self.table(id).even.count(), self.table(id).even));
        let row = |id: u32| {
            let table = self.table(id);
            let members = (1..=2 * table.top + 3).filter(|&half| !table.even.has(half));
            let even = Position::new(members.map(|half| 2 * half)).expect("the numbers are small");
            let fold = table.fold.filter(|_| plan.folded.contains(&id));
            Row { even: even.generators().to_vec(), depth: plan.depths[&id], fold }
        };
        ids.into_iter().map(row).collect()
    }

    /// Sieves as far as the rows of a verified section say, and takes over their folds.
    pub(super) fn replay(&mut self, rows: &[Row], meter: &mut Meter) -> Result<(), Error> {
        // The deepest go first, so that no table is sieved twice.
        let mut rows = Vec::from_iter(rows.iter().rev());
        rows.sort_by_key(|row| std::cmp::Reverse(row.depth.div_ceil(64)));
        for row in rows {
            let id = self.root(&Position::new(row.even.iter().copied().filter(|&n| n > 0))?);
            let words = row.depth.div_ceil(64) as usize;
            while !self.table(id).reaches(words) {
                self.advance(id, words, u64::MAX, meter)?;
            }
            self.tables[id as usize].fold = self.table(id).fold.or(row.fold);
        }
        Ok(())
    }

    /// A winning move, from a position of gcd 2 or a finite one at any level that a fold covers.
    pub(super) fn winning_move(&self, position: &Position) -> Option<u32> {
        if !position.is_finite() {
            let outcome = self.outcome(self.row(position)?, &mut Outcomes::default())?;
            return if let Belief::N(winner) = outcome { Some(winner) } else { None };
        }
        let shape = self.triple(position)?;
        let table = self.table(shape.table);
        // From a top above the start of a fold, each near move stays within it.
        let fall = table.fold.map_or(0, |Fold { start, period }| {
            shape.level.saturating_sub(start + table.top) / period * period
        });
        let level = shape.level - fall;
        table.reaches(level as usize / 64 + 1).then_some(())?;
        let (winner, _) = self.winner(Shape { level, ..shape })?;
        winner.checked_add(winner % 2 * 2 * fall)
    }
}

impl<const N: usize> Planner<'_, N> {
    fn claim(&mut self, claim: &Claim) -> Option<()> {
        let (root, winners, complete) = match claim {
            Claim::P(position) => return self.show(&Position::of(position).ok()?),
            Claim::N { position, winning_moves, complete } => {
                (Position::of(position).ok()?, winning_moves, *complete)
            }
            Claim::Family(family) => return self.family(family),
            Claim::Every(_) => return None,
        };
        let mut moves = winners.clone();
        if complete && root.is_finite() {
            moves.extend(root.legal_moves());
        } else if complete {
            let id = self.sieve.row(&root)?;
            self.exhaust(id)?;
            // An odd move below the depth leaves a cell of this row, or of one that it waits for.
            moves.extend(self.sieve.table(id).moves().map(|(gap, _)| 2 * gap));
        }
        if winners.is_empty() {
            self.show(&root)?;
        }
        moves.into_iter().try_for_each(|number| self.show(&root.after(number).ok()?))
    }

    /// Sees to it that the rows show the outcome of a position.
    fn show(&mut self, position: &Position) -> Option<()> {
        if position.contains(1) {
            return Some(());
        } else if !position.is_finite() {
            return self.show_even(self.sieve.row(position)?);
        }
        let Shape { table: id, level, .. } = self.sieve.triple(position)?;
        let table = self.sieve.table(id);
        (2 * u64::from(table.top) < MAX_ROW_GAP).then_some(())?;
        match (table.killer, table.fold) {
            (Some(killer), _) if level > killer + table.top => self.deepen(id, killer + 1),
            (_, Some(fold)) if level > fold.start + fold.period + table.top => self.fold(id),
            _ => self.deepen(id, level + 1),
        }
    }

    fn show_even(&mut self, id: u32) -> Option<()> {
        if !self.plan.shown.insert(id) {
            return Some(());
        }
        let table = self.sieve.table(id);
        match self.sieve.outcome(id, &mut self.outcomes)? {
            Belief::N(odd) if odd % 2 == 1 => self.deepen(id, odd / 2 + 1),
            Belief::N(even) => {
                self.deepen(id, 1)?;
                self.show_even(table.children[even as usize / 2])
            }
            Belief::P => {
                self.exhaust(id)?;
                table.moves().try_for_each(|(_, child)| self.show_even(child))
            }
        }
    }

    /// Sees to it that no odd move from the depth of a row on wins.
    fn exhaust(&mut self, id: u32) -> Option<()> {
        match self.sieve.quiet_depth(id).or(self.sieve.table(id).end()) {
            Some(depth) => self.deepen(id, depth),
            None => self.fold(id),
        }
    }

    fn fold(&mut self, id: u32) -> Option<()> {
        let table = self.sieve.table(id);
        if table.killer.is_some() || !self.plan.folded.insert(id) {
            return Some(());
        }
        let Fold { start, period } = table.fold?;
        self.deepen(id, start + period + table.top + 1)?;
        table.moves().try_for_each(|(_, child)| self.fold(child))
    }

    fn deepen(&mut self, id: u32, depth: u32) -> Option<()> {
        let table = self.sieve.table(id);
        let depth = depth.min(table.end().unwrap_or(u32::MAX));
        if self.plan.depths.get(&id).is_some_and(|&known| known >= depth) {
            return Some(());
        }
        table.reaches(depth.div_ceil(64) as usize).then_some(())?;
        self.plan.depths.insert(id, depth);
        table.moves().try_for_each(|(_, child)| self.deepen(child, depth))
    }

    fn family(&mut self, family: &Family) -> Option<()> {
        let id = self.sieve.row(&Position::of(&family.fixed).ok()?)?;
        let table = self.sieve.table(id);
        let Fold { start, period } = match table.end() {
            Some(start) => self.deepen(id, start).map(|()| Fold { start, period: 1 })?,
            None => self.fold(id).and(table.fold)?,
        };
        let cycle = (2 * period / gcd(2 * period, family.step)).checked_mul(family.step)?;
        let mut members = family.checked_members(cycle, 2 * (start + table.top) + 1);
        members.try_for_each(|(member, _)| self.show(&member.ok()?))
    }
}
