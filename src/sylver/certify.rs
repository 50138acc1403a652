//! Turns the solver's verdicts into the sections of a proof, each after those that it rests on.
//!
//! Sections share no entries, so all positions from one search or one sieve go into one section.

use super::search::sieve::{Obligation, Plan};
use super::search::{LossReason, Solver};
use super::section::{losing_claim, unproved, winning_claim};
use super::stream::{self, ENDER, Stream};
use super::{Form, Library, Position, Winners, mate};
use crate::checker::sylver::{Absorbed, Claim, Closure, Fold, Proof, Section, Sieve, Statement};
use crate::checker::{self, Certificate, Digest, Verified};
use crate::{Error, Limits};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

/// Up to so many words of outcomes, replies take under a megabyte. They are then worth having,
/// since they can be read, and exported to Lean's kernel.
const FEW_WORDS: usize = 20_000;

pub(super) struct Certifier<'a, 'b> {
    pub solver: &'a mut Solver<'b>,
    claims: BTreeSet<Claim>,
    needed: FxHashSet<Position>,
    imports: BTreeSet<Digest>,
    /// The positions to be proved from each search, and from each sieve.
    searched: BTreeMap<usize, Vec<Position>>,
    sieved: BTreeMap<usize, Vec<Position>>,
    /// For each sieve, the rows and the claims of its section without replies.
    planned: BTreeMap<usize, (Plan, Vec<Claim>)>,
    /// The other sections, which may rest on those.
    sections: Vec<Section>,
}

impl<'a, 'b> Certifier<'a, 'b> {
    pub fn new(solver: &'a mut Solver<'b>) -> Self {
        solver.meter.limits.enter("certify");
        let (claims, needed, imports, searched, sieved, planned, sections) = Default::default();
        Certifier { solver, claims, needed, imports, searched, sieved, planned, sections }
    }

    /// Claims that a position is P.
    pub fn losing(&mut self, position: &Position) -> Result<(), Error> {
        self.claims.insert(losing_claim(position));
        self.need(position)
    }

    /// Claims that a position is N: by these moves, or else by being an ender or by holding 1.
    pub fn winning(&mut self, position: &Position, winners: &[u32]) -> Result<(), Error> {
        let claim = winning_claim(position, winners, position.contains(1));
        winners.iter().try_for_each(|&winner| self.need(&position.after(winner)?))?;
        if winners.is_empty() && !position.contains(1) {
            let mut section = plain(position, claim.clone());
            stream::write(&mut section.replies, ENDER);
            self.sections.push(Section::Closure(section));
        }
        self.claims.insert(claim);
        Ok(())
    }

    /// Claims that these are all the winning moves. Every other move has its verdict.
    pub fn all_moves(&mut self, position: &Position, winners: &[u32]) -> Result<(), Error> {
        let claim = winning_claim(position, winners, true);
        if !self.solver.is_ruled(position) {
            self.claims.insert(claim);
            return self.absorbed(&Winners::of(position, winners)?);
        }
        if self.sieved(std::slice::from_ref(&claim)) {
            return Ok(());
        }
        self.claims.insert(claim.clone());
        self.expand(position, winners, claim)
    }

    /// A section that answers the moves which no winner eliminates, after its lemmas.
    fn absorbed(&mut self, winners: &Winners) -> Result<(), Error> {
        winners.children.values().try_for_each(|child| self.need(child))?;
        let mut replies = Vec::new();
        for number in winners.answered() {
            self.solver.meter.spend(256)?;
            let child = winners.position.after(number)?;
            // The enders that 2 and 3 leave may be too large for the checker.
            let reply = match number {
                2 | 3 => mate(number),
                _ => self.solver.answer(&child).expect("it has a verdict"),
            };
            if reply != ENDER {
                let lemma = child.after(reply)?;
                self.solver.settle(&lemma, u64::MAX)?;
                self.need(&lemma)?;
            }
            replies.push(reply);
        }
        let position = winners.position.generators().to_vec();
        let winning_moves = winners.children.keys().copied().collect();
        self.sections.push(Section::Absorbed(Absorbed { position, winning_moves, replies }));
        Ok(())
    }

    /// Adds claims by a sieve section, if the tables show them and that is the form to use.
    pub fn sieved(&mut self, claims: &[Claim]) -> bool {
        let is_planned = self.plan(claims);
        self.claims.extend(claims.iter().filter(|_| is_planned).cloned());
        is_planned
    }

