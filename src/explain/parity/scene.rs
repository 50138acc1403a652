//! What a picture of a parity game holds, whether it is written as DOT or as SVG.
//!
//! A large game is cut down to the vertices nearest to a focus, and the notes say so.

use super::reading::Findings;
use crate::checker::parity::{Audit, Claim, Fault, Player};
use crate::explain::figure::{BLUE, INK, ORANGE, PALE_ORANGE};
use crate::report::{clipped, count};
use std::collections::{HashMap, HashSet};

pub(super) struct Scene {
    pub vertices: Vec<DrawnVertex>,
    pub edges: Vec<DrawnEdge>,
    pub notes: Vec<String>,
}

pub(super) struct DrawnVertex {
    pub id: u64,
    pub name: String,
    pub priority: u64,
    pub owner: Player,
    pub region: Option<Player>,
    pub stage: Option<u32>,
    pub is_witness: bool,
    /// How many of its successors are not drawn.
    pub hidden: usize,
}

/// An edge between two of the scene's vertices.
pub(super) struct DrawnEdge {
    pub from: usize,
    pub to: usize,
    pub stroke: Stroke,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stroke {
    Plain,
    Strategy(Player),
    Witness,
}

impl DrawnVertex {
    /// The id, the name, and the count of edges that lead out of the picture.
    pub(super) fn caption(&self) -> String {
        let name = if self.name.is_empty() { String::new() } else { format!(": {}", self.name) };
        let hidden = if self.hidden == 0 { String::new() } else { format!(" (+{})", self.hidden) };
        format!("{}{}{hidden}", self.id, clipped(&name, 24))
    }

