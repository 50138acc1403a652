//! The one reader of proofs: the values of pieces and the lines of play that verified certificates
//! hold, looked up by shape and given in the cells of the board that is asked about.
//!
//! Lemmas are offered in the order of their proof, so the first rests only on earlier ones.

use super::shape::{Index, Silhouette};
use crate::checker::domineering::{self as listed, Claim, ProofStep};
use crate::checker::{Proof, Statement, Verified};
use crate::domineering::value::games::{Games, Id, ZERO, renumbered};
use crate::domineering::{Board, Cell, Player, Start, domino};
use crate::{Error, Limits};
use rustc_hash::FxHashMap;

pub(crate) struct Playbook {
    /// The forms of every proof. Sums of them are the solver's arithmetic, and not the checker's.
    pub games: Games,
    chapters: Vec<Chapter>,
}

/// At most a move of the loser and a reply, and then a cut or an earlier lemma.
#[derive(Clone, Default)]
pub(crate) struct Variation {
    pub opening: Option<Cell>,
    pub reply: Option<Cell>,
    /// The pieces into which the winner cuts the board, whose sum is won.
    pub pieces: Option<Vec<Board>>,
}

/// What one certificate holds.
struct Chapter {
    proof: listed::Proof,
    /// The id in `games` of each of the proof's forms.
    ids: Vec<Id>,
    pieces: Index,
    winners: Index,
    /// The stated board and its starts. A proof that cites it may use a winning opening.
    shape: Silhouette,
    starts: Vec<Start>,
}

impl Playbook {
    pub(crate) fn new(limits: &Limits) -> Playbook {
        Playbook { games: Games::new(limits), chapters: Vec::new() }
    }

    /// Takes in a certificate, after those that it cites. One about another game adds nothing.
    pub(crate) fn learn(&mut self, verified: &Verified) -> Result<(), Error> {
        let (Statement::Domineering(statement), Proof::Domineering(proof)) =
            (verified.statement(), &verified.certificate().proof)
        else {
            return Ok(());
        };
        let (mut ids, mut pieces, mut winners) = (vec![ZERO], Index::default(), Index::default());
        for (at, step) in proof.steps.iter().enumerate() {
            self.games.tick()?;
            match step {
                ProofStep::Form(form) => {
                    ids.push(self.games.intern(renumbered(form, |o| ids[o as usize])))
                }
                ProofStep::Piece(words, _) => pieces.file(at, words, stride(proof)),
                ProofStep::Win(words, ..) | ProofStep::Loss(words, ..) => {
                    winners.file(at, words, stride(proof))
                }
                ProofStep::Add(..) | ProofStep::Mean(..) => {}
            }
        }
        let shape = Silhouette::of(&Board::new(statement.board.iter().copied()));
        let starts =
            if let Claim::Winners(starts) = &statement.claim { starts.clone() } else { vec![] };
        self.chapters.push(Chapter { proof: proof.clone(), ids, pieces, winners, shape, starts });
        Ok(())
    }

    /// The value of a connected piece. That of its transpose will do, since it is the negative.
    pub(crate) fn value(&mut self, piece: &Board) -> Option<Id> {
        let listed = |piece: &Board| {
            let shape = Silhouette::of(piece);
            self.chapters.iter().find_map(|chapter| chapter.value(&shape))
        };
        match listed(piece) {
            None => listed(&piece.transposed()).map(|value| self.games.negative(value)),
            value => value,
        }
    }

    /// The sum of some connected pieces, unless one has no certified value.
    pub(crate) fn total(&mut self, pieces: &[Board]) -> Result<Option<Id>, Error> {
        let terms: Option<Vec<Id>> = pieces.iter().map(|piece| self.value(piece)).collect();
        terms.map(|terms| self.games.total(terms)).transpose()
    }

    /// For each lemma that gives a start's winner on a board or on its transpose, the lines of play:
    /// one with no opening, or else one for each move of the loser, or for the start's opening alone.
    pub(crate) fn lemmas(
        &self,
        board: &Board,
        start: Start,
    ) -> impl Iterator<Item = Vec<Variation>> {
        let Start { starter, opening, winner } = start;
        let opening = opening.map(|(x, y)| (y, x));
        let turned = Start { starter: starter.opponent(), opening, winner: winner.opponent() };
        let transposed = std::iter::once_with(move || self.upright(&board.transposed(), turned));
        let transposed =
            transposed.flatten().map(|lines| lines.iter().map(Variation::transposed).collect());
        self.upright(board, start).chain(transposed)
    }

    fn upright<'a>(
        &'a self,
        board: &Board,
        start: Start,
    ) -> impl Iterator<Item = Vec<Variation>> + use<'a> {
        let shape = Silhouette::of(board);
        self.chapters.iter().flat_map(move |chapter| chapter.lemmas(&shape, start))
    }
}

