//! An order in which certificates that cite one another can be verified.
//!
//! Each citation is handled twice at most, in whatever order the files come. No verdict
//! rests on this: `lemma-verified` refuses a certificate that is taken too early.

use super::{Digest, Rejection, memory, memory::Grow};
use std::collections::{BTreeMap, BTreeSet};

/// The most bytes that one citation takes in the tables below.
const CITATION: usize = 256;

/// Certificates that wait for their lemmas. The caller gives each a number of its own.
#[derive(Debug, Default)]
pub struct Agenda {
    released: BTreeSet<Digest>,
    /// For each lemma that is not yet released, the certificates that cite it.
    citing: BTreeMap<Digest, Vec<usize>>,
    /// For each waiting certificate, how many of its citations are not yet released.
    unmet: BTreeMap<usize, usize>,
}

impl Agenda {
    /// Whether a certificate with these imports is ready. If not, it waits. This fails
    /// only for lack of memory.
    pub fn admit(&mut self, certificate: usize, imports: &[Digest]) -> Result<bool, Rejection> {
        for lemma in imports.iter().filter(|lemma| !self.released.contains(lemma)) {
            memory::expect(1, CITATION)?;
            self.citing.entry(*lemma).or_default().grow(1)?.push(certificate);
            let unmet = self.unmet.entry(certificate).or_default();
            *unmet = unmet.saturating_add(1);
        }
        Ok(!self.unmet.contains_key(&certificate))
    }

    /// Makes a lemma available, and returns the certificates that waited for it last.
    pub fn release(&mut self, lemma: Digest) -> Vec<usize> {
        self.released.insert(lemma);
        let mut ready = Vec::new();
        for certificate in self.citing.remove(&lemma).unwrap_or_default() {
            match self.unmet.remove(&certificate) {
                Some(unmet @ 2..) => {
                    self.unmet.insert(certificate, unmet.saturating_sub(1));
                }
                _ => ready.push(certificate),
            }
        }
        ready
    }

    /// Each lemma that is still waited for, with the certificates that cite it.
    pub fn awaited(&self) -> impl Iterator<Item = (&Digest, &[usize])> {
        self.citing.iter().map(|(lemma, citing)| (lemma, citing.as_slice()))
    }
}
