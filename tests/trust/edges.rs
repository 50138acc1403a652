//! Proofs at the edge of a rule. The checker must accept the last valid one as surely as it refuses
//! the first that is not.

use crate::oracles::sylver::sums;
use crate::specimens::{FROZEN, LEMMAS};
use certamen::checker::{Lemmas, Rejection, Rule, Statement, Verified, verify};
use serde_json::{Value, json};

fn check(game: &str, statement: Value, proof: Value) -> Result<Verified, Rejection> {
    let certificate = json!({ "statement": { game: statement }, "proof": { game: proof } });
    verify(serde_json::from_value(certificate).unwrap(), &Lemmas::default(), None)
}

fn sylver(claim: Value, sections: Value) -> Result<Verified, Rejection> {
    check("sylver", json!({ "claims": [claim] }), json!({ "imports": [], "sections": sections }))
}

/// Vertices of Even's, each with the one move to the next, round a cycle.
fn ring(priorities: &[u64]) -> Value {
    let n = priorities.len();
    json!({
        "ids": Vec::from_iter(0..n), "priorities": priorities, "owners": vec!["even"; n],
        "ends": Vec::from_iter(1..=n), "successors": Vec::from_iter((1..n).chain([0])), "names": "",
        "start": null, "min_parity": false, "dead_ends_lose": false, "realizability": false,
    })
}

/// The forms of the integers from 1 up, if the first gets the number 1.
fn integers(count: u32) -> impl Iterator<Item = Value> {
    (0..count).map(|n| json!({ "left": [n], "right": [] }))
}

fn domineering(
    statement: Value,
    frame: [u16; 2],
    steps: Vec<Value>,
) -> Result<Verified, Rejection> {
    let proof = json!({ "imports": [], "frame": frame, "cuts": [], "steps": steps, "layouts": [] });
    check("domineering", statement, proof)
}

#[test]
fn a_step_may_pass_an_equal_priority() {
    let (winners, moves) = (["even"; 3], [1, 2, 0]);
    let statement = json!({ "game": ring(&[2, 1, 2]), "claim": { "regions": winners } });
    let solution = json!({ "winners": winners, "moves": moves, "order": [0, 2, 1] });
    check("parity", statement, json!({ "solution": solution, "counter": null })).unwrap();
}

#[test]
fn a_losing_cycle_may_hold_every_vertex() {
    let audit = json!({
        "winners": ["even", "even"], "moves": [1, 0], "partial": false,
        "fault": { "losing_cycle": [0, 1] }, "regions": null,
    });
    let statement = json!({ "game": ring(&[0, 1]), "claim": { "audit": audit } });
    check("parity", statement, json!({ "solution": null, "counter": null })).unwrap();
}

#[test]
fn pairing_needs_each_mate_and_nothing_else() {
    let odd = (1..12).map(|j| [4 * j + 1, 4 * j + 3]);
    let even = (1..6).map(|j| [8 * j + 2, 8 * j + 6]);
    let pairs = Vec::from_iter([[2, 3], [4, 6]].into_iter().chain(odd).chain(even));
    let mate = |n| pairs.iter().find(|pair| pair.contains(&n)).map_or(n, |[a, b]| a + b - n);
    for (a, b) in (2..48).flat_map(|a| (a..48).chain([0]).map(move |b| (a, b))) {
        let (generators, members) = ([8, 12, a, b], sums(&[8, 12, a, b], 48));
        let sections = json!([{ "pairing": generators }, { "pairing": [8, 12] }]);
        let refusal = sylver(json!({ "p": [8, 12] }), sections).err().map(|why| why.rule.name());
        let whole = [a, b].iter().all(|&n| members[mate(n) as usize]);
        assert_eq!(refusal, (!whole).then_some("pairing"), "{generators:?}");
    }
}

#[test]
fn a_large_opening_is_answered_by_its_prime_factor() {
    let prime = 1_000_000_007;
    let claim = json!({ "position": [2 * prime], "winning_moves": [prime], "complete": false });
    sylver(json!({ "n": claim }), json!([{ "prime": prime }])).unwrap();
}

#[test]
fn a_number_times_the_modulus_must_be_below_two_to_the_thirty() {
    let rule = |number: u32| {
        let sections = json!([{ "pairing": [65_536, number] }]);
        sylver(json!({ "p": [8, 12] }), sections).unwrap_err().rule.name()
    };
    assert_eq!((rule(8_192), rule(16_384)), ("pairing", "number-range"));
}

