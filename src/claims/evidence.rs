//! What a claim can ask about who wins, and how verified statements answer.
//!
//! [`Knowledge::of`] is the one way in, for a solver's certificate and a bundle's alike.

use super::language::{Datum, Halt, Sortable};
use super::ledger::Part;
use crate::checker::{self, Digest, Statement, Verified};
use crate::domineering::{self, Board};
use crate::parity::{self, Player};
use crate::sylver::{Claim, Family};
use crate::{Error, Limits};
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// The rules of a Sylver proof that uses no theorem.
const DEFINITION: [&str; 3] = ["reply", "contains-one", "lemma"];

/// A position is its minimal generators, a board lies at the origin, and a game is its digest.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Question {
    WinningMoves { position: Vec<u32>, explicit: bool },
    PositionOutcome { position: Vec<u32>, explicit: bool },
    Family { fixed: Vec<u32>, offsets: Vec<i32>, from: u32, step: u32 },
    Value(Board),
    BoardOutcome(Board),
    AgainstBoard(Board, Board),
    AgainstValue(Board, Sortable),
    Regions(Digest),
    Attractor { game: Digest, odd: bool, target: Vec<bool>, within: Vec<bool> },
}

#[derive(Clone, Debug)]
pub(super) enum Answer {
    Datum(Datum),
    /// The family, or classes that make it up.
    Family(Vec<Family>),
    Winners(Arc<[Player]>),
    Ranks(Arc<[Option<u32>]>),
}

/// A verified statement, or one claim of a conjunction.
#[derive(Clone, Debug)]
pub(super) struct Fact {
    pub says: String,
    pub digest: Digest,
    pub rules: Vec<&'static str>,
    pub file: Option<String>,
}

/// Where answers come from.
pub(super) trait Source: Sync {
    fn answer(
        &self,
        question: &Question,
        part: &Part,
        limits: &Limits,
    ) -> Result<(Answer, Arc<Fact>), Halt>;

    /// Lets the questions that went unanswered be tried again.
    fn forget_failures(&self) {}
}

/// The source before any solving, which answers nothing.
pub(super) struct Unsolved;

/// The answers that some verified statements give.
#[derive(Clone, Debug, Default)]
pub(crate) struct Knowledge(BTreeMap<Question, (Answer, Arc<Fact>)>);

impl Answer {
    pub(super) fn into_datum(self) -> Datum {
        let Answer::Datum(datum) = self else {
            unreachable!("each question has its kind of answer")
        };
        datum
    }
}

impl Source for Unsolved {
    fn answer(&self, _: &Question, _: &Part, _: &Limits) -> Result<(Answer, Arc<Fact>), Halt> {
        Err(Halt::Open)
    }
}

impl Source for Knowledge {
    fn answer(
        &self,
        question: &Question,
        _: &Part,
        _: &Limits,
    ) -> Result<(Answer, Arc<Fact>), Halt> {
        self.get(question).ok_or_else(|| Halt::Missing(question.to_string()))
    }
}

impl Knowledge {
    pub(crate) fn of(verified: &Verified, limits: &Limits) -> Result<Knowledge, Error> {
        let (mut knowledge, rules) = (Knowledge::default(), verified.rules());
        let mut learn = |says: String, answers: Vec<(Question, Answer)>| {
            let fact = Arc::new(Fact {
                says,
                digest: verified.digest(),
                rules: rules.clone(),
                file: None,
            });
            knowledge.0.extend(answers.into_iter().map(|(q, answer)| (q, (answer, fact.clone()))));
        };
        match verified.statement() {
            Statement::Sylver(statement) => {
                let explicit = is_explicit(verified);
                for claim in &statement.claims {
                    limits.poll()?;
                    learn(claim.to_string(), of_sylver(claim, explicit));
                }
                learn(statement.to_string(), of_classes(&statement.claims).into_iter().collect());
            }
            whole @ Statement::Parity(statement) => learn(whole.to_string(), of_parity(statement)?),
            whole @ Statement::Domineering(statement) => {
                let answers =
                    domineering::Answer::of(verified).map(|a| of_domineering(a, statement));
                learn(whole.to_string(), answers.unwrap_or_default());
            }
        }
        Ok(knowledge)
    }

    /// Records the file that the statements came from.
    pub(crate) fn filed(mut self, path: &Path) -> Knowledge {
        for (_, fact) in self.0.values_mut() {
            Arc::make_mut(fact).file = Some(path.display().to_string());
        }
        self
    }

    /// Adds what is not known yet. True statements cannot disagree.
    pub(crate) fn absorb(&mut self, other: Knowledge) {
        for (question, known) in other.0 {
            self.0.entry(question).or_insert(known);
        }
    }

    pub(super) fn get(&self, question: &Question) -> Option<(Answer, Arc<Fact>)> {
        self.0.get(question).cloned()
    }
}

pub(super) fn is_explicit(verified: &Verified) -> bool {
    verified.rules().iter().all(|rule| DEFINITION.contains(rule))
}

