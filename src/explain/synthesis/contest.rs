//! Play against a proof about a specification, half a round at a time. It ends when a position comes
//! round again: the proof's strategy is positional, so the first cycle stands for the endless play.

use crate::checker::Verified;
use crate::checker::synthesis::{Claim, Position, Signal};
use crate::explain::contest::{Contest, GameOver, Guidance, Ply, Side, StartingPoint};
use crate::parity::synthesis::{Finding, Replay, spelled};
use crate::{Error, Limits};
use std::cell::RefCell;

pub(super) struct SynthesisContest<'a> {
    finding: Finding<'a>,
    replay: RefCell<Replay<'a>>,
    starts: [StartingPoint<Turn>; 1],
}

/// A position of the proof, and how far its round has come.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    position: usize,
    phase: Phase,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Phase {
    /// The environment is to move, after a transition of this priority unless play has just begun.
    Inputs(Option<u64>),
    /// The controller is to answer these inputs.
    Outputs(Vec<bool>),
    /// The round had no transition.
    Rejected,
}

impl<'a> SynthesisContest<'a> {
    pub(super) fn new(finding: Finding<'a>, position: usize, limits: &Limits) -> Self {
        let sides = match finding.claim {
            Claim::Realizable => "You set the inputs. The proof sets the outputs, and meets",
            Claim::Correct(_) => "You set the inputs. The circuit sets the outputs, and meets",
            Claim::Unrealizable => "The proof sets the inputs. You set the outputs, and violate",
            Claim::Wrong(_) => {
                "The proof sets the inputs. You give the circuit's outputs, and violate"
            }
        };
        let from = finding.proof.positions[position].state.to_string();
        let (label, sides) = (format!("state {from}"), format!("{sides} the specification."));
        let state = Turn { position, phase: Phase::Inputs(None) };
        let replay = RefCell::new(Replay::new(finding, &limits.untimed()));
        SynthesisContest { finding, replay, starts: [StartingPoint { from, label, sides, state }] }
    }

    fn at(&self, turn: &Turn) -> &'a Position {
        &self.finding.proof.positions[turn.position]
    }

    fn controller(&self) -> Side {
        if self.finding.claim.is_positive() { Side::Proof } else { Side::Reader }
    }

    fn signals(&self, turn: &Turn) -> &'a [Signal] {
        match turn.phase {
            Phase::Inputs(_) => &self.finding.automaton.inputs,
            Phase::Outputs(_) | Phase::Rejected => &self.finding.automaton.outputs,
        }
    }

    /// The values that the proof or the circuit gives the signals, unless they are the reader's.
    fn prescribed(&self, turn: &Turn) -> Result<Option<Vec<bool>>, String> {
        match (&turn.phase, self.finding.claim) {
            (Phase::Inputs(_), claim) if !claim.is_positive() => {
                Ok(Some(self.at(turn).inputs.clone()))
            }
            (Phase::Outputs(inputs), claim) if *claim != Claim::Unrealizable => {
                let outputs = self.replay.borrow_mut().outputs(self.at(turn), inputs);
                outputs.map(Some).map_err(|error| error.to_string())
            }
            _ => Ok(None),
        }
    }
}

/// The values in `request !cancel`, in `10`, or in `-`. A signal that is not named is false.
fn values(signals: &[Signal], typed: &str) -> Result<Vec<bool>, String> {
    let index = |name: &str| signals.iter().position(|signal| signal.0 == name);
    let is_bits = typed.len() == signals.len() && typed.bytes().all(|bit| b"01".contains(&bit));
    if is_bits && index(typed).is_none() {
        return Ok(typed.bytes().map(|bit| bit == b'1').collect());
    }
    let mut values = vec![None; signals.len()];
    for word in typed.split([' ', '\t', ',', '&']).filter(|word| !["", "-"].contains(word)) {
        let (name, value) = word.strip_prefix('!').map_or((word, true), |name| (name, false));
        let at = index(name).ok_or_else(|| format!("{name:?} is not one of your signals"))?;
        if values[at].replace(value) == Some(!value) {
            return Err(format!("{name:?} cannot be both true and false"));
        }
    }
    Ok(values.into_iter().map(|value| value == Some(true)).collect())
}

