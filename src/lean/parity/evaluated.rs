//! Measures and audits as Lean theorems. The kernel evaluates the checker of `certamen-verified`
//! in one piece, so these exports are for small games.

use super::{fences, successors, term};
use crate::Error;
use crate::checker::parity::{Audit, Fault, Game, Player, Proof, Strategies};
use crate::lean::source::{self, Source};
use crate::lean::{Request, Theory};
use std::fmt::Display;

/// Fitted to random games: for a vertex or an edge in each pass over the game, and for a comparison
/// of two priorities or two components of a measure.
const SECONDS_PER_ENTRY: f64 = 2.5e-3;
const SECONDS_PER_COMPARISON: f64 = 6e-5;
/// The kernel keeps all that it computes, which is about 4 GB after this long.
const MOST_SECONDS: f64 = 60.0;

pub(super) fn measure(
    game: &Game,
    winners: &[Player],
    tuples: &[Vec<u32>],
    request: &Request,
) -> Result<Theory, Error> {
    let longest = tuples.iter().map(Vec::len).max().unwrap_or(0);
    // The kernel sorts the priorities by insertion.
    let vertices = game.ids.len() as f64;
    let comparisons = vertices * (vertices / 4.0 + 4.0 * longest as f64);
    let (mut source, seconds) = begin(game, 2, comparisons, request)?;
    define_winners(&mut source, winners);
    source.add(format_args!(
        "/-- The measure of each vertex. -/\nnoncomputable def tuples : Array (Array Nat) := {}",
        array(tuples.iter().map(array))
    ));
    source.add(
        "/-- Each player wins the vertices that `winners` gives them, and has a measure there. -/\n\
         theorem measure : game.HasRegions winners ∧ ∀ p, ∃ components,\n    \
         game.IsMeasure p (winners.getD · .even = p) (tuples.getD · #[]) components :=\n  \
         (Claim.measure winners tuples).holds_of_check none none (by decide +kernel)",
    );
    Ok(finish(source, "measure", seconds))
}

pub(super) fn audit(
    game: &Game,
    audit: &Audit,
    proof: &Proof,
    request: &Request,
) -> Result<Theory, Error> {
    let orders = proof.solution.iter().chain(&proof.counter).count();
    let (mut source, seconds) = begin(game, 1 + orders, 0.0, request)?;
    source.add(format_args!(
        "/-- To whom the audited solution gives each vertex, and the id to which it moves there. -/\n\
         noncomputable def solution : Solution where\n  winners := {}\n  moves := {}",
        optional_players(&audit.winners),
        array(audit.moves.iter().map(|&id| option(id)))
    ));
    let (mut stated, mut doc) = ("solution.IsRight game".to_owned(), "The solution is right.");
    if let Some(fault) = &audit.fault {
        source.add(format_args!("def fault : Fault := {}", fault_term(fault)));
        stated = format!("solution.HasFault game fault ∧ ¬{stated}");
        doc = "The solution has this fault, and so is not right.";
    }
    let mut conclusion = "proved.2";
    if let Some(winners) = &audit.regions {
        define_winners(&mut source, winners);
        stated = format!("game.HasRegions winners ∧ {stated}");
        conclusion = "⟨proved.1 _ rfl, proved.2⟩";
    }
    source.add("/-! ## The proof -/");
    for (name, given) in [("winning", &proof.solution), ("counter", &proof.counter)] {
        source.add(format_args!(
            "noncomputable def {name} : Option (Native.Strategies × Native.Tables) :=\n  {}",
            option(given.as_ref().map(|given| with_tables(given, game)))
        ));
    }
    source.add(format_args!(
        "/-- {doc} -/\ntheorem audit : {stated} :=\n  \
         have proved := (Claim.audit solution {} ({}) ({})).holds_of_check\n    \
         (g := game) winning counter (by decide +kernel)\n  {conclusion}",
        audit.partial,
        option(audit.fault.as_ref().map(|_| "fault")),
        option(audit.regions.as_ref().map(|_| "winners"))
    ));
    Ok(finish(source, "audit", seconds))
}

