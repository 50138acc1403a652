//! One closure section, walked in the checker's order. A position is its least member of each class
//! modulo the first number of the base.

use super::Answer;
use crate::checker::sylver::{Closure, Fold};
use crate::sylver::meter::Meter;
use crate::sylver::position::adjoin;
use crate::sylver::stream::{self, ENDER};
use crate::sylver::{Claim, Outcome, Position};
use crate::{Error, Limits};
use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

const ABSENT: u64 = u64::MAX;

/// The P-positions of one section, and the answer to each of their moves.
#[derive(Debug)]
pub(crate) struct Replay {
    section: Closure,
    base: Position,
    modulus: usize,
    horizon: u32,
    /// The lemmas and then the entries, end to end.
    listed: Vec<u64>,
    index: HashTable<usize>,
    lemmas: usize,
    /// For each entry, where the replies to its own moves begin.
    starts: Vec<usize>,
    /// For each even part, the answers to its odd moves from 3 up.
    far: FxHashMap<Vec<u64>, Vec<u32>>,
    /// For each position whose winning moves are listed in full, the answers to the others.
    roots: FxHashMap<Vec<u64>, Vec<(u32, u32)>>,
    /// The N-positions that a claim answers directly.
    answered: FxHashMap<Vec<u64>, u32>,
}

/// The state of the walk.
struct ReplyCursor<'a> {
    stream: &'a [u8],
    meter: Meter,
}

impl Replay {
    pub(super) fn of(section: &Closure, limits: &Limits) -> Result<Replay, Error> {
        let base = Position::new(section.base.iter().copied().filter(|&number| number > 0))?;
        let (listed, index, starts, far, roots, answered) = Default::default();
        let mut replay = Replay {
            section: section.clone(),
            modulus: section.base[0] as usize,
            horizon: section.fold.map_or(0, |fold| fold.horizon_over(&base)),
            base,
            listed,
            index,
            lemmas: 0,
            starts,
            far,
            roots,
            answered,
        };
        for lemma in &section.lemmas {
            replay.list(&replay.least(&Position::of(lemma)?));
        }
        replay.lemmas = replay.index.len();
        let mut reader = ReplyCursor { stream: &section.replies, meter: Meter::new(limits) };
        section.claims.iter().try_for_each(|claim| replay.claim(claim, &mut reader))?;
        while replay.lemmas + replay.starts.len() < replay.index.len() {
            let entry = replay.at(replay.lemmas + replay.starts.len()).to_vec();
            replay.far_batch(&entry, &mut reader)?;
            replay.starts.push(section.replies.len() - reader.stream.len());
            replay.batch(&entry, &replay.own_moves(&entry), &mut reader)?;
        }
        Ok(replay)
    }

    /// The section as it stands in the certificate, with its base, lemmas and claims.
    pub fn section(&self) -> &Closure {
        &self.section
    }

    /// The fold and its horizon, under the periodic rule.
    pub fn fold(&self) -> Option<(Fold, u32)> {
        self.section.fold.map(|fold| (fold, self.horizon))
    }