    fn plan(&mut self, claims: &[Claim]) -> bool {
        let least = match self.solver.options.proof_form() {
            Form::Replies => return false,
            Form::Cheapest => FEW_WORDS,
            Form::Sieve => 0,
        };
        for (index, sieve) in self.solver.sieves.iter().enumerate() {
            let (plan, planned) = self.planned.entry(index).or_default();
            if let Some((larger, _)) = sieve.plan(claims, plan).filter(|(_, words)| *words > least)
            {
                *plan = larger;
                planned.extend_from_slice(claims);
                return true;
            }
        }
        false
    }

    /// Adds claims that a section with a fold proves.
    pub fn folded(
        &mut self,
        sieve: usize,
        section: Closure,
        goals: &[Obligation],
    ) -> Result<(), Error> {
        self.claims.extend(section.claims.iter().cloned());
        self.fold(sieve, section, goals)
    }

    /// Sees to it that a P-position is known before the sections that are added later.
    fn need(&mut self, position: &Position) -> Result<(), Error> {
        if !self.needed.insert(position.clone()) {
            return Ok(());
        }
        let generators = position.generators().to_vec();
        let cited = self.solver.library.get(position, self.solver.options.explicit);
        match cited
            .map_or_else(|| self.solver.losing[position], |(_, digest)| LossReason::Import(digest))
        {
            LossReason::Import(digest) => drop(self.imports.insert(digest)),
            LossReason::Prime => self.sections.push(Section::Prime(generators[0])),
            LossReason::Pairing => self.sections.push(Section::Pairing(generators)),
            _ if self.plan(&[losing_claim(position)]) => {}
            LossReason::Search(index) => {
                self.searched.entry(index).or_default().push(position.clone())
            }
            LossReason::Sieve(index) => {
                self.sieved.entry(index).or_default().push(position.clone())
            }
            LossReason::Moves | LossReason::Periodic => {
                self.expand(position, &[], Claim::P(generators))?
            }
        }
        Ok(())
    }

    /// Adds a closure section, after its lemmas.
    fn push(&mut self, section: Closure) -> Result<(), Error> {
        self.need_lemmas(&section)?;
        self.sections.push(Section::Closure(section));
        Ok(())
    }

    fn need_lemmas(&mut self, section: &Closure) -> Result<(), Error> {
        section.lemmas.iter().try_for_each(|lemma| self.need(&Position::of(lemma)?))
    }

    /// A section that answers the moves of one position, other than its winners.
    fn expand(&mut self, position: &Position, winners: &[u32], claim: Claim) -> Result<(), Error> {
        if !self.solver.is_bounded(position) {
            return self.expand_long(position, winners, claim);
        }
        let last = self.solver.last_move(position);
        let moves = position.moves_up_to(last);
        let moves: Vec<u32> =
            moves.filter(|number| winners.binary_search(number).is_err()).collect();
        let mut lemmas =
            winners.iter().map(|&w| position.after(w)).collect::<Result<BTreeSet<_>, _>>()?;
        let mut stream = Stream::default();
        stream.batch(&moves, |number| {
            self.solver.meter.spend(256)?;
            let child = position.after(number)?;
            if self.solver.answer(&child).is_none() {
                // A sieve has ruled out the odd moves as a whole.
                self.solver.settle(&child, u64::MAX)?;
            }
            let lost = || Error::undecided(format!("the saved tables are wrong about {child}"));
            let reply = self.solver.answer(&child).ok_or_else(lost)?;
            if reply != ENDER {
                lemmas.insert(child.after(reply)?);
            }
            Ok::<_, Error>(reply)
        })?;
        let lemmas = lemmas.iter().map(|lemma| lemma.generators().to_vec()).collect();
        self.push(Closure { lemmas, replies: stream.bytes, ..plain(position, claim) })
    }

