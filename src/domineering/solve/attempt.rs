//! Winners by search: with lemmas that are verified already, and with a checkpoint of new ones.

use crate::checker::domineering::{Claim, Proof};
use crate::checker::{Digest, Lemmas, Verified};
use crate::checkpoint::{Checkpoint, Turns};
use crate::domineering::certify::{Citations, ProofWriter, verify};
use crate::domineering::search::mask::{Mask, with_mask, with_search_mask};
use crate::domineering::search::placement::Placement;
use crate::domineering::search::{LossTable, Position, Reason, Search};
use crate::domineering::{Answer, Board, Cell, Outcome, Player, Question, Start};
use crate::{Error, Limits};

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
/// than so many nodes.
pub(super) fn within_effort(
    layout: &Placement,
    starter: Player,
    nodes: u64,
    limits: &Limits,
) -> Result<Option<(Player, Proof)>, Error> {
    with_search_mask!(layout.bits(), M => {
        let (table, citations) = (LossTable::<M>::new(Default::default()), Citations::default());
        let root = Position::new(layout.frame, layout.root(), starter);
        let settled = Search::new(layout.frame, &table, limits).settle_within(root, nodes)?;
        let Some((wins, reason)) = settled else { return Ok(None) };
        let winner = if wins { starter } else { starter.opponent() };
        let mut writer = ProofWriter::new(layout.frame, &table, &citations, limits);
        writer.conclude(root, winner, reason)?;
        Ok(Some((winner, writer.finish())))
    })
}

/// A position that a claim speaks of, its winner, and the reason.
type Settled<M> = (Position<M>, Player, Reason<M>);

impl Job<'_> {
    pub fn run<M: Mask>(&self, goal: Aim) -> Result<Verified, Error> {
        let (citations, table) = self.recall::<M>();
        // Saved lemmas cite one another. The answer cites only those that the run began with.
        let mut saved = (citations.clone(), self.library.lemmas.clone());
        let mut turns = Turns::new(self.checkpoint, self.limits);
        loop {
            let turn = turns.start();
            let (mut search, mut settled) = (Search::new(self.layout.frame, &table, &turn), vec![]);
            let claim = match goal {
                Aim::Winners(question) => self.winners(question, &mut search, &mut settled),
                Aim::Relation(other) => self.relation(other, &mut search, &mut settled),
            };
            let (Err(Error::Undecided(stop)), Some(checkpoint)) = (&claim, self.checkpoint) else {
                drop(search);
                let (claim, proof) = (claim?, self.write(&settled, &table, &citations)?);
                drop(table);
                return verify(self.board, claim, proof, &self.library.lemmas, self.limits);
            };
            let lost = |position: Position<M>| {
                (position, position.mover.opponent(), Reason { reply: None, cut: None })
            };
            settled.extend(search.salvage().into_iter().map(lost));
            drop(search);
            settled
                .into_iter()
                .try_for_each(|fact| self.save(fact, &table, &mut saved, checkpoint))?;
            self.limits.enter("solve");
            turns.go_on_after(stop.clone())?;
        }
    }

    fn write<M: Mask>(
        &self,
        settled: &[Settled<M>],
        table: &LossTable<M>,
        citations: &Citations<M>,
    ) -> Result<Proof, Error> {
        self.limits.enter("certify");
        // A checkpoint is written after a limit has passed, so it cannot heed that limit.
        let unlimited = Limits::default().with_memory(u64::MAX);
        let limits = if self.checkpoint.is_some() { &unlimited } else { self.limits };
        let mut writer = ProofWriter::new(self.layout.frame, table, citations, limits);
        for &(position, winner, reason) in settled {
            writer.conclude(position, winner, reason)?;
        }
        Ok(writer.finish())
    }

    /// Adds a position's winner to the checkpoint, unless it is there.
    fn save<M: Mask>(
        &self,
        fact @ (position, winner, _): Settled<M>,
        table: &LossTable<M>,
        (citations, lemmas): &mut (Citations<M>, Lemmas),
        checkpoint: &Checkpoint,
    ) -> Result<(), Error> {
        if citations.contains_key(&position.key()) {
            return Ok(());
        }
        let claim = Claim::Winners(vec![Start { starter: position.mover, opening: None, winner }]);
        let (board, proof) =
            (self.layout.board(position.board()), self.write(&[fact], table, citations)?);
        let lemma = verify(&board, claim, proof, lemmas, self.limits)?;
        citations.insert(position.key(), (lemma.digest(), position.board()));
        lemmas.insert(&lemma);
        checkpoint.add(&lemma)
    }

    /// The library's lemmas that are about positions of this layout.
    fn recall<M: Mask>(&self) -> (Citations<M>, LossTable<M>) {
        let (mut citations, mut winners) = (Citations::default(), rustc_hash::FxHashMap::default());
        for (digest, board, starter, winner) in &self.library.winners {
            if let Some(mask) = self.layout.mask::<M>(board) {
                let key = (self.layout.frame.key(mask), *starter);
                citations.insert(key, (*digest, mask));
                winners.insert(key, *winner);
            }
        }
        (citations, LossTable::new(winners))
    }

    fn root<M: Mask>(&self, starter: Player) -> Position<M> {
        Position::new(self.layout.frame, self.layout.root(), starter)
    }

    fn winners<M: Mask>(
        &self,
        question: Question,
        search: &mut Search<M>,
        settled: &mut Vec<Settled<M>>,
    ) -> Result<Claim, Error> {
        let mut starts: Vec<Start> = Vec::new();
        for (starter, given) in question.starts() {
            if let Some(start) = starts.first().and_then(|first| self.reflected(first)) {
                starts.push(start);
                continue;
            }
            let root = self.root(starter);
            let (opening, winner, reason) = match given.and_then(|cell| self.layout.bit(cell)) {
                Some(bit) => {
                    let (answered, reason) = search.settle(root.after(bit))?;
                    (Some(bit), if answered { starter.opponent() } else { starter }, reason)
                }
                None => {
                    let (opening, reason) = search.opening(root)?;
                    (opening, if opening.is_some() { starter } else { starter.opponent() }, reason)
                }
            };
            settled.push((opening.map_or(root, |bit| root.after(bit)), winner, reason));
            starts.push(Start {
                starter,
                opening: opening.and_then(|bit| self.layout.cell(bit)),
                winner,
            });
        }
        Ok(Claim::Winners(starts))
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
        settled: &mut Vec<Settled<M>>,
    ) -> Result<Claim, Error> {
        let mut winner = |starter: Player| -> Result<Player, Error> {
            let (wins, reason) = search.settle(self.root(starter))?;
            let winner = if wins { starter } else { starter.opponent() };
            settled.push((self.root(starter), winner, reason));
            Ok(winner)
        };
        let outcome = Outcome::from_winners(winner(Player::Left)?, winner(Player::Right)?);
        Ok(Claim::Board(outcome.into(), other.cells().to_vec()))
    }
}
