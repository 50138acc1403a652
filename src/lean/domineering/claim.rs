//! What an export says about a board, and which facts of the derivations prove it.

use super::derive::after;
use super::difference::Difference;
use crate::Error;
use crate::checker::domineering::{Claim, Form};
use crate::domineering::{Board, Games, Id, Outcome, Player, Relation, Start, ZERO};
use crate::lean::source::{self, Source};
use Player::{Left, Right};

/// The last theorem of an export.
pub(super) struct Conclusion {
    pub theorem: &'static str,
    statement: String,
    /// The proof of the statement from the goals, which are named `goal0` and `goal1`.
    closing: String,
    /// What each goal compares its board with, here and in Lean.
    pub form: Id,
    game: &'static str,
    pub goals: Vec<Goal>,
    /// The board of the goals, if two boards are compared.
    pub difference: Option<Difference>,
}

/// The player wins a board less the conclusion's form, moving first or second.
pub(super) struct Goal {
    pub player: Player,
    pub first: bool,
    pub board: Board,
    /// The goal in the statement's words.
    sentence: String,
    /// Whether the board is the one after an opening, which must be shown to be legal.
    opened: bool,
    /// The theorem of `Game.Beats` that puts the fact in the statement's words.
    reading: &'static str,
}

pub(super) fn term(player: Player) -> &'static str {
    if player == Left { ".left" } else { ".right" }
}

/// The name in Lean of a player's derivation.
pub(super) fn derivation(player: Player) -> &'static str {
    if player == Left { "forLeft" } else { "forRight" }
}

pub(super) fn beyond_the_kernel() -> Error {
    Error::input("Lean's kernel is given neither the rule `strip` nor `census`; use --native")
}

impl Conclusion {
    /// Defines the board, and the value or the other board if the claim has one.
    pub(super) fn state(
        source: &mut Source,
        board: &Board,
        claim: &Claim,
        games: &mut Games,
    ) -> Result<Conclusion, Error> {
        source.add("open Certamen.Kernel Certamen.Domineering\nset_option maxRecDepth 100000");
        source.add("/-! ## The board -/");
        source.add(format_args!("noncomputable def board : Board := {}", board_term(board)));
        match claim {
            Claim::Winners(starts) => Ok(Conclusion::winners(board, starts)),
            Claim::Value(relation, forms) => {
                let form = define_value(source, forms, games);
                Ok(Conclusion::value(board, *relation, form))
            }
            Claim::Board(relation, cells) => {
                let other = Board::new(cells.iter().copied());
                source
                    .add(format_args!("noncomputable def other : Board := {}", board_term(&other)));
                Ok(Conclusion::boards(Difference::of(board, &other)?, *relation))
            }
            Claim::Strip(_) | Claim::Census(_) => Err(beyond_the_kernel()),
        }
    }

    fn value(board: &Board, relation: Relation, form: Id) -> Conclusion {
        let related = Conclusion::related(board, relation, "value");
        Conclusion { theorem: "board_value", form, game: "value", ..related }
    }

    fn boards(difference: Difference, relation: Relation) -> Conclusion {
        let related = Conclusion::related(&difference.board, relation, "domineering other");
        Conclusion { difference: Some(difference), ..related }
    }

    /// States a relation to the game that Lean calls `other`, by goals that compare `board` with 0.
    fn related(board: &Board, relation: Relation, other: &str) -> Conclusion {
        let goal = |player, first, reading, sentence| Goal {
            player,
            first,
            board: board.clone(),
            sentence,
            opened: false,
            reading,
        };
        let at_least = goal(Left, false, "ge", format!("{other} ≤ domineering board"));
        let at_most = goal(Right, false, "le", format!("domineering board ≤ {other}"));
        let not_at_most = goal(Left, true, "not_le", format!("¬{}", at_most.sentence));
        let not_at_least = goal(Right, true, "not_ge", format!("¬{}", at_least.sentence));
        let goals = match relation {
            Relation::Equal => [at_most, at_least],
            Relation::Greater => [at_least, not_at_most],
            Relation::Less => [at_most, not_at_least],
            Relation::Confused => [not_at_most, not_at_least],
        };
        let statement = match relation {
            Relation::Equal => format!("domineering board ≈ {other}"),
            _ => format!("{} ∧ {}", goals[0].sentence, goals[1].sentence),
        };
        Conclusion::of("comparison", statement, "⟨goal0, goal1⟩".into(), goals.into())
    }

