//! Claims about parity games as Lean theorems. A position is a vertex's index in the game.

mod evaluated;

use super::source::{self, Source};
use super::{Request, Theory};
use crate::Error;
use crate::checker::Proof;
use crate::checker::parity::{Claim, Game, Player, Statement};

/// Fitted to the rows of `benches/lean.rs`.
const SECONDS_PER_VERTEX: f64 = 1.2e-3;
const SECONDS_PER_EDGE: f64 = 2.5e-4;

pub(super) fn theory(statement: &Statement, request: &Request) -> Result<Theory, Error> {
    let Statement { game, claim } = statement;
    let (vertices, edges) = (game.ids.len(), game.successors.len());
    let seconds = vertices as f64 * SECONDS_PER_VERTEX + edges as f64 * SECONDS_PER_EDGE;
    let begin = || {
        request.afford(seconds, format_args!("{vertices} vertices and {edges} edges"))?;
        Ok::<_, Error>(define(game))
    };
    let Proof::Parity(proof) = &request.verified.certificate().proof else {
        unreachable!("the rule `same-game` has passed")
    };
    let (source, checker, theorem) = match claim {
        Claim::Regions(winners) => {
            let proof = proof.solution.as_ref().expect("the rule `regions-proved` has passed");
            let source = regions(begin()?, game, winners, &proof.order);
            (source, "Certamen.Parity.CheckRegions", "regions")
        }
        Claim::Attractor { player, target, within, ranks } => {
            let source = attractor(begin()?, game, *player, [target, within], ranks);
            (source, "Certamen.Parity.CheckAttractor", "attractor")
        }
        Claim::Measure { winners, tuples } => {
            return evaluated::measure(game, winners, tuples, request);
        }
        Claim::Audit(audit) => return evaluated::audit(game, audit, proof, request),
    };
    let imports = vec!["Certamen.Kernel.Packed", "Certamen.Parity.Bridge", checker];
    Ok(Theory { imports, body: source.into_text(), theorem, seconds })
}

/// Whether the game is a `ParityGame`, and not only an `Arena`.
fn is_usual(game: &Game) -> bool {
    let has_dead_end = (0..game.ids.len()).any(|v| successors(game, v).is_empty());
    !game.min_parity && !has_dead_end
}

fn successors(game: &Game, v: usize) -> &[u32] {
    let start = v.checked_sub(1).map_or(0, |before| game.ends[before]);
    &game.successors[start as usize..game.ends[v] as usize]
}

fn term(player: Player) -> &'static str {
    if player == Player::Even { ".even" } else { ".odd" }
}

/// The part of the module that says what the game is.
fn define(game: &Game) -> Source {
    let (mut source, size) = (Source::default(), game.ids.len());
    source.add("open Certamen.Kernel Certamen.Parity\nset_option maxRecDepth 100000");
    source.add("/-! ## The game -/");
    let row = |v: usize| {
        let (priority, owner) = (game.priorities[v], term(game.owners[v]));
        let row = format!("⟨{priority}, {owner}, {}⟩", source::plain_list(successors(game, v)));
        (row, Some(v.to_string()))
    };
    let doc = "The priority, the owner and the successors of each vertex, counted from 0.";
    source.column(("rows", "Vertex", doc), size, |page| source::list(page.map(row)));
    if game.ids.iter().zip(0..).any(|(&id, index)| id != index) {
        let doc = "The id that each vertex has in the game's file.";
        source.column(("ids", "Nat", doc), size, |page| source::plain_list(&game.ids[page]));
    }
    if !game.names.is_empty() {
        let names: Vec<&str> = game.names.split('\n').collect();
        let name = |v: usize| source::string(names.get(v).unwrap_or(&""));
        let doc = "The name of each vertex.";
        source.column(("names", "String", doc), size, |page| source::plain_list(page.map(name)));
    }
    if let Some(start) = game.start {
        source.add(format_args!("def start : Fin {size} := {start}"));
    }
    if is_usual(game) {
        source.pages("serial", &format!("checkSerial {size} rows"), size);
        source.add(format_args!(
            "noncomputable def game : ParityGame (Fin {size}) := gameOf {size} rows serial"
        ));
    } else {
        source.add(format_args!(
            "noncomputable def game : Arena (Fin {size}) := arenaOf {size} rows"
        ));
    }
    source.add("/-! ## The claim -/");
    source
}

