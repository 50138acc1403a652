//! Verdicts on somebody's solution, which may leave out vertices and moves.
//!
//! A solution *holds* if each player has a strategy that makes the solution's moves and
//! wins from every vertex that the solution gives to that player.

use super::game::one_per_vertex;
use super::strategies::{proved_winner, regions_proved};
use super::{Audit, Fault, Game, Player, Proof, Vertex};
use super::{Context, Rejection, Result, Rule};

/// An audited solution, with its game and the evidence about it.
struct Audited<'a> {
    game: &'a Game,
    audit: &'a Audit,
    proof: &'a Proof,
}

pub(super) fn check(game: &Game, audit: &Audit, proof: &Proof, context: &Context) -> Result {
    one_per_vertex(game, &[audit.winners.len(), audit.moves.len()])?;
    if let Some(regions) = &audit.regions {
        regions_proved(game, regions, proof)?;
    }
    let audited = Audited { game, audit, proof };
    for v in game.vertices() {
        let v = v?;
        audited.audit_form(&v)?;
        if audit.fault.is_none() {
            audited.audit_holds(&v)?;
        }
    }
    let Some(fault) = &audit.fault else {
        context.rests_on(Rule::AuditHolds);
        return Ok(());
    };
    context.rests_on(Rule::AuditWitness);
    audited.audit_witness(fault)
}

impl Audited<'_> {
    /// The player to whom the solution gives a vertex, if any.
    fn given_winner(&self, v: u32) -> Result<Option<Player>> {
        self.game.at(&self.audit.winners, v).copied()
    }

    /// The id that the solution moves to from a vertex, if any.
    fn given_move(&self, v: u32) -> Result<Option<u64>> {
        self.game.at(&self.audit.moves, v).copied()
    }

    fn moves_to(&self, v: u32, w: u32) -> Result<bool> {
        Ok(self.given_move(v)? == Some(*self.game.at(&self.game.ids, w)?))
    }

    /// `audit-form`: the solution moves only at vertices that it gives to their owner.
    fn audit_form(&self, v: &Vertex) -> Result {
        let owned = self.given_winner(v.index)? == Some(v.owner);
        require!(
            owned || self.given_move(v.index)?.is_none(),
            Rule::AuditForm,
            "{v} has a move, but is not given to its owner"
        );
        Ok(())
    }

    /// `audit-holds`: the proof has each winner and each move that the solution gives.
    fn audit_holds(&self, v: &Vertex) -> Result {
        let Some(winner) = self.given_winner(v.index)? else { return Ok(()) };
        let proved = proved_winner(self.game, &self.proof.solution, v.index)?;
        require!(
            proved == Some(winner) && self.proof_has_the_move(v.index)?,
            Rule::AuditHolds,
            "the proof departs from the solution at {v}"
        );
        Ok(())
    }

    fn proof_has_the_move(&self, v: u32) -> Result<bool> {
        let Some(solution) = &self.proof.solution else { return Ok(false) };
        match (self.given_move(v)?, *self.game.at(&solution.moves, v)?) {
            (None, _) => Ok(true),
            (Some(_), None) => Ok(false),
            (Some(_), Some(chosen)) => self.moves_to(v, chosen),
        }
    }

    /// `audit-witness`: the fault is about vertices, and meets its condition.
    fn audit_witness(&self, fault: &Fault) -> Result {
        let exist = |list: &[u32]| list.iter().all(|&v| self.game.has_vertex(v));
        let shown = match *fault {
            Fault::IllegalMove(v) => exist(&[v]) && self.illegal_move(v)?,
            Fault::Escape(v, w) => exist(&[v, w]) && self.escape(v, w)?,
            Fault::LosingCycle(ref cycle) => exist(cycle) && self.losing_cycle(cycle)?,
            Fault::Beaten(v) => exist(&[v]) && self.beaten(v)?,
        };
        require!(shown, Rule::AuditWitness, "the witness shows no fault");
        Ok(())
    }

    /// The player to whom the solution gives `v`, if their opponent can force the step.
    fn forced(&self, v: u32, w: u32) -> Result<Option<Player>> {
        let Some(winner) = self.given_winner(v)? else { return Ok(None) };
        let vertex = self.game.vertex(v)?;
        let is_edge = vertex.successors.binary_search(&w).is_ok();
        let allowed = vertex.owner != winner || self.moves_to(v, w)?;
        Ok((is_edge && allowed).then_some(winner))
    }

    /// The solution has a move at `v`, and no successor has that id.
    fn illegal_move(&self, v: u32) -> Result<bool> {
        for &w in self.game.vertex(v)?.successors {
            if self.moves_to(v, w)? {
                return Ok(false);
            }
        }
        Ok(self.given_move(v)?.is_some())
    }

    /// The step is forced, and the solution gives its ends to different players.
    fn escape(&self, v: u32, w: u32) -> Result<bool> {
        Ok(are_opponents(self.forced(v, w)?, self.given_winner(w)?))
    }

    /// Each step round the cycle is forced, from a vertex given to the player whom its
    /// most significant priority does not favour.
    fn losing_cycle(&self, cycle: &[u32]) -> Result<bool> {
        let Some(mut top) = cycle.first().copied() else { return Ok(false) };
        for &v in cycle {
            if self.game.significance(v)? > self.game.significance(top)? {
                top = v;
            }
        }
        let favoured = Some(self.game.vertex(top)?.favoured);
        for (&v, &w) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
            if !are_opponents(self.forced(v, w)?, favoured) {
                return Ok(false);
            }
        }
        Ok(cycle.len() <= self.game.ids.len())
    }

    /// The solution gives `v` to one player, and `counter` gives it to the other.
    fn beaten(&self, v: u32) -> Result<bool> {
        let counter = proved_winner(self.game, &self.proof.counter, v)?;
        Ok(are_opponents(self.given_winner(v)?, counter))
    }
}

fn are_opponents(one: Option<Player>, other: Option<Player>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one != other)
}
