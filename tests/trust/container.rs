//! The rules about bytes, and those that join a statement to its proof and lemmas.

use crate::specimens::{FROZEN, LEMMAS, sealed, unsealed};
use certamen::checker::{Certificate, Lemmas, Rule, verify};
use sha2::{Digest as _, Sha256};

/// The rules that no JSON file can break. Each has a test here, in `program` or in `memory`.
pub const RULES: [Rule; 11] = [
    Rule::Against,
    Rule::Checksum,
    Rule::Encoding,
    Rule::LemmaVerified,
    Rule::Magic,
    Rule::Memory,
    Rule::SameGame,
    Rule::ShortestIntegers,
    Rule::TrailingBytes,
    Rule::Version,
    Rule::WorkBudget,
];

fn small() -> impl Iterator<Item = &'static Certificate> {
    FROZEN.iter().map(|(_, verified)| verified.certificate()).filter(|c| unsealed(c).len() < 400)
}

#[track_caller]
fn refusal(bytes: &[u8]) -> Rule {
    Certificate::from_bytes(bytes).expect_err("the bytes were read").rule
}

#[test]
fn magic_and_checksum_refuse_every_cut_and_every_altered_byte() {
    for certificate in small() {
        let bytes = certificate.to_bytes().unwrap();
        for at in 0..bytes.len() {
            let rule = if at < 8 { Rule::Magic } else { Rule::Checksum };
            assert_eq!(refusal(&bytes[..at]), rule);
            let mut altered = bytes.clone();
            altered[at] ^= 1 << (at % 8);
            assert_eq!(refusal(&altered), rule);
        }
    }
}

#[test]
fn encoding_refuses_every_resealed_cut() {
    for bytes in small().map(unsealed) {
        for end in 12..bytes.len() {
            assert_eq!(refusal(&sealed(&bytes[..end])), Rule::Encoding);
        }
    }
}

#[test]
fn a_length_of_two_to_the_sixty_is_never_believed() {
    for bytes in small().map(unsealed) {
        for at in 12..bytes.len() {
            let lie = [&bytes[..at], &[253, 0, 0, 0, 0, 0, 0, 0, 16], &bytes[at + 1..]].concat();
            // Where the byte was a plain number and no length, the file still reads, as itself.
            if let Ok(certificate) = Certificate::from_bytes(&sealed(&lie)) {
                assert_eq!(unsealed(&certificate), lie);
            }
        }
    }
}

#[test]
fn version_trailing_bytes_and_shortest_integers() {
    for bytes in small().map(unsealed) {
        for version in [0u32, 2, 1 << 24 | 1] {
            let other = [&bytes[..8], &version.to_le_bytes(), &bytes[12..]].concat();
            assert_eq!(refusal(&sealed(&other)), Rule::Version);
        }
        assert_eq!(refusal(&sealed(&[&bytes[..], &[0]].concat())), Rule::TrailingBytes);
        let long_tag = [&bytes[..12], &[251, bytes[12], 0], &bytes[13..]].concat();
        assert_eq!(refusal(&sealed(&long_tag)), Rule::ShortestIntegers);
    }
}

#[test]
fn the_digest_hashes_the_statement_at_the_start_of_the_body() {
    for certificate in small() {
        let (digest, body) = (certificate.statement.digest().unwrap(), unsealed(certificate));
        assert!((13..body.len()).any(|end| Sha256::digest(&body[12..end])[..] == digest.0));
    }
}

#[test]
fn same_game_refuses_a_proof_about_another_game() {
    for (one, other) in small().flat_map(|one| small().map(move |other| (one, other))) {
        if std::mem::discriminant(&one.proof) != std::mem::discriminant(&other.proof) {
            let mixed =
                Certificate { statement: one.statement.clone(), proof: other.proof.clone() };
            assert_eq!(verify(mixed, &LEMMAS, None).unwrap_err().rule, Rule::SameGame);
        }
    }
}

#[test]
fn lemma_verified_refuses_a_proof_whose_lemma_is_not_supplied() {
    let citing: Vec<_> = small().filter(|c| !c.proof.imports().is_empty()).collect();
    assert!(citing.len() >= 2, "both games with imports need a frozen proof that cites one");
    for certificate in citing {
        let why = verify(certificate.clone(), &Lemmas::default(), None).unwrap_err();
        assert_eq!((why.rule, why.is_undecided()), (Rule::LemmaVerified, false));
        let mut joined = Lemmas::default();
        joined.append(LEMMAS.clone());
        verify(certificate.clone(), &joined, None).unwrap();
    }
}

#[test]
fn work_budget_leaves_a_proof_undecided() {
    let starved = small().filter_map(|c| verify(c.clone(), &LEMMAS, Some(1)).err());
    let starved: Vec<_> = starved.collect();
    assert!(starved.len() > small().count() / 2);
    for why in starved {
        assert!(why.is_undecided());
        assert!(why.to_string().starts_with("undecided  work-budget: "), "{why}");
    }
}
