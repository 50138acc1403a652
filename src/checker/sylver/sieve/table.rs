//! The cells of one row, by the recurrence, and what they show of its even position.
//!
//! A word holds 64 levels of one shape. An even move takes a whole word from a child.
//! Few cells are P, so each that is marks the cells with an odd move to it.

use super::super::slot;
use super::shapes::{Gaps, each, top};
use super::{Context, Outcome, braced, item, memory, unlisted};
use super::{Fold, Grow, Listed, Moves, Rejection, Result, Rows, Rule};
use std::num::NonZeroU32;

pub(super) struct Table {
    /// The number of shapes.
    count: NonZeroU32,
    /// For each 64 levels, a word for each shape, with a bit set where the cell is P.
    /// Nothing is set from the depth or the end on.
    losing: Vec<u64>,
    pub top: u32,
    pub depth: u32,
    pub end: Option<u32>,
    pub fold: Option<Fold>,
    /// Whether no odd move from the depth on wins.
    pub exhaustive: bool,
    /// That of the even position, if the row shows it.
    pub outcome: Option<Outcome>,
}

impl Table {
    pub fn of(listed: &Listed, rows: &Rows, moves: &mut Moves) -> Result<Table> {
        let Listed { row, even, .. } = *listed;
        moves.list(even)?;
        let children = memory::collected(listed.children.iter().map(|&at| rows.table(at)))?;
        for (gap, child) in each(even).zip(&children) {
            sieve_child(listed, gap, child)?;
        }
        let count = u32::try_from(moves.shapes.len()).ok().and_then(NonZeroU32::new);
        let mut table = Table {
            count: count.ok_or_else(unlisted)?,
            losing: Vec::new(),
            top: top(even),
            depth: row.depth,
            end: None,
            fold: row.fold,
            exhaustive: false,
            outcome: None,
        };
        let mut marks = Marks::of_even_moves(&table, even, &children, moves)?;
        table.take_odd_moves(&mut marks, moves)?;
        if let Some(fold) = row.fold {
            table.sieve_fold(fold, &children, &row.even)?;
        }
        table.conclude(even, &children);
        Ok(table)
    }

    fn words(&self) -> impl Iterator<Item = &[u64]> {
        self.losing.chunks(self.count.get() as usize)
    }

    /// Whether a cell is P, given that its level is below the depth or past the end.
    pub fn is_losing(&self, shape: usize, level: u32) -> bool {
        let word = self.words().nth(level as usize / 64).and_then(|words| words.get(shape));
        word.is_some_and(|word| word >> (level % 64) & 1 == 1)
    }

    /// Settles the levels in ascending order, and in each the supersets first. So every
    /// odd move from a cell that leads to a P cell has marked it by its turn.
    fn take_odd_moves(&mut self, marks: &mut Marks, moves: &Moves) -> Result {
        let count = moves.shapes.len();
        let mut losing = Vec::new();
        for level in 1..self.depth {
            if self.end == Some(level) {
                break;
            }
            let first = (level as usize / 64).saturating_mul(count);
            if losing.len() == first {
                losing.grow(count)?.resize(first.saturating_add(count), 0u64);
            }
            let words = losing.get_mut(first..).ok_or_else(unlisted)?;
            let mut unsettled = count;
            while let Some(shape) = marks.last_losing(first, unsettled, level)? {
                *slot(words, shape, Rule::Sieve)? |= 1 << (level % 64);
                marks.mark(moves, shape, level)?;
                unsettled = shape;
            }
            // The first shape is E.
            if unsettled == 0 && self.end.is_none() {
                self.end = Some(level.saturating_add(self.top).saturating_add(1));
            }
        }
        self.losing = memory::copied(&losing)?;
        Ok(())
    }

    /// `sieve-fold`: the row has no end, its children repeat, and so do t + 1 levels.
    fn sieve_fold(&self, fold: Fold, children: &[&Table], even: &[u32]) -> Result {
        let Fold { start, period } = fold;
        let last = start.saturating_add(self.top);
        let placed = start > self.top / 2 && last.saturating_add(period) < self.depth;
        let divides = |own: Fold| own.start <= start && period.is_multiple_of(own.period);
        let follows = |child: &&Table| {
            child.end.is_some_and(|end| end <= start) || child.fold.is_some_and(divides)
        };
        let repeats = |level: u32| {
            let later = level.saturating_add(period);
            let same = |shape| self.is_losing(shape, level) == self.is_losing(shape, later);
            (0..self.count.get() as usize).all(same)
        };
        let proper = period > 0 && placed && self.end.is_none();
        require!(
            proper && children.iter().all(follows) && (start..=last).all(repeats),
            Rule::SieveFold,
            "the row for {} has no fold from {start} by {period}",
            braced(even)
        );
        Ok(())
    }

    fn has_ended(&self) -> bool {
        self.end.is_some_and(|end| end <= self.depth)
    }

