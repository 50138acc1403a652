//! What the rows show of a position, and the claims that follow.

use super::super::{Family, Outcome, fold::settled, position::gcd};
use super::shapes::{self, Gaps};
use super::{Claim, Context, Fold, Position, Rejection, Result, Rows, Rule, Table};
use super::{memory, memory::Grow};
use std::collections::{HashMap, hash_map::Entry};

struct Reader<'a> {
    rows: &'a Rows<'a>,
    context: &'a Context<'a>,
    /// The shapes of the even parts that a claim has asked about.
    shapes: HashMap<Gaps, Vec<Gaps>>,
    /// The bytes of the tables and of these shapes.
    kept: usize,
}

pub(super) fn check(claims: &[Claim], rows: &Rows, kept: usize, context: &Context) -> Result {
    let mut reader = Reader { rows, context, shapes: HashMap::new(), kept };
    claims.iter().try_for_each(|claim| reader.take_claim(claim))
}

impl<'a> Reader<'a> {
    fn take_claim(&mut self, claim: &Claim) -> Result {
        match claim {
            Claim::P(generators) => self.sieve(&self.position(generators)?, Outcome::P),
            Claim::N { position, winning_moves, complete } => {
                let root = self.position(position)?;
                if winning_moves.is_empty() {
                    self.sieve(&root, Outcome::N)?;
                }
                for &winner in winning_moves {
                    require!(
                        !root.contains(winner),
                        Rule::Reply,
                        "{winner} is not legal in {}",
                        root.describe(&self.context.budget)
                    );
                    self.sieve(&self.after(&root, winner)?, Outcome::P)?;
                }
                if *complete { self.others_lose(&root, winning_moves) } else { Ok(()) }
            }
            Claim::Family(family) => self.family(family),
            Claim::Every(_) => Ok(()),
        }
    }

    /// The position of minimal generators, with an even modulus.
    fn position(&self, generators: &[u32]) -> Result<Position> {
        let least = generators.first().copied().unwrap_or(0);
        let modulus = if least % 2 == 0 { least } else { least.saturating_add(least) };
        let base = Position::of(&[modulus], &self.context.budget)?;
        self.named(base, generators)
    }

    fn after(&self, position: &Position, number: u32) -> Result<Position> {
        self.named(position.copy()?, &[number])
    }

    fn named(&self, mut position: Position, numbers: &[u32]) -> Result<Position> {
        let budget = &self.context.budget;
        budget.spend(position.least.len().saturating_add(numbers.len()), 8)?;
        numbers.iter().try_for_each(|&number| position.add(number, budget))?;
        Ok(position)
    }

    /// The even part of a position, halved, and its table, if it has a row.
    fn row(&self, position: &Position) -> Result<Option<(Gaps, &'a Table)>> {
        let even = position.even_part()?;
        let gaps = shapes::halved(&even, 0);
        match self.rows.places.get(&gaps).filter(|_| shapes::fits(&even)) {
            Some(&place) => Ok(Some((gaps, self.rows.table(place)?))),
            None => Ok(None),
        }
    }

    /// `sieve`: the rows show that a position has this outcome.
    fn sieve(&mut self, position: &Position, outcome: Outcome) -> Result {
        let budget = &self.context.budget;
        budget.spend_if_given(256, 4)?;
        require!(
            self.outcome(position)? == Some(outcome),
            Rule::Sieve,
            "the rows do not show that {} is {outcome:?}",
            position.describe(budget)
        );
        Ok(())
    }