    /// The P-positions whose moves the section answers, each shift below the horizon included.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Position> {
        (self.lemmas..self.index.len()).map(|id| {
            let members = self.at(id).iter().filter_map(|&least| u32::try_from(least).ok());
            let numbers = members.skip(1).chain([self.modulus as u32]);
            Position::new(numbers).expect("the checker has held the same position")
        })
    }

    /// As [`Strategy::answer`](super::Strategy::answer), within this section.
    pub fn answer(&self, position: &Position, number: u32) -> Option<Answer> {
        let least = self.within(position).filter(|_| number > 1 && position.is_legal(number))?;
        // Past the horizon, the answer is that for a lower shift of the position, or of the move.
        let level = position.level().filter(|_| self.section.fold.is_some());
        let fall = self.fall(level.unwrap_or(number));
        let lower = shifted(&least, |odd| Some(odd - u64::from(fall)));
        let start = self.id(&lower).and_then(|id| self.starts.get(id.checked_sub(self.lemmas)?));
        let Some(&start) = start else {
            let (answers, fall) = (self.roots.get(&least)?, if level.is_some() { 0 } else { fall });
            let found = answers.iter().find(|&&(played, _)| played == number - fall);
            let beyond = (number - fall > self.last_move(&least)).then_some(ENDER);
            let reply = found.map(|&(_, reply)| reply).or(beyond)?;
            return Some(self.raised(reply, number - fall, fall));
        };
        let even = shifted(&least, |_| None);
        if level.is_some_and(|level| number % 2 == 1 && number + largest_gap(&even) < level) {
            let fall = self.fall(number);
            let reply = self.far[&even][(number - fall - 3) as usize / 2];
            return Some(self.raised(reply, number - fall, fall));
        }
        let played = if number % 2 == 1 { number - fall } else { number };
        let (mut stream, moves) = (&self.section.replies[start..], self.own_moves(&lower));
        let answers = answers(&moves, |_| stream::read(&mut stream));
        let reply = moves.binary_search(&played).map_or(ENDER, |at| answers[at]);
        let odd = [level.map(|level| level - fall), Some(played).filter(|played| played % 2 == 1)];
        Some(self.raised(reply, odd.into_iter().flatten().min().unwrap_or(0), fall))
    }

    /// The answer for an N-position that is claimed without a move, as in a family.
    pub fn winning_move(&self, position: &Position) -> Option<Answer> {
        let least = self.within(position)?;
        if let Some(&reply) = self.answered.get(&least) {
            return Some(self.raised(reply, 0, 0));
        }
        let (level, period) = (position.level()?, self.section.fold?.period);
        let lower = self.answered.iter().filter_map(|(lower, &reply)| {
            let from = level_of(lower).filter(|&from| from >= self.horizon)?;
            let fall = level.checked_sub(from).filter(|fall| fall % period == 0)?;
            (shifted(lower, |odd| Some(odd + u64::from(fall))) == least).then_some((from, reply))
        });
        lower.min().map(|(from, reply)| self.raised(reply, from, level - from))
    }

    /// How far an odd number must be shifted down to lie below the horizon.
    fn fall(&self, number: u32) -> u32 {
        match (self.section.fold, number.checked_sub(self.horizon)) {
            (Some(fold), Some(over)) if number % 2 == 1 => (over / fold.period + 1) * fold.period,
            _ => 0,
        }
    }

    /// The answer at `level + rise` that a reply at `level` stands for: near odd replies shift.
    fn raised(&self, reply: u32, level: u32, rise: u32) -> Answer {
        let shifts = reply % 2 == 1 && u64::from(reply) + self.base.largest_gap() >= level.into();
        match reply {
            ENDER => Answer::Ender,
            _ if shifts => Answer::Reply(reply.saturating_add(rise)),
            _ => Answer::Reply(reply),
        }
    }

    fn least(&self, position: &Position) -> Vec<u64> {
        position.least_members(self.modulus as u32)
    }

    fn within(&self, position: &Position) -> Option<Vec<u64>> {
        self.base.generators().iter().all(|&g| position.contains(g)).then(|| self.least(position))
    }

    fn at(&self, id: usize) -> &[u64] {
        &self.listed[id * self.modulus..][..self.modulus]
    }

    fn id(&self, least: &[u64]) -> Option<usize> {
        self.index.find(FxBuildHasher.hash_one(least), |&id| self.at(id) == least).copied()
    }

    /// Lists a position, and says whether it is new.
    fn list(&mut self, least: &[u64]) -> bool {
        let new = self.id(least).is_none();
        if new {
            let Replay { listed, index, modulus, .. } = self;
            listed.extend(least);
            let hash = |&id: &usize| FxBuildHasher.hash_one(&listed[id * *modulus..][..*modulus]);
            index.insert_unique(hash(&index.len()), index.len(), hash);
        }
        new
    }

    fn enter(&mut self, least: &[u64]) {
        let folded = self.section.fold.zip(level_of(least));
        let Some((Fold { start, period }, level)) = folded.filter(|(fold, at)| *at >= fold.start)
        else {
            self.list(least);
            return;
        };
        for to in (start + (level - start) % period..self.horizon).step_by(period as usize) {
            if !self.list(&shifted(least, |odd| Some(odd + u64::from(to) - u64::from(level)))) {
                break;
            }
        }
    }

    fn claim(&mut self, claim: &Claim, reader: &mut ReplyCursor) -> Result<(), Error> {
        match claim {
            Claim::P(generators) => self.enter(&self.least(&Position::of(generators)?)),
            Claim::N { position, winning_moves, complete } => {
                let root = Position::of(position)?;
                for &winner in winning_moves {
                    self.enter(&self.least(&root.after(winner)?));
                }
                let least = self.least(&root);
                if *complete {
                    let mut moves = legal(&least, 2..=self.last_move(&least));
                    moves.retain(|number| winning_moves.binary_search(number).is_err());
                    let answers = self.batch(&least, &moves, reader)?;
                    self.roots.insert(least.clone(), moves.into_iter().zip(answers).collect());
                }
                if winning_moves.is_empty() {
                    self.answer_root(least, reader);
                }
            }
            Claim::Family(family) => {
                let period = self.section.fold.map_or(0, |fold| fold.period);
                for (member, outcome) in family.checked_members(period, self.horizon) {
                    reader.meter.spend(256)?;
                    match (member?, outcome) {
                        (member, Outcome::P) => self.enter(&self.least(&member)),
                        (member, _) if member.contains(1) => {}
                        (member, _) => self.answer_root(self.least(&member), reader),
                    }
                }
            }
            Claim::Every(_) => {}
        }
        Ok(())
    }

    fn answer_root(&mut self, least: Vec<u64>, reader: &mut ReplyCursor) {
        let reply = self.follow(&mut least.clone(), &mut reader.stream);
        self.answered.insert(least, reply);
    }

    /// Reads the answer for a position, and enters the position that it leaves.
    fn follow(&mut self, least: &mut [u64], stream: &mut &[u8]) -> u32 {
        let reply = stream::read(stream);
        if reply != ENDER {
            adjoin(least, reply);
            self.enter(least);
        }
        reply
    }

    fn batch(
        &mut self,
        least: &[u64],
        moves: &[u32],
        reader: &mut ReplyCursor,
    ) -> Result<Vec<u32>, Error> {
        reader.meter.spend(moves.len() * self.modulus)?;
        let mut child = least.to_vec();
        Ok(answers(moves, |number| {
            child.copy_from_slice(least);
            adjoin(&mut child, number);
            self.follow(&mut child, &mut reader.stream)
        }))
    }

    fn far_batch(&mut self, entry: &[u64], reader: &mut ReplyCursor) -> Result<(), Error> {
        let (Some(fold), Some(level)) = (self.section.fold, level_of(entry)) else { return Ok(()) };
        let even = shifted(entry, |_| None);
        let end = if level >= fold.start {
            self.horizon
        } else {
            level.saturating_sub(largest_gap(&even))
        };
        let first = 3 + 2 * self.far.get(&even).map_or(0, Vec::len) as u32;
        let answers = self.batch(&even, &(first..end).step_by(2).collect::<Vec<_>>(), reader)?;
        self.far.entry(even).or_default().extend(answers);
        Ok(())
    }

    fn last_move(&self, least: &[u64]) -> u32 {
        match self.section.fold {
            _ if !least.contains(&ABSENT) => largest_gap(least),
            Some(_) => self.horizon,
            None => largest_gap(least).max(3),
        }
    }

    /// The moves that an entry answers itself: all but the far ones, up to its bound.
    fn own_moves(&self, least: &[u64]) -> Vec<u32> {
        let last = self.last_move(least);
        let Some(level) = self.section.fold.and_then(|_| level_of(least)) else {
            return legal(least, 2..=last);
        };
        let reach = largest_gap(&shifted(least, |_| None));
        let near = level.saturating_sub(reach).max(2);
        legal(least, (2..near.min(reach + 1)).step_by(2).chain(near..=last))
    }
}

