//! Chooses the certificates of a bundle.
//!
//! Positions of one claim have most of their proofs in common, so they are solved once more,
//! together. A counterexample keeps its own certificate.

use crate::Limits;
use crate::checker::Verified;
use crate::claims::tally::Tally;
use crate::evidence::{Knowledge, Oracle, Query};
use crate::sylver::Position;
use std::collections::BTreeMap;
use std::sync::Arc;

/// From this many positions on, those of one claim share a certificate.
const SHARED_FROM: usize = 4;

/// For each claim, the certificates that answer all that it asked. One may come several times.
pub(crate) fn certificates(tallies: &[Tally], limits: &Limits) -> Vec<Vec<Arc<Verified>>> {
    let mut shared = Knowledge::default();
    let of_claim = |tally: &Tally| {
        let (mut groups, mut chosen) = (BTreeMap::<_, Vec<_>>::new(), tally.grounds.facts.clone());
        for query in tally.grounds.facts.keys().filter(|query| !tally.refuting.contains(query)) {
            if let Some((manner, position)) = query.finite_position() {
                groups.entry(manner).or_default().push((query, position));
            }
        }
        for (manner, group) in groups.into_iter().filter(|(_, group)| group.len() >= SHARED_FROM) {
            let unknown = group.iter().filter(|(query, _)| !shared.holds(query));
            let positions: Vec<Position> = unknown.map(|(_, position)| position.clone()).collect();
            let proof = (!positions.is_empty()).then(|| manner.solve_all(&positions, limits));
            shared.absorb(
                proof.flatten().and_then(|v| Knowledge::keeping(v).ok()).unwrap_or_default(),
            );
            let answer = |query: &Query| Some((query.clone(), shared.get(query)?));
            chosen.extend(group.iter().filter_map(|(query, _)| answer(query)));
        }
        chosen.into_values().filter_map(|fact| fact.certificate.clone()).collect()
    };
    tallies.iter().map(of_claim).collect()
}
