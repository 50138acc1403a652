//! Statements about all parity games, which a ledger names and this module tests: on every small
//! game, and then on seeded larger ones. No certificate is involved.

mod arena;
mod attractors;
mod games;
mod priorities;
mod winning;

pub(crate) use games::GameRange;

use crate::claims::language::suggestion;
use crate::{Error, Limits, parity};
use arena::TinyGame;

/// A theorem, as a test of one game.
#[derive(Debug)]
pub(crate) struct Property {
    pub name: &'static str,
    test: fn(&TinyGame, &mut Cases),
}

/// The count of the cases tried: players, sets, strategies and vertices.
#[derive(Default)]
struct Cases {
    met: u64,
    failed: u64,
    /// Cases in which neither the hypotheses nor the conclusion held.
    excused: u64,
}

/// What testing a property found.
pub(crate) struct PropertyTrial {
    /// The cases that met the hypotheses.
    pub met: u64,
    /// The first game with a failing case, as PGSolver text. GameRange come smallest first.
    pub counterexample: Option<String>,
}

impl Cases {
    fn given(&mut self, hypotheses: bool, conclusion: bool) {
        self.met += u64::from(hypotheses);
        self.failed += u64::from(hypotheses && !conclusion);
        self.excused += u64::from(!hypotheses && !conclusion);
    }

    fn always(&mut self, conclusion: bool) {
        self.given(true, conclusion);
    }
}

const fn property(name: &'static str, test: fn(&TinyGame, &mut Cases)) -> Property {
    Property { name, test }
}

fn all() -> impl Iterator<Item = &'static Property> {
    winning::PROPERTIES.iter().chain(attractors::PROPERTIES).chain(priorities::PROPERTIES)
}

pub(crate) fn named(name: &str) -> Result<&'static Property, String> {
    all().find(|property| property.name == name).ok_or_else(|| {
        let hint = suggestion(name, all().map(|property| property.name));
        format!("there is no property {name:?}{}", hint.unwrap_or_default())
    })
}

impl Property {
    pub(crate) fn try_on(&self, games: GameRange, limits: &Limits) -> Result<PropertyTrial, Error> {
        let mut cases = Cases::default();
        for (index, game) in games.iter().enumerate() {
            if index % 256 == 0 {
                limits.poll()?;
            }
            (self.test)(&TinyGame::new(&game), &mut cases);
            if cases.failed > 0 {
                let mut text = Vec::new();
                parity::write(&game, &mut text).map_err(Error::input)?;
                let text = String::from_utf8_lossy(&text).trim().replace('\n', " ");
                return Ok(PropertyTrial { met: cases.met, counterexample: Some(text) });
            }
        }
        Ok(PropertyTrial { met: cases.met, counterexample: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn few_games() -> GameRange {
        let mut games = GameRange::default();
        games.set("vertices", 2).and(games.set("seeded", 30)).unwrap();
        games
    }

    #[test]
    fn a_false_property_is_refuted_by_its_smallest_game() {
        let even_always_wins = property("false", |arena, cases| {
            cases.always(arena.region(parity::Player::Odd) == 0);
        });
        let trial = even_always_wins.try_on(few_games(), &Limits::default()).unwrap();
        assert!(trial.counterexample.unwrap().ends_with(" 0 1 0 0;"));
    }

    #[test]
    fn every_hypothesis_excludes_cases_that_would_fail() {
        let mut conditional = 0;
        for property in all() {
            let mut cases = Cases::default();
            few_games().iter().for_each(|game| (property.test)(&TinyGame::new(&game), &mut cases));
            assert!(cases.met > 0 && cases.failed == 0, "{}", property.name);
            conditional += usize::from(cases.excused > 0);
        }
        // The theorems with a hypothesis other than finiteness or a bound on priorities.
        assert_eq!(conditional, 14);
    }

    #[test]
    fn a_controllable_predecessor_for_the_wrong_player_is_noticed() {
        let noticing = attractors::PROPERTIES.iter().filter(|property| {
            let mut cases = Cases::default();
            for game in few_games().iter() {
                let dual = game.dual().unwrap();
                (property.test)(&TinyGame::new(&game).with_predecessors_of(&dual), &mut cases);
            }
            cases.failed > 0
        });
        assert!(noticing.count() >= 8);
    }
}
