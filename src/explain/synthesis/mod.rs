//! Certificates about specifications, explained in the names of their signals.

mod contest;

use super::figure::Figure;
use super::page::Stage;
use super::session::{Dialogue, Session};
use super::text::{left_out, paragraph, table};
use super::{Explanation, View, dot};
use crate::checker::Verified;
use crate::checker::synthesis::{Claim, Position, Step};
use crate::parity::synthesis::{Finding, report, spelled};
use crate::report::{count, list};
use crate::{Error, Limits};
use contest::SynthesisContest;

/// The positions that a graph holds by default.
const DRAWN: usize = 300;
/// A row lists this many steps.
const LISTED: usize = 8;

pub(super) struct SynthesisExplanation<'a> {
    verified: &'a Verified,
    finding: Finding<'a>,
    view: &'a View,
    /// The positions that can be reached from the one asked for, nearest first.
    reached: Vec<usize>,
}

/// A position in words.
fn place(Position { state, latches, .. }: &Position) -> String {
    let bits: String = latches.iter().map(|&value| if value { '1' } else { '0' }).collect();
    if bits.is_empty() {
        format!("state {state}")
    } else {
        format!("state {state}, latches {bits}")
    }
}

fn no_picture() -> Error {
    Error::input("a specification is drawn by --dot alone, and played by `certamen play`")
}

impl<'a> SynthesisExplanation<'a> {
    pub(super) fn new(verified: &'a Verified, view: &'a View) -> Result<Self, Error> {
        let finding = Finding::of(verified).ok_or_else(super::another_game)?;
        let positions = &finding.proof.positions;
        let from = view.from.as_deref().map(str::trim);
        let is_asked = |at: &Position| from.is_none_or(|from| from.parse() == Ok(at.state));
        let first = positions.iter().position(is_asked).ok_or_else(|| {
            let states = list(positions.iter().map(|position| position.state), 20);
            Error::input(format!("the proof covers the states {states}")).within("--from")
        })?;
        let (mut reached, mut is_reached) = (vec![first], vec![false; positions.len()]);
        is_reached[first] = true;
        for done in 0..positions.len() {
            let steps = reached.get(done).map_or(&[][..], |&at| &positions[at].steps);
            let next = steps.iter().map(|step| step.next as usize);
            reached.extend(next.filter(|&at| !std::mem::replace(&mut is_reached[at], true)));
        }
        Ok(SynthesisExplanation { verified, finding, view, reached })
    }

    /// The environment's inputs, where the proof is its strategy.
    fn inputs(&self, position: &Position) -> String {
        match self.finding.claim.is_positive() {
            true => String::new(),
            false => spelled(&self.finding.automaton.inputs, &position.inputs),
        }
    }

    fn row(&self, at: usize) -> [String; 3] {
        let positions = &self.finding.proof.positions;
        let position = &positions[at];
        let step = |&step: &Step| {
            let priority = self.finding.priority(position, step);
            format!("{} (priority {priority})", place(&positions[step.next as usize]))
        };
        let next = match position.steps.as_slice() {
            [] => "nowhere: there is no transition".into(),
            steps => list(steps.iter().map(step), LISTED),
        };
        [place(position), self.inputs(position), next]
    }

    fn summary(&self) -> &'static str {
        match self.finding.claim {
            Claim::Realizable => {
                "Whatever the inputs, the controller has outputs that take one of these steps, and \
                 the largest priority of every cycle of them is even."
            }
            Claim::Correct(_) => {
                "Whatever the inputs, the circuit takes one of these steps, and the largest priority \
                 of every cycle of them is even."
            }
            Claim::Unrealizable | Claim::Wrong(_) => {
                "The environment gives these inputs. The outputs then take one of these steps or \
                 have no transition, and the largest priority of every cycle of steps is odd."
            }
        }
    }
}

impl Explanation for SynthesisExplanation<'_> {
    fn size(&self) -> String {
        let positions = &self.finding.proof.positions;
        let steps = positions.iter().map(|position| position.steps.len()).sum();
        format!(
            "{}, {}",
            count(positions.len(), "position", "positions"),
            count(steps, "step", "steps")
        )
    }

    fn strategy(&self) -> String {
        let most = self.view.rows;
        if let Some(run) = self.finding.counter_run().filter(|_| self.view.from.is_none()) {
            let rounds =
                run.rounds.iter().map(|round| report::words(self.finding.automaton, round));
            let rows =
                rounds.take(most).enumerate().map(|(number, words)| [number.to_string(), words]);
            return paragraph(&format!("The circuit fails, since {}.", report::fault(&run)))
                + &table(["round", "inputs -> outputs"], &Vec::from_iter(rows))
                + &left_out(run.rounds.len().saturating_sub(most), "round", "rounds");
        }
        let rows = Vec::from_iter(self.reached.iter().take(most).map(|&at| self.row(at)));
        paragraph(self.summary())
            + &table(["in", "inputs", "play goes to"], &rows)
            + &left_out(self.reached.len().saturating_sub(most), "position", "positions")
    }

    fn figures(&self, _: &Limits) -> Result<Vec<Figure>, Error> {
        Err(no_picture())
    }

    fn dot(&self, _: &Limits) -> Result<String, Error> {
        let (positions, size) = (&self.finding.proof.positions, self.view.size.unwrap_or(DRAWN));
        let mut body = String::from("  node [shape=box fontname=Helvetica label=\"…\"];\n");
        for &at in self.reached.iter().take(size) {
            let label = format!("{}\n{}", place(&positions[at]), self.inputs(&positions[at]));
            let border = if at == self.reached[0] { " peripheries=2" } else { "" };
            body += &format!("  p{at} [label={}{border}];\n", dot::label(label.trim_end()));
            for &step in &positions[at].steps {
                let priority = self.finding.priority(&positions[at], step);
                body += &format!("  p{at} -> p{} [label={priority}];\n", step.next);
            }
        }
        let mut notes = vec![format!("{} Play starts at the double box.", self.summary())];
        if let left @ 1.. = self.reached.len().saturating_sub(size) {
            notes.push(format!(
                "Left out: {}; --size draws more.",
                count(left, "position", "positions")
            ));
        }
        Ok(dot::graph(self.verified, &notes, &body))
    }

    fn dialogue(&self, limits: &Limits) -> Result<Box<dyn Dialogue + '_>, Error> {
        Ok(Box::new(Session::new(SynthesisContest::new(self.finding, self.reached[0], limits))))
    }

    fn stage(&self, _: &Limits) -> Result<Stage, Error> {
        Err(no_picture())
    }
}
