//! The ways from a position to a verified statement about it.

use super::certify::{self, Certifier};
use super::meter::Meter;
use super::progress::OpenQuestion;
use super::search::{Headway, Saver, Solver};
use super::stream::ENDER;
use super::{Belief, Claim, Family, Library, Pattern, Position, family_in};
use crate::checker::sylver::Section;
use crate::checker::{Certificate, Proof, Verified};
use crate::checkpoint::{Checkpoint, Turns};
use crate::{Error, Limits};
use std::time::Instant;

/// The moves that are tried where no rule bounds them, unless the options say otherwise.
pub(crate) const DEFAULT_MOVE_BOUND: u32 = 100;

/// The millions of steps that are spent where no rule bounds the moves, likewise.
pub(crate) const DEFAULT_EFFORT: u64 = 2_000;

/// How a proof covers the positions above one of gcd 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Form {
    /// By replies where they are few, and otherwise by a sieve.
    #[default]
    Cheapest,
    /// By a reply to each move, which the checker follows.
    Replies,
    /// By a list of even parts, which the checker sieves, wherever that rule applies.
    Sieve,
}

/// What to prove about a position, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Prove that the list of winning moves is complete.
    pub all_moves: bool,
    /// Use the definition alone, with no theorem.
    pub explicit: bool,
    /// The form of the proof. An explicit one has replies.
    pub form: Form,
    /// Name no winning move for an ender, which is N by a theorem however large it is.
    pub(crate) outcome_only: bool,
    /// The largest move to try from a position that no rule can prove P.
    pub move_bound: u32,
    /// Give up after so many million steps, each of a few nanoseconds. Without it there is no
    /// bound, except 2,000 for a position that no rule can prove P.
    pub effort: Option<u64>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            all_moves: false,
            explicit: false,
            form: Form::default(),
            outcome_only: false,
            move_bound: DEFAULT_MOVE_BOUND,
            effort: None,
        }
    }
}

impl Options {
    pub(super) fn proof_form(&self) -> Form {
        if self.explicit { Form::Replies } else { self.form }
    }
}

/// How an [`attempt`] ended.
pub(crate) enum Attempt {
    Proved(Verified),
    Open(OpenQuestion),
}

/// Decides a position, and has the proof checked.
///
/// ```
/// use certamen::{Limits, sylver};
///
/// let mut options = sylver::Options::default();
/// options.all_moves = true;
/// let verified = sylver::solve(&"4,11,13,14".parse()?, &options, &Limits::default())?;
/// assert_eq!(sylver::Answer::of(&verified).unwrap().winning_moves, [5, 7]);
/// # Ok::<(), certamen::Error>(())
/// ```
pub fn solve(position: &Position, options: &Options, limits: &Limits) -> Result<Verified, Error> {
    solve_all(std::slice::from_ref(position), options, &Library::default(), limits)
}

/// Decides one or more positions in one search, and proves the conjunction of the results.
pub(crate) fn solve_all(
    positions: &[Position],
    options: &Options,
    library: &Library,
    limits: &Limits,
) -> Result<Verified, Error> {
    limits.enter("solve");
    let mut solver = Solver::new(options, library, limits);
    let mut findings = Vec::new();
    for position in positions {
        let begun = solver.meter.spent;
        findings.push((position, find(&mut solver, position, begun)?));
    }
    let certificate = prove(&mut solver, findings)?;
    drop(solver);
    certify::verify(certificate, library, limits)
}

/// Decides a position with the help of lemmas, or else proves what it can about its moves, after
/// the limit that stopped the search. With a checkpoint, it goes on from there and saves there.
pub(crate) fn attempt(
    position: &Position,
    options: &Options,
    library: &Library,
    checkpoint: Option<&Checkpoint>,
    limits: &Limits,
) -> Result<Attempt, Error> {
    limits.enter("solve");
    let (start, mut solver) = (Instant::now(), Solver::new(options, library, &limits.untimed()));
    let mut saver = checkpoint.map(|folder| Saver::restore(folder, &mut solver)).transpose()?;
    let mut save = |solver: &Solver| saver.iter_mut().try_for_each(|saver| saver.save(solver));
    // Each resumed run must get further, so it has all of its time to search, and any to certify.
    let searching = limits.excusing(start.elapsed());
    let certifying = if checkpoint.is_some() { limits.untimed() } else { limits.clone() };
    let mut turns = Turns::new(checkpoint, &searching);
    let proof = loop {
        solver.meter.limits = turns.start();
        let found = find(&mut solver, position, 0);
        save(&solver)?;
        solver.meter.limits = certifying.clone();
        match found {
            Ok(finding) => break prove(&mut solver, vec![(position, finding)]),
            Err(Error::Undecided(stop)) => match turns.go_on_after(stop) {
                Ok(()) => {}
                Err(error) => break Err(error),
            },
            Err(error) => return Err(error),
        }
    };
    match proof {
        Ok(certificate) => {
            drop(solver);
            certify::verify(certificate, library, limits).map(Attempt::Proved)
        }
        Err(Error::Undecided(reason)) => {
            let relaxed = Limits::default().with_memory(limits.memory());
            solver.meter = Meter::new(&relaxed.with_threads(limits.threads()));
            let progress = OpenQuestion::of(solver, position, reason, limits)?;
            if let (Some(checkpoint), Some(lemma)) = (checkpoint, &progress.lemma) {
                checkpoint.add(lemma)?;
            }
            Ok(Attempt::Open(progress))
        }
        Err(error) => Err(error),
    }
}