impl Variation {
    fn transposed(&self) -> Variation {
        let [opening, reply] = [self.opening, self.reply].map(|cell| cell.map(|(x, y)| (y, x)));
        let pieces = self.pieces.as_ref().map(|all| all.iter().map(Board::transposed).collect());
        Variation { opening, reply, pieces }
    }
}

fn stride(proof: &listed::Proof) -> usize {
    usize::from(proof.frame.0) + 1
}

impl Chapter {
    fn cell(&self, bit: usize) -> Cell {
        ((bit % stride(&self.proof)) as i64, (bit / stride(&self.proof)) as i64)
    }

    fn cells(&self, words: &[u64]) -> Board {
        let set = (0..64 * words.len()).filter(|bit| words[bit / 64] >> (bit % 64) & 1 == 1);
        Board::new(set.map(|bit| self.cell(bit)))
    }

    fn board_of(&self, step: usize) -> Board {
        match &self.proof.steps[step] {
            ProofStep::Piece(words, _) | ProofStep::Win(words, ..) | ProofStep::Loss(words, ..) => {
                self.cells(words)
            }
            ProofStep::Form(_) | ProofStep::Add(..) | ProofStep::Mean(..) => Board::default(),
        }
    }

    fn value(&self, shape: &Silhouette) -> Option<Id> {
        match self.proof.steps[*self.pieces.find(shape, |step| self.board_of(step)).first()?] {
            ProofStep::Piece(_, form) => Some(self.ids[form as usize]),
            _ => None,
        }
    }

    fn lemmas(&self, shape: &Silhouette, start: Start) -> Vec<Vec<Variation>> {
        let Start { starter, opening: only, winner } = start;
        let mut lemmas = Vec::new();
        for &step in self.winners.find(shape, |step| self.board_of(step)) {
            let board = self.board_of(step);
            let places = Places::new(&Silhouette::of(&board), shape);
            match self.proof.steps[step] {
                ProofStep::Win(_, first, won, answer) if (first, won) == (starter, winner) => {
                    lemmas.push(vec![self.line(board, winner, answer, &places)]);
                }
                ProofStep::Loss(_, first, ref answers) if first == starter && winner != starter => {
                    let mut moves = board.moves(starter);
                    moves.sort_unstable_by_key(|&(x, y)| (y, x));
                    let line = |(cell, &answer)| {
                        let opening = places.of_move(starter, cell);
                        let is_wanted = only.is_none() || only == opening;
                        let rest = is_wanted.then(|| board.after(starter, cell))??;
                        Some(Variation { opening, ..self.line(rest, winner, answer, &places) })
                    };
                    lemmas.push(moves.into_iter().zip(answers).filter_map(line).collect());
                }
                _ => {}
            }
        }
        let wins = |stated: &&Start| {
            winner == starter && (stated.starter, stated.winner) == (starter, winner)
        };
        if let Some(cell) = self.starts.iter().find(wins).and_then(|stated| stated.opening)
            && self.shape.is_like(shape)
        {
            let reply = Places::new(&self.shape, shape).of_move(winner, cell);
            lemmas.push(vec![Variation { reply, ..Variation::default() }]);
        }
        lemmas
    }

    fn line(
        &self,
        board: Board,
        winner: Player,
        answer: listed::WinningAnswer,
        places: &Places,
    ) -> Variation {
        let reply = answer.reply.map(|bit| self.cell(bit.into()));
        let pieces = answer.cut.map(|cut| {
            let rest = reply.and_then(|cell| board.after(winner, cell)).unwrap_or(board);
            let given_up = self.cells(&self.proof.cuts[cut as usize]);
            let pieces = rest.pieces(|player, cell| player != winner || !given_up.contains(cell));
            let carried = |piece: &Board| Board::new(piece.cells().iter().map(|c| places.0[c]));
            pieces.iter().map(carried).collect()
        });
        Variation {
            opening: None,
            reply: reply.and_then(|cell| places.of_move(winner, cell)),
            pieces,
        }
    }
}

/// For each cell of a lemma's board, the cell of a board of the same shape that stands for it.
struct Places(FxHashMap<Cell, Cell>);

impl Places {
    fn new(from: &Silhouette, to: &Silhouette) -> Places {
        Places(from.cells.iter().copied().zip(to.cells.iter().copied()).collect())
    }

    /// A mirror image may exchange the two cells of a domino, and the greater one names it.
    fn of_move(&self, player: Player, cell: Cell) -> Option<Cell> {
        domino(player, cell)?.map(|end| self.0[&end]).into_iter().max()
    }
}
