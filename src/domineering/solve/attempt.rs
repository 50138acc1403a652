//! Winners by search: with lemmas that are verified already, and with a checkpoint of its logs.

use crate::checker::domineering::{Claim, Proof};
use crate::checker::{Digest, Lemmas, Verified};
use crate::checkpoint::{Checkpoint, StateFile, Turns};
use crate::domineering::certify::{Citations, ProofWriter, verify};
use crate::domineering::search::mask::{Mask, with_mask, with_search_mask};
use crate::domineering::search::placement::Placement;
use crate::domineering::search::{Log, Position, Record, Search, Verdict};
use crate::domineering::{Answer, Board, Cell, Outcome, Player, Question, Start};
use crate::{Error, Limits};
use std::time::Instant;

/// On a board of up to this many cells, both starters get a proof of their own, even where one is
/// the transpose of the other. That costs little, and is simpler to read and to export.
const SPELT_OUT: usize = 49;

/// Verified statements that a search may cite in place of proving them again.
///
/// A statement is of use if it gives a winner of a board that arises in play, in the same
/// coordinates as the board that is searched.
#[derive(Clone, Debug, Default)]
pub(crate) struct Library {
    lemmas: Lemmas,
    /// Each lemma's digest, board, starter and winner.
    winners: Vec<(Digest, Board, Player, Player)>,
}

impl Library {
    /// Makes a statement available. One that names no winner of a board is ignored.
    pub(crate) fn insert(&mut self, verified: &Verified) {
        let Some(answer) = Answer::of(verified).filter(|answer| !answer.starts().is_empty()) else {
            return;
        };
        self.lemmas.insert(verified);
        for starter in [Player::Left, Player::Right] {
            let fact = |winner| (verified.digest(), answer.board(), starter, winner);
            self.winners.extend(answer.winner(starter).map(fact));
        }
    }
}

/// What a search is to prove.
#[derive(Clone, Copy)]
pub(in crate::domineering) enum Aim<'a> {
    Winners(Question),
    /// The relation to this board, whose transpose is in the layout.
    Relation(&'a Board),
}

/// One search, from its layout to its verified result.
pub(in crate::domineering) struct Job<'a> {
    pub board: &'a Board,
    pub layout: &'a Placement,
    pub library: &'a Library,
    pub checkpoint: Option<&'a Checkpoint>,
    pub limits: &'a Limits,
}

/// The winner of a board, with a proof that is not yet checked, unless the search for it takes more
/// than so many positions.
pub(super) fn within_effort(
    layout: &Placement,
    starter: Player,
    positions: u64,
    limits: &Limits,
) -> Result<Option<(Player, Proof)>, Error> {
    with_search_mask!(layout.bits(), M => {
        let (logs, citations) = (Log::<M>::for_both(layout.frame), Citations::default());
        let settled = Search::new(&logs).settle_within(layout.root(starter), positions, limits)?;
        let Some(verdict) = settled else { return Ok(None) };
        let mut writer = ProofWriter::new(&logs, &citations, limits);
        writer.conclude(verdict)?;
        Ok(Some((verdict.winner, writer.finish())))
    })
}

/// A claim, and the verdicts that it rests on.
type Settled<M> = (Claim, Vec<Verdict<M>>);

