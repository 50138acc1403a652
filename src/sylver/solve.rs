//! The ways from a position to a verified statement about it.

use super::certify::{self, Builder};
use super::decide::{Solver, Source, Step};
use super::meter::Meter;
use super::stream::ENDER;
use super::{Checkpoint, Library, Position, Verdict};
use crate::checker::{Certificate, Verified};
use crate::{Error, Limits, Stop};

/// The moves that are tried where no rule bounds them, unless the options say otherwise.
pub const DEFAULT_MOVE_BOUND: u32 = 100;

/// The millions of steps that are spent where no rule bounds the moves, likewise.
pub const DEFAULT_EFFORT: u64 = 2_000;

/// A report on an undecided position lists at most this many moves.
const LISTED_MOVES: usize = 10_000;

/// What to prove about a position, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Prove that the list of winning moves is complete.
    pub all_moves: bool,
    /// Use the definition alone, with no theorem.
    pub explicit: bool,
    /// Name no winning move for an ender, which is N by a theorem however large it is.
    pub outcome_only: bool,
    /// The largest move to try from a position that no rule can prove P.
    pub move_bound: u32,
    /// Give up after so many million steps, each of a few nanoseconds. Without it there is no
    /// bound, except [`DEFAULT_EFFORT`] for a position that no rule can prove P.
    pub effort: Option<u64>,
    /// Have an undecided [`attempt`] certify every P-position that it has found.
    pub checkpoint: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            all_moves: false,
            explicit: false,
            outcome_only: false,
            move_bound: DEFAULT_MOVE_BOUND,
            effort: None,
            checkpoint: false,
        }
    }
}

/// How an [`attempt`] ended.
#[derive(Clone, Debug)]
pub enum Attempt {
    /// The position is decided.
    Proved(Verified),
    /// It is not.
    Open(Progress),
}

/// What is known of an undecided position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Why the search stopped.
    pub reason: Stop,
    /// Moves that `lemma` proves to lose, each with the winning reply, or none if it leaves an
    /// ender.
    pub refuted: Vec<(u32, Option<u32>)>,
    /// The other moves up to `last_move`, whether tried or not.
    pub open: Vec<u32>,
    /// The two lists end here.
    pub last_move: u32,
    /// Whether refuting the open moves would show that the position is P.
    pub exhaustive: bool,
    /// All that was proved, if anything. With it in the [`Library`], a new attempt goes on from it.
    pub lemma: Option<Verified>,
    /// Whether a sieve has come further than its checkpoint had, and is saved there.
    pub(crate) sieve_saved: bool,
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
pub fn solve_all(
    positions: &[Position],
    options: &Options,
    library: &Library,
    limits: &Limits,
) -> Result<Verified, Error> {
    if positions.is_empty() {
        return Err(Error::input("there is no position to solve"));
    }
    limits.enter("solve");
    let mut solver = Solver::new(options, library, limits);
    let certificate = prove(&mut solver, positions)?;
    drop(solver);
    certify::verify(certificate, library.lemmas(), limits)
}

/// Decides a position with the help of lemmas, or else proves what it can about its moves.
///
/// Those partial results are certified and checked after the limit that stopped the search.
pub fn attempt(
    position: &Position,
    options: &Options,
    library: &Library,
    limits: &Limits,
) -> Result<Attempt, Error> {
    resume(position, options, library, None, limits)
}

/// As [`attempt`], going on with the sieves of a checkpoint, and saving them there if undecided.
pub(crate) fn resume(
    position: &Position,
    options: &Options,
    library: &Library,
    mut checkpoint: Option<Checkpoint>,
    limits: &Limits,
) -> Result<Attempt, Error> {
    limits.enter("solve");
    let mut solver = Solver::new(options, library, limits);
    solver.sieves.extend(checkpoint.iter_mut().flat_map(|saved| saved.sieves.drain(..)));
    match prove(&mut solver, std::slice::from_ref(position)) {
        Ok(certificate) => {
            drop(solver);
            certify::verify(certificate, library.lemmas(), limits).map(Attempt::Proved)
        }
        Err(Error::Undecided(reason)) => {
            // This comes first, since it is quick and the process may not have long to live.
            let sieve_saved = checkpoint.map_or(Ok(false), |saved| saved.save(&solver.sieves))?;
            let relaxed = Limits::default().with_memory(limits.memory());
            solver.meter = Meter::new(&relaxed.with_threads(limits.threads()));
            let progress = progress(solver, position, reason, limits)?;
            Ok(Attempt::Open(Progress { sieve_saved, ..progress }))
        }
        Err(error) => Err(error),
    }
}

/// What is to be claimed of a position.
enum Finding {
    Losing,
    Winning(u32),
    AllMoves(Vec<u32>),
}

fn prove(solver: &mut Solver, positions: &[Position]) -> Result<Certificate, Error> {
    let findings = positions.iter().map(|p| find(solver, p)).collect::<Result<Vec<_>, _>>()?;
    let mut builder = Builder::new(solver);
    for (position, finding) in positions.iter().zip(findings) {
        match finding {
            Finding::Losing => builder.losing(position)?,
            Finding::Winning(answer) => builder.winning(position, answer)?,
            Finding::AllMoves(winners) => builder.all_moves(position, &winners)?,
        }
    }
    builder.finish()
}