impl Contest for SynthesisContest<'_> {
    type State = Turn;
    type Key = Turn;

    const NOTATION: &'static str = "Type the names of the signals to make true, or - for none, or a \
        0 or 1 for each signal. In --line, a semicolon ends a move.";

    fn starts(&self) -> &[StartingPoint<Turn>] {
        &self.starts
    }

    fn key(&self, turn: &Turn) -> Turn {
        turn.clone()
    }

    fn mover(&self, turn: &Turn) -> Side {
        match turn.phase {
            Phase::Inputs(_) => self.controller().other(),
            Phase::Outputs(_) | Phase::Rejected => self.controller(),
        }
    }

    fn name(&self, turn: &Turn) -> String {
        let state = super::place(self.at(turn));
        match &turn.phase {
            Phase::Outputs(inputs) => {
                format!(
                    "{state}, with the inputs {}",
                    spelled(&self.finding.automaton.inputs, inputs)
                )
            }
            Phase::Inputs(_) | Phase::Rejected => state,
        }
    }

    fn moves(&self, turn: &Turn) -> impl Iterator<Item = String> {
        let (signals, only) = (self.signals(turn), self.prescribed(turn).ok().flatten());
        let is_free = only.is_none();
        let next = move |values: &Vec<bool>| {
            let carry = values.iter().position(|&value| !value).filter(|_| is_free)?;
            Some(values.iter().enumerate().map(|(at, &value)| value ^ (at <= carry)).collect())
        };
        let first = only.unwrap_or_else(|| vec![false; signals.len()]);
        std::iter::successors(Some(first), next).map(|values| spelled(signals, &values))
    }

    fn split(line: &str) -> Vec<String> {
        line.split(';').map(str::trim).filter(|typed| !typed.is_empty()).map(String::from).collect()
    }

    fn after(&self, turn: &Turn, typed: &str) -> Result<Ply<Turn>, String> {
        let signals = self.signals(turn);
        let values = match self.prescribed(turn)? {
            Some(only) if spelled(signals, &only) == typed || values(signals, typed)? == only => {
                only
            }
            Some(only) => return Err(format!("the circuit answers {}", spelled(signals, &only))),
            None => values(signals, typed)?,
        };
        let (played, at) = (spelled(signals, &values), self.at(turn));
        let Phase::Outputs(inputs) = &turn.phase else {
            return Ok(Ply { played, state: Turn { phase: Phase::Outputs(values), ..*turn } });
        };
        let step = self.replay.borrow_mut().step(at, inputs, &values);
        let state = match step.map_err(|error| error.to_string())? {
            Some(step) => {
                let phase = Phase::Inputs(Some(self.finding.priority(at, step)));
                Turn { position: step.next as usize, phase }
            }
            None => Turn { phase: Phase::Rejected, ..*turn },
        };
        Ok(Ply { played, state })
    }

    fn describe(&self, step: &Ply<Turn>) -> String {
        match step.state.phase {
            Phase::Inputs(Some(priority)) => {
                format!("{}  (priority {priority}, to {})", step.played, self.name(&step.state))
            }
            _ => step.played.clone(),
        }
    }

    fn answer(&self, turn: &Turn) -> Guidance {
        match self.prescribed(turn) {
            Ok(Some(values)) => Guidance::Move(spelled(self.signals(turn), &values)),
            Ok(None) => Guidance::Leaf("the proof has no move here".into()),
            Err(reason) => Guidance::Leaf(reason),
        }
    }

    fn solve_on(&self, turn: &mut Turn, _: &Limits) -> Result<Verified, Error> {
        // A checked strategy is closed, so no play against it comes here.
        Err(Error::undecided(format!("play has left the proof at {}", self.name(turn))))
    }

    fn ending(&self, turn: &Turn) -> Option<GameOver> {
        let reason = "the specification has no transition for this round".into();
        (turn.phase == Phase::Rejected)
            .then(|| GameOver { winner: self.controller().other(), reason })
    }

    fn repetition(&self, cycle: &[Ply<Turn>]) -> Option<GameOver> {
        let priority = |ply: &Ply<Turn>| match ply.state.phase {
            Phase::Inputs(priority) => priority,
            Phase::Outputs(_) | Phase::Rejected => None,
        };
        let top = cycle.iter().filter_map(priority).max()?;
        let (winner, parity) = match top % 2 {
            0 => (self.controller(), "even"),
            _ => (self.controller().other(), "odd"),
        };
        let reason =
            format!("play has closed a cycle, and its largest priority, {top}, is {parity}");
        Some(GameOver { winner, reason })
    }
}