fn of_sylver(claim: &Claim, is_explicit: bool) -> Vec<(Question, Answer)> {
    let (position, outcome, moves) = match claim {
        Claim::P(position) => (position, Datum::P, Some(&[][..])),
        Claim::N { position, winning_moves, complete } => {
            // Once 1 is named, no move is legal.
            (position, Datum::N, (*complete || *position == [1]).then_some(&winning_moves[..]))
        }
        Claim::Family(_) => return of_classes(std::slice::from_ref(claim)).into_iter().collect(),
    };
    let mut answers = Vec::new();
    for explicit in [false, true].into_iter().filter(|explicit| is_explicit || !explicit) {
        let question = Question::PositionOutcome { position: position.clone(), explicit };
        answers.push((question, Answer::Datum(outcome.clone())));
        let question = Question::WinningMoves { position: position.clone(), explicit };
        answers
            .extend(moves.map(|moves| (question, Answer::Datum(Datum::numbers(moves.to_vec())))));
    }
    answers
}

/// The family that the claims make up, if they are its classes in order.
fn of_classes(claims: &[Claim]) -> Option<(Question, Answer)> {
    let family = |claim: &Claim| if let Claim::Family(f) = claim { Some(f.clone()) } else { None };
    let classes: Vec<Family> = claims.iter().map(family).collect::<Option<_>>()?;
    let Family { fixed, offsets, from, step: period, .. } = classes.first()?.clone();
    let count = u32::try_from(classes.len()).ok().filter(|count| period.is_multiple_of(*count))?;
    let step = period / count;
    let in_place = |(index, class): (u32, &Family)| {
        (&class.fixed, &class.offsets, class.step) == (&fixed, &offsets, period)
            && from.checked_add(index * step) == Some(class.from)
    };
    let whole = (0..count).zip(&classes).all(in_place);
    whole.then_some((Question::Family { fixed, offsets, from, step }, Answer::Family(classes)))
}

fn of_parity(statement: &checker::parity::Statement) -> Result<Vec<(Question, Answer)>, Error> {
    let game = name_of(&statement.game)?;
    Ok(match statement.claim.clone() {
        parity::Claim::Regions(winners) | parity::Claim::Measure { winners, .. } => {
            vec![(Question::Regions(game), Answer::Winners(winners.into()))]
        }
        parity::Claim::Attractor { player, target, within, ranks } => {
            vec![(Question::attractor(game, player, target, within), Answer::Ranks(ranks.into()))]
        }
        parity::Claim::Audit(_) => Vec::new(),
    })
}

fn of_domineering(
    answer: domineering::Answer,
    statement: &checker::domineering::Statement,
) -> Vec<(Question, Answer)> {
    let board = at_origin(answer.board());
    let outcome =
        answer.outcome().map(|outcome| (Question::BoardOutcome(board.clone()), outcome.into()));
    let value = answer.value().map(|value| (Question::Value(board.clone()), value.into()));
    let other = match &statement.claim {
        checker::domineering::Claim::Board(_, cells) => Some(at_origin(Board::new(cells.clone()))),
        _ => None,
    };
    let compared = answer.compared_value().or_else(|| integer_of(other.as_ref()?));
    let compared = compared.map(|value| Question::AgainstValue(board.clone(), Sortable(value)));
    let other = other.map(|other| Question::AgainstBoard(board, other));
    let relation = answer.relation().map(Datum::from);
    [outcome, value, compared.zip(relation.clone()), other.zip(relation)]
        .into_iter()
        .flatten()
        .map(|(q, datum)| (q, Answer::Datum(datum)))
        .collect()
}

/// The value of a single column or row, which stands for an integer in a comparison by search.
fn integer_of(board: &Board) -> Option<domineering::Value> {
    let column = Board::rectangle(board.len() as u64, 1).ok()?;
    let sign =
        if *board == column { "" } else { (*board == column.transposed()).then_some("-")? };
    domineering::Value::parse(&format!("{sign}{}", board.len() / 2)).ok()
}

/// The board shifted so that its least coordinates are 0, which changes nothing in the game.
pub(super) fn at_origin(board: Board) -> Board {
    let shift =
        |[(x, y), _]: [domineering::Cell; 2]| board.shifted(x.checked_neg()?, y.checked_neg()?);
    board.bounds().and_then(shift).unwrap_or(board)
}

/// The digest that stands for a game in questions: that of a statement with no content.
pub(super) fn name_of(game: &parity::Game) -> Result<Digest, Error> {
    let empty = checker::parity::Statement {
        game: game.clone(),
        claim: parity::Claim::Regions(Vec::new()),
    };
    Ok(Statement::Parity(empty).digest()?)
}

impl Question {
    pub(super) fn attractor(
        game: Digest,
        player: Player,
        mut target: Vec<bool>,
        within: Vec<bool>,
    ) -> Question {
        target.iter_mut().zip(&within).for_each(|(target, within)| *target &= within);
        Question::Attractor { game, odd: player == Player::Odd, target, within }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sylver = |what, position: &[u32], explicit| {
            let how = if explicit { " from the definition alone" } else { "" };
            format!("{what} of {}{how}", Datum::numbers(position.to_vec()))
        };
        f.write_str(&match self {
            Question::WinningMoves { position, explicit } => {
                sylver("all winning moves", position, *explicit)
            }
            Question::PositionOutcome { position, explicit } => {
                sylver("the outcome", position, *explicit)
            }
            Question::Family { from, step, .. } => {
                format!("the family from {from} in steps of {step}")
            }
            Question::Value(board) => format!("the value of {board}"),
            Question::BoardOutcome(board) => format!("the outcome of {board}"),
            Question::AgainstBoard(board, other) => format!("how {board} stands to {other}"),
            Question::AgainstValue(board, value) => format!("how {board} stands to {}", value.0),
            Question::Regions(_) => "the winning regions of this game".into(),
            Question::Attractor { .. } => "this attractor".into(),
        })
    }
}
