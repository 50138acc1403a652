//! How long Lean will need. A proof that is far too large is refused before it is unfolded.

use super::sections::Sections;
use crate::Error;
use crate::checker::Proof;
use crate::checker::sylver::Section;
use crate::lean::Request;
use crate::sylver::{self, strategy::Part};

// In seconds. The first is measured on a large table; the others are rough.
/// One answer in the table of finite positions.
pub(super) const TABLE_ANSWER: f64 = 7e-4;
/// One answer that is written out, in a fold or a theorem.
pub(super) const LISTED_ANSWER: f64 = 3e-3;
pub(super) const THEOREM: f64 = 2e-2;
/// One step of a loop over numbers.
pub(super) const STEP: f64 = 5e-5;
/// One bit of a mask. This is more than the time, and stands for the memory of long masks too.
pub(super) const BIT: f64 = 4e-8;

/// About so many replies stand for one shape of a sieve.
const ANSWERS_PER_SHAPE: f64 = 40.0;

pub(super) struct Cost<'a> {
    request: &'a Request<'a>,
    seconds: f64,
    answers: u64,
}

impl<'a> Cost<'a> {
    /// Fails if the stored replies alone are too many. Nearly every reply is one byte.
    pub(super) fn new(request: &'a Request<'a>) -> Result<Self, Error> {
        let certificates = request.lemmas.iter().chain([request.verified]);
        let sections = certificates.flat_map(|verified| match &verified.certificate().proof {
            Proof::Sylver(proof) => proof.sections.as_slice(),
            _ => &[],
        });
        let mut shapes = 0;
        for section in sections.clone() {
            if let Section::Sieve(sieve) = section {
                shapes += sylver::shapes(&sieve.rows)?;
            }
        }
        let size =
            format_args!("the replies to a sieve of {shapes} shapes, which --native does without");
        request.afford(shapes as f64 * ANSWERS_PER_SHAPE * TABLE_ANSWER, size)?;
        let replies = sections.map(|section| match section {
            Section::Closure(closure) => closure.replies.len() as u64,
            _ => 0,
        });
        let cost = Cost { request, seconds: 0.0, answers: 0 };
        cost.afford(replies.sum())?;
        Ok(cost)
    }

    /// Fails if the folds are too large. A certificate answers a far move once for each even part,
    /// but the table answers it for each position below the horizon.
    pub(super) fn foresee(&self, sections: &Sections) -> Result<(), Error> {
        let folded = sections.parts().filter_map(|part| match part {
            Part::Closure(replay) => replay.fold().map(|_| replay.entries()),
            _ => None,
        });
        self.afford(folded.flatten().filter_map(|entry| entry.genus()).sum::<u64>() / 2)
    }

    fn afford(&self, answers: u64) -> Result<(), Error> {
        self.request.afford(answers as f64 * TABLE_ANSWER, format_args!("{answers} answers"))
    }

    /// Counts one answer.
    pub(super) fn answer(&mut self, seconds: f64) -> Result<(), Error> {
        self.answers += 1;
        self.spend(seconds)
    }

    pub(super) fn spend(&mut self, seconds: f64) -> Result<(), Error> {
        self.seconds += seconds;
        self.request.limits.poll()?;
        let size = format_args!("the part of the proof up to answer {}", self.answers);
        self.request.afford(self.seconds, size)
    }

    pub(super) fn seconds(&self) -> f64 {
        self.seconds
    }
}