/// The answer to each move of a batch. `read` gives those that are not paired with an earlier one.
fn answers(moves: &[u32], mut read: impl FnMut(u32) -> u32) -> Vec<u32> {
    let mut answers = vec![ENDER; moves.len()];
    for (at, &number) in moves.iter().enumerate() {
        if answers[at] == ENDER {
            answers[at] = read(number);
            if let Ok(later) = moves[at..].binary_search(&answers[at]) {
                answers[at + later] = number;
            }
        }
    }
    answers
}

fn legal(least: &[u64], numbers: impl Iterator<Item = u32>) -> Vec<u32> {
    numbers.filter(|&number| u64::from(number) < least[number as usize % least.len()]).collect()
}

fn present(least: &[u64]) -> impl Iterator<Item = u64> {
    least.iter().copied().filter(|&member| member != ABSENT)
}

fn largest_gap(least: &[u64]) -> u32 {
    present(least).max().unwrap_or(0).saturating_sub(least.len() as u64) as u32
}

fn level_of(least: &[u64]) -> Option<u32> {
    present(least).filter(|member| member % 2 == 1).min().map(|level| level as u32)
}

/// Moves or drops the odd members.
fn shifted(least: &[u64], shift: impl Fn(u64) -> Option<u64>) -> Vec<u64> {
    let mut moved = vec![ABSENT; least.len()];
    for member in present(least).filter_map(|m| if m % 2 == 0 { Some(m) } else { shift(m) }) {
        moved[(member % least.len() as u64) as usize] = member;
    }
    moved
}