/// Sections that prove the claims of a sieve by replies.
pub(super) fn with_replies(claims: &[Claim], limits: &Limits) -> Result<Vec<Section>, Error> {
    let library = Library::default();
    let mut options = Options { form: Form::Replies, ..Options::default() };
    let (mut proofs, mut losing, mut listed) = (Vec::new(), Vec::new(), Vec::new());
    for claim in claims {
        match claim {
            Claim::P(position) => losing.push(Position::of(position)?),
            Claim::N { position, complete: true, .. } => listed.push(Position::of(position)?),
            Claim::N { position, winning_moves, .. } => {
                for &winner in winning_moves {
                    losing.push(Position::of(position)?.after(winner)?);
                }
            }
            Claim::Family(Family { fixed, offsets, from, step, .. }) => {
                let pattern = Pattern::new(Position::of(fixed)?, offsets, *from, *step)?;
                proofs.push(family_in(Form::Replies, &pattern, &library, limits)?);
            }
            Claim::Every(_) => {}
        }
    }
    for (positions, all_moves) in [(losing, false), (listed, true)] {
        options.all_moves = all_moves;
        if !positions.is_empty() {
            proofs.push(solve_all(&positions, &options, &library, limits)?);
        }
    }
    let sections = |verified: &Verified| match &verified.certificate().proof {
        Proof::Sylver(proof) => proof.sections.clone(),
        _ => Vec::new(),
    };
    Ok(proofs.iter().flat_map(sections).collect())
}

/// What is to be claimed of a position.
enum Assertion {
    Losing,
    /// With a move, unless a theorem is enough.
    Winning(Option<u32>),
    AllMoves(Vec<u32>),
}

fn prove(solver: &mut Solver, findings: Vec<(&Position, Assertion)>) -> Result<Certificate, Error> {
    let mut builder = Certifier::new(solver);
    for (position, finding) in findings {
        match finding {
            Assertion::Losing => builder.losing(position)?,
            Assertion::Winning(winner) => builder.winning(position, winner.as_slice())?,
            Assertion::AllMoves(winners) => builder.all_moves(position, &winners)?,
        }
    }
    builder.finish()
}

/// The effort counts from the reading `begun` of the meter.
fn find(solver: &mut Solver, position: &Position, begun: u64) -> Result<Assertion, Error> {
    let options = solver.options;
    let outcome_only = options.outcome_only && !options.all_moves;
    if position.contains(1) || (outcome_only && solver.answer(position) == Some(ENDER)) {
        return Ok(Assertion::Winning(None));
    }
    let ruled = solver.is_ruled(position);
    let effort = options.effort.or((!ruled).then_some(DEFAULT_EFFORT));
    solver.meter.is_binding = effort.is_some();
    let end = effort.map_or(u64::MAX, |e| begun.saturating_add(e.saturating_mul(1_000_000)));
    let settle = |solver: &mut Solver, next: &Position| {
        let reason = match solver.settle(next, end)? {
            Headway::Decided(verdict) => return Ok(verdict),
            Headway::Stuck => {
                format!("no rule decides {next} with moves up to {}", options.move_bound)
            }
            Headway::Pending => {
                format!("{position} is still open after {} million steps", effort.unwrap_or(0))
            }
        };
        Err(Error::undecided(reason))
    };
    match settle(solver, position)? {
        Belief::P => return Ok(Assertion::Losing),
        Belief::N(winner) if !options.all_moves => return Ok(Assertion::Winning(Some(winner))),
        Belief::N(winner) if !ruled => {
            return solver.winners(position, winner, end).map(Assertion::AllMoves);
        }
        Belief::N(_) => {}
    }
    let (mut winners, mut last) = (Vec::new(), solver.last_move(position));
    let mut sieve = None;
    if solver.is_large_short(position) {
        solver.odd_winner(position, end.saturating_sub(solver.meter.spent))?;
    }
    if solver.is_sieved(position) {
        let odd = solver.odd_moves(position, end.saturating_sub(solver.meter.spent))?;
        let (index, odd) = odd.ok_or_else(|| {
            Error::undecided(format!("the odd moves of {position} are still open"))
        })?;
        // Past the start of the fold, a far move wins or the outcomes repeat with no P among them.
        (sieve, last) = (Some(index), last.max(odd.winner.map_or(0, |_| odd.fold.start)));
    }
    for number in position.moves_up_to(last) {
        solver.meter.spend(256)?;
        let child = position.after(number)?;
        let wins = match sieve.filter(|_| number % 2 == 1) {
            Some(index) => solver.sieves[index].verdict(&child) == Some(Belief::P),
            None => solver.answer(&child).is_none() && settle(solver, &child)? == Belief::P,
        };
        winners.extend(wins.then_some(number));
    }
    Ok(Assertion::AllMoves(winners))
}
