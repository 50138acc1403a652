//! Turns lemmas into the facts of `Certamen.Domineering.Derivation`, for one player.
//!
//! It works back from the goal, so a piece is bounded on the player's side only, and only if the
//! goal needs it. Each fact asked for is true, and is numbered after those that it cites.

use crate::Error;
use crate::domineering::strategy::{Playbook, Variation};
use crate::domineering::{Board, Cell, Id, Player, Start, ZERO, domino};
use rustc_hash::FxHashMap;

/// The player wins `subject - form`, moving first or second.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Inequality {
    pub first: bool,
    pub form: Id,
    pub subject: Minuend,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Minuend {
    /// A board that touches both axes.
    Board(Board),
    Sum(Id, Id),
}

pub(super) enum Ground {
    Moves,
    Mirror(u8),
    Cut,
}

/// An earlier fact, with its board moved by `shift`.
#[derive(Clone, Copy, Default)]
pub(super) struct Citation {
    pub index: usize,
    pub shift: Cell,
    /// The lower or left-hand cell of the domino that leads to that board, or in a mirror step a
    /// cell whose column is the top row.
    pub place: Cell,
}

pub(super) struct Inference {
    pub fact: Inequality,
    pub rule: Ground,
    pub citations: Vec<Citation>,
}

pub(super) struct Derivation<'a> {
    playbook: &'a mut Playbook,
    player: Player,
    /// The columns of the frame.
    width: i64,
    indices: FxHashMap<Inequality, usize>,
    pub steps: Vec<Inference>,
}

type Argument = (Ground, Vec<Citation>);