    /// The colours of the shape and of the text on it.
    pub(super) fn colours(&self) -> (&'static str, &'static str) {
        match self.region {
            Some(Player::Even) => (BLUE, "white"),
            Some(Player::Odd) => (PALE_ORANGE, INK),
            None => ("white", INK),
        }
    }
}

impl Stroke {
    /// The colour and the width.
    pub(super) fn pen(self) -> (&'static str, f64) {
        match self {
            Stroke::Plain => ("#8c8c8c", 1.0),
            Stroke::Strategy(Player::Even) => (BLUE, 3.0),
            Stroke::Strategy(Player::Odd) => (ORANGE, 3.0),
            Stroke::Witness => (INK, 3.0),
        }
    }
}

/// At most `size` vertices: the first ones, then those that play reaches soonest, then any others.
pub(super) fn nearest(reading: &Findings, first: &[u32], size: usize) -> Vec<u32> {
    let (mut found, mut seen, mut at) = (Vec::new(), HashSet::new(), 0);
    found.extend(first.iter().filter(|&&v| seen.insert(v)).take(size));
    let mut others = reading.vertices();
    while found.len() < size {
        let Some(&v) = found.get(at) else {
            let Some(v) = others.find(|&v| seen.insert(v)) else { break };
            found.push(v);
            continue;
        };
        let next = reading.moves[v as usize].iter().chain(reading.game.successors_of(v));
        found.extend(next.filter(|&&w| seen.insert(w)).take(size - found.len()));
        at += 1;
    }
    found
}

impl Scene {
    /// Draws what is proved or, given an `audit`, what its solution claims and the witness.
    pub(super) fn of(reading: &Findings, audit: Option<&Audit>, focus: u32, size: usize) -> Scene {
        let (marked, witness) = audit.map(|audit| witness(reading, audit)).unwrap_or_default();
        let first: Vec<u32> = [focus].iter().chain(&marked).copied().collect();
        let mut drawn = nearest(reading, &first, size);
        drawn.sort_unstable();
        let place: HashMap<u32, usize> = drawn.iter().copied().zip(0..).collect();
        let (mut vertices, mut edges) = (Vec::new(), Vec::new());
        for (from, &v) in drawn.iter().enumerate() {
            let (region, chosen) = match audit {
                Some(audit) => (audit.winners[v as usize], claimed_move(reading, audit, v)),
                None => (reading.winners[v as usize], reading.moves[v as usize]),
            };
            let successors = reading.game.successors_of(v);
            let illegal = chosen.filter(|w| witness.contains(&(v, *w)) && !successors.contains(w));
            for &w in successors.iter().chain(&illegal) {
                let stroke = match chosen {
                    _ if witness.contains(&(v, w)) => Stroke::Witness,
                    Some(chosen) if chosen == w => Stroke::Strategy(reading.owner(v)),
                    _ => Stroke::Plain,
                };
                edges.extend(place.get(&w).map(|&to| DrawnEdge { from, to, stroke }));
            }
            vertices.push(DrawnVertex {
                id: reading.id(v),
                name: reading.name(v).into(),
                priority: reading.priority(v),
                owner: reading.owner(v),
                region,
                stage: reading.rank(v),
                is_witness: marked.contains(&v),
                hidden: successors.iter().filter(|w| !place.contains_key(w)).count(),
            });
        }
        let mut notes = legend(reading, audit);
        if drawn.len() < reading.game.ids.len() {
            notes.push(format!(
                "Left out: {}, far from vertex {}. (+n) counts the edges to them. --from and --size \
                 choose what is drawn.",
                count(reading.game.ids.len() - drawn.len(), "vertex", "vertices"),
                reading.id(focus),
            ));
        }
        Scene { vertices, edges, notes }
    }
}

fn claimed_move(reading: &Findings, audit: &Audit, v: u32) -> Option<u32> {
    reading.game.index_of(audit.moves[v as usize]?)
}

/// The vertices to ring, and the steps that show the fault.
fn witness(reading: &Findings, audit: &Audit) -> (Vec<u32>, HashSet<(u32, u32)>) {
    let mut marked = reading.witness();
    let steps = match (&audit.fault, reading.counter) {
        (Some(Fault::IllegalMove(v)), _) => {
            marked.extend(claimed_move(reading, audit, *v));
            marked.get(1).map(|&w| (*v, w)).into_iter().collect()
        }
        (Some(Fault::Escape(from, to)), _) => HashSet::from([(*from, *to)]),
        (Some(Fault::LosingCycle(cycle)), _) => {
            cycle.iter().copied().zip(cycle.iter().copied().cycle().skip(1)).collect()
        }
        (Some(Fault::Beaten(start)), Some(counter)) => {
            let winner = counter.winners[*start as usize];
            let moves = |v: &u32| {
                counter.winners[*v as usize] == winner && Some(reading.owner(*v)) == winner
            };
            let step = |v: u32| Some((v, counter.moves[v as usize]?));
            reading.vertices().filter(moves).filter_map(step).collect()
        }
        _ => HashSet::new(),
    };
    (marked, steps)
}

fn legend(reading: &Findings, audit: Option<&Audit>) -> Vec<String> {
    let shade = |player| if player == Player::Even { "Dark blue" } else { "Light orange" };
    let regions = match (reading.claim, audit) {
        (Claim::Attractor { player, .. }, _) => format!(
            "{}: {player:?}'s attractor, whose target is stage 1. {}: the trap that is left. \
             White: outside the subgame. Thick arrows: the two strategies.",
            shade(*player),
            shade(player.opponent()),
        ),
        (_, Some(_)) => "The colours are the audited solution's claims. Dark blue: given to Even. \
                         Light orange: given to Odd. Thick arrows: its moves."
            .into(),
        _ => {
            "Dark blue: Even wins. Light orange: Odd wins. Thick arrows: the winning moves.".into()
        }
    };
    let shapes = "Even moves at circles and Odd at squares.";
    let fault = audit.and_then(|audit| audit.fault.as_ref()).map(|fault| match fault {
        Fault::IllegalMove(_) => "its move at a ringed vertex (dashed) is not an edge",
        Fault::Escape(..) => "play can leave a region along the dashed arrow",
        Fault::LosingCycle(_) => "it allows the dashed cycle, which the other player wins",
        Fault::Beaten(_) => "the dashed moves beat it from the ringed vertex",
    });
    let fault = fault.map(|fault| format!("The solution is wrong: {fault}."));
    fault.into_iter().chain([regions, shapes.into()]).collect()
}
