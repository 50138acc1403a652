//! The theorems: one for each claim, and one for each P-position outside the table.

use super::sections::Section;
use super::{EVALUATE, Export, cost};
use crate::Error;
use crate::checker::sylver::Statement;
use crate::lean::no_counterpart;
use crate::lean::source::plain_list;
use crate::sylver::strategy::{Answer, Part};
use crate::sylver::{Claim, Family, Kind, Outcome, Position, Winners, parse};

/// A proposition and its proof, as Lean source.
struct Fact {
    statement: String,
    proof: String,
}

/// A position, and the numbers by which a theorem names it.
struct Named<'a> {
    position: &'a Position,
    numbers: &'a [u32],
}

impl Named<'_> {
    fn list(&self) -> String {
        plain_list(self.numbers)
    }

    fn set(&self) -> String {
        set(self.numbers.iter().map(u32::to_string))
    }
}

pub(super) fn set(terms: impl Iterator<Item = String>) -> String {
    let terms: Vec<String> = terms.collect();
    if terms.is_empty() { "∅".into() } else { format!("{{{}}}", terms.join(", ")) }
}

impl Export<'_> {
    /// The last theorem, which states every claim.
    pub(super) fn result(
        &mut self,
        statement: &Statement,
        typed: Option<&str>,
    ) -> Result<String, Error> {
        let typed = typed.and_then(|text| parse::numbers(text).ok());
        let mut facts = Vec::new();
        for claim in &statement.claims {
            facts.extend(self.claim(claim, typed.as_deref())?);
        }
        if let [Fact { statement, proof }] = &facts[..] {
            return Ok(format!("theorem result : {statement} :=\n  {proof}"));
        }
        let part = |fact: &Fact| match fact.statement.starts_with('∀') {
            true => format!("({})", fact.statement),
            false => fact.statement.clone(),
        };
        let whole = facts.iter().map(part).collect::<Vec<_>>().join(" ∧\n    ");
        let names = facts.into_iter().map(|fact| self.theorem("claim", fact));
        let proof = names.collect::<Result<Vec<_>, _>>()?.join(", ");
        Ok(format!("theorem result :\n    {whole} :=\n  ⟨{proof}⟩"))
    }

    /// Adds a theorem, and returns its name.
    fn theorem(&mut self, kind: &str, Fact { statement, proof }: Fact) -> Result<String, Error> {
        self.cost.spend(cost::THEOREM)?;
        let name = format!("{kind}{}", self.theorems.len());
        self.theorems.push(format!("theorem {name} : {statement} :=\n  {proof}"));
        Ok(name)
    }

    /// The conjuncts of one claim. Its position is named as it was typed, if it was.
    fn claim(&mut self, claim: &Claim, typed: Option<&[u32]>) -> Result<Vec<Fact>, Error> {
        let generators = match claim {
            Claim::P(position) | Claim::N { position, .. } => position,
            Claim::Family(family) => {
                return Ok(vec![self.family(self.sections.proving(claim)?, family)?]);
            }
            Claim::Every(kind) => {
                self.imports.insert("Certamen.Sylver.Kinds");
                let (name, sentence) = kind_sentence(*kind);
                let proof = format!("Kind.holds {name}");
                return Ok(vec![Fact { statement: sentence.into(), proof }]);
            }
        };
        let position = &Position::new(generators.iter().copied())?;
        let same = |typed: &&[u32]| Position::new(typed.to_vec()).is_ok_and(|p| p == *position);
        let named = Named { position, numbers: typed.filter(same).unwrap_or(generators) };
        // Lean finds a redundant number among the sums by a mask of that many bits.
        let redundant = named.numbers.iter().filter(|number| !generators.contains(number));
        if !position.is_finite() {
            self.cost.spend(redundant.map(|&number| f64::from(number) * 64.0 * cost::BIT).sum())?;
        }
        if let Claim::N { winning_moves, complete, .. } = claim {
            return self.winning(claim, &named, winning_moves, *complete);
        }
        let target = self.target(self.sections.proving(claim)?, position)?;
        let proof = format!("Target.isP {target} {} {EVALUATE}", named.list());
        Ok(vec![Fact { statement: format!("IsP {}", named.set()), proof }])
    }

    fn winning(
        &mut self,
        claim: &Claim,
        named: &Named,
        winners: &[u32],
        complete: bool,
    ) -> Result<Vec<Fact>, Error> {
        let (set, list, mut targets) = (named.set(), named.list(), Vec::new());
        for &winner in winners {
            let after = named.position.after(winner)?;
            targets.push((winner, self.target(self.sections.proving_p(&after)?, &after)?));
        }
        let answer = match targets.first() {
            Some((winner, target)) => format!(".reply {winner} {target}"),
            None if named.position.contains(1) => ".one".into(),
            None => self.unnamed_win(self.sections.proving(claim)?, named.position)?,
        };
        let proof = format!("Answer.isN ({answer}) {list} {EVALUATE}");
        let mut facts = vec![Fact { statement: format!("IsN {set}"), proof }];
        if !complete {
            facts.extend(targets.iter().map(|(winner, target)| Fact {
                statement: format!("Wins {set} {winner}"),
                proof: format!("Target.wins {target} {list} {winner} {EVALUATE}"),
            }));
            return Ok(facts);
        }
        let (beyond, answers) = match named.position.contains(1) {
            true => (format!("losesBeyond_of_finite {list} 0 {EVALUATE}"), "[]".into()),
            false => self.losing_moves(self.sections.proving(claim)?, named, winners)?,
        };
        let targets =
            plain_list(targets.iter().map(|(winner, target)| format!("({winner}, {target})")));
        facts.push(Fact {
            statement: format!("∀ a, Wins {set} a ↔ a ∈ {}", plain_list(winners)),
            proof: format!("wins_exactly ({beyond})\n  {targets} {answers} {EVALUATE}"),
        });
        Ok(facts)
    }

    /// The `Target` for a P-position that a section has reached.
    fn target(&mut self, section: Section, position: &Position) -> Result<String, Error> {
        let section = self.sections.home(section, position)?;
        let past_horizon = |(_, horizon)| position.level() >= Some(horizon);
        let is_shift = self.sections.fold(section).is_some_and(past_horizon);
        let is_closure = matches!(self.sections.part(section), Part::Closure(_));
        if position.is_finite() && is_closure && !is_shift {
            return Ok(format!("(entry {})", self.entry(section, position.clone())?));
        }
        let named = Named { position, numbers: position.generators() };
        if !self.lemmas.contains_key(position) {
            let proof = self.losing(section, &named)?;
            let fact = Fact { statement: format!("IsP {}", named.set()), proof };
            let name = self.theorem("lemma", fact)?;
            self.lemmas.insert(position.clone(), name);
        }
        Ok(format!("(.lemma {} {})", named.list(), self.lemmas[position]))
    }

    /// The proof of a P-position that is not in the table.
    fn losing(&mut self, section: Section, named: &Named) -> Result<String, Error> {
        let list = named.list();
        Ok(match self.sections.part(section) {
            Part::Prime(prime) => {
                self.imports.insert("Certamen.Sylver.Check.Short");
                let root = prime.isqrt() + 1;
                self.cost.spend(f64::from(root) * cost::STEP)?;
                format!("isP_of_prime {prime} {root} {EVALUATE}")
            }
            Part::Pairing(_) => {
                self.imports.insert("Certamen.Sylver.Check.Paired");
                format!("isP_of_paired {list} {EVALUATE}")
            }
            Part::Sieve(_) => unreachable!("the claims of a sieve have been given replies"),
            Part::Absorbed(_) => unreachable!("its P-positions are those of earlier sections"),
            Part::Closure(_) if named.position.is_finite() => {
                let entry = self.fold_entry(section, named.position);
                format!("{}.isP_listed {list} {entry} {EVALUATE}", self.fold_checked(section))
            }
            Part::Closure(_) => {
                let (beyond, answers) = self.losing_moves(section, named, &[])?;
                format!("isP_of_answers ({beyond})\n  {answers} {EVALUATE}")
            }
        })
    }

    /// The proof that the moves past some bound lose, and the answers to the others but `winners`.
    fn losing_moves(
        &mut self,
        section: Section,
        named: &Named,
        winners: &[u32],
    ) -> Result<(String, String), Error> {
        let (position, list) = (named.position, named.list());
        let largest = position.largest_gap();
        let (beyond, bound) = if position.is_finite() {
            (format!("losesBeyond_of_finite {list} {largest}"), largest)
        } else if let Part::Absorbed(absorption) = self.sections.part(section) {
            self.absorbed(section, named, &absorption.winners)?
        } else if self.sections.fold(section).is_some() {
            let (checked, band) = (self.fold_checked(section), self.band(section, position)?);
            (format!("{checked}.losesBeyond {list} {band}"), (self.frame(section).band - 1).into())
        } else if position.is_short() {
            self.imports.insert("Certamen.Sylver.Check.Short");
            let gcd = u64::from(position.gcd());
            let conductor = if largest == 0 { 0 } else { largest / gcd + 1 };
            (format!("losesBeyond_of_short {list} {gcd} {conductor}"), largest.max(3))
        } else {
            return Err(no_counterpart(
                "reply",
                &format!("{position} is neither short nor folded"),
            ));
        };
        self.cost.spend(bound as f64 * (cost::STEP + bound as f64 * cost::BIT))?;
        let mut answers = Vec::new();
        for played in position.legal_moves().skip(1).take_while(|&n| u64::from(n) <= bound) {
            if winners.binary_search(&played).is_err() {
                let answer = self.sections.answer(section, position, played)?;
                let answer = self.answer(section, position.after(played)?, answer)?;
                answers.push(format!("({played}, {answer})"));
            }
        }
        Ok((format!("{beyond} {EVALUATE}"), plain_list(answers)))
    }

    /// The proof, but for its side condition, that the moves past a bound are absorbed or leave
    /// enders; and that bound.
    fn absorbed(
        &mut self,
        section: Section,
        named: &Named,
        winners: &Winners,
    ) -> Result<(String, u64), Error> {
        self.imports.insert("Certamen.Sylver.Check.Absorbed");
        let (position, mut targets) = (named.position, Vec::new());
        for (winner, child) in &winners.children {
            targets.push(format!("({winner}, {})", self.target(section, child)?));
        }
        let bound = winners.children.keys().copied().chain(winners.bound()).max().unwrap_or(0);
        let (modulus, gcd) = (position.generators()[0], position.gcd());
        let largest = position.quotient().largest_gap();
        let conductor = if largest == 0 { 0 } else { largest + 1 };
        // Each class is tried against each winner, by a mask that reaches past the bound.
        let (tries, bits) = (f64::from(modulus) * targets.len() as f64, f64::from(bound));
        self.cost.spend(tries * (cost::STEP + (bits + f64::from(modulus)) * cost::BIT))?;
        let (list, targets, quiet) = (named.list(), plain_list(targets), !winners.leave_finite());
        let arguments = format!("{list} {bound} {modulus} {targets} {quiet} {gcd} {conductor}");
        Ok((format!("losesBeyond_of_absorbed {arguments}"), bound.into()))
    }

    /// The `Answer` that shows a position to be N.
    fn answer(
        &mut self,
        section: Section,
        position: Position,
        answer: Answer,
    ) -> Result<String, Error> {
        self.cost.answer(cost::LISTED_ANSWER)?;
        Ok(match answer {
            Answer::Ender => format!("ender {}", self.ender(position)?),
            Answer::Reply(reply) => {
                format!(".reply {reply} {}", self.target(section, &position.after(reply)?)?)
            }
        })
    }

    /// The `Answer` for an N-position that a section claims without a move.
    fn unnamed_win(&mut self, section: Section, position: &Position) -> Result<String, Error> {
        let answer = self.sections.winning_move(section, position)?;
        self.answer(section, position.clone(), answer)
    }

    /// The `Verdict` on one member of a family.
    fn verdict(
        &mut self,
        section: Section,
        member: &Position,
        losing: bool,
    ) -> Result<String, Error> {
        self.cost.spend(cost::LISTED_ANSWER)?;
        Ok(match losing {
            true => format!(".p {}", self.target(section, member)?),
            false if member.contains(1) => ".n .one".into(),
            false => format!(".n ({})", self.unnamed_win(section, member)?),
        })
    }

    fn family(&mut self, section: Section, family: &Family) -> Result<Fact, Error> {
        self.imports.insert("Certamen.Sylver.Check.Family");
        let Family { fixed, offsets, from, step, outcome, exceptions } = family;
        let (frame, losing) = (self.frame(section), *outcome == Outcome::P);
        let settled = exceptions.last().map_or(*from, |last| last + 1);
        let settled = settled.max(frame.horizon + offsets[0].min(0).unsigned_abs());
        let (mut firsts, mut tails) = (Vec::new(), Vec::new());
        for x in (*from..settled + frame.period).step_by(*step as usize) {
            let member = family.member(x)?;
            if x < settled {
                let exception = exceptions.binary_search(&x).is_ok();
                firsts.push(self.verdict(section, &member, losing != exception)?);
            } else if !member.is_finite() {
                tails.push(format!(".constant ({})", self.verdict(section, &member, losing)?));
            } else if losing {
                tails.push(format!(".p {}", self.fold_entry(section, &member)));
            } else {
                let answer = self.sections.winning_move(section, &member)?;
                tails.push(format!(".n ({})", self.shift_answer(section, &member, answer)?));
            }
        }

        let terms = offsets.iter().map(|&o| format!("({}, {})", o.max(0), o.min(0).unsigned_abs()));
        let (exceptions, fixed) = (plain_list(exceptions), plain_list(fixed));
        let proof = format!(
            "Family.outcome ⟨{fixed}, {}, {from}, {step}, {losing}, {exceptions}⟩ {}\n  \
             {} {} {EVALUATE} x large congruent",
            plain_list(terms),
            self.fold_checked(section),
            plain_list(firsts),
            plain_list(tails),
        );
        let (statement, proof) = family_sentence(family, &proof);
        Ok(Fact { statement, proof })
    }
}

