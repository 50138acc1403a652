//! What a verified parity certificate proves at each vertex: who wins there, and by which move.
//!
//! For an attractor, to win is to force a visit to the target, or to avoid one for ever.

use crate::checker::parity::{Audit, Claim, Fault, Game, Player, Strategies};
use crate::checker::{Proof, Verified};
use crate::parity::{self, Algorithm, Answer};
use crate::report::clipped;
use crate::{Error, Limits};

pub(super) struct Findings<'a> {
    pub answer: Answer<'a>,
    pub game: &'a Game,
    pub claim: &'a Claim,
    /// The strategies that beat an audited solution.
    pub counter: Option<&'a Strategies>,
    pub winners: Vec<Option<Player>>,
    /// The move at each vertex that its winner owns.
    pub moves: Vec<Option<u32>>,
    names: Vec<&'a str>,
}

impl<'a> Findings<'a> {
    pub(super) fn of(verified: &'a Verified) -> Option<Findings<'a>> {
        let (answer, Proof::Parity(proof)) = (Answer::of(verified)?, &verified.certificate().proof)
        else {
            return None;
        };
        let (game, claim) = (answer.game(), answer.claim());
        let winner = |v: u32| match claim {
            Claim::Attractor { player, within, ranks, .. } => {
                let side = ranks[v as usize].map_or(player.opponent(), |_| *player);
                within[v as usize].then_some(side)
            }
            _ => answer.winner(v),
        };
        let next = |v: u32| match claim {
            Claim::Attractor { target, .. } if target[v as usize] => None,
            _ => answer.next(v),
        };
        Some(Findings {
            answer,
            game,
            claim,
            counter: proof.counter.as_ref(),
            winners: game.indices().map(winner).collect(),
            moves: game.indices().map(next).collect(),
            names: game.vertex_names(),
        })
    }

    /// Solves the whole game, for an audit whose proof leaves winners open.
    pub(super) fn complete(&mut self, limits: &Limits) -> Result<(), Error> {
        let solved = parity::solve(self.game.clone(), Algorithm::Auto, limits)?;
        if let Some(Findings { winners, moves, .. }) = Findings::of(&solved) {
            (self.winners, self.moves) = (winners, moves);
        }
        Ok(())
    }

    pub(super) fn vertices(&self) -> std::ops::Range<u32> {
        self.game.indices()
    }

    pub(super) fn id(&self, v: u32) -> u64 {
        self.game.ids[v as usize]
    }

    pub(super) fn name(&self, v: u32) -> &'a str {
        self.names[v as usize]
    }

    /// A vertex by its id, and by its name if it has one.
    pub(super) fn title(&self, v: u32) -> String {
        match self.name(v) {
            "" => self.id(v).to_string(),
            name => format!("{} “{}”", self.id(v), clipped(name, 40)),
        }
    }

    pub(super) fn owner(&self, v: u32) -> Player {
        self.game.owners[v as usize]
    }

    pub(super) fn priority(&self, v: u32) -> u64 {
        self.game.priorities[v as usize]
    }

    pub(super) fn rank(&self, v: u32) -> Option<u32> {
        if let Claim::Attractor { ranks, .. } = self.claim { ranks[v as usize] } else { None }
    }

    pub(super) fn audit(&self) -> Option<&'a Audit> {
        if let Claim::Audit(audit) = self.claim { Some(audit) } else { None }
    }

    /// Whether a vertex is in the subgame that the claim is about.
    pub(super) fn is_inside(&self, v: u32) -> bool {
        !matches!(self.claim, Claim::Attractor { within, .. } if !within[v as usize])
    }

    /// The moves that stay in the subgame.
    pub(super) fn successors(&self, v: u32) -> impl Iterator<Item = u32> {
        self.game.successors_of(v).iter().copied().filter(|&w| self.is_inside(w))
    }

    /// Finds a vertex by its id, or else by its name among the `candidates`.
    pub(super) fn find(
        &self,
        typed: &str,
        candidates: impl Iterator<Item = u32>,
    ) -> Result<u32, String> {
        if let Some(v) = typed.parse().ok().and_then(|id| self.game.index_of(id)) {
            return Ok(v);
        }
        let mut named = candidates.filter(|&v| !typed.is_empty() && self.name(v) == typed);
        match (named.next(), named.next()) {
            (Some(v), None) => Ok(v),
            (Some(_), Some(_)) => Err(format!("several vertices are named “{typed}”; give an id")),
            (None, _) => Err(format!("“{}” is not a vertex", clipped(typed, 40))),
        }
    }

    /// The vertex that the user asks for, or else the one that shows the claim best.
    pub(super) fn focus(&self, from: Option<&str>) -> Result<u32, Error> {
        if let Some(from) = from {
            let found = self.find(from.trim(), self.vertices());
            return found.map_err(|cause| Error::input(cause).within("--from"));
        }
        let won = |v: &u32| self.winners[*v as usize].is_some();
        let has_choice = |&v: &u32| {
            self.winners[v as usize] == Some(self.owner(v).opponent())
                && self.successors(v).count() > 1
        };
        let deepest =
            || self.vertices().filter(|&v| self.rank(v) > Some(1)).max_by_key(|&v| self.rank(v));
        Ok((self.witness().first().copied())
            .or_else(deepest)
            .or(self.game.start.filter(won))
            .or_else(|| self.vertices().find(has_choice))
            .or_else(|| self.vertices().find(won))
            .unwrap_or(0))
    }

    /// The vertices that an audit's witness names.
    pub(super) fn witness(&self) -> Vec<u32> {
        match self.audit().and_then(|audit| audit.fault.as_ref()) {
            Some(Fault::IllegalMove(v) | Fault::Beaten(v)) => vec![*v],
            Some(Fault::Escape(from, to)) => vec![*from, *to],
            Some(Fault::LosingCycle(cycle)) => cycle.clone(),
            None => Vec::new(),
        }
    }
}
