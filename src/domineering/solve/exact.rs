//! Claims that are proved from the exact values of a board's parts.

use crate::checker::domineering::{Claim, Proof};
use crate::checker::{Lemmas, Verified};
use crate::domineering::certify::verify;
use crate::domineering::search::frame::Frame;
use crate::domineering::search::mask::{Mask, with_mask};
use crate::domineering::search::pieces::Pieces;
use crate::domineering::value::games::{Games, Id, ZERO};
use crate::domineering::{Board, Cell, Outcome, Player, Start};
use crate::{Error, Limits};

/// The values of pieces, whatever the size of their masks.
pub(in crate::domineering) trait Totals {
    fn total(&mut self, parts: &[Board]) -> Result<Id, Error>;
    fn games(&mut self) -> &mut Games;
    fn is_exhausted(&self) -> bool;
}

impl<M: Mask> Totals for Pieces<M> {
    /// The sum of the values of parts that each fit in the frame.
    fn total(&mut self, parts: &[Board]) -> Result<Id, Error> {
        let values = parts.iter().map(|part| self.value(self.frame.place(part)));
        let values = values.collect::<Result<_, _>>()?;
        self.games.total(values)
    }

    fn games(&mut self) -> &mut Games {
        &mut self.games
    }

    fn is_exhausted(&self) -> bool {
        self.len() > self.allowance
    }
}

/// Proves the claim about `board` that `settle` makes from the values of `parts`, unless that takes
/// more pieces than are allowed.
pub(in crate::domineering) fn prove(
    board: &Board,
    parts: &[Board],
    allowance: usize,
    limits: &Limits,
    settle: impl FnOnce(&mut dyn Totals) -> Result<Claim, Error> + Send,
) -> Result<Option<Verified>, Error> {
    let frame = Frame::around(parts.iter().map(Board::extent))?;
    let found = with_room(frame, || {
        let mut totals: Box<dyn Totals> = with_mask!(frame.bits(), M => {
            let mut pieces = Pieces::<M>::recording(frame, limits);
            pieces.allowance = allowance;
            Box::new(pieces)
        });
        match settle(totals.as_mut()) {
            Err(_) if totals.is_exhausted() => Ok(None),
            claim => Ok(Some((claim?, totals.games().steps.take().unwrap_or_default()))),
        }
    })?;
    let check = |(claim, steps)| {
        verify(board, claim, Proof { steps, ..frame.empty_proof() }, &Lemmas::default(), limits)
    };
    found.map(check).transpose()
}

/// Runs a job on a stack that has room for a recursion through every move in a frame.
fn with_room<T: Send>(
    frame: Frame,
    job: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    match frame.bits() as usize {
        ..=128 => job(),
        bits => on_stack_of((8 << 20) + (32 << 10) * bits, job),
    }
}

/// Runs a job on a thread whose stack has this many bytes.
pub(crate) fn on_stack_of<T: Send>(
    bytes: usize,
    job: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(bytes).spawn_scoped(scope, job);
        let no_room = |cause| Error::undecided(format!("no room for a deep recursion: {cause}"));
        thread.map_err(no_room)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Who wins with this starter, after the given opening or else with a winning one.
pub(in crate::domineering) fn start(
    totals: &mut dyn Totals,
    board: &Board,
    parts: &[Board],
    (starter, given): (Player, Option<Cell>),
) -> Result<Start, Error> {
    let mut winner_of = |parts: &[Board], starter| -> Result<Player, Error> {
        let total = totals.total(parts)?;
        Ok(Outcome::from(totals.games().compare(total, ZERO)).winner(starter))
    };
    let openings = match given {
        None if winner_of(parts, starter)? == starter => distinct_moves(parts, starter),
        _ => Vec::from_iter(given),
    };
    for cell in openings {
        let rest = board.after(starter, cell).unwrap_or_default();
        if winner_of(&rest.parts(), starter.opponent())? == starter {
            return Ok(Start { starter, opening: Some(cell), winner: starter });
        }
    }
    Ok(Start { starter, opening: given, winner: starter.opponent() })
}

/// A player's moves, leaving out those in a part that is a translate of an earlier one.
fn distinct_moves(parts: &[Board], player: Player) -> Vec<Cell> {
    let mut seen = rustc_hash::FxHashSet::default();
    let is_new = |part: &&Board| seen.insert(Vec::from_iter(part.image(0)));
    parts.iter().filter(is_new).flat_map(|part| part.moves(player)).collect()
}
