//! A statement that is abridged says so, and one that is not is whole.

use certamen::checker::Statement;
use serde_json::{Value, json};

fn words(statement: Value) -> String {
    serde_json::from_value::<Statement>(statement).unwrap().to_string()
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
        words(json!({ "domineering": { "board": [], "claim": claim } }))
    };
    assert!(nimber(2).ends_with("is equal to {0,{0|0}|0,{0|0}}"));
    assert!(nimber(6).ends_with("... (7 forms)"));
}
