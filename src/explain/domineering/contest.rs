//! Play in Domineering. A move is named by its upper or right-hand cell.

use super::grid::{self, Axes, Placed};
use crate::checker::Verified;
use crate::domineering::strategy::{Strategy, Variation};
use crate::domineering::{self, Board, Cell, Player, Question, Value, domino};
use crate::explain::contest::{Contest, GameOver, Guidance, Ply, Side, StartingPoint, words};
use crate::report::{clipped, count, list};
use crate::{Error, Limits};
use std::rc::Rc;

#[derive(Clone)]
pub(super) struct DomineeringContest {
    /// The board before any move.
    pub board: Board,
    /// The certificate's strategy, and then those of its lemmas.
    pub strategies: Rc<[Strategy]>,
    pub starts: Rc<[StartingPoint<Situation>]>,
}

#[derive(Clone)]
pub(super) struct Situation {
    pub board: Board,
    pub mover: Player,
    pub proof: Player,
    pub latest: Option<Placed>,
    /// The board before the reader's move, under which a proof files its answer.
    pub before: Option<Board>,
    /// What is left of the pieces, once the proof has cut the board.
    pub cut: Option<Vec<Board>>,
    /// The move that a verified statement names here.
    pub stated: Option<Cell>,
    /// The strategy that solving on has found, if it came to that.
    pub found: Option<Rc<Strategy>>,
}

/// Some cells whose value the proof uses.
pub(super) struct Piece {
    pub cells: Board,
    pub value: Value,
}

/// Pieces whose sum decides a position.
pub(super) struct Sum {
    /// Whether the winner gives up some moves to cut the pieces apart.
    pub is_cut: bool,
    pub pieces: Vec<Piece>,
    pub total: String,
}

pub(super) fn direction(player: Player) -> &'static str {
    if player == Player::Left { "vertical" } else { "horizontal" }
}

pub(super) fn spelt((x, y): Cell) -> String {
    format!("({x},{y})")
}

impl Sum {
    pub(super) fn words(&self) -> String {
        let pieces = count(self.pieces.len(), "piece", "pieces");
        match self.is_cut {
            true => format!("a cut into {pieces}, worth {}", clipped(&self.total, 60)),
            false => format!("the value {}", clipped(&self.total, 60)),
        }
    }
}

impl Piece {
    pub(super) fn worth(&self, most: usize) -> String {
        clipped(&self.value.to_string(), most)
    }
}

impl DomineeringContest {
    fn strategies<'a>(&'a self, state: &'a Situation) -> impl Iterator<Item = &'a Strategy> {
        state.found.as_deref().into_iter().chain(self.strategies.iter())
    }

    /// The value of a position, if the values of all its parts are certified.
    pub(super) fn value(&self, state: &Situation) -> Option<Value> {
        self.total(state, &state.board.parts())
    }

    fn total(&self, state: &Situation, pieces: &[Board]) -> Option<Value> {
        self.strategies(state).find_map(|strategy| strategy.sum(pieces))
    }

    /// What a lemma says of this position. A move is preferred to a cut.
    fn reason(&self, state: &Situation) -> Option<Variation> {
        let answered =
            self.strategies(state).filter_map(|strategy| match (&state.before, state.latest) {
                (Some(board), Some((reader, cell))) => strategy.answer(board, reader, cell),
                _ => None,
            });
        let listed =
            self.strategies(state).filter_map(|s| s.reason(&state.board, state.mover, state.proof));
        answered.chain(listed).min_by_key(|reason| reason.reply.is_none())
    }

    /// The pieces of the cut that decides this position, if one does.
    fn cut(&self, state: &Situation) -> Option<Vec<Board>> {
        let listed = || self.reason(state).filter(|reason| reason.reply.is_none())?.pieces;
        state.cut.clone().or_else(listed)
    }

    /// The proof's move, and the pieces of the cut that is in force after it.
    fn plan(&self, state: &Situation) -> Option<(Cell, Option<Vec<Board>>)> {
        let reason = state.cut.is_none().then(|| self.reason(state)).flatten();
        match (state.stated, reason) {
            (stated, Some(Variation { reply: Some(cell), pieces, .. }))
                if stated.is_none_or(|s| s == cell) =>
            {
                return Some((cell, pieces));
            }
            (Some(stated), _) => return Some((stated, None)),
            _ => {}
        }
        let cut = self.cut(state);
        let pieces = cut.clone().unwrap_or_else(|| state.board.parts());
        let cell = self.strategies(state).find_map(|s| s.move_by_values(&pieces, state.mover))?;
        Some((cell, cut.map(|pieces| remains(pieces, state.mover, cell))))
    }

    /// The pieces on which the proof rests in this position, if it does not rest on moves.
    pub(super) fn sum(&self, state: &Situation) -> Option<Sum> {
        let parts = state.board.parts();
        let is_cut = self.total(state, &parts).is_none();
        let boards = if is_cut { self.cut(state)? } else { parts };
        let total = self.total(state, &boards)?.to_string();
        let piece = |cells: Board| {
            Some(Piece { value: self.total(state, std::slice::from_ref(&cells))?, cells })
        };
        Some(Sum { is_cut, pieces: boards.into_iter().map(piece).collect::<Option<_>>()?, total })
    }
}

