//! Derivations as the numbers that `Certamen/Domineering/Check.lean` lays out.

use super::derive::{Ground, Inequality, Inference, Minuend};
use crate::domineering::{Cell, Games, Id, Player, ZERO};
use crate::lean::source::{self, Digits, Source};
use std::collections::{BTreeMap, BTreeSet};

/// The bits of the number of a form or of a fact.
pub(super) const INDEX_BITS: usize = 24;
/// The bits of a place in a mask.
pub(super) const PLACE_BITS: usize = 16;

pub(super) struct Encoder {
    stride: i64,
    /// The number in Lean of each form that is used. The order is kept, as citations follow it.
    numbers: BTreeMap<Id, u64>,
}

impl Encoder {
    /// Defines `forms`, with the forms that the steps need.
    pub(super) fn new<'a>(
        source: &mut Source,
        games: &Games,
        stride: i64,
        steps: impl Iterator<Item = &'a Inference>,
    ) -> Encoder {
        let mut waiting = BTreeSet::from([ZERO]);
        for Inference { fact, .. } in steps {
            waiting.insert(fact.form);
            if let Minuend::Sum(a, b) = fact.subject {
                waiting.extend([a, b]);
            }
        }
        let mut used = Vec::new();
        while let Some(id) = waiting.pop_last() {
            waiting.extend(games.form(id).left.iter().chain(&games.form(id).right));
            used.push(id);
        }
        let numbers: BTreeMap<Id, u64> = used.into_iter().rev().zip(0..).collect();
        let side = |id: Id, player| {
            let (mut digits, options) = (Digits::default(), games.form(id).options(player));
            options.iter().for_each(|option| digits.push(numbers[option] + 1, INDEX_BITS));
            digits
        };
        let sides = |&id: &Id| [side(id, Player::Left), side(id, Player::Right)];
        source.table("forms", numbers.keys().flat_map(sides));
        Encoder { stride, numbers }
    }

    /// Defines a derivation, and proves `NAME.checked`.
    pub(super) fn derivation(
        &self,
        source: &mut Source,
        name: &str,
        player: &str,
        steps: &[Inference],
    ) {
        let (size, stride) = (steps.len(), self.stride);
        source.table(&format!("{name}.facts"), steps.iter().map(|step| self.fact(&step.fact)));
        let column = (&*format!("{name}.steps"), "Nat", "The rule and the citations of each fact.");
        source.column(column, size, |page| {
            source::plain_list(steps[page].iter().map(|step| self.step(step)))
        });
        source.add(format_args!(
            "noncomputable def {name} : Derivation :=\n  \
             ⟨{player}, nat_lit {stride}, ⟨forms⟩, {name}.facts⟩"
        ));
        let check = format!("Derivation.check {name} {size} {name}.steps");
        source.pages(&format!("{name}.checked"), &check, size);
    }

    fn bit(&self, (x, y): Cell) -> u64 {
        (y * self.stride + x) as u64
    }

    fn fact(&self, Inequality { first, form, subject }: &Inequality) -> Digits {
        let mut digits = Digits::default();
        digits.push(u64::from(*first), 1);
        digits.push(u64::from(matches!(subject, Minuend::Sum(..))), 1);
        digits.push(self.numbers[form], INDEX_BITS);
        match subject {
            Minuend::Sum(a, b) => {
                [a, b].iter().for_each(|id| digits.push(self.numbers[id], INDEX_BITS))
            }
            Minuend::Board(board) => {
                let mut next = 0;
                for bit in BTreeSet::from_iter(board.cells().iter().map(|&cell| self.bit(cell))) {
                    digits.push(0, (bit - next) as usize);
                    digits.push(1, 1);
                    next = bit + 1;
                }
            }
        }
        digits
    }

    fn step(&self, Inference { rule, citations, .. }: &Inference) -> Digits {
        let mut digits = Digits::default();
        let rule = match *rule {
            Ground::Moves => 0,
            Ground::Mirror(mirror) => mirror,
            Ground::Cut => 4,
        };
        digits.push(rule.into(), 8);
        for citation in citations {
            digits.push(citation.index as u64, INDEX_BITS);
            digits.push(self.bit(citation.shift), PLACE_BITS);
            digits.push(self.bit(citation.place), PLACE_BITS);
        }
        digits
    }
}
