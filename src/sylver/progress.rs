//! What can be proved of a position whose search has stopped.

use super::certify::{self, Certifier};
use super::search::{Headway, Solver};
use super::stream::ENDER;
use super::{Belief, Position};
use crate::checker::{Certificate, Verified};
use crate::{Error, Limits, Stop};

/// A report on an undecided position lists at most this many moves.
pub(super) const LISTED_MOVES: usize = 10_000;

/// What is known of an undecided question.
pub(crate) struct OpenQuestion {
    /// Why the search stopped.
    pub reason: Stop,
    pub settled: SettledMoves,
    /// The other moves up to `last_move`, whether tried or not.
    pub open: Vec<u32>,
    /// The open and the refuted moves end here.
    pub last_move: u32,
    /// Whether the moves up to there are all that need a verdict.
    pub exhaustive: bool,
    /// The proof of the settled moves, if there are any.
    pub lemma: Option<Verified>,
}

/// Moves with a verdict, ascending.
#[derive(Default)]
pub(crate) struct SettledMoves {
    pub winning: Vec<u32>,
    /// Each with the winning reply, or none if it leaves an ender.
    pub refuted: Vec<(u32, Option<u32>)>,
}

impl OpenQuestion {
    /// Certifies and checks what the solver knows of the moves.
    pub(super) fn of(
        mut solver: Solver,
        position: &Position,
        reason: Stop,
        limits: &Limits,
    ) -> Result<OpenQuestion, Error> {
        let bound = solver.last_move(position);
        let mut open: Vec<u32> = position.moves_up_to(bound).take(LISTED_MOVES).collect();
        let last_move = open.get(LISTED_MOVES - 1).copied().unwrap_or(bound);
        let exhaustive = solver.is_bounded(position) && last_move == bound;
        let (proved, library) = (settled(&mut solver, position, &open), solver.library);
        drop(solver);
        let verify = |certificate| certify::verify(certificate, library, limits);
        let checked = proved.and_then(|(moves, proof)| Ok((moves, proof.map(verify).transpose()?)));
        let (settled, lemma) = match checked {
            Err(Error::Undecided(_)) => Default::default(),
            result => result?,
        };
        open.retain(|number| {
            let refuted = settled.refuted.binary_search_by_key(number, |&(played, _)| played);
            refuted.is_err() && !settled.winning.contains(number)
        });
        Ok(OpenQuestion { reason, settled, open, last_move, exhaustive, lemma })
    }
}

fn settled(
    solver: &mut Solver,
    position: &Position,
    moves: &[u32],
) -> Result<(SettledMoves, Option<Certificate>), Error> {
    let (mut winning, mut refuted) =
        (Vec::from_iter(solver.winning.get(position).copied()), vec![]);
    // The checker's range ends near here, and so does the time that a look-up may take.
    let least = position.generators().first().copied().unwrap_or(1);
    for &number in moves.iter().filter(|&&number| number.min(least) <= 1024) {
        match solver.refute(&position.after(number)?, 0)? {
            Headway::Decided(Belief::N(reply)) => refuted.push((number, reply)),
            Headway::Decided(Belief::P) => winning.push(number),
            Headway::Pending | Headway::Stuck => {}
        }
    }
    winning.sort_unstable();
    winning.dedup();
    if winning.is_empty() && refuted.is_empty() {
        return Ok(Default::default());
    }
    let mut builder = Certifier::new(solver);
    if !winning.is_empty() {
        builder.winning(position, &winning)?;
    }
    let mut settled = SettledMoves { winning, refuted: Vec::new() };
    for (number, reply) in refuted {
        let reply = (reply != ENDER).then_some(reply);
        builder.winning(&position.after(number)?, reply.as_slice())?;
        settled.refuted.push((number, reply));
    }
    Ok((settled, Some(builder.finish()?)))
}
