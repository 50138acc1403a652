//! Acceptance conditions of the parity kind, from a formula or from a name.
//!
//! Such a condition ranks the colours: the highest that a run sees infinitely often decides. That
//! covers min and max, even and odd, Büchi and co-Büchi. The usual nested formula is ranked as it
//! is read, whatever its size. Any other, such as a sum of products, is ranked from its truth table.

use super::formula::{self, Algebra, Connective};
use super::tokens::{Token, Tokens};
use crate::parity::synthesis::diagrams::{Bdd, Computed, Diagrams, FALSE, TRUE};
use crate::{Error, Limits};
use rustc_hash::FxHashMap;

/// The most colours that an acceptance name may speak of.
const MOST_COLOURS: u32 = 1 << 24;

/// The most colours in a formula that is not nested in the usual way.
const MOST_LOOSE: usize = 256;

/// What `Inf` and `Fin` speak of: the transitions with a colour or, after `!`, those without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Recurrent {
    With(u32),
    Without(u32),
}

/// A condition as a max-parity one. Two are equal exactly if they accept the same sets of colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Acceptance {
    /// The priority of a transition with no colour that matters: 0 or 1.
    floor: u64,
    /// The priority that a colour gives a transition, and that its absence does.
    with: FxHashMap<u32, u64>,
    without: FxHashMap<u32, u64>,
}

/// Colours from the lowest to the highest, each with whether it accepts.
struct Ranking {
    colours: Vec<(Recurrent, bool)>,
    accepts_none: bool,
    /// Whether every colour decides the opposite of `accepts_none`, so their order is immaterial.
    flat: bool,
}

/// Nested formulas over this many colours.
struct Colours(u32);

/// Any formula, as a function of which marks recur. Each mark is a variable, in order of first use.
struct TruthTable {
    colours: Colours,
    marks: Vec<Recurrent>,
    diagrams: Diagrams,
}

impl Acceptance {
    /// Reads a formula over this many colours.
    pub(super) fn read(
        tokens: &mut Tokens,
        colours: u32,
        limits: &Limits,
    ) -> Result<Acceptance, Error> {
        let start = *tokens;
        if let Ok(ranking) = formula::read(tokens, &mut Colours(colours)) {
            return Ok(Acceptance::new(ranking.colours, ranking.accepts_none));
        }
        *tokens = start;
        let diagrams = Diagrams::new(Vec::new(), limits);
        let mut algebra = TruthTable { colours: Colours(colours), marks: Vec::new(), diagrams };
        let table = formula::read(tokens, &mut algebra)?;
        algebra.rank(table)?.ok_or_else(|| not_parity(&start))
    }

    fn new(mut ranked: Vec<(Recurrent, bool)>, accepts_none: bool) -> Acceptance {
        // Only the highest mention of a colour can ever decide.
        let last: FxHashMap<Recurrent, usize> = ranked.iter().map(|rank| rank.0).zip(0..).collect();
        let mut positions = 0..;
        ranked.retain(|(colour, _)| positions.next() == Some(last[colour]));
        let floor = u64::from(!accepts_none);
        let (mut with, mut without) = (FxHashMap::default(), FxHashMap::default());
        let mut priority = floor;
        for (mark, accepts) in ranked {
            priority += u64::from(priority.is_multiple_of(2) != accepts);
            if priority > floor {
                match mark {
                    Recurrent::With(colour) => with.insert(colour, priority),
                    Recurrent::Without(colour) => without.insert(colour, priority),
                };
            }
        }
        Acceptance { floor, with, without }
    }

    /// The condition that a name stands for, if it is the name of a parity condition.
    pub(super) fn named(name: &[Token]) -> Option<Acceptance> {
        use Token::{Number, Word};
        let every = |count: u32, accepts| (0..count).map(|colour| (colour, accepts)).collect();
        let (ranked, accepts_none): (Vec<(u32, bool)>, _) = match *name {
            [
                Word("parity"),
                Word(order @ ("min" | "max")),
                Word(good @ ("even" | "odd")),
                Number(count @ ..=MOST_COLOURS),
            ] => {
                let accepts = |colour: u32| colour.is_multiple_of(2) == (good == "even");
                let ranked = (0..count).map(|colour| (colour, accepts(colour)));
                match order {
                    "max" => (ranked.collect(), good == "odd"),
                    _ => (ranked.rev().collect(), accepts(count)),
                }
            }
            [Word("all")] | [Word("Streett"), Number(0)] => (vec![], true),
            [Word("none")] | [Word("Rabin"), Number(0)] => (vec![], false),
            [Word("Buchi")] => (every(1, true), false),
            [Word("co-Buchi")] => (every(1, false), true),
            [Word("generalized-Buchi"), Number(count @ ..=1)] => (every(count, true), count == 0),
            [Word("generalized-co-Buchi"), Number(count @ ..=1)] => {
                (every(count, false), count == 1)
            }
            [Word("Rabin"), Number(1)] => (vec![(1, true), (0, false)], false),
            [Word("Streett"), Number(1)] => (vec![(0, false), (1, true)], true),
            _ => return None,
        };
        let ranked = ranked.into_iter().map(|(colour, accepts)| (Recurrent::With(colour), accepts));
        Some(Acceptance::new(ranked.collect(), accepts_none))
    }