#[test]
fn integers_past_the_limit_on_depth_are_compared() {
    let count = 400;
    let board = Vec::from_iter((0..count).flat_map(|x| [[2 * x, 0], [2 * x, 1]]));
    let value =
        Vec::from_iter([json!({ "left": [], "right": [] })].into_iter().chain(integers(count)));
    let mut steps = Vec::from_iter(integers(count).map(|form| json!({ "form": form })));
    steps.push(json!({ "piece": [[0b101], 1] }));
    steps.extend((1..count).map(|n| json!({ "add": [n, 1, n + 1] })));
    let statement = json!({ "board": board, "claim": { "value": ["equal", value] } });
    let verdict = domineering(statement, [1, 2], steps).unwrap().to_string();
    assert!(verdict.contains("is equal to 400\n"), "{verdict}");
}

#[test]
fn slow_numbers_end_below_two_to_the_twenty() {
    use certamen::checker::domineering::{Claim, Form, Proof, ProofStep, Relation, Statement};
    let rule = |count: u32| {
        let steps =
            (0..count).map(|n| ProofStep::Form(Form { left: vec![n], right: vec![] })).collect();
        let claim = Claim::Value(Relation::Equal, vec![Form::default()]);
        let certificate = certamen::checker::Certificate {
            statement: certamen::checker::Statement::Domineering(Statement {
                board: vec![],
                claim,
            }),
            proof: certamen::checker::Proof::Domineering(Proof { steps, ..Proof::default() }),
        };
        verify(certificate, &Lemmas::default(), None).err().map(|why| why.rule.name())
    };
    assert_eq!((rule((1 << 20) - 1), rule(1 << 20)), (None, Some("number-range")));
}

#[test]
fn a_piece_without_a_value_is_shown_as_it_lies() {
    let board = [[0, 1], [1, 0], [1, 1], [2, 0]];
    let claim = json!({ "value": ["equal", [{ "left": [], "right": [] }]] });
    let why = domineering(json!({ "board": board, "claim": claim }), [3, 2], vec![]).unwrap_err();
    let images = ["[(1, 0), (2, 0), (0, 1), (1, 1)]", "[(0, 0), (1, 0), (1, 1), (2, 1)]"];
    assert!(images.iter().any(|cells| why.detail.contains(cells)), "{why}");
}

#[test]
fn a_spent_budget_is_never_called_a_rejection() {
    let small = FROZEN.iter().map(|(_, verified)| verified.certificate());
    for certificate in small.filter(|c| c.to_bytes().unwrap().len() < 150) {
        for budget in (0..12).map(|step| 3usize.pow(step)) {
            let refusal = verify(certificate.clone(), &LEMMAS, Some(budget)).err();
            assert!(refusal.is_none_or(|why| why.is_undecided()), "{}", certificate.statement);
        }
    }
}

#[test]
fn a_larger_frame_costs_more_steps() {
    let is_within_budget = |columns: u16, rows: u16| {
        let (one, domino) = (json!({ "left": [0], "right": [] }), [1u64 | 1 << (columns + 1)]);
        let value = json!({ "value": ["equal", [{ "left": [], "right": [] }, one]] });
        let proof = json!({
            "imports": [], "frame": [columns, rows], "cuts": [], "layouts": [],
            "steps": [{ "form": one }, { "piece": [domino, 1] }],
        });
        let statement = json!({ "board": [[0, 0], [0, 1]], "claim": value });
        let certificate =
            json!({ "statement": { "domineering": statement }, "proof": { "domineering": proof } });
        verify(serde_json::from_value(certificate).unwrap(), &Lemmas::default(), Some(5_000))
            .is_ok()
    };
    assert!(is_within_budget(1, 2) && !is_within_budget(1, 8_000));
}

#[test]
fn a_message_that_is_too_dear_leaves_the_rule_its_name() {
    let closure = json!({
        "base": [101], "fold": null, "lemmas": [], "claims": [{ "p": [101] }], "replies": [],
    });
    let proof = json!({ "sylver": { "imports": [], "sections": [{ "closure": closure }] } });
    let certificate =
        json!({ "statement": { "sylver": { "claims": [{ "p": [101] }] } }, "proof": proof });
    let refusal = |budget| {
        let certificate = serde_json::from_value(certificate.clone()).unwrap();
        verify(certificate, &Lemmas::default(), Some(budget)).unwrap_err()
    };
    let first = (0..100).map(|step| refusal(1000 * step)).find(|why| !why.is_undecided());
    assert_eq!(first.unwrap().to_string(), "rejected  move-answered: a position has no reply");
}

#[test]
fn no_proof_can_cite_a_parity_game() {
    let is_parity = |verified: &&Verified| matches!(verified.statement(), Statement::Parity(_));
    let cited = FROZEN.iter().map(|(_, verified)| verified).find(is_parity).unwrap().digest();
    let proof = json!({ "sylver": { "imports": [cited], "sections": [{ "prime": 5 }] } });
    let certificate =
        json!({ "statement": { "sylver": { "claims": [{ "p": [5] }] } }, "proof": proof });
    let why = verify(serde_json::from_value(certificate).unwrap(), &LEMMAS, None).unwrap_err();
    assert_eq!(why.rule, Rule::LemmaVerified);
}
