//! Finds the few winners from which the rule `strip` settles a whole family.
//!
//! Bands come first. Then the search tries what is still open, shortest first, in rounds of
//! growing effort. Effort is counted in positions, so the result depends on no clock.

use super::attempt::within_effort;
use crate::checker::domineering::{Claim, Proof, Strip};
use crate::checker::{Lemmas, Verified};
use crate::domineering::assembly::Assembly;
use crate::domineering::certify::verify;
use crate::domineering::search::bands::{Bands, Slicing};
use crate::domineering::search::frame::Frame;
use crate::domineering::search::placement::Placement;
use crate::domineering::{Board, Family, Outcome, Player};
use crate::{Error, Limits};
use rustc_hash::FxHashMap;

/// No longer rectangle is tried by bands.
const LONGEST_BASE: u32 = 128;

/// Winners are followed up to this n. Every threshold that is found lies below it.
pub(crate) const HORIZON: u32 = 512;

/// The positions that the first round gives to a start, and the fewest that are worth a try.
const FIRST_EFFORT: u64 = 1 << 10;
const LEAST_EFFORT: u64 = 1 << 8;

/// Rounds go on past this effort only for what was asked for.
const USUAL_EFFORT: u64 = 1 << 16;

/// The winner for each starter, Left first, where it is known.
type Winners = [Option<Player>; 2];

struct Inquest<'a> {
    family: Family,
    from: Option<u32>,
    limits: &'a Limits,
    /// For each n from 0 to the horizon.
    known: Vec<Winners>,
    /// Each n that has a proof of its own that it is won moving second.
    bases: Vec<u32>,
    longest: u32,
    slicings: Vec<(u32, Player, Slicing)>,
    searches: Vec<Proof>,
    /// The effort that each start has withstood.
    withstood: FxHashMap<(u32, Player), u64>,
}

/// Proves that the player who plays along a family's rectangles wins all but finitely many, and the
/// outcomes of the others.
///
/// With `from`, every n from there on is settled, whatever it takes. Without it, an n below the
/// threshold is left open once a search of some seconds has failed.
pub fn family(family: Family, from: Option<u32>, limits: &Limits) -> Result<Verified, Error> {
    limits.enter("solve");
    let known = vec![[None; 2]; HORIZON as usize + 1];
    let (bases, slicings, searches, withstood) = Default::default();
    let mut inquest =
        Inquest { family, from, limits, known, bases, longest: 1, slicings, searches, withstood };
    let mut bands = Bands::new(family.along, family.breadth.into(), limits);
    bands.iter_mut().try_for_each(|bands| inquest.slice(bands))?;
    let mut effort = FIRST_EFFORT;
    while !inquest.is_done(effort) {
        inquest.search(effort)?;
        effort = effort.saturating_mul(4);
    }
    inquest.conclude(bands)
}

