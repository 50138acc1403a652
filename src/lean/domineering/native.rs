//! A statement as a term, and the sentences that follow once the proved checker has accepted it.

use super::claim::{Conclusion, term};
use crate::checker::domineering::{Claim, Statement};
use crate::domineering::{Board, Relation, Start};
use crate::lean::native::Stated;
use crate::lean::source::plain_list;

pub(in crate::lean) fn stated(Statement { board, claim }: &Statement) -> Stated {
    let mut definitions = format!(
        "def cells : List Cell := {}\n\ndef board : Board := .ofList cells\n\n",
        plain_list(board.iter().map(|cell| format!("{cell:?}")))
    );
    let (claim, theorem, conjuncts) = match claim {
        Claim::Winners(starts) => {
            let board = Board::new(board.iter().copied());
            let holds = |start: &Start| format!("holds {} (by decide)", start_term(start));
            let conjunct = Conclusion::winners(&board, starts).given(starts.iter().map(holds));
            let starts = plain_list(starts.iter().map(start_term));
            (format!(".winners {starts}"), "outcome", vec![conjunct])
        }
        Claim::Value(relation, forms) => {
            definitions += &format!(
                "/-- The options of Left and of Right, by their places in this list. -/\n\
                 def forms : List Form := {}\n\ndef value : Game := Form.game forms {}\n\n",
                plain_list(forms.iter().map(|form| format!("⟨{:?}, {:?}⟩", form.left, form.right))),
                forms.len() - 1
            );
            let (name, conjunct) = compared(*relation, "value", "holds.1");
            (format!(".value {name} forms"), "board_value", vec![conjunct])
        }
        Claim::Board(relation, other) => {
            definitions += &format!(
                "def otherCells : List Cell := {}\n\ndef other : Board := .ofList otherCells\n\n",
                plain_list(other.iter().map(|cell| format!("{cell:?}")))
            );
            let (name, conjunct) = compared(*relation, "domineering other", "holds");
            (format!(".board {name} otherCells"), "comparison", vec![conjunct])
        }
    };
    definitions += &format!("def statement : Statement := ⟨cells, {claim}⟩");
    Stated { game: "Domineering", definitions, theorem, conjuncts }
}

fn start_term(Start { starter, opening, winner }: &Start) -> String {
    let opening = opening.map_or("none".into(), |cell| format!("some {cell:?}"));
    format!("⟨{}, {opening}, {}⟩", term(*starter), term(*winner))
}

/// The relation's name, and its sentence with a proof from `Relation.Holds`.
fn compared(relation: Relation, other: &str, holds: &str) -> (&'static str, (String, String)) {
    let (above, below) =
        (format!("{other} ≤ domineering board"), format!("domineering board ≤ {other}"));
    let (kept, swapped) = (holds.to_owned(), format!("And.symm {holds}"));
    match relation {
        Relation::Equal => (".equal", (format!("domineering board ≈ {other}"), swapped)),
        Relation::Greater => (".greater", (format!("{above} ∧ ¬{below}"), kept)),
        Relation::Less => (".less", (format!("{below} ∧ ¬{above}"), swapped)),
        Relation::Confused => (".confused", (format!("¬{below} ∧ ¬{above}"), swapped)),
    }
}
