//! Decides every member of a family at once, by the periodic rule.

use super::certify::{self, Certifier};
use super::position::gcd;
use super::search::sieve::{self, Obligation};
use super::search::{Headway, Solver};
use super::section::unproved;
use super::{Belief, Claim, Family, Form, Library, Options, Outcome, Pattern, Position};
use crate::checker::Verified;
use crate::checker::sylver::Fold;
use crate::{Error, Limits};

/// A family is looked at member by member up to here at most.
const MAX_X: u64 = 1 << 26;

/// Proves the outcome of every member of a family whose fixed numbers have gcd 2.
///
/// The statement has one claim for each residue class of the pattern, with its exceptions. Where
/// both outcomes occur without end, the class is split further.
///
/// ```
/// use certamen::{Limits, sylver};
///
/// let pattern = sylver::Pattern::parse("4, x, x - 2, 14", Some("x % 8 == 5"), None)?;
/// let verified = sylver::family(&pattern, &sylver::Library::default(), &Limits::default())?;
/// assert!(verified.statement().to_string().ends_with("except exactly x = 5, 13"));
/// # Ok::<(), certamen::Error>(())
/// ```
pub fn family(pattern: &Pattern, library: &Library, limits: &Limits) -> Result<Verified, Error> {
    family_in(Form::default(), pattern, library, limits)
}

/// As [`family`], with a proof of the given form.
pub fn family_in(
    form: Form,
    pattern: &Pattern,
    library: &Library,
    limits: &Limits,
) -> Result<Verified, Error> {
    limits.enter("solve");
    let (options, fixed) = (Options { form, ..Options::default() }, &pattern.fixed);
    let mut solver = Solver::new(&options, library, limits);
    let odd = if fixed.gcd() == 2 { solver.odd_moves(fixed, u64::MAX)? } else { None };
    let (index, odd) = odd.ok_or_else(|| {
        Error::undecided(format!(
            "the periodic rule needs fixed numbers with gcd 2 and no even gap from {} on, unlike {fixed}",
            sieve::MAX_GAP
        ))
    })?;
    let (lowest, highest) = (pattern.offsets[0], pattern.offsets[pattern.offsets.len() - 1]);
    // A member in which an even term still counts must lie below the fold.
    let mixed = pattern.offsets.iter().any(|offset| (offset - lowest) % 2 != 0);
    let spread = if mixed { fixed.largest_gap() as u32 + highest.abs_diff(lowest) + 1 } else { 0 };
    let period =
        u64::from(odd.fold.period / gcd(odd.fold.period, pattern.step)) * u64::from(pattern.step);
    let latest = u64::from(pattern.starts[pattern.starts.len() - 1]);
    if period + latest + u64::from(odd.fold.start) > MAX_X {
        return Err(Error::undecided(format!("the family does not repeat before x = {MAX_X}")));
    }
    let mut fold = Fold { start: odd.fold.start.max(spread), period: period as u32 };
    // A member with no odd term is an even position, and so may have an odd reply at any level.
    let mut verdict = |solver: &mut Solver, x: u32| {
        let member = pattern.member(x)?;
        if member.contains(1) {
            return Ok(Outcome::N);
        }
        solver.meter.spend(256)?;
        let Solver { sieves, meter, .. } = solver;
        sieves[index].reach(fixed, member.level().unwrap_or(0), u64::MAX, meter)?;
        let verdict = match sieves[index].verdict(&member).map(Headway::Decided) {
            Some(step) => step,
            None => solver.settle(&member, u64::MAX)?,
        };
        match verdict {
            Headway::Decided(Belief::P) => Ok(Outcome::P),
            Headway::Decided(Belief::N(reply)) => {
                if !member.is_finite() && reply % 2 == 1 {
                    fold.start = fold.start.max(reply + 2);
                }
                Ok(Outcome::N)
            }
            _ => Err(Error::undecided(format!("no rule decides {member}"))),
        }
    };
    let unsettled = lowest.min(0).unsigned_abs();
    let steady = odd.fold.start.max(spread).max(fixed.largest_gap() as u32 + 1) + unsettled;
    let mut families = Vec::new();
    for &from in &pattern.starts {
        let xs = (from..steady.max(from) + period as u32).step_by(pattern.step as usize);
        let outcomes = xs.map(|x| verdict(&mut solver, x)).collect::<Result<Vec<_>, _>>()?;
        families.extend(split(pattern, from, &outcomes, period as usize / pattern.step as usize));
    }
    families.sort();

    let mut builder = Certifier::new(&mut solver);
    let claims = Vec::from_iter(families.iter().cloned().map(Claim::Family));
    if !builder.sieved(&claims) {
        let goals = goals(builder.solver, index, fixed, fold, &families)?;
        builder.folded(index, unproved(fixed.generators(), Some(fold), claims), &goals)?;
    }
    let certificate = builder.finish()?;
    drop(solver);
    certify::verify(certificate, library, limits)
}

/// What the checker does for families in a closure section. The sieve is taken as far as that goes.
fn goals(
    solver: &mut Solver,
    index: usize,
    fixed: &Position,
    fold: Fold,
    families: &[Family],
) -> Result<Vec<Obligation>, Error> {
    let horizon = fold.horizon_over(fixed);
    let (mut goals, mut top) = (Vec::new(), horizon);
    for (member, outcome) in families.iter().flat_map(|f| f.checked_members(fold.period, horizon)) {
        solver.meter.spend(256)?;
        let member = member?;
        top = top.max(member.level().unwrap_or(0));
        match outcome {
            Outcome::P => goals.push(Obligation::Enter(member)),
            Outcome::N if member.contains(1) => {}
            Outcome::N => goals.push(Obligation::Answer(member)),
        }
    }
    solver.sieves[index].reach(fixed, top, u64::MAX, &mut solver.meter)?;
    Ok(goals)
}

/// The fewest classes of `x` that each end in one outcome. The last `cycle` outcomes repeat.
fn split(pattern: &Pattern, from: u32, outcomes: &[Outcome], cycle: usize) -> Vec<Family> {
    let tail = &outcomes[outcomes.len() - cycle..];
    let repeats = |&classes: &usize| {
        cycle.is_multiple_of(classes) && tail[classes..] == tail[..cycle - classes]
    };
    let classes = (1..cycle).find(repeats).unwrap_or(cycle);
    let family = |class: usize| {
        let members = || (class..outcomes.len()).step_by(classes);
        let x = |index: usize| from + index as u32 * pattern.step;
        let outcome = outcomes[members().next_back().unwrap_or(class)];
        Family {
            fixed: pattern.fixed.generators().to_vec(),
            offsets: pattern.offsets.clone(),
            from: x(class),
            step: classes as u32 * pattern.step,
            outcome,
            exceptions: members().filter(|&index| outcomes[index] != outcome).map(x).collect(),
        }
    };
    (0..classes).map(family).collect()
}
