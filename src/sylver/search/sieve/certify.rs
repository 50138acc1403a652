//! Writes the replies of a section with a fold, by walking its entries as the checker will.

use super::Tables;
use super::entries::Entries;
use super::shape::Shape;
use crate::checker::sylver::{Closure, Fold};
use crate::sylver::Position;
use crate::sylver::meter::Meter;
use crate::sylver::stream::{self, ENDER, Stream};
use crate::{Error, Limits};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// The entries that are expanded in one round, at most, and in one task.
const ROUND: usize = 1 << 20;
const GROUP: usize = 1 << 10;

/// One thing that the checker does for the claims of a section.
pub(in crate::sylver) enum Obligation {
    /// It enters a P-position.
    Enter(Position),
    /// It answers an N-position.
    Answer(Position),
    /// It answers the moves of an even position up to the horizon, but for these winning ones.
    Moves(Position, Vec<u32>),
}

/// The answers to the near moves of some entries.
struct Group<const N: usize> {
    bytes: Vec<u8>,
    /// The positions that they lead to, other than those entered before the round.
    targets: Vec<Shape<N>>,
    /// Where each entry's bytes and targets start, and where the last ones end.
    starts: Vec<(usize, usize)>,
}

/// An entry's group, and its place there.
type Place = (usize, usize);

struct EntryWalk<'a, const N: usize> {
    sieve: &'a Tables<N>,
    fold: Fold,
    horizon: u32,
    waiting: VecDeque<Shape<N>>,
    entries: Entries<'a, N>,
    lemmas: Vec<Vec<u32>>,
}

pub(super) fn complete<const N: usize>(
    sieve: &Tables<N>,
    section: &mut Closure,
    goals: &[Obligation],
    outside: &dyn Fn(&Position) -> u32,
    meter: &mut Meter,
) -> Result<(), Error> {
    let fold = section.fold.expect("the section has a fold");
    let horizon = fold.horizon_over(&Position::of(&section.base)?);
    let (waiting, entries) = (VecDeque::new(), Entries::new(sieve));
    let mut walk = EntryWalk { sieve, fold, horizon, waiting, entries, lemmas: Vec::new() };
    let mut stream = Stream::default();
    for goal in goals {
        meter.spend(256)?;
        match goal {
            Obligation::Enter(position) => walk.enter_position(position),
            Obligation::Answer(position) => {
                stream::write(&mut stream.bytes, walk.answer_position(position, outside)?);
            }
            Obligation::Moves(even, winners) => {
                let moves = even.moves_up_to(horizon);
                let moves: Vec<u32> = moves.filter(|number| !winners.contains(number)).collect();
                stream.batch(&moves, |number| {
                    meter.spend(256)?;
                    walk.answer_position(&even.after(number)?, outside)
                })?;
            }
        }
    }
    let (mut far, mut expanded) = (FxHashMap::default(), 0);
    while !walk.waiting.is_empty() {
        let round: Vec<_> = walk.waiting.drain(..walk.waiting.len().min(ROUND)).collect();
        meter.limits.report_progress(format!("{expanded} P-positions"));
        expanded += round.len();
        let (groups, places) = walk.prepare(&round, &meter.limits)?;
        for (entry, (group, index)) in round.into_iter().zip(places) {
            let odd = 2 * entry.level + 1;
            let near = odd.saturating_sub(2 * sieve.table(entry.table).top);
            let end = if odd >= fold.start { horizon } else { near };
            let done = far.entry(entry.table).or_insert(3);
            let moves: Vec<u32> = (*done..end).step_by(2).collect();
            *done = (end | 1).max(*done);
            stream.batch(&moves, |number| {
                meter.spend(64).map(|()| walk.answer(sieve.opening(entry.table, number)))
            })?;
            let Group { bytes, targets, starts } = &groups[group];
            let (start, end) = (starts[index], starts[index + 1]);
            stream.bytes.extend(&bytes[start.0..end.0]);
            targets[start.1..end.1].iter().for_each(|&target| walk.enter(target));
            meter.spend(256)?;
        }
    }
    walk.lemmas.sort();
    walk.lemmas.dedup();
    (section.lemmas, section.replies) = (walk.lemmas, stream.bytes);
    Ok(())
}

impl<const N: usize> EntryWalk<'_, N> {
    /// Enters a P-position, as a lemma if the sieve does not cover it.
    fn enter_position(&mut self, position: &Position) {
        match self.sieve.shape(position) {
            Some(shape) => self.enter(shape),
            None => self.lemmas.push(position.generators().to_vec()),
        }
    }

    fn answer_position(
        &mut self,
        position: &Position,
        outside: &dyn Fn(&Position) -> u32,
    ) -> Result<u32, Error> {
        if let Some(shape) = self.sieve.shape(position) {
            return Ok(self.answer(shape));
        }
        let reply = outside(position);
        if reply != ENDER {
            self.enter_position(&position.after(reply)?);
        }
        Ok(reply)
    }

    fn enter(&mut self, shape: Shape<N>) {
        let (Fold { start, period }, odd) = (self.fold, 2 * shape.level + 1);
        let levels = match odd.checked_sub(start) {
            Some(above) => start + above % period..self.horizon,
            None => odd..odd + 1,
        };
        let shifts = levels.step_by(period as usize).map(|odd| Shape { level: odd / 2, ..shape });
        self.waiting.extend(shifts.take_while(|&shift| self.entries.insert(shift)));
    }

    fn answer(&mut self, shape: Shape<N>) -> u32 {
        let (reply, target) = self.entries.answer(shape);
        target.into_iter().for_each(|target| self.enter(target));
        reply
    }

    /// Answers the near moves of many entries, in the order of their tables and sets, in which the
    /// look-ups mostly hit the cache.
    fn prepare(
        &self,
        round: &[Shape<N>],
        limits: &Limits,
    ) -> Result<(Vec<Group<N>>, Vec<Place>), Error> {
        let mut order: Vec<usize> = (0..round.len()).collect();
        order.sort_by_key(|&at| (round[at].table, round[at].offsets));
        let group = |members: &[usize]| {
            limits.poll()?;
            let (mut stream, mut targets, mut starts) =
                (Stream::default(), Vec::new(), vec![(0, 0)]);
            for entry in members.iter().map(|&at| round[at]) {
                stream.batch(&self.sieve.near_moves(entry).collect::<Vec<_>>(), |number| {
                    let (reply, target) =
                        self.entries.answer(self.sieve.generated(self.sieve.after(entry, number)));
                    targets.extend(target);
                    Ok::<_, Error>(reply)
                })?;
                starts.push((stream.bytes.len(), targets.len()));
            }
            Ok(Group { bytes: stream.bytes, targets, starts })
        };
        let groups: Result<_, Error> = match order.len() {
            0..=GROUP => order.chunks(GROUP).map(group).collect(),
            _ => limits.in_parallel(|| order.par_chunks(GROUP).map(group).collect()),
        };
        let mut places = vec![(0, 0); round.len()];
        order.iter().enumerate().for_each(|(rank, &at)| places[at] = (rank / GROUP, rank % GROUP));
        Ok((groups?, places))
    }
}
