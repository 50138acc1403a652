//! One finite position as a place in the sieve, and its moves.

use super::Tables;
use super::gaps::Gaps;
use crate::sylver::Position;

/// An even part, by its table, with offsets and a level, all halved as in the table.
#[derive(Clone, Copy)]
pub(super) struct Shape<const N: usize> {
    pub table: u32,
    pub offsets: Gaps<N>,
    pub level: u32,
}

impl<const N: usize> Tables<N> {
    /// The shape of a finite position whose outcome the sieve knows.
    pub(super) fn shape(&self, position: &Position) -> Option<Shape<N>> {
        let reached =
            |shape: &Shape<N>| self.table(shape.table).reaches(shape.level as usize / 64 + 1);
        self.triple(position).filter(reached)
    }

    /// The shape of a finite position whose even part has a table.
    pub(super) fn triple(&self, position: &Position) -> Option<Shape<N>> {
        let odd = position.level().filter(|&odd| position.is_finite() && odd > 1)?;
        // Past the width, a run of even members as long as the least one shows that no gap follows.
        let least = position.generators()[0];
        let mut run = Gaps::<N>::WIDTH..Gaps::<N>::WIDTH + least.min(Gaps::<N>::WIDTH + 1);
        run.all(|half| position.contains(2 * half)).then_some(())?;
        let table = *self.ids.get(&Gaps::halved(position))?;
        let offsets =
            Gaps::from_fn(|half| odd.checked_add(2 * half).is_some_and(|n| position.is_legal(n)));
        Some(Shape { table, offsets, level: odd / 2 })
    }

    /// The position that an even part generates with one odd number.
    pub(super) fn opening(&self, table: u32, odd: u32) -> Shape<N> {
        self.generated(Shape { table, offsets: self.table(table).even, level: odd / 2 })
    }

    /// The moves that are not far, ascending.
    pub(super) fn near_moves(&self, shape: Shape<N>) -> impl Iterator<Item = u32> {
        let (table, odd) = (self.table(shape.table), 2 * shape.level + 1);
        let (even, reach) = (table.even, 2 * table.top);
        let near = odd.saturating_sub(reach).max(2);
        let numbers = (2..near.min(reach + 1)).step_by(2).chain(near..odd + reach + 1);
        numbers.filter(move |&number| match number % 2 {
            0 => even.has(number / 2),
            _ => number < odd || shape.offsets.has((number - odd) / 2),
        })
    }

    /// The triple after a legal move. At a low level it may lack sums of odd members.
    #[inline(always)]
    pub(super) fn after(&self, shape: Shape<N>, number: u32) -> Shape<N> {
        let (table, half) = (self.table(shape.table), number / 2);
        if number.is_multiple_of(2) {
            let offsets = shape.offsets.closed_under(half, &table.even);
            Shape { table: table.children[half as usize], offsets, ..shape }
        } else if half > shape.level {
            Shape { offsets: shape.offsets.join(&table.even, half - shape.level), ..shape }
        } else {
            Shape {
                offsets: table.even.join(&shape.offsets, shape.level - half),
                level: half,
                ..shape
            }
        }
    }

    /// The position that a triple generates.
    pub(super) fn generated(&self, mut shape: Shape<N>) -> Shape<N> {
        loop {
            let table = self.table(shape.table);
            if 2 * shape.level >= table.top {
                return shape;
            }
            let closed = table.even.join(&shape.offsets.doubled(&table.even), 2 * shape.level + 1);
            let Some(missing) = table.even.without(&closed).smallest() else { return shape };
            shape = self.after(shape, 2 * missing);
        }
    }

    pub(super) fn is_ender(&self, shape: Shape<N>) -> bool {
        let table = self.table(shape.table);
        let odd = shape.offsets.largest().map_or(shape.level - 1, |offset| shape.level + offset);
        let largest = (2 * odd + 1).max(2 * table.top);
        largest >= 2 && table.even.count() + shape.level + shape.offsets.count() == largest / 2 + 1
    }

    #[inline(always)]
    fn is_losing(&self, shape: Shape<N>) -> bool {
        let table = self.table(shape.table);
        table.end().is_none_or(|end| shape.level < end) && {
            let (word, bit) = table.place(&shape.offsets, shape.level);
            table.losing[word] & bit != 0
        }
    }

    /// A winning move, and the triple that it leaves.
    pub(super) fn winner(&self, shape: Shape<N>) -> Option<(u32, Shape<N>)> {
        self.find_reply(shape, |to| self.is_losing(to))
    }

    /// The first move that leaves a wanted triple, of those that may win: a far move alone if one
    /// does, or else the odd near moves, which stay in the table, and then the even.
    #[inline(always)]
    pub(super) fn find_reply(
        &self,
        shape: Shape<N>,
        wanted: impl Fn(Shape<N>) -> bool,
    ) -> Option<(u32, Shape<N>)> {
        let (table, Shape { offsets, level, .. }) = (self.table(shape.table), shape);
        let even = table.even;
        if let Some(killer) = table.killer.filter(|killer| killer + table.top < level) {
            let to = Shape { offsets: even, level: killer, ..shape };
            return wanted(to).then_some((2 * killer + 1, to));
        }
        // A larger move is more likely to be one that the reply then answers in turn.
        let mut rises = offsets;
        while let Some(rise) = rises.largest() {
            let to = Shape { offsets: offsets.join(&even, rise), ..shape };
            if wanted(to) {
                return Some((2 * (level + rise) + 1, to));
            }
            rises = rises.fill(rise);
        }
        for fall in 1..level.min(table.top + 1) {
            let to = Shape { offsets: even.join(&offsets, fall), level: level - fall, ..shape };
            if wanted(to) {
                return Some((2 * to.level + 1, to));
            }
        }
        for number in even.iter().map(|half| 2 * half) {
            let to = self.after(shape, number);
            if wanted(to) {
                return Some((number, to));
            }
        }
        None
    }
}
