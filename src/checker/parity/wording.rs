//! A statement in words. Sets are given by their sizes, and the digest and `--against`
//! pin the rest. With `{:#}` a line follows for each vertex, so that nothing is left out.

use super::text::{Quoted, counted, listed};
use super::{Audit, Claim, Fault, Game, Player, Statement, Vertex};
use std::fmt::{self, Formatter};

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Statement { game, claim } = self;
        setting(f, game)?;
        match claim {
            Claim::Regions(winners) => regions(f, game, winners)?,
            Claim::Attractor { player, target, within, ranks } => {
                let target = count(target, |&member| member);
                let within = count(within, |&member| member);
                let size = count(ranks, Option::is_some);
                let last = ranks.iter().flatten().max().unwrap_or(&0);
                write!(f, "{player:?}'s attractor to a set of {target} inside a set ")?;
                write!(f, "of {within} has size {size}, and its last stage is {last}")?;
            }
            Claim::Measure { winners, .. } => {
                regions(f, game, winners)?;
                f.write_str("; the stated tuples are a small progress measure")?;
                f.write_str(" on each region")?;
            }
            Claim::Audit(audit) => verdict(f, game, audit)?,
        }
        if game.realizability {
            f.write_str("; the game encodes realizability")?;
            f.write_str(", by a translation outside the trusted base")?;
        }
        if f.alternate() { each_vertex(f, self) } else { Ok(()) }
    }
}

fn count<T>(column: &[T], counts: impl Fn(&T) -> bool) -> usize {
    column.iter().filter(|entry| counts(entry)).count()
}

fn setting(f: &mut Formatter, game: &Game) -> fmt::Result {
    let order = if game.min_parity { "min" } else { "max" };
    let vertices = counted(game.ids.len(), "vertex", "vertices");
    let edges = counted(game.successors.len(), "edge", "edges");
    write!(f, "in a {order}-parity game of {vertices} and {edges}, ")?;
    if game.dead_ends_lose {
        f.write_str("where a player with no move loses, ")?;
    }
    Ok(())
}

fn regions(f: &mut Formatter, game: &Game, winners: &[Player]) -> fmt::Result {
    let even = count(winners, |&winner| winner == Player::Even);
    let odd = count(winners, |&winner| winner == Player::Odd);
    write!(f, "Even wins from {even} and Odd from {odd}")?;
    if let Some(start) = game.start
        && let Some(winner) = winners.get(start as usize)
    {
        write!(f, "; {winner:?} wins from the start, {}", game.place(start))?;
    }
    Ok(())
}

/// A solution without a fault is said to hold only if it leaves nothing out.
fn verdict(f: &mut Formatter, game: &Game, audit: &Audit) -> fmt::Result {
    let named = count(&audit.winners, Option::is_some);
    let winners = counted(named, "winner", "winners");
    let moves = counted(count(&audit.moves, Option::is_some), "move", "moves");
    let solution = format!("solution of {winners} and {moves}");
    match &audit.fault {
        Some(fault) => write!(f, "a {solution} fails: {}", witness(game, fault))?,
        None if named == 0 => f.write_str("an empty solution claims nothing")?,
        None if is_complete(game, audit) => write!(f, "a {solution} holds")?,
        None => write!(f, "a partial {solution} holds as far as it goes")?,
    }
    if let Some(regions) = &audit.regions {
        let pairs = audit.winners.iter().zip(regions);
        let right = pairs.filter(|(given, winner)| **given == Some(**winner)).count();
        let verb = if right == 1 { "is" } else { "are" };
        write!(f, "; {right} of its winners {verb} right")?;
    }
    Ok(())
}

/// Whether every vertex has a winner, and a move where that is its owner.
fn is_complete(game: &Game, audit: &Audit) -> bool {
    let mut vertices = audit.winners.iter().zip(&audit.moves).zip(&game.owners);
    vertices.all(|((winner, given), owner)| {
        winner.is_some_and(|winner| winner != *owner || given.is_some())
    })
}

fn witness(game: &Game, fault: &Fault) -> String {
    match fault {
        Fault::IllegalMove(v) => format!("{} has no such move", game.place(*v)),
        Fault::Escape(v, _) => format!("play escapes from {}", game.place(*v)),
        Fault::LosingCycle(cycle) => format!("it loses a {}-cycle", cycle.len()),
        Fault::Beaten(v) => format!("it is beaten from {}", game.place(*v)),
    }
}

/// The rest of the statement. One that is not verified may be malformed, and says so.
fn each_vertex(f: &mut Formatter, Statement { game, claim }: &Statement) -> fmt::Result {
    if let Claim::Audit(Audit { fault: Some(fault), .. }) = claim {
        let play = match fault {
            Fault::IllegalMove(v) | Fault::Beaten(v) => std::slice::from_ref(v),
            Fault::Escape(v, w) => &[*v, *w],
            Fault::LosingCycle(cycle) => cycle,
        };
        let places = play.iter().map(|&v| game.place(v));
        write!(f, "\n    the fault is at {}", listed(places))?;
    }
    let mut names = game.names.split('\n');
    for v in game.vertices() {
        let Ok(v) = v else { return f.write_str("\n    the rest is malformed") };
        write!(f, "\n    {v}: ")?;
        row(f, game, &v)?;
        claim_at(f, claim, v.index as usize)?;
        if let Some(name) = names.next().filter(|name| !name.is_empty()) {
            write!(f, "; named {}", Quoted(name))?;
        }
    }
    Ok(())
}

fn row(f: &mut Formatter, game: &Game, v: &Vertex) -> fmt::Result {
    if game.start == Some(v.index) {
        f.write_str("the start, ")?;
    }
    if let Some(priority) = game.priorities.get(v.index as usize) {
        write!(f, "priority {priority}, ")?;
    }
    match v.successors {
        [] => write!(f, "{:?} has no move", v.owner),
        all => {
            let places = all.iter().map(|&w| game.place(w));
            write!(f, "{:?} moves to {}", v.owner, listed(places))
        }
    }
}

fn claim_at(f: &mut Formatter, claim: &Claim, v: usize) -> fmt::Result {
    let winners = match claim {
        Claim::Regions(winners) => winners.as_slice(),
        Claim::Attractor { target, within, ranks, .. } => {
            if target.get(v) == Some(&true) {
                f.write_str("; a target")?;
            }
            return match (within.get(v), ranks.get(v)) {
                (_, Some(Some(rank))) => write!(f, "; rank {rank}"),
                (Some(true), _) => f.write_str("; not attracted"),
                _ => f.write_str("; outside the subgame"),
            };
        }
        Claim::Measure { winners, tuples } => {
            if let Some(tuple) = tuples.get(v) {
                write!(f, "; tuple ({})", listed(tuple.iter()))?;
            }
            winners
        }
        Claim::Audit(audit) => {
            if let Some(Some(winner)) = audit.winners.get(v) {
                write!(f, "; given to {winner:?}")?;
            }
            if let Some(Some(id)) = audit.moves.get(v) {
                write!(f, " with the move to {id}")?;
            }
            audit.regions.as_deref().unwrap_or_default()
        }
    };
    winners.get(v).map_or(Ok(()), |winner| write!(f, "; {winner:?} wins"))
}