    /// Lists the theorem, if any, that makes an exhaustive row so.
    pub fn list_theorem(&self, context: &Context) {
        if !self.has_ended() && self.fold.is_none() {
            context.rests_on(Rule::QuietEnd);
        }
    }

    fn conclude(&mut self, even: Gaps, children: &[&Table]) {
        let symmetric = even.count_ones().saturating_mul(2) == self.top.saturating_add(1);
        let quiet = symmetric && self.depth >= 2 && self.depth > self.top / 2;
        self.exhaustive = self.has_ended() || self.fold.is_some() || quiet;
        let mut outcomes = children.iter().map(|child| child.outcome);
        if self.end.is_some() || outcomes.clone().any(|child| child == Some(Outcome::P)) {
            self.outcome = Some(Outcome::N);
        } else if self.exhaustive && outcomes.all(|child| child == Some(Outcome::N)) {
            self.outcome = Some(Outcome::P);
        }
    }
}

/// `sieve-child`: a child is as deep as its parent, or has ended.
fn sieve_child(parent: &Listed, gap: u32, child: &Table) -> Result {
    require!(
        child.depth >= parent.row.depth || child.has_ended(),
        Rule::SieveChild,
        "the row for {} with {} is too shallow",
        braced(&parent.row.even),
        gap.saturating_mul(2)
    );
    Ok(())
}

/// What is known of the cells of a row before their turn.
struct Marks {
    /// Laid out as a table, with a bit set where a cell is copied or has a winning move.
    /// Two more words for each shape take the marks that lie past the depth.
    marked: Vec<u64>,
    /// For each shape, the levels at which it copies a P cell. They are below 64.
    copied: Vec<u64>,
}

impl Marks {
    fn of_even_moves(
        table: &Table,
        even: Gaps,
        children: &[&Table],
        moves: &Moves,
    ) -> Result<Marks> {
        let count = moves.shapes.len();
        let words = table.depth.div_ceil(64).saturating_add(2) as usize;
        let mut marked = memory::filled(0, words.saturating_mul(count))?;
        let mut copied = memory::filled(0, count)?;
        let sums = memory::collected(moves.sums()?.into_iter().map(|sums| Ok(Sums::of(sums))))?;
        let mut targets = Vec::new();
        for (gap, child) in each(even).zip(children) {
            moves.even_move(gap, child.count.get(), &mut targets)?;
            for (own, theirs) in marked.chunks_mut(count).zip(child.words()) {
                for (word, &target) in own.iter_mut().zip(&targets) {
                    *word |= item(theirs, target as usize)?;
                }
            }
            let theirs = child.words().next().unwrap_or_default();
            let own = marked.iter_mut().zip(&mut copied);
            for ((marked, copied), (sums, &target)) in own.zip(sums.iter().zip(&targets)) {
                let levels = sums.levels_reaching(gap);
                *marked |= levels;
                *copied |= levels & theirs.get(target as usize).unwrap_or(&0);
            }
        }
        Ok(Marks { marked, copied })
    }

    /// The last of the first `shapes` that is P at a level, whose words begin at `first`.
    #[inline]
    fn last_losing(&self, first: usize, shapes: usize, level: u32) -> Result<Option<usize>> {
        let words = self.marked.get(first..first.saturating_add(shapes));
        let (mut words, bit) = (words.ok_or_else(unlisted)?.iter(), 1 << (level % 64));
        Ok(match level {
            ..64 => words.zip(&self.copied).rposition(|(word, copy)| (!word | copy) & bit != 0),
            _ => words.rposition(|word| word & bit == 0),
        })
    }

    /// Marks the cells with an odd move to this one.
    #[inline]
    fn mark(&mut self, moves: &Moves, shape: usize, level: u32) -> Result {
        let count = moves.shapes.len();
        for (parent, fall) in moves.arrivals(shape)? {
            // The list was allocated, so no place in it overflows.
            let level = fall.wrapping_add(level as usize);
            let place = (level / 64).wrapping_mul(count).wrapping_add(parent);
            *slot(&mut self.marked, place, Rule::Sieve)? |= 1 << (level % 64);
        }
        Ok(())
    }
}

/// The members of A + A below 128: 2j is bit 63 − j of `even`, and 2j + 1 that of `odd`.
struct Sums {
    even: u64,
    odd: u64,
}

impl Sums {
    fn of(set: Gaps) -> Sums {
        let (mut sums, mut members) = (Sums { even: 0, odd: 0 }, !set);
        for _ in 0..64 {
            sums.even = sums.even << 1 | u64::from(members & 1 != 0);
            sums.odd = sums.odd << 1 | u64::from(members & 2 != 0);
            members >>= 2;
        }
        sums
    }

    /// The levels i at which a gap is 2i + 1 plus a member.
    #[inline]
    fn levels_reaching(&self, gap: u32) -> u64 {
        let rest = gap.wrapping_sub(1);
        let members = if rest.is_multiple_of(2) { self.even } else { self.odd };
        members.wrapping_shr(63u32.wrapping_sub(rest / 2))
    }
}
