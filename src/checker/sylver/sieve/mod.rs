//! The sieve: the outcome of every position with a listed even part, up to a depth.
//!
//! Everything is halved, as in `SPEC.md`. This file reads the rows, pays for them, and
//! has their tables computed, each after those of its children.

mod claims;
mod moves;
mod shapes;
mod table;

use super::memory::{self, Grow, THREAD_SPACE};
use super::{Claim, Fold, Outcome, Position, Row, Sieve, braced};
use super::{Context, Rejection, Result, Rule};
use moves::Moves;
use shapes::{Gaps, each};
use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use table::Table;

/// A depth is below this.
const DEPTHS: u32 = 1 << 26;

/// A thread is started for each so many bytes of tables, at most.
const BYTES_PER_THREAD: usize = 1 << 20;

/// A row that meets `sieve-row`, and whose children are listed.
struct Listed<'a> {
    row: &'a Row,
    even: Gaps,
    /// For each gap, ascending, the place of its child. That is an earlier row.
    children: Vec<usize>,
    table: OnceLock<Result<Table>>,
}

#[derive(Default)]
struct Rows<'a> {
    list: Vec<Listed<'a>>,
    /// The place of the latest row for each even part.
    places: HashMap<Gaps, usize>,
}

/// Checks the claims of a section.
pub(super) fn check(section: &Sieve, context: &Context) -> Result {
    context.rests_on(Rule::Sieve);
    let mut rows = Rows::default();
    for row in &section.rows {
        rows.add(row, context)?;
    }
    let (cost, resources) = (rows.pay(context)?, context.resources);
    let useful = resources.threads.min(cost.kept / BYTES_PER_THREAD);
    let fits = |&threads: &usize| memory::foresee(cost.on(threads), resources.memory).is_ok();
    rows.compute((2..=useful).rfind(fits).unwrap_or(1))?;
    for place in 0..rows.list.len() {
        if rows.table(place)?.outcome == Some(Outcome::P) {
            rows.table(place)?.list_theorem(context);
        }
    }
    claims::check(&section.claims, &rows, cost.kept, context)
}

/// The memory of a section, in bytes.
struct Cost {
    /// For all tables.
    kept: usize,
    /// For a thread, while it sieves the largest row.
    working: usize,
}

impl Cost {
    fn on(&self, threads: usize) -> usize {
        let others = threads.saturating_sub(1).saturating_mul(THREAD_SPACE);
        self.working.saturating_mul(threads).saturating_add(others).saturating_add(self.kept)
    }
}

/// `sieve-row`: the numbers have gcd 2, t is below 128, and the depth below 2^26.
fn sieve_row(row: &Row, context: &Context) -> Result<Gaps> {
    let position = Position::of(&row.even, &context.budget)?;
    require!(
        shapes::fits(&position) && row.depth < DEPTHS,
        Rule::SieveRow,
        "there can be no row for {} of depth {}",
        braced(&row.even),
        row.depth
    );
    Ok(shapes::halved(&position, 0))
}

/// An item of a list that the checker made itself.
#[inline]
fn item<T: Copy>(list: &[T], index: usize) -> Result<T> {
    list.get(index).copied().ok_or_else(unlisted)
}

#[cold]
fn unlisted() -> Rejection {
    Rejection::new(Rule::Sieve, "a shape is not listed")
}

impl<'a> Rows<'a> {
    fn add(&mut self, row: &'a Row, context: &Context) -> Result {
        let even = sieve_row(row, context)?;
        context.budget.spend(shapes::top(even).saturating_add(16) as usize, 32)?;
        let child = |gap: u32| {
            self.places.get(&shapes::child(even, gap)).copied().ok_or_else(|| {
                let (number, parent) = (gap.saturating_mul(2), braced(&row.even));
                let detail = format!("no earlier row is for {parent} with {number}");
                Rejection::new(Rule::SieveChild, detail)
            })
        };
        let children = memory::collected(each(even).map(child))?;
        self.places.grow(1)?.insert(even, self.list.len());
        self.list.grow(1)?.push(Listed { row, even, children, table: OnceLock::new() });
        Ok(())
    }

    /// Charges for the shapes of each row as they are listed, so that a section which is
    /// too large ends before any is sieved.
    fn pay(&self, context: &Context) -> Result<Cost> {
        let mut cost = Cost { kept: 0, working: 0 };
        for Listed { row, even, .. } in &self.list {
            let count = shapes::list(*even)?.len();
            // A row with no level has its moves listed all the same.
            let table = (row.depth.div_ceil(64).max(1) as usize).saturating_mul(8);
            let moves = Moves::bytes_per_shape(*even);
            context.budget.spend_if_given(count, moves.saturating_add(row.depth as usize))?;
            // The marks are as large as the table, which doubles while it grows.
            let working = table.saturating_mul(3).saturating_add(moves);
            cost.kept = cost.kept.saturating_add(count.saturating_mul(table));
            cost.working = cost.working.max(count.saturating_mul(working));
            memory::foresee(cost.on(1), context.resources.memory)?;
        }
        Ok(cost)
    }

    /// Each thread takes the next row, and waits for its children. Those were taken
    /// before, so the least row that is unfinished never waits.
    fn compute(&self, threads: usize) -> Result {
        let next = AtomicUsize::new(0);
        let work = || {
            let mut moves = Moves::default();
            while let Some(listed) = self.list.get(next.fetch_add(1, Ordering::Relaxed)) {
                if listed.table.get_or_init(|| Table::of(listed, self, &mut moves)).is_err() {
                    next.fetch_max(self.list.len(), Ordering::Relaxed);
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                // Where the system gives no thread, this one does the work.
                drop(thread::Builder::new().spawn_scoped(scope, work));
            }
            work();
        });
        // A row is left untaken only after an earlier one has failed.
        (0..self.list.len()).try_for_each(|place| self.table(place).map(drop))
    }

    /// The table of a row that a thread has taken.
    fn table(&self, place: usize) -> Result<&Table> {
        let listed = self.list.get(place).ok_or_else(unlisted)?;
        listed.table.wait().as_ref().map_err(Rejection::clone)
    }
}
