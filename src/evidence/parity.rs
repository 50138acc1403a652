//! Queries about one parity game, which a digest stands for.

use super::{Content, Excerpt, Halt, Inquiry, Query};
use crate::checker::parity::Statement;
use crate::checker::{self, Digest, Verified};
use crate::parity::{self, Algorithm, Claim, Game, Player};
use crate::{Error, Limits};
use std::fmt;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct NamedGame {
    pub game: Game,
    name: Digest,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum GameQuery {
    Regions(Digest),
    Attractor { game: Digest, odd: bool, target: Vec<bool>, within: Vec<bool> },
}

impl NamedGame {
    /// The name is the digest of a statement about the game with no content.
    pub(crate) fn new(game: Game) -> Result<NamedGame, Error> {
        let empty = Statement { game: game.clone(), claim: Claim::Regions(Vec::new()) };
        Ok(NamedGame { game, name: checker::Statement::Parity(empty).digest()? })
    }
}

impl<'a> Inquiry<'a> {
    pub(crate) fn named_game(&self) -> &'a NamedGame {
        self.game.expect("reading refuses a parity claim with no game")
    }

    pub(crate) fn winners(&mut self) -> Result<Arc<[Player]>, Halt> {
        let query = GameQuery::Regions(self.named_game().name);
        self.ask(Query::Parity(query), |content| match content {
            Content::Winners(winners) => Some(winners.clone()),
            _ => None,
        })
    }

    pub(crate) fn attractor_ranks(
        &mut self,
        player: Player,
        target: Vec<bool>,
        within: Vec<bool>,
    ) -> Result<Arc<[Option<u32>]>, Halt> {
        let query = attractor(self.named_game().name, player, target, within);
        self.ask(Query::Parity(query), |content| match content {
            Content::Ranks(ranks) => Some(ranks.clone()),
            _ => None,
        })
    }
}

fn attractor(game: Digest, player: Player, mut target: Vec<bool>, within: Vec<bool>) -> GameQuery {
    target.iter_mut().zip(&within).for_each(|(target, within)| *target &= within);
    GameQuery::Attractor { game, odd: player == Player::Odd, target, within }
}

impl GameQuery {
    pub(super) fn solve(&self, named: &NamedGame, limits: &Limits) -> Result<Verified, Error> {
        match self.clone() {
            GameQuery::Regions(_) => parity::solve(named.game.clone(), Algorithm::Auto, limits),
            GameQuery::Attractor { odd, target, within, .. } => {
                let player = if odd { Player::Odd } else { Player::Even };
                parity::attractor(named.game.clone(), player, target, Some(within), limits)
            }
        }
    }
}

pub(super) fn excerpt(
    statement: &Statement,
    verified: &Verified,
) -> Result<Option<Excerpt>, Error> {
    let game = NamedGame::new(statement.game.clone())?.name;
    let (query, content) = match statement.claim.clone() {
        Claim::Regions(winners) | Claim::Measure { winners, .. } => {
            (GameQuery::Regions(game), Content::Winners(winners.into()))
        }
        Claim::Attractor { player, target, within, ranks } => {
            (attractor(game, player, target, within), Content::Ranks(ranks.into()))
        }
        _ => return Ok(None),
    };
    let says = verified.statement().to_string();
    Ok(Some(Excerpt { says, content, queries: vec![Query::Parity(query)] }))
}

impl fmt::Display for GameQuery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            GameQuery::Regions(_) => "the winning regions of this game",
            GameQuery::Attractor { .. } => "this attractor",
        })
    }
}