impl<'a> Derivation<'a> {
    pub(super) fn new(playbook: &'a mut Playbook, player: Player, width: i64) -> Derivation<'a> {
        Derivation { playbook, player, width, indices: <_>::default(), steps: Vec::new() }
    }

    /// Derives a fact about a board: by a lemma on who wins it, or by the values of its parts.
    pub(super) fn board(
        &mut self,
        first: bool,
        form: Id,
        board: &Board,
    ) -> Result<Citation, Error> {
        self.cite(first, form, board, |this, board, _| {
            let starter = if first { this.player } else { this.player.opponent() };
            let start = Start { starter, opening: None, winner: this.player };
            let lines = (form == ZERO).then(|| this.playbook.lemmas(board, start).next());
            match lines.flatten() {
                Some(lines) => this.by_lines(first, board, lines),
                None => this.by_pieces(first, form, board, board.parts()),
            }
        })
    }

    /// Cites a fact, deriving it first if it is new. `argue` gets the board moved to the axes, and
    /// how far it was moved.
    fn cite(
        &mut self,
        first: bool,
        form: Id,
        board: &Board,
        argue: impl FnOnce(&mut Self, &Board, Cell) -> Result<Argument, Error>,
    ) -> Result<Citation, Error> {
        let [shift, _] = board.bounds().unwrap_or_default();
        let board = Board::new(board.image(0));
        let fact = Inequality { first, form, subject: Minuend::Board(board.clone()) };
        let index = self.index(fact, |this| argue(this, &board, shift))?;
        Ok(Citation { index, shift, ..Citation::default() })
    }

    fn index(
        &mut self,
        fact: Inequality,
        argue: impl FnOnce(&mut Self) -> Result<Argument, Error>,
    ) -> Result<usize, Error> {
        if let Some(&index) = self.indices.get(&fact) {
            return Ok(index);
        }
        self.playbook.games.tick()?;
        let (rule, citations) = argue(self)?;
        self.indices.insert(fact.clone(), self.steps.len());
        self.steps.push(Inference { fact, rule, citations });
        Ok(self.steps.len() - 1)
    }

    fn by_mirror(&self, first: bool, form: Id, board: &Board) -> Option<Argument> {
        let [_, (right, top)] = board.bounds()?;
        Board::MIRRORS.skip(1).find_map(|mirror| {
            let subject = Minuend::Board(Board::new(board.image(mirror)));
            let index = *self.indices.get(&Inequality { first, form, subject })?;
            let shift = (if mirror & 1 == 0 { 0 } else { self.width - 1 - right }, 0);
            Some((Ground::Mirror(mirror), vec![Citation { index, shift, place: (top, 0) }]))
        })
    }

    fn by_lines(
        &mut self,
        first: bool,
        board: &Board,
        lines: Vec<Variation>,
    ) -> Result<Argument, Error> {
        if let [line @ Variation { opening: None, .. }] = &lines[..] {
            return self.by_answer(first, board, line.clone());
        }
        if let Some(argument) = self.by_mirror(first, ZERO, board) {
            return Ok(argument);
        }
        let (opponent, mut citations) = (self.player.opponent(), Vec::new());
        for line in lines {
            let opening = line.opening.expect("each line of a loss has an opening");
            let rest = after(board, opponent, opening);
            let citation = match line {
                Variation { reply: None, pieces: None, .. } => self.board(true, ZERO, &rest),
                _ => self.cite(true, ZERO, &rest, |this, rest, shift| {
                    let reply = line.reply.map(|(x, y)| (x - shift.0, y - shift.1));
                    let pieces = line.pieces.map(|pieces| moved_back(pieces, shift));
                    this.by_answer(true, rest, Variation { opening: None, reply, pieces })
                }),
            };
            citations.push(citation?.after(opponent, opening));
        }
        Ok((Ground::Moves, citations))
    }

    fn by_answer(
        &mut self,
        first: bool,
        board: &Board,
        line: Variation,
    ) -> Result<Argument, Error> {
        let Some(reply) = line.reply else {
            let pieces = line.pieces.unwrap_or_else(|| board.parts());
            return self.by_pieces(first, ZERO, board, pieces);
        };
        let rest = after(board, self.player, reply);
        let citation = match line.pieces {
            Some(pieces) => self.pieces(ZERO, &rest, pieces),
            None => self.board(false, ZERO, &rest),
        };
        Ok((Ground::Moves, vec![citation?.after(self.player, reply)]))
    }

    /// Cites that a board is at least `form`, by a cut into these pieces.
    fn pieces(&mut self, form: Id, board: &Board, pieces: Vec<Board>) -> Result<Citation, Error> {
        self.cite(false, form, board, |this, board, shift| {
            this.by_pieces(false, form, board, moved_back(pieces, shift))
        })
    }

    /// Lean's cut has two sides, so the pieces are taken off one at a time.
    fn by_pieces(
        &mut self,
        first: bool,
        form: Id,
        board: &Board,
        mut pieces: Vec<Board>,
    ) -> Result<Argument, Error> {
        let whole = pieces.first().is_none_or(|piece| piece.len() == board.len());
        if whole && !first && form == self.total(&pieces)? {
            return self
                .by_mirror(first, form, board)
                .map_or_else(|| self.by_value(form, board), Ok);
        }
        pieces.sort_by_cached_key(|piece| self.playbook.value(piece));
        let last = Vec::from_iter(pieces.pop());
        let (a, b) = (self.total(&last)?, self.total(&pieces)?);
        let mut citations = Vec::new();
        for (value, side) in [(a, last), (b, pieces)] {
            let cells = Board::new(side.iter().flat_map(Board::cells).copied());
            citations.push(self.pieces(value, &cells, side)?);
        }
        citations.push(self.sum(first, form, a, b)?);
        Ok((Ground::Cut, citations))
    }

    /// A piece is at least its canonical form. Each option of that form is matched by a move on the
    /// piece, since none is reversible.
    fn by_value(&mut self, form: Id, piece: &Board) -> Result<Argument, Error> {
        let (player, opponent, mut citations) = (self.player, self.player.opponent(), Vec::new());
        for option in self.options(form, player) {
            citations.push(self.cite(true, option, piece, |this, piece, _| {
                for cell in piece.moves(player) {
                    let rest = after(piece, player, cell);
                    let value = this.total(&rest.parts())?;
                    if this.playbook.games.prefers(player, value, option) {
                        let citation = this.pieces(option, &rest, rest.parts())?;
                        return Ok((Ground::Moves, vec![citation.after(player, cell)]));
                    }
                }
                Err(gap())
            })?);
        }
        for cell in piece.moves(opponent) {
            let citation = self.cite(true, form, &after(piece, opponent, cell), |this, rest, _| {
                this.by_pieces(true, form, rest, rest.parts())
            });
            citations.push(citation?.after(opponent, cell));
        }
        Ok((Ground::Moves, citations))
    }

    /// Derives a fact about a sum of two forms, by the definition of the order.
    fn sum(&mut self, first: bool, form: Id, a: Id, b: Id) -> Result<Citation, Error> {
        let index =
            self.index(Inequality { first, form, subject: Minuend::Sum(a, b) }, |this| {
                let mover = if first { this.player } else { this.player.opponent() };
                let mut next = Vec::new();
                next.extend(
                    this.options(form, mover.opponent()).into_iter().map(|form| [form, a, b]),
                );
                next.extend(this.options(a, mover).into_iter().map(|a| [form, a, b]));
                next.extend(this.options(b, mover).into_iter().map(|b| [form, a, b]));
                if first {
                    next = vec![this.winning(next)?];
                }
                let citations = next.into_iter().map(|[form, a, b]| this.sum(!first, form, a, b));
                Ok((Ground::Moves, citations.collect::<Result<_, _>>()?))
            })?;
        Ok(Citation { index, ..Citation::default() })
    }

    /// One of these `[form, a, b]` that is won moving second, if possible one that is derived.
    fn winning(&mut self, mut choices: Vec<[Id; 3]>) -> Result<[Id; 3], Error> {
        choices.sort_by_key(|&[form, a, b]| {
            !self.indices.contains_key(&Inequality {
                first: false,
                form,
                subject: Minuend::Sum(a, b),
            })
        });
        for choice @ [form, a, b] in choices {
            let sum = self.playbook.games.add(a, b)?;
            if self.playbook.games.prefers(self.player, sum, form) {
                return Ok(choice);
            }
        }
        Err(gap())
    }

    fn options(&self, form: Id, player: Player) -> Vec<Id> {
        self.playbook.games.form(form).options(player).to_vec()
    }

    fn total(&mut self, pieces: &[Board]) -> Result<Id, Error> {
        self.playbook.total(pieces)?.ok_or_else(gap)
    }
}

impl Citation {
    fn after(self, player: Player, cell: Cell) -> Citation {
        Citation { place: domino(player, cell).map_or(cell, |[_, lower]| lower), ..self }
    }
}

/// The board after a move that is known to be legal.
pub(super) fn after(board: &Board, player: Player, cell: Cell) -> Board {
    board.after(player, cell).expect("the checker has found the move legal")
}

fn moved_back(pieces: Vec<Board>, (dx, dy): Cell) -> Vec<Board> {
    pieces.iter().filter_map(|piece| piece.shifted(-dx, -dy)).collect()
}

fn gap() -> Error {
    Error::undecided("the export cannot follow this proof; solve the board afresh")
}
