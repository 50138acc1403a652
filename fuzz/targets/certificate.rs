//! The certificate reader and the rules, behind the checksum. The oracles judge what is accepted.

#![no_main]

use certamen::checker::{Certificate, Lemmas, Statement, verify};
use sha2::{Digest, Sha256};
use std::collections::HashSet;
use std::sync::{LazyLock, Mutex};

#[path = "../../tests/oracles"]
#[allow(dead_code, reason = "only `holds` is used here")]
mod oracles {
    pub mod domineering;
    pub mod parity;
    pub mod sylver;
    pub mod synthesis;
}

/// The frozen certificates that need no lemma themselves, so that imports can be reached.
static LEMMAS: LazyLock<Lemmas> = LazyLock::new(|| {
    let mut lemmas = Lemmas::default();
    for file in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/frozen/v1")).unwrap()
    {
        let certificate = Certificate::from_bytes(&std::fs::read(file.unwrap().path()).unwrap());
        if let Ok(verified) = verify(certificate.unwrap(), &Lemmas::default(), None) {
            lemmas.insert(&verified);
        }
    }
    lemmas
});

/// An oracle takes far longer than the checker, so it sees each statement once.
static JUDGED: LazyLock<Mutex<HashSet<[u8; 32]>>> = LazyLock::new(Mutex::default);

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    // Real certificates serve as seeds: whatever stands in the checksum's place is replaced.
    let sealed = &file[..file.len().saturating_sub(32)];
    let bytes = [sealed, &Sha256::digest(sealed)].concat();
    let Ok(certificate) = Certificate::from_bytes(&bytes) else { return };
    assert_eq!(certificate.to_bytes().unwrap(), bytes, "one value has two encodings");
    let Ok(verified) = verify(certificate, &LEMMAS, Some(300_000)) else { return };
    let verdict = verified.to_string();
    if !JUDGED.lock().unwrap().insert(verified.digest().0) {
        return;
    }
    let holds = match verified.statement() {
        Statement::Parity(statement) => oracles::parity::holds(statement),
        Statement::Sylver(statement) => oracles::sylver::holds_within(statement, 500),
        Statement::Domineering(statement) => oracles::domineering::holds(statement),
        Statement::Synthesis(statement) => oracles::synthesis::holds(statement),
        _ => None,
    };
    assert_ne!(holds, Some(false), "{verdict}");
});
