//! SYNTCOMP's extended HOA: a deterministic parity automaton, some of whose propositions belong to
//! a controller. It is read as a specification, or translated to the game that decides it. An arena
//! of Spot's, in which each state has an owner who picks the transition, is only a game.
//!
//! A specification gets the very gates that the checker's own reader gives it. The translation is
//! outside the trusted base, and its certificates speak of the game that comes out.

mod acceptance;
mod arena;
mod body;
mod formula;
mod guards;
mod header;
mod tokens;

use crate::checker::synthesis::{Automaton, Signal, Transition};
use crate::parity::synthesis::{Finding, Specification};
use crate::parity::{Algorithm, Answer, Game, Player};
use crate::{Error, Limits, parity};
use acceptance::Acceptance;
use body::ListedState;
use header::Header;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use tokens::{Token, Tokens};

/// States that no `States:` announces may have gaps, and numbers up to this or the file's length.
const MOST_SKIPPED: usize = 1 << 20;

/// One automaton, as it is written.
pub(super) struct Document<'a> {
    tokens: Tokens<'a>,
    header: Header<'a>,
    states: BTreeMap<u32, ListedState<'a>>,
    limits: &'a Limits,
}

/// Whether a text starts as an automaton does.
pub(crate) fn is_hoa(text: &str) -> bool {
    Tokens::new(text, 0).is_ok_and(|tokens| tokens.peek() == Token::Header("HOA"))
}

impl<'a> Document<'a> {
    /// With `outputs`, the file need not say which of its propositions are controllable.
    pub(super) fn read(
        text: &'a str,
        outputs: Option<&[Signal]>,
        limits: &'a Limits,
    ) -> Result<Document<'a>, Error> {
        let mut tokens = Tokens::new(text, 0)?;
        if let Some(offset) = tokens.pass_aborted()?
            && tokens.peek() == Token::EndOfFile
        {
            return Err(tokens.error_at(offset, "the program that wrote this automaton aborted it"));
        }
        let mut header = Header::read(text, &mut tokens, outputs, limits)?;
        let states = body::read(&mut tokens, &mut header, limits)?;
        if let Some((&last, state)) = states.last_key_value()
            && last as usize > text.len().max(MOST_SKIPPED)
        {
            return Err(tokens.error_at(state.offset, "states are numbered 0, 1, 2, …"));
        }
        Ok(Document { tokens, header, states, limits })
    }

    pub(super) fn is_arena(&self) -> bool {
        self.header.owners.is_some()
    }

    pub(super) fn specification(&self) -> Result<Specification, Error> {
        if self.is_arena() {
            return Err(Error::input("its states have owners, so it is a game and has no signals"));
        }
        self.excuse_misnomer()?;
        self.under(&self.header.acceptance)
    }

    /// Even is the controller, and wins the start vertex exactly if the specification is realizable.
    pub(super) fn game(&self) -> Result<Game, Error> {
        self.excuse_misnomer()?;
        arena::build(self, &self.header.acceptance)
    }

    /// SYNTCOMP has files that call `Inf(1) & Fin(0)` by the name `parity max odd 2`. Those are
    /// read if it makes no difference to the verdict which of the two was meant.
    fn excuse_misnomer(&self) -> Result<(), Error> {
        let Some((named, disagreement)) = &self.header.misnomer else { return Ok(()) };
        let agree = self.is_realizable(named)? == self.is_realizable(&self.header.acceptance)?;
        if agree { Ok(()) } else { Err(disagreement.clone()) }
    }

    fn is_realizable(&self, acceptance: &Acceptance) -> Result<bool, Error> {
        let limits = self.limits.for_instance();
        if self.is_arena() {
            let verified =
                parity::solve(arena::build(self, acceptance)?, Algorithm::Auto, &limits)?;
            let winner = Answer::of(&verified).and_then(|a| a.winner(a.game().start?));
            return Ok(winner == Some(Player::Even));
        }
        let verified = self.under(acceptance)?.solve(Algorithm::Auto, &limits)?;
        Ok(Finding::of(&verified).is_some_and(|finding| finding.claim.is_positive()))
    }

    /// The automaton under an acceptance condition. Transitions of one state with the same target
    /// and priority become one.
    fn under(&self, acceptance: &Acceptance) -> Result<Specification, Error> {
        let Header { start, inputs, outputs, guards, .. } = &self.header;
        let (mut wiring, mut states) = (guards.wiring.clone(), Vec::new());
        let mut places = FxHashMap::default();
        for (&number, state) in &self.states {
            let mut merged = Vec::<Transition>::new();
            for edge in &state.edges {
                let (guard, target, priority) =
                    (edge.guard, edge.target, acceptance.priority(&edge.colours));
                let place = *places.entry((number, target, priority)).or_insert(merged.len());
                match merged.get_mut(place) {
                    Some(first) => first.guard = wiring.or(first.guard, guard),
                    None => merged.push(Transition { guard, target, priority }),
                }
            }
            states.resize(number as usize, Vec::new());
            states.push(merged);
        }
        let (inputs, outputs, gates) = (inputs.clone(), outputs.clone(), wiring.gates);
        let automaton = Automaton { inputs, outputs, gates, states, start: *start };
        let mut specification = Specification::new(automaton, guards.variables(), self.limits)?;
        if !self.is_arena()
            && let Some(state) = specification.nondeterministic_state()?
        {
            let cause = "is not deterministic: one valuation satisfies two of its guards";
            return Err(self.fault_at(state, cause));
        }
        Ok(specification)
    }

    /// Bad input, at the place where a state is listed.
    pub(super) fn fault_at(&self, state: u32, cause: &str) -> Error {
        let offset = self.states.get(&state).map_or(0, |listed| listed.offset);
        self.tokens.error_at(offset, format!("state {state} {cause}"))
    }
}