    /// The priority of a transition with these colours. Even priorities accept.
    pub(super) fn priority(&self, colours: &[u32]) -> u64 {
        let present = colours.iter().filter_map(|colour| self.with.get(colour));
        let absent = self.without.iter().filter(|(colour, _)| !colours.contains(colour));
        present.chain(absent.map(|(_, priority)| priority)).copied().max().unwrap_or(self.floor)
    }
}

impl Algebra for Colours {
    type Value = Ranking;

    fn atom(&mut self, tokens: &mut Tokens) -> Result<Ranking, Error> {
        let Token::Word(word @ ("t" | "f" | "Inf" | "Fin")) = tokens.peek() else {
            return Err(tokens.expected("`Inf`, `Fin`, `t` or `f`"));
        };
        tokens.advance()?;
        if word.len() == 1 {
            return Ok(Ranking { colours: vec![], accepts_none: word == "t", flat: true });
        }
        tokens.expect(Token::Symbol(b'('), "`(`")?;
        let mark =
            if tokens.accept(Token::Symbol(b'!'))? { Recurrent::Without } else { Recurrent::With };
        let colours = vec![(mark(tokens.index("colour", self.0)?), word == "Inf")];
        tokens.expect(Token::Symbol(b')'), "`)`")?;
        Ok(Ranking { colours, accepts_none: word == "Fin", flat: true })
    }

    fn not(&self, _: Ranking, tokens: &Tokens) -> Result<Ranking, Error> {
        Err(not_parity(tokens))
    }

    /// `Inf(c) | rest` and `Fin(c) & rest` both rank c above the rest. At most one operand may be
    /// of another form, unless a constant decides the whole.
    fn join(
        &mut self,
        connective: Connective,
        mut operands: Vec<Ranking>,
        tokens: &Tokens,
    ) -> Result<Ranking, Error> {
        let decisive = connective == Connective::Or;
        let decides = |r: &Ranking| r.colours.is_empty() && r.accepts_none == decisive;
        if let Some(at) = operands.iter().position(decides) {
            return Ok(operands.swap_remove(at));
        }
        let on_top = |r: &Ranking| r.flat && r.accepts_none != decisive;
        // Extending the longest keeps deep nests from taking quadratic time.
        operands.sort_by_key(|r| (!on_top(r), r.colours.len()));
        let mut whole = operands.pop().expect("there is an operand");
        for operand in operands {
            if !on_top(&operand) {
                return Err(not_parity(tokens));
            }
            whole.flat &= on_top(&whole) || operand.colours.is_empty();
            whole.colours.extend(operand.colours);
        }
        Ok(whole)
    }
}

impl TruthTable {
    /// The highest mark is one whose recurrence decides alone. The rest are ranked without it.
    fn rank(&mut self, mut table: Bdd) -> Computed<Option<Acceptance>> {
        let diagrams = &mut self.diagrams;
        let mut variables =
            Vec::from_iter((0..self.marks.len() as u32).map(|at| diagrams.variable(at)));
        let mut ranked = Vec::new();
        while !table.is_constant() {
            let before = ranked.len();
            for (at, &mark) in self.marks.iter().enumerate() {
                let (variable, where_recurs) = (variables[at], diagrams.and(table, variables[at])?);
                if variable != FALSE
                    && [FALSE, variable].contains(&where_recurs)
                    && !table.is_constant()
                {
                    ranked.push((mark, where_recurs == variable));
                    variables[at] = FALSE;
                    table = diagrams.substitute(table, &variables, &mut FxHashMap::default())?;
                }
            }
            if ranked.len() == before {
                return Ok(None);
            }
        }
        ranked.reverse();
        Ok(Some(Acceptance::new(ranked, table == TRUE)))
    }
}

impl Algebra for TruthTable {
    type Value = Bdd;

    fn atom(&mut self, tokens: &mut Tokens) -> Result<Bdd, Error> {
        let atom = self.colours.atom(tokens)?;
        let [(mark, recurs)] = atom.colours[..] else {
            return Ok(Bdd::constant(atom.accepts_none));
        };
        let at = self.marks.iter().position(|&known| known == mark).unwrap_or(self.marks.len());
        if at == MOST_LOOSE {
            let cause = format!("past {MOST_LOOSE} colours, a parity condition must be nested");
            return Err(tokens.error(format!("{cause} as in Inf(2) | (Fin(1) & Inf(0))")));
        } else if at == self.marks.len() {
            self.marks.push(mark);
        }
        Ok(self.diagrams.variable(at as u32).negated_if(!recurs))
    }

    fn not(&self, _: Bdd, tokens: &Tokens) -> Result<Bdd, Error> {
        Err(tokens.error("an acceptance formula may hold `!` only before a colour"))
    }

    fn join(&mut self, connective: Connective, tables: Vec<Bdd>, _: &Tokens) -> Result<Bdd, Error> {
        let is_and = connective == Connective::And;
        let operands = tables.into_iter().map(|table| table.negated_if(is_and));
        Ok(self.diagrams.any(operands)?.negated_if(is_and))
    }
}

fn not_parity(tokens: &Tokens) -> Error {
    tokens.error(
        "the acceptance formula is not a parity condition, such as Inf(2) | (Fin(1) & Inf(0))",
    )
}