    fn outcome(&mut self, position: &Position) -> Result<Option<Outcome>> {
        if position.contains(1) {
            self.context.rests_on(Rule::ContainsOne);
            return Ok(Some(Outcome::N));
        }
        let Some((even, table)) = self.row(position)? else { return Ok(None) };
        let Some(odd) = position.level() else { return Ok(table.outcome) };
        let level = match (odd / 2, table.fold) {
            (level, _) if level < table.depth => level,
            (level, _) if table.end.is_some_and(|end| end <= level) => level,
            (level, Some(Fold { start, period })) => {
                let phase = level.saturating_sub(start).checked_rem(period);
                start.saturating_add(phase.unwrap_or(0))
            }
            _ => return Ok(None),
        };
        let shapes = match self.shapes.grow(1)?.entry(even) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(absent) => {
                let shapes = memory::copied(&shapes::list(even)?)?;
                self.kept = self.kept.saturating_add(size_of_val(shapes.as_slice()));
                memory::within(self.kept, self.context.resources.memory)?;
                absent.insert(shapes)
            }
        };
        let shape = shapes::place(shapes, shapes::halved(position, odd))?;
        Ok(Some(if table.is_losing(shape, level) { Outcome::P } else { Outcome::N }))
    }

    /// The moves of a position other than its winners lead to N-positions.
    fn others_lose(&mut self, root: &Position, winners: &[u32]) -> Result {
        let (finite, largest) = (root.gcd() == 1, root.largest_gap());
        let is_other = |number: &u32| winners.binary_search(number).is_err();
        if !finite {
            let table = self.row(root)?.map(|(_, table)| table);
            // The odd move 2i + 1 leaves the cell of the first shape, which is E.
            let covers = |table: &Table| {
                let levels = 1..table.depth.min(table.end.unwrap_or(u32::MAX));
                let wins = levels.filter(|&level| table.is_losing(0, level));
                let mut odd = wins.map(|level| level.saturating_mul(2).saturating_add(1));
                table.exhaustive && !odd.any(|number| is_other(&number))
            };
            self.context.budget.spend(table.map_or(0, |table| table.depth as usize), 1)?;
            require!(
                table.is_some_and(covers),
                Rule::Sieve,
                "the rows do not show that the other odd moves of {} lose",
                root.describe(&self.context.budget)
            );
            table.into_iter().for_each(|table| table.list_theorem(self.context));
        }
        self.context.budget.spend(largest as usize, 16)?;
        for number in (2..=largest).step_by(if finite { 1 } else { 2 }).filter(is_other) {
            if !root.contains(number) {
                self.sieve(&self.after(root, number)?, Outcome::N)?;
            }
        }
        Ok(())
    }

    /// `family`: the step is positive, and the row of the fixed numbers has an end or a
    /// fold. Then each member is checked, up to a whole cycle past the exceptions and the
    /// start of the repeat.
    fn family(&mut self, family: &Family) -> Result {
        let Family { from, step, outcome, .. } = *family;
        let fixed = self.position(&family.fixed)?;
        let repeat = self.row(&fixed)?.and_then(|(_, table)| {
            let ended = table.end.map(|start| Fold { start, period: 1 });
            ended.or(table.fold).map(|fold| (fold, table.top))
        });
        let Some((Fold { start, period }, top)) = repeat.filter(|_| step > 0) else {
            let detail = format!("the rows do not repeat in steps of {step}");
            return Err(Rejection::new(Rule::Family, detail));
        };
        self.context.rests_on(Rule::Family);
        let horizon = start.saturating_add(top).saturating_mul(2).saturating_add(1);
        let shift = period.saturating_mul(2);
        let members = shift.checked_div(gcd(shift, step)).unwrap_or(shift);
        let cycle = u64::from(members).saturating_mul(step.into());
        let end = cycle.saturating_add(settled(family, horizon)?.into());
        let fits = end < 1 << 31;
        require!(fits, Rule::NumberRange, "x = {end} is not below 2^31");
        for x in (from..u32::MAX).step_by(step as usize).take_while(|&x| u64::from(x) < end) {
            let term = |&offset: &i32| Ok(x.saturating_add_signed(offset));
            let terms = memory::collected(family.offsets.iter().map(term))?;
            let is_exception = family.exceptions.binary_search(&x).is_ok();
            let said_to_be_p = (outcome == Outcome::P) != is_exception;
            let member = self.named(fixed.copy()?, &terms)?;
            self.sieve(&member, if said_to_be_p { Outcome::P } else { Outcome::N })?;
        }
        Ok(())
    }
}