fn regions(mut source: Source, game: &Game, winners: &[Player], order: &[u32]) -> Source {
    let size = winners.len();
    source.column(("winners", "Player", "The winner of each vertex."), size, |page| {
        source::plain_list(winners[page].iter().copied().map(term))
    });

    source.add("/-! ## The proof -/");
    let mut marks = vec![0; size];
    for (&v, place) in order.iter().zip(0u64..) {
        marks[v as usize] = 2 * place + u64::from(winners[v as usize] == Player::Odd);
    }
    let priorities: Vec<u64> = order.iter().map(|&v| game.priorities[v as usize]).collect();
    source.table("mark", marks);
    source.table("fence", fences(&priorities, game.min_parity));
    source.table("priority", priorities);
    let convention = if game.min_parity { ".min" } else { ".max" };
    let check = format!("checkRegions {convention} {size} ⟨mark, priority, fence⟩ rows winners");
    source.pages("checked", &check, size);

    let (wins, soundness) = match is_usual(game) {
        true => ("WinningRegion".into(), "checkRegions_sound_game"),
        false => (format!("Wins {convention}"), "checkRegions_sound"),
    };
    source.add(format_args!(
        "/-- Each player wins exactly the vertices that `winners` gives them. -/\n\
         theorem regions (p : Player) (v : Fin {size}) : game.{wins} p v ↔ winners.get v = p :=\n  \
         {soundness} checked p v"
    ));
    source
}

/// For each place, the next one with a more significant priority, or the number of places.
fn fences(priorities: &[u64], min_parity: bool) -> Vec<u64> {
    let significance =
        |place: usize| if min_parity { !priorities[place] } else { priorities[place] };
    let mut fences = vec![0; priorities.len()];
    for place in (0..priorities.len()).rev() {
        let mut next = place + 1;
        while next < priorities.len() && significance(next) <= significance(place) {
            next = fences[next] as usize;
        }
        fences[place] = next as u64;
    }
    fences
}

fn attractor(
    mut source: Source,
    game: &Game,
    player: Player,
    [target, within]: [&[bool]; 2],
    ranks: &[Option<u32>],
) -> Source {
    let (size, player, whole) = (game.ids.len(), term(player), !within.contains(&false));
    let doc = "Whether each vertex is in the target.";
    source.column(("target", "Bool", doc), size, |page| source::plain_list(&target[page]));
    if !whole {
        let doc = "Whether each vertex is in the subgame.";
        source.column(("within", "Bool", doc), size, |page| source::plain_list(&within[page]));
    }
    let rank = |rank: &Option<u32>| rank.map_or("none".into(), |rank| format!("some {rank}"));
    let doc = "The first stage that holds each vertex, if any does.";
    source.column(("ranks", "(Option Nat)", doc), size, |page| {
        source::plain_list(ranks[page].iter().map(rank))
    });

    source.add("/-! ## The proof -/");
    source.table("isInside", within.iter().copied().map(u64::from));
    source.table("isTarget", target.iter().copied().map(u64::from));
    source.table("rank", ranks.iter().map(|rank| u64::from(rank.unwrap_or(0))));
    let (subgame, ending, sets, soundness) = match whole {
        true => ("none", "", "(target.get ·)", "checkAttractor_sound"),
        false => {
            ("(some within)", "In", "(target.get ·) (within.get ·)", "checkAttractor_sound_within")
        }
    };
    let tables = "⟨isInside, isTarget, rank⟩";
    let check = format!("checkAttractor {size} {player} {tables} rows target {subgame} ranks");
    source.pages("checked", &check, size);
    source.add(format_args!(
        "/-- The attractor is the vertices that have a rank, and each enters at the stage of its rank. -/\n\
         theorem attractor (v : Fin {size}) :\n    \
         (game.attractor{ending} {player} {sets} v ↔ ranks.get v ≠ none) ∧\n    \
         ∀ k, game.attractorStage{ending} {player} {sets} k v ↔\n      \
         ∃ r, ranks.get v = some r ∧ r ≤ k :=\n  \
         have proved := {soundness} checked\n  \
         ⟨proved.attractor v, fun k => proved.stage k v⟩"
    ));
    source
}
