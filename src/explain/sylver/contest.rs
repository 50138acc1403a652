//! Play in Sylver Coinage. Naming 1 is legal, and loses.

use crate::checker::Verified;
use crate::explain::contest::{Contest, GameOver, Guidance, Ply, Side, StartingPoint};
use crate::report::clipped;
use crate::sylver::strategy::{self, Strategy};
use crate::sylver::{self, Options, Position};
use crate::{Error, Limits};
use std::rc::Rc;

#[derive(Clone)]
pub(super) struct SylverContest {
    /// The certificate's strategy, and then those of its lemmas.
    pub strategies: Rc<[Strategy]>,
    pub starts: Rc<[StartingPoint<Turn>]>,
}

#[derive(Clone)]
pub(super) struct Turn {
    pub position: Position,
    pub mover: Side,
    /// The position before the reader's move and that move, by which a proof files its reply.
    pub before: Option<(Position, u32)>,
    /// The strategy that solving on has found, if it came to that.
    pub found: Option<Rc<Strategy>>,
}

impl SylverContest {
    /// The most that any of the proofs says: a move is more than a theorem.
    fn best(
        &self,
        state: &Turn,
        ask: impl Fn(&Strategy) -> Option<strategy::Answer>,
    ) -> Option<strategy::Answer> {
        let strategies = state.found.as_deref().into_iter().chain(self.strategies.iter());
        strategies.filter_map(ask).min_by_key(|answer| *answer == strategy::Answer::Ender)
    }

    /// The answer to a move from a P-position, or to a losing move from a position whose winning
    /// moves are all known.
    pub(super) fn refutation(&self, state: &Turn, number: u32) -> Option<strategy::Answer> {
        self.best(state, |strategy| strategy.answer(&state.position, number))
    }

    pub(super) fn winning_move(&self, state: &Turn) -> Option<strategy::Answer> {
        self.best(state, |strategy| {
            let reply =
                state.before.as_ref().and_then(|(from, number)| strategy.answer(from, *number));
            match reply {
                Some(strategy::Answer::Reply(_)) => reply,
                _ => strategy.winning_move(&state.position).or(reply),
            }
        })
    }
}

impl Contest for SylverContest {
    type State = Turn;
    type Key = (Vec<u32>, Side);

    const NOTATION: &'static str =
        "Type a number that is not a sum of numbers named so far. Whoever names 1 loses.";

    fn starts(&self) -> &[StartingPoint<Turn>] {
        &self.starts
    }

    fn key(&self, state: &Turn) -> Self::Key {
        (state.position.generators().to_vec(), state.mover)
    }

    fn mover(&self, state: &Turn) -> Side {
        state.mover
    }

    fn name(&self, state: &Turn) -> String {
        clipped(&state.position.to_string(), 200)
    }

    fn moves(&self, state: &Turn) -> impl Iterator<Item = String> {
        state.position.legal_moves().map(|number| number.to_string())
    }

    fn after(&self, state: &Turn, typed: &str) -> Result<Ply<Turn>, String> {
        let cause = |error| match error {
            Error::Input(error) => error.cause,
            error => error.to_string(),
        };
        let [number] = sylver::parse::numbers(typed).map_err(cause)?[..] else {
            return Err("a move is one number".into());
        };
        if !state.position.is_legal(number) {
            return Err(as_sum(&state.position, number));
        }
        let position = state.position.after(number).map_err(cause)?;
        let before = (state.mover == Side::Reader).then(|| (state.position.clone(), number));
        let state =
            Turn { position, mover: state.mover.other(), before, found: state.found.clone() };
        Ok(Ply { played: number.to_string(), state })
    }

    fn answer(&self, state: &Turn) -> Guidance {
        match self.winning_move(state) {
            Some(strategy::Answer::Reply(number)) => Guidance::Move(number.to_string()),
            Some(strategy::Answer::Ender) => {
                Guidance::Leaf("an ender, won by strategy stealing".into())
            }
            None => Guidance::Leaf("won by a lemma".into()),
        }
    }

    fn solve_on(&self, state: &mut Turn, limits: &Limits) -> Result<Verified, Error> {
        let verified = sylver::solve(&state.position, &Options::default(), limits)?;
        state.found = Some(Rc::new(Strategy::of(&verified, limits)?));
        Ok(verified)
    }

    fn ending(&self, state: &Turn) -> Option<GameOver> {
        let (winner, reason) = match state.position.generators() {
            [1] => (state.mover, "whoever has named 1 has lost"),
            [2, 3] => (state.mover.other(), "only 1 is left, and whoever names it loses"),
            _ => return None,
        };
        Some(GameOver { winner, reason: reason.into() })
    }
}

/// Shows how a member is a sum of generators.
fn as_sum(position: &Position, number: u32) -> String {
    let (mut rest, mut terms) = (number, Vec::new());
    for &generator in position.generators() {
        // Bisection is sound: if some copies can be taken off a sum, so can fewer.
        let (mut times, mut too_many) = (0, u64::from(rest / generator) + 1);
        while times + 1 < too_many {
            let middle = (times + too_many) / 2;
            let fits = position.contains(rest - middle as u32 * generator);
            *(if fits { &mut times } else { &mut too_many }) = middle;
        }
        rest -= times as u32 * generator;
        terms.extend((times == 1).then(|| generator.to_string()));
        terms.extend((times > 1).then(|| format!("{times}×{generator}")));
    }
    match position.generators().contains(&number) {
        true => format!("{number} has been named"),
        false => format!("{number} is a sum of numbers named: {}", terms.join(" + ")),
    }
}
