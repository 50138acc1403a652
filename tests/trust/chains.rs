//! Certificates that cite one another are checked in whatever order they come.

#[path = "../support/chain.rs"]
mod chain;

use crate::support::{Run, Scratch, certamen_check};
use certamen::checker::{Agenda, Digest};

/// Checks these links of a chain, in this order of their files' names.
fn check(links: &[usize]) -> Run {
    let (scratch, chain) = (Scratch::new(), chain::chain(5));
    for (place, &link) in links.iter().enumerate() {
        scratch.write(&format!("{place}-link-{link}.cert"), &chain[link]);
    }
    certamen_check([scratch.path("")])
}

#[test]
fn each_file_is_verified_once_in_any_order() {
    for links in [&[0, 1, 2, 3, 4][..], &[4, 3, 2, 1, 0], &[2, 4, 0, 3, 1], &[1, 1, 0, 0]] {
        let run = check(links).exits(0);
        assert_eq!(run.stdout.matches("verified  ").count(), links.len());
    }
}

#[test]
fn the_file_that_cites_a_missing_lemma_is_named() {
    for links in [[0, 2, 3, 4], [4, 3, 2, 0], [3, 0, 4, 2]] {
        check(&links).exits(1).says("rejected  lemma-verified").says("link-2.cert");
    }
}

#[test]
fn a_certificate_is_ready_when_its_last_lemma_is_released() {
    let (mut agenda, [a, b]) = (Agenda::default(), [1, 2].map(|byte| Digest([byte; 32])));
    assert_eq!(agenda.admit(7, &[a, b, a]), Ok(false));
    assert_eq!(agenda.admit(8, &[a]), Ok(false));
    assert_eq!(agenda.release(a), [8]);
    assert_eq!(agenda.admit(9, &[a]), Ok(true));
    assert_eq!(Vec::from_iter(agenda.awaited()), [(&b, &[7][..])]);
    assert_eq!(agenda.release(b), [7]);
    assert!(agenda.release(b).is_empty());
}
