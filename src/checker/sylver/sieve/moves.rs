//! Where each move leads from each shape of one row. A shape is known by its place.
//!
//! Nothing is looked up by value. A move that adds several members leads where it does
//! from the shape that has some of them already, and that shape is later in the list.

use super::super::slot;
use super::shapes::{self, Gaps, each, moved, single, top};
use super::{Grow, Result, Rule, item, unlisted};

/// The lists are reused from row to row.
#[derive(Default)]
pub(super) struct Moves {
    even: Gaps,
    pub shapes: Vec<Gaps>,
    /// For each shape but E, in order, its least member m outside E and the shape
    /// without m.
    origins: Vec<Origin>,
    /// For each gap d of E, and each shape A, the shape A ∪ (E + d).
    unions: Vec<Vec<u32>>,
    /// For each d from 1 to t, and each shape A, the shape E ∪ (A + d).
    falls: Vec<Vec<u32>>,
    /// The odd moves by the shape that they lead to. Each is 128 times the shape that it
    /// comes from, plus the number of levels by which it falls.
    arrivals: Vec<u32>,
    /// For each shape, where its arrivals begin, and then where the last ones end.
    starts: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Origin {
    member: u32,
    without: u32,
}

/// Makes a list into so many zeros.
fn zeros(list: &mut Vec<u32>, length: usize) -> Result {
    list.clear();
    list.grow(length)?.resize(length, 0);
    Ok(())
}

impl Moves {
    /// The memory that is in use while a row is sieved, apart from its table.
    pub fn bytes_per_shape(even: Gaps) -> usize {
        (top(even).saturating_add(even.count_ones()).saturating_add(16) as usize).saturating_mul(8)
    }

    /// Turns to another even part.
    pub fn list(&mut self, even: Gaps) -> Result {
        (self.even, self.shapes) = (even, shapes::list(even)?);
        self.unions.resize_with(128, Vec::new);
        self.falls.resize_with(top(even) as usize, Vec::new);
        self.origins.clear();
        for gap in each(even).rev() {
            self.list_unions(gap)?;
        }
        self.list_falls()?;
        self.list_arrivals()
    }

    /// The shapes with their places, the last first.
    fn backwards(&self) -> Result<impl Iterator<Item = (u32, Gaps)>> {
        let count = u32::try_from(self.shapes.len()).map_err(|_| unlisted())?;
        Ok((0..count).zip(self.shapes.iter().copied()).rev())
    }

    /// A ∪ (E + d), which is A unless d is a gap of E.
    #[inline]
    fn union(&self, shape: u32, d: u32) -> Result<u32> {
        match self.unions.get(d as usize) {
            Some(unions) if self.even & single(d) != 0 => item(unions, shape as usize),
            _ => Ok(shape),
        }
    }

    /// The unions for one gap, given those for the larger ones.
    fn list_unions(&mut self, gap: u32) -> Result {
        let mut targets = std::mem::take(slot(&mut self.unions, gap as usize, Rule::Sieve)?);
        zeros(&mut targets, self.shapes.len())?;
        let (added, mut candidates) = (moved(self.even, gap), self.backwards()?);
        for (place, shape) in self.backwards()? {
            let new = shape & !added;
            *slot(&mut targets, place as usize, Rule::Sieve)? = if new == 0 {
                place
            } else if new == single(gap) {
                // Adding one number to two shapes keeps their order.
                let found = candidates.find(|&(_, larger)| larger == shape & added);
                found.ok_or_else(unlisted)?.0
            } else {
                item(&targets, self.union(place, top(new))? as usize)?
            };
        }
        drop(candidates);
        // The shapes that `shapes::list` has made with this gap come next in the list.
        let earlier = self.shapes.iter().take(self.origins.len().saturating_add(1));
        for (without, shape) in (0..).zip(earlier) {
            if shape & !added == single(gap) {
                self.origins.grow(1)?.push(Origin { member: gap, without });
            }
        }
        *slot(&mut self.unions, gap as usize, Rule::Sieve)? = targets;
        Ok(())
    }

