//! Each file of `tests/forgeries` is refused by the rule that it is named after.

use crate::container;
use crate::specimens::{FORGERIES, FROZEN, LEMMAS, files};
use crate::support::{in_repository, snapshot};
use certamen::checker::{Certificate, Rejection, verify};
use std::collections::BTreeSet;

fn rejection(certificate: &Certificate) -> Option<Rejection> {
    let resealed = Certificate::from_bytes(&certificate.to_bytes().unwrap()).unwrap();
    verify(resealed, &LEMMAS, None).err()
}

#[test]
fn each_forgery_is_refused_by_its_rule() {
    let mut listing = String::new();
    for forgery in FORGERIES.iter() {
        let why = rejection(&forgery.certificate);
        let why = why.unwrap_or_else(|| panic!("{} is accepted", forgery.name));
        assert_eq!(why.rule.name(), forgery.rule, "{}: {why}", forgery.name);
        listing += &format!("{}\n  {why}\n", forgery.name);
    }
    snapshot("trust-forgeries", &listing);
}

/// The first string literal that is a rule's name after each `require!(` and `Rejection::new(`.
fn rules_in_code() -> BTreeSet<String> {
    let mut rules = BTreeSet::from(["against".to_owned()]);
    for path in files("src/checker", "rs").iter().filter(|p| {
        !["checker/mod.rs", "rejection.rs", "memory.rs"].iter().any(|name| p.ends_with(name))
    }) {
        let code = std::fs::read_to_string(path).unwrap();
        for opening in ["require!(", "Rejection::new("] {
            let name = |call: &str| call.split('"').nth(1).unwrap().to_owned();
            rules.extend(code.split(opening).skip(1).map(name));
        }
    }
    rules
}

/// The names in the first column of each table that is headed `rule`.
fn rules_in_specification() -> BTreeSet<String> {
    let text = std::fs::read_to_string(in_repository("SPEC.md")).unwrap();
    let rows = text
        .split("\n| rule |")
        .skip(1)
        .flat_map(|table| table.lines().skip(2).take_while(|line| line.starts_with('|')));
    rows.map(|row| row.split('`').nth(1).unwrap().to_owned()).collect()
}

#[test]
fn specification_code_and_gallery_name_the_same_rules() {
    let forged = FORGERIES.iter().map(|forgery| forgery.rule.clone());
    let gallery: BTreeSet<_> = forged.chain(container::RULES.map(String::from)).collect();
    let code = rules_in_code();
    let differing: Vec<_> = code.symmetric_difference(&gallery).collect();
    assert!(differing.is_empty(), "in only one of the code and the gallery: {differing:?}");

    let inferences = FROZEN.iter().flat_map(|(_, verified)| verified.rules()).map(String::from);
    let named: BTreeSet<_> = code.into_iter().chain(inferences).collect();
    let specified = rules_in_specification();
    let differing: Vec<_> = named.symmetric_difference(&specified).collect();
    assert!(differing.is_empty(), "in only one of the code and SPEC.md: {differing:?}");
}
