//! SPEC.md and the checker say the same.

use crate::soundness::holds;
use crate::specimens::files;
use crate::support::in_repository;
use certamen::checker::{Lemmas, Rule, verify};
use std::fs::read_to_string;

fn specification() -> String {
    read_to_string(in_repository("SPEC.md")).unwrap()
}

#[test]
fn the_tables_list_the_rules_in_their_order() {
    let (text, mut listed) = (specification(), Vec::new());
    for table in text.split("\n| rule |").skip(1) {
        for row in table.lines().skip(2).take_while(|line| line.starts_with('|')) {
            // Two games have a `number-range`.
            let name = row.split('`').nth(1).unwrap();
            if !listed.contains(&name) {
                listed.push(name);
            }
        }
    }
    assert_eq!(listed, Vec::from_iter(Rule::ALL.iter().map(|rule| rule.name())));
}

#[test]
fn each_rule_has_a_function_of_its_name() {
    let mut paths = files("src/checker", "rs");
    paths.push(in_repository("src/bin/certamen-check.rs"));
    let code = String::from_iter(paths.iter().map(|path| read_to_string(path).unwrap()));
    for rule in Rule::ALL.iter().filter(|&&rule| rule != Rule::Lean) {
        let function = format!("fn {}", rule.name().replace('-', "_"));
        let mut followers = code.split(&function).skip(1);
        assert!(followers.any(|rest| rest.starts_with(['(', '<'])), "no {function}");
        assert!(code.contains(&format!("/// `{rule}`: ")), "{function} does not state its rule");
    }
}

#[test]
fn the_examples_are_accepted_and_not_refuted() {
    let rules_of = |block: &str| {
        let certificate = serde_json::from_str(block.split_once("```").unwrap().0).unwrap();
        let verified = verify(certificate, &Lemmas::default(), None).unwrap();
        assert_ne!(holds(verified.statement()), Some(false));
        verified.rules().join(" ")
    };
    let rules = Vec::from_iter(specification().split("```json").skip(1).map(rules_of));
    let absorbed = "absorbed pairing quiet-end reply";
    assert_eq!(rules, ["periodic reply", "sieve", absorbed, "cut form piece sum win"]);
}