    /// If A is B with the member m, then E ∪ (A + d) is E ∪ (B + d) with E + m + d.
    fn list_falls(&mut self) -> Result {
        let mut falls = std::mem::take(&mut self.falls);
        for (fall, targets) in (1..128).zip(&mut falls) {
            zeros(targets, self.shapes.len())?;
            *slot(targets, 0, Rule::Sieve)? = self.union(0, fall)?;
            for (place, origin) in (1..targets.len()).zip(&self.origins) {
                let smaller = item(targets, origin.without as usize)?;
                let target = self.union(smaller, origin.member.wrapping_add(fall))?;
                *slot(targets, place, Rule::Sieve)? = target;
            }
        }
        self.falls = falls;
        Ok(())
    }

    /// Sorts the odd moves by counting. There are fewer than 2^32 of them, as `list`
    /// leaves fewer than 2^24 shapes.
    fn list_arrivals(&mut self) -> Result {
        let Moves { even, shapes, unions, falls, arrivals, starts, .. } = self;
        let unions = || each(*even).filter_map(|gap| Some((0, unions.get(gap as usize)?)));
        let lists = || unions().chain((1..128).zip(&*falls));
        // Where d is a member, the union is no move.
        let is_move = |fall: u32, from: u32, to: u32| fall > 0 || from != to;
        zeros(starts, shapes.len().saturating_add(1))?;
        for (fall, targets) in lists() {
            for (from, &to) in (0..u32::MAX).zip(targets) {
                let count = slot(starts, to as usize, Rule::Sieve)?;
                *count = count.wrapping_add(is_move(fall, from, to).into());
            }
        }
        let mut total = 0u32;
        for end in starts.iter_mut() {
            total = total.wrapping_add(*end);
            *end = total;
        }
        zeros(arrivals, total as usize)?;
        for (fall, targets) in lists() {
            for (from, &to) in (0..u32::MAX).zip(targets) {
                if is_move(fall, from, to) {
                    let start = slot(starts, to as usize, Rule::Sieve)?;
                    *start = start.wrapping_sub(1);
                    *slot(arrivals, *start as usize, Rule::Sieve)? = from << 7 | fall;
                }
            }
        }
        Ok(())
    }

    /// The odd moves to a shape: where each comes from, and by how many levels it falls.
    #[inline]
    pub fn arrivals(&self, shape: usize) -> Result<impl Iterator<Item = (usize, usize)>> {
        let start = item(&self.starts, shape)? as usize;
        let end = item(&self.starts, shape.saturating_add(1))? as usize;
        let arrivals = self.arrivals.get(start..end).ok_or_else(unlisted)?;
        Ok(arrivals.iter().map(|&arrival| ((arrival >> 7) as usize, (arrival & 127) as usize)))
    }

    /// For each shape A, the place of A + E⟨g⟩ among the `count` shapes of the child.
    /// Those are the shapes here that hold A + g, in the same order.
    pub fn even_move(&self, gap: u32, count: u32, targets: &mut Vec<u32>) -> Result {
        zeros(targets, self.shapes.len())?;
        let mut places = (0..count).rev();
        for (place, shape) in self.backwards()? {
            let new = shape & !moved(shape, gap);
            *slot(targets, place as usize, Rule::Sieve)? = match new {
                0 => places.next().ok_or_else(unlisted)?,
                _ => item(targets, self.union(place, new.trailing_zeros())? as usize)?,
            };
        }
        Ok(())
    }

    /// For each shape A, the set A + A.
    pub fn sums(&self) -> Result<Vec<Gaps>> {
        let mut sums = vec![self.even];
        for (&shape, origin) in self.shapes.iter().skip(1).zip(&self.origins) {
            let smaller = item(&sums, origin.without as usize)?;
            sums.grow(1)?.push(smaller & moved(shape, origin.member));
        }
        Ok(sums)
    }
}