impl Inquest<'_> {
    fn outcome(&self, n: u32) -> Option<Outcome> {
        let [left_starts, right_starts] = self.known[n as usize];
        Some(Outcome::from_winners(left_starts?, right_starts?))
    }

    /// The least n from which every rectangle is known to be won, if there is one.
    fn threshold(&self) -> Option<u32> {
        let won = [Some(self.family.along); 2];
        let window = self.known.iter().rev().take_while(|&&winners| winners == won).count() as u32;
        self.bases.iter().any(|&base| base <= window).then_some(HORIZON + 1 - window)
    }

    /// Whether every n that was asked about is settled.
    fn is_complete(&self) -> bool {
        let settled = |end| (self.from.unwrap_or(1).max(1)..end).all(|n| self.outcome(n).is_some());
        self.threshold().is_some_and(settled)
    }

    fn is_done(&self, effort: u64) -> bool {
        let may_stop = effort > USUAL_EFFORT && self.from.is_none();
        self.is_complete() || (may_stop && self.threshold().is_some())
    }

    /// Records a winner that has a proof, and all that follows from it.
    fn learn(&mut self, n: u32, starter: Player, winner: Player) {
        let along = self.family.along;
        self.known[n as usize][starter as usize] = Some(winner);
        self.longest = self.longest.max(n);
        self.bases.extend((winner == along && starter != along).then_some(n));
        for n in 1..=HORIZON as usize {
            for rest in self.bases.iter().filter_map(|&base| n.checked_sub(base as usize)) {
                for starter in 0..2 {
                    if self.known[rest][starter] == Some(along) {
                        self.known[n][starter] = Some(along);
                    }
                }
            }
        }
    }

    /// Each n and starter that is worth a proof of its own, shortest first.
    fn starts(&self) -> impl Iterator<Item = (u32, Player)> + use<> {
        let (along, last) = (self.family.along, LONGEST_BASE / u32::from(self.family.step));
        (1..=last).flat_map(move |n| [(n, along.opponent()), (n, along)])
    }

    fn is_open(&self, n: u32, starter: Player) -> bool {
        self.known[n as usize][starter as usize].is_none() && !self.is_complete()
    }

    fn slice(&mut self, bands: &mut Bands) -> Result<(), Error> {
        for (n, starter) in self.starts() {
            self.limits.poll()?;
            if self.is_open(n, starter)
                && let Some(slicing) = bands.win(&self.family.member(n)?, starter)?
            {
                self.slicings.push((n, starter, slicing));
                self.learn(n, starter, self.family.along);
            }
        }
        Ok(())
    }

    /// One round. Each failure halves the effort for the longer rectangles with that starter, but
    /// those that were asked for do not suffer for the others.
    fn search(&mut self, effort: u64) -> Result<(), Error> {
        let (mut efforts, mut is_stuck) = ([[effort; 2]; 2], true);
        for (n, starter) in self.starts() {
            let is_asked = self.from.is_some_and(|from| from <= n);
            let effort = &mut efforts[usize::from(is_asked)][starter as usize];
            if !self.is_open(n, starter) || *effort < LEAST_EFFORT {
                continue;
            }
            let board = self.family.member(n)?;
            let Some(layout) = Placement::new(&board, &Board::default()) else { break };
            is_stuck = false;
            self.limits.report_progress(format!("n = {n}, if {starter:?} starts"));
            let is_new = self.withstood.get(&(n, starter)).is_none_or(|tried| tried < effort);
            let attempt = is_new.then(|| within_effort(&layout, starter, *effort, self.limits));
            if let Some((winner, proof)) = attempt.transpose()?.flatten() {
                self.searches.push(proof);
                self.learn(n, starter, winner);
            } else {
                self.withstood.insert((n, starter), *effort);
                *effort /= 2;
            }
        }
        let family = self.family;
        let is_hopeless = effort >= USUAL_EFFORT && self.threshold().is_none();
        match self.exception().filter(|_| is_hopeless) {
            Some((n, outcome)) => Err(Error::undecided(format!(
                "no threshold was found for {family}, and n = {n} seems to be {outcome}"
            ))),
            None if is_stuck && !self.is_done(u64::MAX) => Err(Error::undecided(format!(
                "what is open of {family} is too large for bands and for the search"
            ))),
            None => Ok(()),
        }
    }

    /// An n that was asked for by `from`, and is not won whoever starts.
    fn exception(&self) -> Option<(u32, Outcome)> {
        let usual = Outcome::from_winners(self.family.along, self.family.along);
        let mut outcomes = (self.from?..HORIZON).filter_map(|n| Some((n, self.outcome(n)?)));
        outcomes.find(|&(_, outcome)| outcome != usual)
    }

    fn conclude(self, bands: Option<Bands>) -> Result<Verified, Error> {
        self.limits.enter("certify");
        let Family { along, breadth, step } = self.family;
        let threshold = self.threshold().expect("the rounds end with a threshold");
        let shorter = (1..threshold).map(|n| self.outcome(n).map(Into::into)).collect();
        let frame = Frame::around([self.family.member(self.longest)?.extent()])?;
        let mut assembly = Assembly::new(frame, self.limits);
        for proof in bands.map(Bands::finish).into_iter().chain(self.searches) {
            assembly.absorb(proof)?;
        }
        for (n, starter, slicing) in &self.slicings {
            assembly.cut(&self.family.member(*n)?, *starter, along, &slicing.given_up);
        }
        let claim = Claim::Strip(Strip { winner: along, breadth, step, shorter });
        verify(&Board::default(), claim, assembly.finish(), &Lemmas::default(), self.limits)
    }
}