    /// States the outcome if the starts settle it, and then whatever else they say.
    pub(super) fn winners(board: &Board, starts: &[Start]) -> Conclusion {
        let goals: Vec<Goal> = starts.iter().map(|&start| Goal::of_start(board, start)).collect();
        let (mut sentences, mut proofs) = (Vec::new(), Vec::new());
        let settles = |start: &Start| start.opening.is_none() || start.winner == start.starter;
        if let [a, b] = starts
            && starts.iter().all(settles)
        {
            let outcome = Outcome::from_winners(a.winner, b.winner);
            let [a, b] = [0, 1].map(|at| match goals[at].opened {
                true => format!(".intro _ goal{at}.1 goal{at}.2"),
                false => format!("goal{at}"),
            });
            sentences.push(format!("HasOutcome board .{outcome}"));
            proofs.push(format!("⟨{a}, {b}⟩"));
        }
        let settled = !sentences.is_empty();
        for (at, goal) in goals.iter().enumerate().filter(|(_, goal)| goal.opened || !settled) {
            sentences.push(goal.sentence.clone());
            proofs.push(format!("goal{at}"));
        }
        let closing = if let [one] = &proofs[..] {
            one.clone()
        } else {
            format!("⟨{}⟩", proofs.join(", "))
        };
        let statement = sentences.join(" ∧\n    ");
        Conclusion::of("outcome", statement, closing, goals)
    }

    fn of(theorem: &'static str, statement: String, closing: String, goals: Vec<Goal>) -> Self {
        Conclusion { theorem, statement, closing, form: ZERO, game: "0", goals, difference: None }
    }

    /// The sentence and its proof, given a proof of each goal.
    pub(super) fn given(self, proofs: impl Iterator<Item = String>) -> (String, String) {
        let goals = self.goals.iter().zip(proofs).enumerate();
        let goals: String = goals
            .map(|(at, (goal, proof))| {
                format!("have goal{at} : {} :=\n    {proof}\n  ", goal.sentence)
            })
            .collect();
        (self.statement, goals + &self.closing)
    }

    /// Adds the theorem, given the index of each goal's fact.
    pub(super) fn prove(&self, source: &mut Source, indices: &[usize]) {
        let Conclusion { theorem, statement, closing, game, .. } = self;
        let mut text = format!(
            "theorem {theorem} : {statement} :=\n  have lists : Lists board _ := .ofList\n"
        );
        for (at, (goal, index)) in self.goals.iter().zip(indices).enumerate() {
            let Goal { player, first, sentence, reading, .. } = goal;
            let ([corner, _], name) =
                (goal.board.bounds().unwrap_or_default(), derivation(*player));
            let lists = match self.difference {
                Some(_) => ".ofList",
                None if goal.opened => "lists.move",
                None => "lists",
            };
            let mut proof = format!(
                "(Derivation.beats {name}.checked {lists} {index} {corner:?} {first} {game}\n      \
                 (by decide +kernel))"
            );
            if let Some(difference) = &self.difference {
                proof = difference.compared(&proof);
            }
            proof = format!("{proof}.{reading}");
            if goal.opened {
                proof = format!("⟨lists.legal (by decide +kernel),\n    {proof}⟩");
            }
            text += &format!("  have goal{at} : {sentence} :=\n    {proof}\n");
        }
        source.add(format_args!("{text}  {closing}"));
    }
}

impl Goal {
    fn of_start(board: &Board, Start { starter, opening, winner }: Start) -> Goal {
        let first = (starter == winner) == opening.is_none();
        let (wins, reading) =
            if first { ("WinsFirst", "winsFirst") } else { ("WinsSecond", "winsSecond") };
        let (mover, wins) = (term(starter), format!("{wins} {}", term(winner)));
        let sentence = match opening {
            Some(m) => format!("({m:?} ∈ moves {mover} board ∧ {wins} (move {mover} board {m:?}))"),
            None => format!("{wins} board"),
        };
        let board = opening.map_or_else(|| board.clone(), |cell| after(board, starter, cell));
        Goal { player: winner, first, board, sentence, opened: opening.is_some(), reading }
    }
}

fn board_term(board: &Board) -> String {
    match board.bounds() {
        Some([(0, 0), (x, y)]) if (x + 1) * (y + 1) == board.len() as i64 => {
            format!(".rectangle {} {}", y + 1, x + 1)
        }
        _ => format!(
            ".ofList {}",
            source::plain_list(board.cells().iter().map(|c| format!("{c:?}")))
        ),
    }
}

/// Defines `value` as the last of the forms, and returns its id.
fn define_value(source: &mut Source, forms: &[Form], games: &mut Games) -> Id {
    source.add("/-! ## The value, by the options of Left and of Right -/");
    let name = |at: usize| match at {
        _ if at + 1 == forms.len() => "value".into(),
        0 => "0".into(),
        _ => format!("g{at}"),
    };
    let ids = games.load_all(forms);
    for (at, form) in forms.iter().enumerate() {
        // Lean compares the options in order with those of its table, which go by id.
        let [left, right] = [&form.left, &form.right].map(|options| {
            let mut options: Vec<usize> = options.iter().map(|&option| option as usize).collect();
            options.sort_unstable_by_key(|&option| ids[option]);
            source::plain_list(options.into_iter().map(name))
        });
        if name(at) != "0" {
            source.add(format_args!("def {} : Game := .mk {left} {right}", name(at)));
        }
    }
    ids.last().copied().unwrap_or(ZERO)
}