    fn expand_long(&mut self, even: &Position, winners: &[u32], claim: Claim) -> Result<(), Error> {
        let (index, odd) =
            self.solver.odd_moves(even, u64::MAX)?.expect("the odd moves are sieved");
        let mut fold = odd.fold;
        // An odd reply to an even move leaves a position that does not stand for its shifts.
        for number in (2..=even.largest_gap() as u32).step_by(2).filter(|&n| even.is_legal(n)) {
            let reply = self.solver.answer(&even.after(number)?).filter(|reply| reply % 2 == 1);
            fold.start = fold.start.max(reply.map_or(0, |reply| reply + 2));
        }
        let entered = winners.iter().map(|&winner| even.after(winner).map(Obligation::Enter));
        let mut goals = entered.collect::<Result<Vec<_>, _>>()?;
        goals.push(Obligation::Moves(even.clone(), winners.to_vec()));
        let Solver { sieves, meter, .. } = &mut *self.solver;
        sieves[index].reach(even, fold.horizon_over(even), u64::MAX, meter)?;
        self.fold(index, unproved(even.generators(), Some(fold), vec![claim]), &goals)
    }

    fn fold(
        &mut self,
        index: usize,
        mut section: Closure,
        goals: &[Obligation],
    ) -> Result<(), Error> {
        self.complete(index, &mut section, goals)?;
        self.push(section)
    }

    fn complete(
        &self,
        index: usize,
        section: &mut Closure,
        goals: &[Obligation],
    ) -> Result<(), Error> {
        let solver = &*self.solver;
        let outside = |position: &Position| solver.answer(position).expect("it has a verdict");
        let mut meter = super::meter::Meter::new(&solver.meter.limits);
        solver.sieves[index].certify(section, goals, &outside, &mut meter)
    }

    /// One section for finite positions of a sieve. Its fold starts above them all, and serves
    /// only to answer each far move once.
    fn unfolded(&self, index: usize, roots: Vec<Position>) -> Result<Closure, Error> {
        let evens: BTreeSet<Position> = roots.iter().filter_map(Position::even_part).collect();
        let largest = evens.iter().map(Position::largest_gap).max().unwrap_or(0) as u32;
        let shared = |&number: &u32| evens.iter().all(|even| even.contains(number));
        let base = Position::new((2..=2 * largest + 6).step_by(2).filter(shared))?;
        let start = roots.iter().filter_map(Position::level).fold(largest, u32::max) + 2;
        let claims = roots.iter().map(losing_claim).collect();
        let mut section = unproved(base.generators(), Some(Fold { start, period: 2 }), claims);
        self.complete(
            index,
            &mut section,
            &Vec::from_iter(roots.into_iter().map(Obligation::Enter)),
        )?;
        Ok(section)
    }

    /// The certificate of all that was claimed.
    pub fn finish(mut self) -> Result<Certificate, Error> {
        let mut sections = Vec::new();
        for (index, roots) in std::mem::take(&mut self.searched) {
            let section = self.solver.searches[index].certify(&roots, &mut self.solver.meter)?;
            self.need_lemmas(&section)?;
            sections.push(Section::Closure(section));
        }
        for (index, roots) in std::mem::take(&mut self.sieved) {
            sections.push(Section::Closure(self.unfolded(index, roots)?));
        }
        for (index, (plan, claims)) in self.planned {
            if !claims.is_empty() {
                let rows = self.solver.sieves[index].rows(&plan);
                sections.insert(0, Section::Sieve(Sieve { rows, claims }));
            }
        }
        sections.append(&mut self.sections);
        let imports = self.imports.into_iter().collect();
        Ok(certificate(self.claims.into_iter().collect(), Proof { imports, sections }))
    }
}

/// A section without a fold about one position, so far without lemmas or replies.
fn plain(position: &Position, claim: Claim) -> Closure {
    unproved(&position.generators()[..1], None, vec![claim])
}

pub(super) fn certificate(claims: Vec<Claim>, proof: Proof) -> Certificate {
    let statement = checker::Statement::Sylver(Statement { claims });
    Certificate { statement, proof: checker::Proof::Sylver(proof) }
}

/// Runs the checker. That the numbers are too large for it is a limit, not a fault of the proof.
pub(super) fn verify(
    certificate: Certificate,
    library: &Library,
    limits: &Limits,
) -> Result<Verified, Error> {
    limits.verify(certificate, library.lemmas()).map_err(|error| match error {
        Error::Rejected(rejection) if rejection.rule == checker::Rule::NumberRange => {
            Error::undecided(format!(
                "the numbers are past the checker's range: {}",
                rejection.detail
            ))
        }
        error => error,
    })
}
