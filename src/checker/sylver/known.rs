//! The claims that are known so far, and the rules that ask for one. Each is true.

use super::memory::{self, Grow};
use super::{Claim, Context, Kind, Rejection, Result, Rule, braced, bytes, minimal};
use std::collections::HashSet;

pub(super) struct Known<'a> {
    context: &'a Context<'a>,
    claims: HashSet<Claim>,
}

impl<'a> Known<'a> {
    pub fn new(context: &'a Context) -> Self {
        Known { context, claims: HashSet::new() }
    }

    /// Records proved claims, and the P-positions to which their winning moves lead.
    pub fn learn(&mut self, claims: &[Claim]) -> Result {
        let budget = &self.context.budget;
        for claim in claims {
            // A number is at least one byte in the encoding, and four in memory.
            let numbers = bytes::size(claim)?.saturating_add(8);
            budget.spend(numbers, size_of::<u32>())?;
            self.claims.grow(1)?;
            memory::expect(numbers, size_of::<u32>())?;
            self.claims.insert(claim.clone());
            if let Claim::N { position, winning_moves, .. } = claim {
                for &winner in winning_moves {
                    self.learn_p(&minimal(position, &[winner], budget)?)?;
                }
            }
        }
        Ok(())
    }

    /// Records that the position with these generators is P.
    pub fn learn_p(&mut self, generators: &[u32]) -> Result {
        self.claims.grow(1)?.insert(Claim::P(memory::copied(generators)?));
        Ok(())
    }

    fn is_p(&self, generators: &[u32]) -> Result<bool> {
        Ok(self.claims.contains(&Claim::P(memory::copied(generators)?)))
    }

    /// `claim-proved`: a claim of the statement is known, or is a theorem, or holds by
    /// `contains-one`, or names winning moves that lead to known P-positions.
    pub fn claim_proved(&self, claim: &Claim) -> Result {
        let proved = match claim {
            Claim::Every(kind) => {
                self.context.rests_on(match kind {
                    Kind::PrimeOpening | Kind::CoprimePair => Rule::QuietEnd,
                    Kind::PairedPosition => Rule::Pairing,
                });
                true
            }
            _ if self.claims.contains(claim) => true,
            Claim::N { position, winning_moves, .. } if winning_moves.is_empty() => {
                self.contains_one(position)
            }
            Claim::N { position, winning_moves, complete: false } => {
                self.all_win(position, winning_moves)?
            }
            _ => false,
        };
        require!(proved, Rule::ClaimProved, "nothing shows that {claim}");
        Ok(())
    }

    /// `contains-one`: {1} is N, with no winning move, by definition.
    fn contains_one(&self, generators: &[u32]) -> bool {
        self.context.rests_on(Rule::ContainsOne);
        generators == [1]
    }

    /// Whether each move is legal and leads to a known P-position. This is `reply` at the
    /// root, where the position may have any gcd or be empty.
    fn all_win(&self, position: &[u32], moves: &[u32]) -> Result<bool> {
        self.context.rests_on(Rule::Reply);
        for &number in moves {
            let child = minimal(position, &[number], &self.context.budget)?;
            if child == position || !self.is_p(&child)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The minimal generators after a move, which must be legal and lead to a lemma.
    pub fn reply(&self, position: &[u32], number: u32) -> Result<Vec<u32>> {
        let child = minimal(position, &[number], &self.context.budget)?;
        require!(child != position, Rule::Reply, "{number} is not legal in {}", braced(position));
        self.lemma(&child)?;
        Ok(child)
    }

    /// `lemma`: a lemma of a section is a known P-position.
    pub fn lemma(&self, generators: &[u32]) -> Result {
        let known = self.is_p(generators)?;
        require!(known, Rule::Lemma, "{} is not yet known to be P", braced(generators));
        Ok(())
    }
}