/// The name of a kind in Lean, and what `Kind.Holds` unfolds to.
pub(super) fn kind_sentence(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::PrimeOpening => {
            (".primeOpening", "∀ p : Nat, 5 ≤ p → (∀ d, d ∣ p → d = 1 ∨ d = p) → IsP {p}")
        }
        Kind::CoprimePair => (
            ".coprimePair",
            "∀ m n, Nat.gcd m n = 1 → ¬(m = 2 ∧ n = 3 ∨ m = 3 ∧ n = 2) → IsN {m, n}",
        ),
        Kind::PairedPosition => (
            ".pairedPosition",
            "∀ M : Position, 8 ∈ M → 12 ∈ M → \
             (∀ a ∈ M, a = 8 ∨ a = 12 ∨ ∃ b ∈ M, Mates a b ∨ Mates b a) → IsP M",
        ),
    }
}

/// What a family claims, with its proof from one that the member at `x` has the outcome unless `x`
/// is an exception.
pub(super) fn family_sentence(family: &Family, proof: &str) -> (String, String) {
    let Family { fixed, offsets, from, step, outcome, exceptions } = family;
    let term = |&offset: &i32| match offset {
        ..0 => format!("x - {}", offset.unsigned_abs()),
        0 => "x".into(),
        _ => format!("x + {offset}"),
    };
    let member = set(fixed.iter().map(u32::to_string).chain(offsets.iter().map(term)));
    let claim = format!("Is{outcome:?} {member}");
    let (claim, proof) = match exceptions.is_empty() {
        true => (claim, format!("({proof}).2 List.not_mem_nil")),
        false => (format!("({claim} ↔ x ∉ {})", plain_list(exceptions)), proof.into()),
    };
    (
        format!("∀ x, {from} ≤ x → x % {step} = {} → {claim}", from % step),
        format!("fun x large congruent => {proof}"),
    )
}
