//! What the solver keeps in a checkpoint: its sieves and the tables of its searches, as they are.
//!
//! A sieve proves nothing until it has come far enough, which may take days. A table could be
//! certified, but that takes several times its memory, which may be the limit that was reached.

use super::Solver;
use super::finite::{self, Stored};
use super::sieve::{self, Saved};
use crate::Error;
use crate::checkpoint::{Checkpoint, StateFile};

/// One value: a list of tables for each sieve.
const SIEVES: StateFile = StateFile { name: "sieves.state", header: b"CERTSIEV\x01\0\0\0" };

/// A run of [`Stored`]s. A search that may use no theorem cannot go on from one that may.
const SEARCHES: StateFile = StateFile { name: "searches.state", header: b"CERTSRCH\x01\0\0\0" };
const EXPLICIT_SEARCHES: StateFile = StateFile { name: "explicit-searches.state", ..SEARCHES };

/// A checkpoint, and how much of a solver's work it holds.
pub(in crate::sylver) struct Saver<'a> {
    checkpoint: &'a Checkpoint,
    searches: &'static StateFile<'static>,
    sieved: usize,
    searched: usize,
}

impl<'a> Saver<'a> {
    /// Gives a fresh solver what the checkpoint holds.
    pub fn restore(checkpoint: &'a Checkpoint, solver: &mut Solver) -> Result<Saver<'a>, Error> {
        let (limits, explicit) = (solver.meter.limits.clone(), solver.options.explicit);
        checkpoint.read(&SIEVES, &limits, |sieves: Vec<Vec<Saved>>| {
            let sieves: Option<Vec<_>> = sieves.into_iter().map(sieve::restored).collect();
            Ok(sieves.map(|sieves| solver.sieves = sieves).is_some())
        })?;
        let (searches, mut ids) = (if explicit { &EXPLICIT_SEARCHES } else { &SEARCHES }, vec![]);
        checkpoint.read(searches, &limits, |record| {
            match (record, solver.searches.last_mut()) {
                (Stored::Search { layout, modulus }, _) => {
                    ids.clear();
                    let search = finite::new(layout, modulus, explicit);
                    Ok(search.map(|search| solver.adopt(search)).transpose()?.is_some())
                }
                (Stored::Losing(losing), Some(search)) => search.restore(losing, &mut ids, &limits),
                (Stored::Losing(_), None) => Ok(false),
            }
        })?;
        Ok(Saver { checkpoint, searches, sieved: sieved(solver), searched: searched(solver) })
    }

    /// Saves whatever has grown.
    pub fn save(&mut self, solver: &Solver) -> Result<(), Error> {
        if sieved(solver) > self.sieved {
            let sieves = solver.sieves.iter().map(|sieve| sieve.saved());
            let sieves = Vec::from_iter(sieves.filter(|tables| !tables.is_empty()));
            self.checkpoint.write(&SIEVES, || [&sieves])?;
        }
        if searched(solver) > self.searched {
            let records = || solver.searches.iter().flat_map(|search| search.records());
            self.checkpoint.write(self.searches, records)?;
        }
        (self.sieved, self.searched) = (sieved(solver), searched(solver));
        Ok(())
    }
}

fn sieved(solver: &Solver) -> usize {
    solver.sieves.iter().flat_map(|sieve| sieve.saved()).map(|table| table.size()).sum()
}

fn searched(solver: &Solver) -> usize {
    solver.searches.iter().map(|search| search.proved()).sum()
}