impl Job<'_> {
    pub fn run<M: Mask>(&self, aim: Aim) -> Result<Verified, Error> {
        let (citations, logs) = self.recall::<M>();
        let (claim, verdicts) = self.search(aim, &logs)?;
        self.limits.enter("certify");
        // With a checkpoint, a run that has found its proof ends with it, so no limit is heeded.
        let unlimited = Limits::default().with_memory(u64::MAX);
        let limits = if self.checkpoint.is_some() { &unlimited } else { self.limits };
        let mut writer = ProofWriter::new(&logs, &citations, limits);
        verdicts.into_iter().try_for_each(|verdict| writer.conclude(verdict))?;
        let proof = writer.finish();
        drop(logs);
        verify(self.board, claim, proof, &self.library.lemmas, self.limits)
    }

    /// Searches in turns, and saves the logs after each.
    fn search<M: Mask>(&self, aim: Aim, logs: &[Log<M>; 2]) -> Result<Settled<M>, Error> {
        // What is true of a board of one frame holds whatever the root is, so they share a file.
        let name = format!("losses-{}x{}.state", self.layout.frame.rows, self.layout.frame.columns);
        let file = StateFile { name: &name, header: b"DOMINEER\x01\0\0\0" };
        let start = Instant::now();
        if let Some(checkpoint) = self.checkpoint {
            let restore =
                |(winner, record): (Player, Record)| Ok(logs[winner as usize].restore(&record));
            checkpoint.read(&file, &self.limits.untimed(), restore)?;
        }
        let limits = self.limits.excusing(start.elapsed());
        let records = |winner| logs[winner as usize].records().map(move |record| (winner, record));
        let size = || logs.each_ref().map(Log::size);
        let (mut search, mut turns) = (Search::new(logs), Turns::new(self.checkpoint, &limits));
        loop {
            let (turn, saved) = (turns.start(), size());
            let result = match aim {
                Aim::Winners(question) => self.winners(question, &mut search, &turn),
                Aim::Relation(other) => self.relation(other, &mut search, &turn),
            };
            if let Some(checkpoint) = self.checkpoint.filter(|_| size() != saved) {
                checkpoint.write(&file, || records(Player::Left).chain(records(Player::Right)))?;
            }
            match result {
                Err(Error::Undecided(stop)) => turns.go_on_after(stop)?,
                result => return result,
            }
        }
    }

    /// Empty logs, with the library's lemmas that are about positions of this layout.
    fn recall<M: Mask>(&self) -> (Citations<M>, [Log<M>; 2]) {
        let frame = self.layout.frame;
        let (mut citations, mut logs) = (Citations::default(), Log::for_both(frame));
        for &(digest, ref board, mover, winner) in &self.library.winners {
            let Some(board) = self.layout.mask::<M>(board) else { continue };
            citations.insert((logs[0].key(board), mover), (digest, board));
            for player in [Player::Left, Player::Right] {
                let view = Position { frame, board, mover }.seen_by(player);
                logs[player as usize].add_lemma(view, player == winner);
            }
        }
        (citations, logs)
    }

    fn winners<M: Mask>(
        &self,
        question: Question,
        search: &mut Search<M>,
        limits: &Limits,
    ) -> Result<Settled<M>, Error> {
        let (mut starts, mut verdicts) = (Vec::new(), Vec::new());
        for (starter, given) in question.starts() {
            if let Some(start) = starts.first().and_then(|first| self.reflected(first)) {
                starts.push(start);
                continue;
            }
            let root = self.layout.root(starter);
            let (opening, verdict) = match given.and_then(|cell| self.layout.bit(cell)) {
                Some(bit) => (Some(bit), search.settle(root.after(bit), limits)?),
                None => search.opening(root, limits)?,
            };
            let opening = opening.and_then(|bit| self.layout.cell(bit));
            starts.push(Start { starter, opening, winner: verdict.winner });
            verdicts.push(verdict);
        }
        Ok((Claim::Winners(starts), verdicts))
    }

    /// The same start for the other player, if the board is large and is its own transpose.
    fn reflected(&self, start: &Start) -> Option<Start> {
        let [(left, bottom), _] = self.board.bounds().filter(|_| self.board.len() > SPELT_OUT)?;
        let turn = |(x, y): Cell| {
            Some((
                left.checked_add(y.checked_sub(bottom)?)?,
                bottom.checked_add(x.checked_sub(left)?)?,
            ))
        };
        let symmetric = self
            .board
            .cells()
            .iter()
            .all(|&cell| turn(cell).is_some_and(|cell| self.board.contains(cell)));
        let (starter, winner) = (start.starter.opponent(), start.winner.opponent());
        symmetric.then(|| Start { starter, opening: start.opening.and_then(turn), winner })
    }

    fn relation<M: Mask>(
        &self,
        other: &Board,
        search: &mut Search<M>,
        limits: &Limits,
    ) -> Result<Settled<M>, Error> {
        let left = search.settle(self.layout.root(Player::Left), limits)?;
        let right = search.settle(self.layout.root(Player::Right), limits)?;
        let outcome = Outcome::from_winners(left.winner, right.winner);
        Ok((Claim::Board(outcome.into(), other.cells().to_vec()), vec![left, right]))
    }
}