/// The pieces after a move inside one of them. A cut severs none of the loser's moves.
fn remains(pieces: Vec<Board>, player: Player, cell: Cell) -> Vec<Board> {
    let rest = |piece: Board| piece.after(player, cell).map_or(vec![piece], |rest| rest.parts());
    pieces.into_iter().flat_map(rest).collect()
}

impl Contest for DomineeringContest {
    type State = Situation;
    type Key = (Board, Player, Player);

    const NOTATION: &'static str = "Type x,y: the upper cell of a vertical domino, or the \
                                    right-hand cell of a horizontal one.";

    fn starts(&self) -> &[StartingPoint<Situation>] {
        &self.starts
    }

    fn key(&self, state: &Situation) -> Self::Key {
        (state.board.clone(), state.mover, state.proof)
    }

    fn mover(&self, state: &Situation) -> Side {
        if state.mover == state.proof { Side::Proof } else { Side::Reader }
    }

    fn name(&self, state: &Situation) -> String {
        let drawing = Axes::of(&self.board).bare(&state.board);
        let drawing = drawing.unwrap_or_else(|| count(state.board.len(), "cell", "cells"));
        format!("{drawing}\n{:?} moves", state.mover)
    }

    fn draw(&self, line: &[Ply<Situation>]) -> String {
        let state = &line[line.len() - 1].state;
        let sum = self.sum(state).filter(|sum| !sum.pieces.is_empty());
        let pieces = sum.as_ref().map_or(&[][..], |sum| &sum.pieces);
        let drawing = Axes::of(&self.board).text(&state.board, &grid::dominoes(line), pieces);
        let Some(sum) = &sum else { return drawing };
        let worth =
            |(n, piece): (usize, &Piece)| format!("{} = {}", grid::letter(n), piece.worth(40));
        format!("{drawing}\n{}: {}", sum.words(), list(pieces.iter().enumerate().map(worth), 12))
    }

    fn moves(&self, state: &Situation) -> impl Iterator<Item = String> {
        state.board.moves(state.mover).into_iter().map(spelt)
    }

    fn split(line: &str) -> Vec<String> {
        words(line).collect::<Vec<_>>().chunks(2).map(|pair| pair.join(",")).collect()
    }

    fn after(&self, state: &Situation, typed: &str) -> Result<Ply<Situation>, String> {
        let numbers: Result<Vec<i64>, _> =
            words(typed).map(|w| w.replace('−', "-").parse()).collect();
        let Ok(&[x, y]) = numbers.as_deref() else {
            return Err(format!("“{}” is not a cell; type x,y", clipped(typed, 40)));
        };
        let (cell, player) = ((x, y), state.mover);
        let Some(board) = state.board.after(player, cell) else {
            let mut needed = domino(player, cell).into_iter().flatten();
            let missing = needed.find(|&cell| !state.board.contains(cell));
            let cause = match missing {
                Some(cell) if self.board.contains(cell) => format!("{} is covered", spelt(cell)),
                Some(cell) => format!("{} is not on the board", spelt(cell)),
                None => "it would leave the board".into(),
            };
            let mate = if player == Player::Left { "below" } else { "to the left of" };
            let (kind, cell) = (direction(player), spelt(cell));
            return Err(format!(
                "a {kind} domino takes {cell} and the cell {mate} it, but {cause}"
            ));
        };
        let (before, cut) = match self.mover(state) {
            Side::Reader => {
                (Some(state.board.clone()), self.cut(state).map(|cut| remains(cut, player, cell)))
            }
            Side::Proof => {
                (None, self.plan(state).filter(|plan| plan.0 == cell).and_then(|plan| plan.1))
            }
        };
        let (mover, latest, found) = (player.opponent(), Some((player, cell)), state.found.clone());
        let state = Situation {
            board,
            mover,
            proof: state.proof,
            latest,
            before,
            cut,
            stated: None,
            found,
        };
        Ok(Ply { played: spelt(cell), state })
    }

    fn answer(&self, state: &Situation) -> Guidance {
        match self.plan(state) {
            Some((cell, _)) => Guidance::Move(spelt(cell)),
            None => Guidance::Leaf(match self.sum(state) {
                Some(sum) => format!("won by {}", sum.words()),
                None => "won by a lemma about a board of another shape".into(),
            }),
        }
    }

    fn solve_on(&self, state: &mut Situation, limits: &Limits) -> Result<Verified, Error> {
        let verified = domineering::solve(&state.board, Question::Starter(state.mover), limits)?;
        state.stated = domineering::Answer::of(&verified).and_then(|a| a.winning_move(state.mover));
        state.found = Some(Rc::new(Strategy::of(&verified, limits)?));
        Ok(verified)
    }

    fn ending(&self, state: &Situation) -> Option<GameOver> {
        let is_stuck =
            !state.board.cells().iter().any(|&cell| state.board.is_legal(state.mover, cell));
        is_stuck.then(|| GameOver {
            winner: self.mover(state).other(),
            reason: format!("no {} domino fits", direction(state.mover)),
        })
    }
}
