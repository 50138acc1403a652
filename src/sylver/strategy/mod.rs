//! Reads a verified proof back into positions, moves and replies.
//!
//! A certificate stores replies only. This module walks it once, with the solver's arithmetic and
//! not the checker's, and notes where the replies of each position begin.

mod absorbed;
mod replay;
mod sieved;

use absorbed::Absorption;
pub(crate) use replay::Replay;
use sieved::Sieved;

use super::pairing::{is_paired, mate};
use super::{Claim, Kind, Position, answer, solve};
use crate::checker::sylver::Section;
use crate::checker::{Proof, Verified};
use crate::{Error, Limits};

/// How a proof shows that a position is N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// This move leads to a P-position.
    Reply(u32),
    /// The position is an ender, so some move wins, but the proof does not say which.
    Ender,
}

/// One section of a proof.
#[derive(Debug)]
pub(crate) enum Part {
    /// A set of P-positions with their replies.
    Closure(Box<Replay>),
    /// This prime alone is P, by Hutchings' theorem.
    Prime(u32),
    /// This position is P, by the pairing of {8, 12}.
    Pairing(Position),
    /// The outcomes of all positions with certain even parts.
    Sieve(Sieved),
    /// All winning moves of one position, and the answers to its other moves.
    Absorbed(Absorption),
}

/// The winner's moves in a verified proof. The positions of imported lemmas are not in it.
#[derive(Debug)]
pub struct Strategy {
    claims: Vec<Claim>,
    parts: Vec<Part>,
}

impl Strategy {
    /// Reads a proof about Sylver Coinage.
    pub fn of(verified: &Verified, limits: &Limits) -> Result<Strategy, Error> {
        Strategy::of_sections(verified, sections(verified)?.iter(), limits)
    }

    /// As [`Strategy::of`], but the claims of each sieve are proved again, by replies.
    pub(crate) fn with_replies(verified: &Verified, limits: &Limits) -> Result<Strategy, Error> {
        let replaced = |section: &Section| match section {
            Section::Sieve(sieve) => solve::with_replies(&sieve.claims, limits),
            _ => Ok(vec![section.clone()]),
        };
        let lists: Vec<_> = sections(verified)?.iter().map(replaced).collect::<Result<_, _>>()?;
        Strategy::of_sections(verified, lists.iter().flatten(), limits)
    }

    fn of_sections<'a>(
        verified: &Verified,
        sections: impl Iterator<Item = &'a Section>,
        limits: &Limits,
    ) -> Result<Strategy, Error> {
        let part = |section: &Section| {
            Ok(match section {
                Section::Closure(closure) => Part::Closure(Box::new(Replay::of(closure, limits)?)),
                Section::Sieve(sieve) => Part::Sieve(Sieved::of(sieve, limits)?),
                Section::Absorbed(absorbed) => Part::Absorbed(Absorption::of(absorbed)?),
                Section::Prime(prime) => Part::Prime(*prime),
                Section::Pairing(numbers) => {
                    Part::Pairing(Position::new(numbers.iter().copied().filter(|&n| n > 0))?)
                }
            })
        };
        let parts = sections.map(part).collect::<Result<_, Error>>()?;
        Ok(Strategy { claims: answer::claims(verified).to_vec(), parts })
    }

    /// The sections, each of which rests on earlier ones and on imports only.
    pub(crate) fn parts(&self) -> &[Part] {
        &self.parts
    }

    fn replays(&self) -> impl Iterator<Item = &Replay> {
        self.parts.iter().filter_map(|part| match part {
            Part::Closure(replay) => Some(&**replay),
            _ => None,
        })
    }

    /// The number of P-positions that the proof spells out.
    pub(crate) fn positions(&self) -> usize {
        self.replays().map(|replay| replay.entries().len()).sum()
    }

    /// The answer to a move, however large, from a P-position of the proof or from a position
    /// whose winning moves it lists in full. A move that is illegal, 1 or a winner has none.
    pub fn answer(&self, position: &Position, number: u32) -> Option<Answer> {
        (number > 1 && position.is_legal(number)).then_some(())?;
        let stated = self.replays().find_map(|replay| replay.answer(position, number));
        let stated = stated.or_else(|| {
            // A sieve comes first in a proof, but may know a position only as an ender.
            self.parts.iter().rev().find_map(|part| match part {
                Part::Prime(prime) if position.generators() == [*prime] => Some(Answer::Ender),
                Part::Sieve(sieve) => sieve.winning_move(&position.after(number).ok()?),
                Part::Pairing(_) if is_paired(position) => Some(Answer::Reply(mate(number))),
                Part::Absorbed(absorption) => absorption.answer(position, number),
                _ => None,
            })
        });
        stated
            .or(self.covers(Kind::PairedPosition, position).then(|| Answer::Reply(mate(number))))
            .or(self.covers(Kind::PrimeOpening, position).then_some(Answer::Ender))
    }

    /// Whether the position is of a kind about which the statement has the theorem.
    fn covers(&self, kind: Kind, position: &Position) -> bool {
        self.claims.contains(&Claim::Every(kind)) && kind.outcome_of(position).is_some()
    }

    /// Why a position that the proof claims to be N, alone or in a family, is so.
    pub fn winning_move(&self, root: &Position) -> Option<Answer> {
        let claims = self.replays().flat_map(|replay| &replay.section().claims);
        let named = self.claims.iter().chain(claims).find_map(|claim| match claim {
            Claim::N { position, winning_moves, .. } if position == root.generators() => {
                winning_moves.first()
            }
            _ => None,
        });
        named
            .map(|&winner| Answer::Reply(winner))
            .or_else(|| self.replays().find_map(|replay| replay.winning_move(root)))
            .or_else(|| {
                self.parts.iter().find_map(|part| match part {
                    Part::Sieve(sieve) => sieve.winning_move(root),
                    _ => None,
                })
            })
            .or((self.covers(Kind::CoprimePair, root) && root.is_ender()).then_some(Answer::Ender))
    }
}

fn sections(verified: &Verified) -> Result<&[Section], Error> {
    match &verified.certificate().proof {
        Proof::Sylver(proof) => Ok(&proof.sections),
        _ => Err(Error::input("the certificate is not about Sylver Coinage")),
    }
}
