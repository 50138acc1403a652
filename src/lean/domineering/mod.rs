//! Outcomes and values of Domineering boards as Lean theorems, in the user's own coordinates.

mod claim;
mod derive;
mod difference;
mod encode;
mod native;

pub(super) use native::stated;

use super::source::Source;
use super::{Request, Theory};
use crate::Error;
use crate::checker::domineering::{ProofStep, Statement};
use crate::checker::{self, Verified};
use crate::domineering::strategy::Playbook;
use crate::domineering::{Board, Player, on_stack_of};
use claim::{Conclusion, term};
use derive::Derivation;
use encode::{Encoder, INDEX_BITS, PLACE_BITS};

/// Fitted to the rows of `benches/lean.rs`.
const SECONDS_PER_CITATION: f64 = 5e-4;
/// The citations that a move in a certificate leads to, for an estimate before any is derived.
const CITATIONS_PER_MOVE: f64 = 4.0;
/// That estimate is rough, so it refuses only what is this many times too large.
const MARGIN: f64 = 4.0;
/// A derivation recurses once for each move of a line of play.
const STACK_BYTES: usize = 512 << 20;

pub(super) fn theory(statement: &Statement, request: &Request) -> Result<Theory, Error> {
    if !statement.claim.has_board() {
        return Err(claim::beyond_the_kernel());
    }
    let moves: usize = request.lemmas.iter().chain([request.verified]).map(moves_in).sum();
    let rough = moves as f64 * CITATIONS_PER_MOVE * SECONDS_PER_CITATION;
    if rough > MARGIN * request.allowance {
        request.afford(rough, format_args!("a proof of some {moves} moves"))?;
    }
    on_stack_of(STACK_BYTES, || derive(statement, request))
}

/// About how many moves the checker looks at in a proof.
fn moves_in(verified: &Verified) -> usize {
    let checker::Proof::Domineering(proof) = &verified.certificate().proof else { return 0 };
    let moves = |step: &ProofStep| match step {
        ProofStep::Piece(words, _) => words.iter().map(|word| word.count_ones() as usize).sum(),
        ProofStep::Loss(_, _, answers) => answers.len(),
        _ => 1,
    };
    proof.steps.iter().map(moves).sum()
}

fn derive(statement: &Statement, request: &Request) -> Result<Theory, Error> {
    let board = Board::new(statement.board.iter().copied());
    let (mut source, mut playbook) = (Source::default(), Playbook::new(request.limits));
    let conclusion = Conclusion::state(&mut source, &board, &statement.claim, &mut playbook.games)?;
    let stride = stride(conclusion.difference.as_ref().map_or(&board, |both| &both.board))?;
    request.lemmas.iter().chain([request.verified]).try_for_each(|proof| playbook.learn(proof))?;

    let (mut derivations, mut indices) = (Vec::new(), vec![0; conclusion.goals.len()]);
    for player in [Player::Left, Player::Right] {
        let mut derivation = Derivation::new(&mut playbook, player, stride - 1);
        for (goal, index) in conclusion.goals.iter().zip(&mut indices) {
            if goal.player == player {
                *index = derivation.board(goal.first, conclusion.form, &goal.board)?.index;
            }
        }
        derivations.push((player, derivation.steps));
    }
    let steps = || derivations.iter().flat_map(|(_, steps)| steps);
    let (facts, citations) = (steps().count(), steps().map(|s| s.citations.len()).sum::<usize>());
    let seconds = citations as f64 * SECONDS_PER_CITATION;
    request.afford(seconds, format_args!("{facts} facts with {citations} citations"))?;
    if facts >> INDEX_BITS > 0 {
        return Err(Error::undecided(format!(
            "Lean's checker takes fewer than 2^{INDEX_BITS} facts"
        )));
    }

    source.add("/-! ## The proof -/");
    let encoder = Encoder::new(&mut source, &playbook.games, stride, steps());
    for (player, steps) in derivations.iter().filter(|(_, steps)| !steps.is_empty()) {
        encoder.derivation(&mut source, claim::derivation(*player), term(*player), steps);
    }
    conclusion.prove(&mut source, &indices);
    let soundness = match conclusion.difference {
        Some(_) => "Certamen.Domineering.Difference",
        None => "Certamen.Domineering.Soundness",
    };
    let imports = vec!["Certamen.Domineering.Bridge", soundness, "Certamen.Kernel.Packed"];
    Ok(Theory { imports, body: source.into_text(), theorem: conclusion.theorem, seconds })
}

/// The bits in a row of a mask: one for each column that the board spans, and an empty one.
fn stride(board: &Board) -> Result<i64, Error> {
    let [low, high] = board.bounds().unwrap_or_default();
    let stride = u128::from(high.0.abs_diff(low.0)) + 2;
    let bits = stride.saturating_mul(u128::from(high.1.abs_diff(low.1)) + 1);
    if bits >> PLACE_BITS > 0 {
        return Err(Error::undecided(format!(
            "the board spans {bits} cells, and Lean's checker takes fewer than 2^{PLACE_BITS}; \
             move its parts closer together"
        )));
    }
    Ok(stride as i64)
}
