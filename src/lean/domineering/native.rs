//! A statement as a term, and the sentences that follow once the proved checker has accepted it.

use super::claim::{Conclusion, term};
use crate::checker::domineering::{Census, Claim, Feature, Form, Statement, Strip};
use crate::domineering::{Board, Cell, Outcome, Player, Relation, Start};
use crate::lean::native::Stated;
use crate::lean::source::plain_list;

pub(in crate::lean) fn stated(Statement { board, claim }: &Statement) -> Stated {
    let mut definitions = format!(
        "def cells : List Cell := {}\n\ndef board : Board := .ofList cells\n\n",
        cells_term(board)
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
                forms_term(forms),
                forms.len() - 1
            );
            let (name, conjunct) = compared(*relation, "value", "holds.1");
            (format!(".value {name} forms"), "board_value", vec![conjunct])
        }
        Claim::Board(relation, other) => {
            definitions += &format!(
                "def otherCells : List Cell := {}\n\ndef other : Board := .ofList otherCells\n\n",
                cells_term(other)
            );
            let (name, conjunct) = compared(*relation, "domineering other", "holds");
            (format!(".board {name} otherCells"), "comparison", vec![conjunct])
        }
        Claim::Strip(strip) => return stated_strip(strip),
        Claim::Census(census) => return stated_census(census),
    };
    definitions += &format!("def statement : Statement := ⟨cells, {claim}⟩");
    Stated { game: "Domineering", definitions, theorem, conjuncts }
}

fn stated_strip(Strip { winner, breadth, step, shorter }: &Strip) -> Stated {
    let has_outcome = |length: String, outcome: Outcome| match winner {
        Player::Right => format!("HasOutcome (.rectangle {breadth} {length}) .{outcome}"),
        Player::Left => format!("HasOutcome (.rectangle {length} {breadth}) .{outcome}"),
    };
    let length = if *step == 1 { "n".into() } else { format!("({step} * n)") };
    let eventually = has_outcome(length, Outcome::from_winners(*winner, *winner));
    let mut conjuncts = vec![(
        format!("(∀ n, {} ≤ n → {eventually})", shorter.len() + 1),
        format!(
            "fun n large => {}holds.1 n large",
            if *step == 1 { "Nat.one_mul n ▸ " } else { "" }
        ),
    )];
    for (index, stated) in shorter.iter().enumerate() {
        let length = ((index + 1) * usize::from(*step)).to_string();
        let sentence = stated.map(|relation| has_outcome(length, relation.into()));
        conjuncts.extend(sentence.map(|sentence| (sentence, format!("holds.2 {index} _ rfl"))));
    }
    let option = |stated: &Option<Relation>| {
        stated.map_or("none".into(), |relation| format!("some .{}", Outcome::from(relation)))
    };
    let definitions = format!(
        "def statement : Statement := ⟨[], .strip ⟨{}, {breadth}, {step}, {}⟩⟩",
        term(*winner),
        plain_list(shorter.iter().map(option))
    );
    Stated { game: "Domineering", definitions, theorem: "outcomes", conjuncts }
}

fn stated_census(Census { cells, feature, boards }: &Census) -> Stated {
    let feature = match feature {
        Feature::Hottest(units) => format!(".hottest (mkRat ({units}) (2 ^ 40))"),
        Feature::Value(forms) => format!(".value {}", forms_term(forms)),
    };
    let definitions = format!(
        "def listing : Census where\n  cells := {cells}\n  feature := {feature}\n  boards := {}\n\n\
         def statement : Statement := ⟨[], .census listing⟩",
        plain_list(boards.iter().map(|board| cells_term(board)))
    );
    let conjuncts = vec![("listing.Holds".into(), "holds".into())];
    Stated { game: "Domineering", definitions, theorem: "census", conjuncts }
}

fn cells_term(cells: &[Cell]) -> String {
    plain_list(cells.iter().map(|cell| format!("{cell:?}")))
}

fn forms_term(forms: &[Form]) -> String {
    plain_list(forms.iter().map(|form| format!("⟨{:?}, {:?}⟩", form.left, form.right)))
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