fn find(solver: &mut Solver, position: &Position) -> Result<Finding, Error> {
    let options = solver.options;
    let outcome_only = options.outcome_only && !options.all_moves;
    if position.contains(1) || (outcome_only && solver.answer(position) == Some(ENDER)) {
        return Ok(Finding::Winning(ENDER));
    }
    let ruled = solver.is_bounded(position) || solver.is_sieved(position);
    let effort = options.effort.or((!ruled).then_some(DEFAULT_EFFORT));
    let end =
        effort.map_or(u64::MAX, |e| solver.meter.spent.saturating_add(e.saturating_mul(1_000_000)));
    let settle = |solver: &mut Solver, next: &Position| {
        let reason = match solver.settle(next, end)? {
            Step::Decided(verdict) => return Ok(verdict),
            Step::Stuck => {
                format!("no rule decides {next} with moves up to {}", options.move_bound)
            }
            Step::Pending => {
                format!("{position} is still open after {} million steps", effort.unwrap_or(0))
            }
        };
        Err(Error::undecided(reason))
    };
    match settle(solver, position)? {
        Verdict::P => return Ok(Finding::Losing),
        Verdict::N(winner) if !options.all_moves => return Ok(Finding::Winning(winner)),
        Verdict::N(_) if !ruled => {
            return Err(Error::undecided(format!(
                "no rule covers all the moves of {position}, so no list of winners is proved complete"
            )));
        }
        Verdict::N(_) => {}
    }
    let (mut winners, mut last) = (Vec::new(), solver.last_move(position));
    let mut sieve = None;
    if solver.is_sieved(position) {
        let odd = solver.odd_moves(position, end.saturating_sub(solver.meter.spent))?;
        let (index, odd) = odd.ok_or_else(|| {
            Error::undecided(format!("the odd moves of {position} are still open"))
        })?;
        // Past the start of the fold, a far move wins or the outcomes repeat with no P among them.
        (sieve, last) = (Some(index), last.max(odd.winner.map_or(0, |_| odd.fold.start)));
    }
    for number in position.legal_moves().skip(1).take_while(|&number| number <= last) {
        solver.meter.spend(256)?;
        let child = position.after(number)?;
        let wins = match sieve.filter(|_| number % 2 == 1) {
            Some(index) => solver.sieves[index].verdict(&child) == Some(Verdict::P),
            None => solver.answer(&child).is_none() && settle(solver, &child)? == Verdict::P,
        };
        winners.extend(wins.then_some(number));
    }
    Ok(Finding::AllMoves(winners))
}

fn progress(
    mut solver: Solver,
    position: &Position,
    reason: Stop,
    limits: &Limits,
) -> Result<Progress, Error> {
    let bound = solver.last_move(position);
    let moves = position.legal_moves().skip(1).take_while(|&number| number <= bound);
    let moves: Vec<u32> = moves.take(LISTED_MOVES).collect();
    let last_move = if moves.len() == LISTED_MOVES { moves[LISTED_MOVES - 1] } else { bound };
    let exhaustive = solver.is_bounded(position) && last_move == bound;
    let proved = partial(&mut solver, position, &moves);
    let lemmas = solver.library.lemmas();
    drop(solver);
    let checked = proved.and_then(|(refuted, certificate)| {
        Ok((refuted, certificate.map(|c| certify::verify(c, lemmas, limits)).transpose()?))
    });
    let (refuted, lemma) = match checked {
        Err(Error::Undecided(_)) => (Vec::new(), None),
        result => result?,
    };
    let open =
        moves.into_iter().filter(|n| refuted.binary_search_by_key(n, |r| r.0).is_err()).collect();
    Ok(Progress { reason, refuted, open, last_move, exhaustive, lemma, sieve_saved: false })
}

type Refuted = Vec<(u32, Option<u32>)>;

/// The moves that the solver has refuted by now, and a certificate of that and of the checkpoint.
fn partial(
    solver: &mut Solver,
    position: &Position,
    moves: &[u32],
) -> Result<(Refuted, Option<Certificate>), Error> {
    let mut refuted = Vec::new();
    // The checker's range ends near here, and so does the time that a look-up may take.
    let small =
        |&&number: &&u32| number.min(position.generators().first().map_or(1, |&g| g)) <= 1024;
    for &number in moves.iter().filter(small) {
        let child = position.after(number)?;
        if let Step::Decided(Verdict::N(answer)) = solver.refute(&child, 0)? {
            refuted.push((number, child, answer));
        }
    }
    let mut losing = Vec::new();
    if solver.options.checkpoint {
        for (index, search) in solver.searches.iter().enumerate() {
            for found in search.proved() {
                solver.losing.entry(found).or_insert(Source::Search(index));
            }
        }
        let own = solver.losing.iter().filter(|(_, source)| !matches!(source, Source::Import(_)));
        losing.extend(own.map(|(position, _)| position.clone()));
        losing.sort_unstable();
    }
    if refuted.is_empty() && losing.is_empty() {
        return Ok((Vec::new(), None));
    }
    let mut builder = Builder::new(solver);
    losing.iter().try_for_each(|position| builder.losing(position))?;
    refuted.iter().try_for_each(|(_, child, answer)| builder.winning(child, *answer))?;
    let refuted =
        refuted.into_iter().map(|(n, _, answer)| (n, (answer != ENDER).then_some(answer)));
    Ok((refuted.collect(), Some(builder.finish()?)))
}
