//! A statement that is abridged says so, and one that is not is whole.

use crate::specimens::FROZEN;
use crate::support::snapshot;
use certamen::checker::Statement;
use serde_json::{Value, json};

fn words(statement: Value) -> String {
    serde_json::from_value::<Statement>(statement).unwrap().to_string()
}

fn whole(statement: Value) -> String {
    format!("{:#}", serde_json::from_value::<Statement>(statement).unwrap())
}

/// A claim about the game in which Even stays at one vertex.
fn about_a_loop(name: &str, claim: Value) -> Value {
    let game = json!({
        "ids": [7], "priorities": [2], "owners": ["even"], "ends": [1], "successors": [0],
        "names": name, "min_parity": false, "dead_ends_lose": false, "realizability": false,
    });
    json!({ "parity": { "game": game, "claim": claim } })
}

#[test]
fn a_solution_holds_only_if_it_leaves_nothing_out() {
    let audit = |winner: Value, given: Value| {
        let audit = json!({ "winners": [winner], "moves": [given], "partial": true });
        let words = words(about_a_loop("", json!({ "audit": audit })));
        words.replace("in a max-parity game of 1 vertex and 1 edge, ", "")
    };
    let partial = "a partial solution of 1 winner and 0 moves holds as far as it goes";
    assert_eq!(audit(json!(null), json!(null)), "an empty solution claims nothing");
    assert_eq!(audit(json!("even"), json!(null)), partial);
    assert_eq!(audit(json!("even"), json!(7)), "a solution of 1 winner and 1 move holds");
}

#[test]
fn a_name_stays_text() {
    let text = whole(about_a_loop("a\rverified\u{1b}", json!({ "regions": ["even"] })));
    let line =
        r#"vertex 7: priority 2, Even moves to vertex 7; Even wins; named "a\rverified\u{1b}""#;
    assert!(text.ends_with(line), "{text}");
    let text = whole(about_a_loop("a\"; Odd wins\\\u{200f}", json!({ "regions": ["even"] })));
    assert!(text.ends_with(r#"named "a\"; Odd wins\\\u{200f}""#), "{text}");
}

#[test]
fn whole_statements_about_parity_games() {
    let statements = FROZEN.iter().map(|(_, verified)| verified.statement());
    let parity = statements.filter(|statement| matches!(statement, Statement::Parity(_)));
    snapshot("trust-whole", &String::from_iter(parity.map(|s| format!("{s:#}\n"))));
}

#[test]
fn a_whole_statement_has_every_claim_number_and_cell() {
    let claims = Vec::from_iter((41..47).map(|n| json!({ "p": Vec::from_iter(1..=n) })));
    let text = whole(json!({ "sylver": { "claims": claims } }));
    assert!(text.ends_with("45, 46} is a P-position") && text.lines().count() == 6);

    let zero = json!({ "value": ["equal", [{ "left": [], "right": [] }]] });
    let apart = json!({ "domineering": { "board": [[0, 0], [30, 30]], "claim": zero } });
    assert!(words(apart.clone()).contains("on 2 cells between (0, 0) and (30, 30) is"));
    assert!(whole(apart).contains("on the cells (0, 0), (30, 30) is"));
}

#[test]
fn claims_and_numbers_past_the_first_are_counted() {
    let claims = |count: u32| {
        let claims = Vec::from_iter((0..count).map(|n| json!({ "p": [n] })));
        words(json!({ "sylver": { "claims": claims } }))
    };
    assert!(claims(4).ends_with("{3} is a P-position"));
    assert!(claims(6).ends_with("{3} is a P-position; and 2 more"));
    let numbers =
        |n: u32| words(json!({ "sylver": { "claims": [{ "p": Vec::from_iter(1..=n) }] } }));
    assert!(numbers(40).ends_with("39, 40} is a P-position"));
    assert!(numbers(41).ends_with("39, 40, and 1 more} is a P-position"));
}

#[test]
fn a_long_value_is_cut_and_its_forms_are_counted() {
    // *n has every smaller nimber as an option on both sides, so its text triples with each.
    let nimber = |n: u32| {
        let form = |k: u32| json!({ "left": Vec::from_iter(0..k), "right": Vec::from_iter(0..k) });
        let claim = json!({ "value": ["equal", Vec::from_iter((0..=n).map(form))] });
        json!({ "domineering": { "board": [], "claim": claim } })
    };
    assert!(words(nimber(2)).ends_with("is equal to {0,{0|0}|0,{0|0}}"));
    assert!(words(nimber(6)).ends_with("... (7 forms)"));
    let defined = "is equal to g6, where\n    g0 = 0\n    g1 = {g0|g0}\n    g2 = {g0,g1|g0,g1}\n";
    assert!(whole(nimber(6)).contains(defined));
}
