//! The sets of offsets of one even part, and where each move leads from each of them.
//!
//! Nothing is hashed. A move that adds several members leads where it does from the set that has
//! one of them already, so each target is read from an earlier one.

use super::gaps::Gaps;

/// Visits all sets of offsets but E, each with the place of the earlier set that lacks only its
/// least new member. From the largest gap down, a set takes in a gap if that brings in nothing else.
///
/// This order is part of the stored format. The list is cut short once it has `most` sets.
pub(super) fn list<const N: usize>(
    even: &Gaps<N>,
    most: usize,
    mut visit: impl FnMut(Origin),
) -> Vec<Gaps<N>> {
    let mut sets = vec![*even];
    for member in (1..=even.largest().unwrap_or(0)).rev().filter(|&gap| even.has(gap)) {
        let others = Gaps::ALL.join(even, member).with_gap(member);
        for without in 0..sets.len() {
            if sets[without].without(&others).is_empty() && sets.len() < most {
                sets.push(sets[without].fill(member));
                visit(Origin { member, without: without as u32 });
            }
        }
    }
    sets
}

#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub member: u32,
    pub without: u32,
}

/// A set is known by its place. The lists are reused from table to table.
#[derive(Default)]
pub(super) struct Moves<const N: usize> {
    pub sets: Vec<Gaps<N>>,
    /// For each set but the first.
    pub origins: Vec<Origin>,
    /// Lists of a target for each set A: A itself; A ∪ (E + d) for each gap d, descending; and
    /// E ∪ (A + d) for each d from 1 to the top.
    targets: Vec<u32>,
    /// By d, where the list for A ∪ (E + d) begins.
    unions: Vec<usize>,
    /// The odd moves by their target, as the set that they come from and the fall in level.
    /// P-positions are few, so it is cheaper to mark their parents than to look at all children.
    arrivals: Vec<u32>,
    starts: Vec<u32>,
}

impl<const N: usize> Moves<N> {
    /// The low bits of an arrival, which hold its fall.
    const FALL: u32 = Gaps::<N>::WIDTH.ilog2();

    /// With fewer sets than this, arrivals can be held and counted in 32 bits.
    pub const MOST_SETS: usize = 1 << (31 - Self::FALL);

    pub fn list(&mut self, even: &Gaps<N>) {
        self.origins.clear();
        self.sets = list(even, usize::MAX, |origin| self.origins.push(origin));
        let (count, top) = (self.sets.len(), even.largest().unwrap_or(0));
        let first_fall = (1 + even.count() as usize) * count;
        let length = first_fall + top as usize * count;
        self.targets.resize(self.targets.len().max(length), 0);
        self.targets.iter_mut().zip(0..count as u32).for_each(|(target, set)| *target = set);
        self.unions.clear();
        self.unions.resize(2 * top as usize + 1, 0);
        for (rank, gap) in (1..=top).rev().filter(|&gap| even.has(gap)).enumerate() {
            self.unions[gap as usize] = (rank + 1) * count;
            self.list_unions(even, gap);
        }
        let (unions, falls) = self.targets[..length].split_at_mut(first_fall);
        for (fall, targets) in (1..).zip(falls.chunks_mut(count)) {
            targets[0] = unions[self.unions[fall]];
            for (set, origin) in (1..count).zip(&self.origins) {
                let union = self.unions[origin.member as usize + fall];
                targets[set] = unions[union + targets[origin.without as usize] as usize];
            }
        }
        self.list_arrivals(first_fall, length);
    }

    fn list_unions(&mut self, even: &Gaps<N>, gap: u32) {
        let Moves { sets, targets, unions, .. } = self;
        let (larger, own) = targets.split_at_mut(unions[gap as usize]);
        let (others, mut cursor) = (Gaps::ALL.join(even, gap).with_gap(gap), sets.len() - 1);
        for (at, set) in sets.iter().enumerate().rev() {
            own[at] = match set.without(&others).largest() {
                Some(member) => own[larger[unions[member as usize] + at] as usize],
                None if set.has(gap) => {
                    // Adding one number to two sets keeps their order.
                    let wanted = set.fill(gap);
                    while sets[cursor] != wanted {
                        cursor -= 1;
                    }
                    cursor as u32
                }
                None => at as u32,
            };
        }
    }

    /// Sorts the odd moves by counting. A union that leaves a set as it is, is no move.
    fn list_arrivals(&mut self, first_fall: usize, length: usize) {
        let Moves { sets, targets, arrivals, starts, .. } = self;
        let count = sets.len();
        let (unions, falls) = (&targets[count..first_fall], &targets[first_fall..length]);
        starts.clear();
        starts.resize(count + 1, 0);
        for targets in unions.chunks(count) {
            for (from, &to) in (0..count as u32).zip(targets) {
                starts[to as usize] += u32::from(from != to);
            }
        }
        // Neighbours often fall to the same set, so a run of them is counted at once.
        let runs = || {
            let lists = (1..).zip(falls.chunks(count));
            lists.map(|(fall, targets): (u32, &[u32])| (fall, targets.chunk_by(|a, b| a == b)))
        };
        for (_, runs) in runs() {
            runs.for_each(|run| starts[run[0] as usize] += run.len() as u32);
        }
        (0..count).for_each(|set| starts[set + 1] += starts[set]);
        arrivals.resize(arrivals.len().max(starts[count] as usize), 0);
        for (fall, runs) in runs() {
            let mut arrival = fall;
            for run in runs {
                let start = &mut starts[run[0] as usize];
                *start -= run.len() as u32;
                for place in &mut arrivals[*start as usize..][..run.len()] {
                    (*place, arrival) = (arrival, arrival.wrapping_add(1 << Self::FALL));
                }
            }
        }
        for targets in unions.chunks(count) {
            for (from, &to) in (0..count as u32).zip(targets).filter(|&(from, &to)| from != to) {
                starts[to as usize] -= 1;
                arrivals[starts[to as usize] as usize] = from << Self::FALL;
            }
        }
    }

    /// The sets with an odd move to this one, and how many levels higher each is.
    #[inline(always)]
    pub fn parents(&self, set: usize) -> impl Iterator<Item = (usize, usize)> {
        let arrivals = &self.arrivals[self.starts[set] as usize..self.starts[set + 1] as usize];
        let split = |&arrival: &u32| (arrival >> Self::FALL, arrival % Gaps::<N>::WIDTH);
        arrivals.iter().map(split).map(|(parent, rise)| (parent as usize, rise as usize))
    }

    /// For each set, where an even move leaves it among the `count` sets of the child. Those are the
    /// sets here that are closed under adding the gap, in the same order.
    pub fn even_move(&self, gap: u32, mut count: usize, places: &mut [u32]) {
        for (at, set) in self.sets.iter().enumerate().rev() {
            places[at] = match set.without(&set.join(set, gap)).smallest() {
                Some(new) => places[self.targets[self.unions[new as usize] + at] as usize],
                None => {
                    count -= 1;
                    count as u32
                }
            };
        }
    }
}