/// Defines the game, if Lean can afford so much work on it. Also returns the estimate.
fn begin(
    game: &Game,
    passes: usize,
    comparisons: f64,
    request: &Request,
) -> Result<(Source, f64), Error> {
    let (vertices, edges) = (game.ids.len(), game.successors.len());
    let entries = (passes * (vertices + edges)) as f64;
    let seconds = entries * SECONDS_PER_ENTRY + comparisons * SECONDS_PER_COMPARISON;
    let size = format!("{vertices} vertices and {edges} edges");
    if seconds > MOST_SECONDS {
        let cause = format!("Lean's kernel would need too much memory for {size}; use --native");
        return Err(Error::undecided(cause));
    }
    request.afford(seconds, size)?;
    let runs = (0..vertices).flat_map(|v| {
        let run = Vec::from_iter(successors(game, v).iter().map(u32::to_string));
        (!run.is_empty()).then(|| (run.join(", "), Some(format!("from {v}"))))
    });
    let mut source = Source::default();
    source.add("open Certamen.Parity\nset_option maxRecDepth 100000");
    source.add(format_args!(
        "/-- The game. A vertex is its place in these columns, counted from 0. -/\n\
         noncomputable def game : Game where\n  ids := {}\n  priorities := {}\n  owners := {}\n  \
         successors := #{}\n  ends := {}\n  start := {}\n  convention := {}\n  deadEndsLose := {}",
        array(&game.ids),
        array(&game.priorities),
        array(game.owners.iter().copied().map(term)),
        indented(&source::list(runs)),
        array(&game.ends),
        option(game.start),
        if game.min_parity { ".min" } else { ".max" },
        game.dead_ends_lose
    ));
    source.add("/-! ## The claim -/");
    Ok((source, seconds))
}

fn finish(source: Source, theorem: &'static str, seconds: f64) -> Theory {
    Theory { imports: vec!["Certamen.Parity.Evaluate"], body: source.into_text(), theorem, seconds }
}

fn define_winners(source: &mut Source, winners: &[Player]) {
    let winners = array(winners.iter().copied().map(term));
    source.add(format_args!(
        "/-- The winner of each vertex. -/\nnoncomputable def winners : Array Player := {winners}"
    ));
}

fn fault_term(fault: &Fault) -> String {
    match fault {
        Fault::IllegalMove(v) => format!(".illegalMove {v}"),
        Fault::Escape(from, to) => format!(".escape {from} {to}"),
        Fault::LosingCycle(cycle) => format!(".losingCycle {}", array(cycle)),
        Fault::Beaten(v) => format!(".beaten {v}"),
    }
}

fn with_tables(Strategies { winners, moves, order }: &Strategies, game: &Game) -> String {
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &v)| places[v as usize] = place);
    let priorities = Vec::from_iter(order.iter().map(|&v| game.priorities[v as usize]));
    let moves = array(moves.iter().map(|&to| option(to)));
    let strategies = [optional_players(winners), moves, array(order)];
    let tables = [array(places), array(&priorities), array(fences(&priorities, game.min_parity))];
    format!("(⟨{}⟩,\n  ⟨{}⟩)", strategies.join(",\n    "), tables.join(",\n    "))
}

fn optional_players(players: &[Option<Player>]) -> String {
    array(players.iter().map(|player| option(player.map(term))))
}

fn option(value: Option<impl Display>) -> String {
    value.map_or("none".into(), |value| format!("some {value}"))
}

fn array(entries: impl IntoIterator<Item = impl ToString>) -> String {
    format!("#{}", indented(&source::plain_list(entries)))
}

/// The lines of a field's value have to stand to the right of its name.
fn indented(list: &str) -> String {
    list.replace('\n', "\n  ")
}
