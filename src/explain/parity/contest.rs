//! Play in a parity game. It ends when a vertex comes round again: the proof's strategy is
//! positional, so the first cycle stands for the endless play that repeats it.

use super::reading::Findings;
use crate::checker::Verified;
use crate::checker::parity::{Claim, Player};
use crate::explain::contest::{Contest, GameOver, Guidance, Ply, Side, StartingPoint};
use crate::report::list;
use crate::{Error, Limits};

pub(super) struct ParityContest<'a> {
    pub reading: Findings<'a>,
    starts: Vec<StartingPoint<Pawn>>,
}

/// Where the token stands, and which player the proof is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pawn {
    pub vertex: u32,
    pub proof: Player,
}

impl<'a> ParityContest<'a> {
    /// A game that starts at the first of these vertices, or at any other that has a winner.
    pub(super) fn new(
        mut reading: Findings<'a>,
        from: &[u32],
        limits: &Limits,
    ) -> Result<Self, Error> {
        let mut origin = "";
        if !reading.is_inside(from[0]) {
            let id = reading.id(from[0]);
            return Err(Error::input(format!("vertex {id} lies outside the subgame")));
        } else if reading.winners[from[0] as usize].is_none() {
            reading.complete(limits)?;
            origin = "The audit leaves this winner open, so the game was solved and checked. ";
        }
        let start = |&vertex: &u32| {
            let proof = reading.winners[vertex as usize]?;
            let aim = match reading.claim {
                Claim::Attractor { player, .. } if *player == proof => "reaches the target",
                Claim::Attractor { .. } => "keeps play off the target",
                _ => "wins",
            };
            let (reader, label) = (proof.opponent(), format!("vertex {}", reading.title(vertex)));
            let sides = format!(
                "{origin}You are {reader:?}. The proof is {proof:?}, and {aim} from {label}."
            );
            let (from, state) = (reading.id(vertex).to_string(), Pawn { vertex, proof });
            Some(StartingPoint { from, label, sides, state })
        };
        let starts = from.iter().filter_map(start).collect();
        Ok(ParityContest { reading, starts })
    }

    fn attracting(&self) -> Option<Player> {
        if let Claim::Attractor { player, .. } = self.reading.claim { Some(*player) } else { None }
    }

    /// Who wins a cycle whose most significant priority is this one, and why.
    pub(super) fn cycle_ending(&self, token: Pawn, top: u64) -> GameOver {
        if let Some(player) = self.attracting() {
            return token
                .won_by(player.opponent(), "play goes round for ever, off the target".into());
        }
        let winner = Player::favoured_by(top);
        let parity = winner.name();
        let extreme = if self.reading.game.min_parity { "least" } else { "largest" };
        let reason =
            format!("play has closed a cycle, and its {extreme} priority, {top}, is {parity}");
        token.won_by(winner, reason)
    }
}

impl Pawn {
    fn side_of(self, player: Player) -> Side {
        if player == self.proof { Side::Proof } else { Side::Reader }
    }

    fn won_by(self, player: Player, reason: String) -> GameOver {
        GameOver { winner: self.side_of(player), reason }
    }
}

impl Contest for ParityContest<'_> {
    type State = Pawn;
    type Key = Pawn;

    const NOTATION: &'static str = "Type the id or the name of the vertex to move to.";

    fn starts(&self) -> &[StartingPoint<Pawn>] {
        &self.starts
    }

    fn key(&self, token: &Pawn) -> Pawn {
        *token
    }

    fn mover(&self, token: &Pawn) -> Side {
        token.side_of(self.reading.owner(token.vertex))
    }

    fn name(&self, &Pawn { vertex, .. }: &Pawn) -> String {
        let measure = match (self.attracting(), self.reading.rank(vertex)) {
            (None, _) => format!("priority {}", self.reading.priority(vertex)),
            (Some(_), Some(rank)) => format!("stage {rank}"),
            (Some(_), None) => "outside the attractor".into(),
        };
        format!("{}, {measure}", self.reading.title(vertex))
    }

    fn moves(&self, token: &Pawn) -> impl Iterator<Item = String> {
        self.reading.successors(token.vertex).map(|w| self.reading.id(w).to_string())
    }

    fn after(&self, token: &Pawn, typed: &str) -> Result<Ply<Pawn>, String> {
        let (reading, here) = (&self.reading, token.vertex);
        let near = reading.find(typed, reading.successors(here));
        let vertex = near.or_else(|_| reading.find(typed, reading.vertices()))?;
        let (from, to) = (reading.id(here), reading.id(vertex));
        if reading.game.successors_of(here).binary_search(&vertex).is_err() {
            return Err(format!("there is no edge from {from} to {to}"));
        } else if !reading.is_inside(vertex) {
            return Err(format!("{to} lies outside the subgame"));
        }
        Ok(Ply { played: to.to_string(), state: Pawn { vertex, ..*token } })
    }

    fn describe(&self, step: &Ply<Pawn>) -> String {
        self.name(&step.state)
    }

    fn answer(&self, token: &Pawn) -> Guidance {
        match self.reading.moves[token.vertex as usize] {
            Some(next) => Guidance::Move(self.reading.id(next).to_string()),
            None => Guidance::Leaf("the proof has no move here".into()),
        }
    }

    fn solve_on(&self, token: &mut Pawn, _: &Limits) -> Result<Verified, Error> {
        // A checked strategy is closed, so no play against it comes here.
        Err(Error::undecided(format!("play has left the proof at {}", self.name(token))))
    }

    fn ending(&self, token: &Pawn) -> Option<GameOver> {
        let (v, owner) = (token.vertex, self.reading.owner(token.vertex));
        match self.reading.claim {
            Claim::Attractor { player, target, .. } if target[v as usize] => {
                Some(token.won_by(*player, "play has reached the target".into()))
            }
            _ if self.reading.successors(v).next().is_none() => {
                Some(token.won_by(owner.opponent(), format!("{owner:?} has no move")))
            }
            _ => None,
        }
    }

    fn repetition(&self, cycle: &[Ply<Pawn>]) -> Option<GameOver> {
        let vertices: Vec<u32> = cycle.iter().map(|step| step.state.vertex).collect();
        let top = self.reading.game.top_priority(&vertices)?;
        let mut ending = self.cycle_ending(cycle[0].state, top);
        let ids = vertices.iter().map(|&v| self.reading.id(v));
        ending.reason += &format!(" (cycle: {})", list(ids, 12));
        Some(ending)
    }
}
