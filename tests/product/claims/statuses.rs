//! No claim gets a stronger status than its evidence.

use super::{FIFTH_FAMILY, claim, claims, entry, named, run, shipped_text};
use crate::support::{Scratch, certamen, in_repository};
use serde_json::json;

#[test]
fn the_fifth_family_fails_at_thirteen() {
    let entry = &claims(&run(FIFTH_FAMILY, &["--json"]).exits(1))[0];
    assert_eq!((&entry["status"], &entry["instances"]), (&json!("refuted"), &json!(12)));
    assert_eq!(entry["counterexamples"], json!([{"x": 13}]));
    run(&format!("{FIFTH_FAMILY}known_false = true"), &[]).exits(0).says("known to be false");
    let mended = FIFTH_FAMILY.replace("13..", "21..");
    run(&format!("{mended}known_false = true"), &[]).exits(1).says("no instance fails");
}

#[test]
fn each_kind_of_evidence_has_its_status() {
    let family = "position = '4, x, x + 2, 6'\nwhere = 'x % 4 == 1'\nexpect = 'P'";
    for (keys, status) in [
        ("position = '2, 3'\nexpect = 'P'", "certified"),
        ("holds = 'exists! q in moves({4, 5}): P({4, 5, q})'", "certified"),
        (&format!("for = {{ x = '5..' }}\n{family}"), "certified"),
        (&format!("for = {{ x = '5..=41' }}\n{family}"), "bounded"),
        ("holds = 'forall x in 5..=9: odd(x) implies N({4, x})'", "bounded"),
        ("holds = 'symmetric({4, 5})'", "tested"),
        ("holds = 'symmetric({4, 5})'\nwitness = 'outcome({4, 5})'", "tested"),
        ("for = { x = '5..=9' }\nholds = 'even(x) or N({4, x})'", "tested"),
    ] {
        assert_eq!(entry("sylver", keys, 0)["status"], status, "{keys}");
    }
}

#[test]
fn a_range_with_no_end_lists_every_exception() {
    let fifth = |range: &str, filter: &str, status| {
        let keys = format!(
            "position = '4, x, x - 2, 14'\nfor.x = '{range}'\nwhere = '{filter}'\nexpect = 'P'"
        );
        entry("sylver", &keys, status)
    };
    assert_eq!(fifth("3..", "x % 8 == 5", 1)["counterexamples"], json!([{"x": 5}, {"x": 13}]));
    assert_eq!(fifth("0..", "x % 8 == 5 and x != 5", 1)["counterexamples"], json!([{"x": 13}]));
    assert_eq!(fifth("21..", "(x - 5) % 8 == 0", 0)["status"], "certified");
    assert_eq!(fifth("0..", "odd(x) and x > 13 and x % 16 in {5, 13}", 0)["status"], "certified");
    assert_eq!(fifth("0..", "x % 8 == 5 and x not in {5, 13}", 0)["status"], "certified");
    // A hypothesis that changes far out is not mistaken for a periodic one.
    assert_eq!(fifth("21..", "x % 8 == 5 or x == 303", 1)["counterexamples"], json!([{"x": 303}]));
    assert_eq!(fifth("21..", "x % 8 == 5 or x * x == 303 * 303", 3)["status"], "undecided");
    assert_eq!(fifth("21..", "x % 4 == 1", 1)["failures"], json!(null));
}

#[test]
fn a_range_with_no_end_and_no_rule_is_never_passed() {
    let multiples = "position = '5 * n'\nfor.n = '2..'\nexpect = 'N'";
    assert_eq!(entry("sylver", multiples, 3)["status"], "undecided");
    assert_eq!(entry("sylver", "for.x = '0..'\nholds = 'x < 1000'", 3)["status"], "undecided");
}

/// The keys of a claim that a position has an outcome, with ranges such as `m = '2..'`.
fn universal([ranges, filter, position, outcome]: [&str; 4]) -> String {
    let keys = format!("for = {{ {ranges} }}\nwhere = '{filter}'\nposition = '{position}'");
    format!("{keys}\nexpect = '{outcome}'")
}

fn for_all(claim: [&str; 4], status: i32) -> serde_json::Value {
    entry("sylver", &universal(claim), status)
}

#[test]
fn a_theorem_hides_no_mistake() {
    let pairs = "8, 12, 4 * j + 1, 4 * j + 3";
    for (stated, mistake) in [
        (["p = '5..'", "prime(p)", "p - 10 + 10", "P"], "below zero"),
        (["p = '5..'", "prime(p - 10 + 10)", "p", "P"], "below zero"),
        (["p = '8..'", "prime(p) and 1 / 0 == 1", "p", "P"], "zero"),
        (["j = '1..'", "true", "8, 12, 4 * (j - 3) + 13, 4 * j + 3", "P"], "below zero"),
        (["j = '1..'", "j % 4 == 2 and 1 / 0 == 1", pairs, "P"], "zero"),
        (["j = '1..', k = '5..3'", "true", pairs, "P"], "this range is empty"),
    ] {
        run(&claim("sylver", &universal(stated)), &[]).exits(2).says(mistake);
    }
    // This one lies past the values that are tried.
    let far = ["p = '5..'", "p > 500 and prime(p)", "p - 1000 + 1000", "P"];
    assert_eq!(for_all(far, 3)["status"], "undecided");
}

#[test]
fn the_search_for_pairs_stops_at_the_time_limit() {
    let terms = String::from_iter((1..4000).step_by(2).map(|offset| format!(", 4 * j + {offset}")));
    let keys = universal(["j = '1..'", "j % 99991 != 7", &format!("8, 12{terms}"), "P"]);
    run(&claim("sylver", &keys), &["--time-limit", "0.2"]).exits(3).says("time limit");
}

#[test]
fn a_case_of_a_theorem_is_certified_for_all_parameters() {
    for claim in [
        ["p = '5..'", "prime(p)", "p", "P"],
        ["p = '0..'", "3 < p and prime(p)", "p", "P"],
        ["k = '0..'", "prime(6 * k + 1)", "6 * k + 1", "P"],
        ["m = '1..', n = '1..'", "gcd(m, n) == 1 and {m, n} != {2, 3}", "m, n", "N"],
        ["m = '3..', n = 'm + 1..'", "1 == gcd(position)", "n, m", "N"],
        ["n = '2..'", "gcd(n, 5) == 1", "5, n", "N"],
        ["n = '1..'", "true", "4, 6, 4 * n + 1, 4 * n + 3", "P"],
        ["n = '1..'", "true", "8, 12, 8 * n + 2, 8 * n + 6", "P"],
        ["n = '1..'", "true", "8, 12, 250, 254, 4 * n + 1, 4 * n + 3", "P"],
        ["x = '0..'", "x % 8 == 6 and x > 6", "8, 12, x, x - 4", "P"],
        ["m = '1..', x = '5..'", "x % 4 == 1", "8, 12, 8 * m + 2, 8 * m + 6, x, x + 2", "P"],
    ] {
        assert_eq!(for_all(claim, 0)["status"], "certified", "{claim:?}");
    }
    let some = ["m = '4..=9', n = '2..'", "gcd(m, n) == 1", "m, n", "N"];
    assert_eq!(for_all(some, 0)["status"], "bounded");
}

#[test]
fn the_ledger_of_openings_is_certified_by_its_bundle_alone() {
    let (scratch, ledger) = (Scratch::new(), shipped_text("sylver-openings"));
    let bundle = scratch.path("bundle");
    run(&ledger, &["-o", &bundle]).exits(0);
    let entries = claims(&run(&ledger, &["--check-only", &bundle, "--json"]).exits(0));
    assert_eq!(Vec::from_iter(entries.iter().map(|entry| &entry["status"])), ["certified"; 4]);
    // No theorem is taken on trust.
    let frozen = in_repository("tests/frozen/v1/sylver-hutchings.cert");
    scratch.write("other/five.cert", std::fs::read(frozen).unwrap());
    run(&ledger, &["--check-only", &scratch.path("other")])
        .exits(1)
        .says("no certificate gives that {p} is P for every prime");
}

#[test]
fn the_certificate_of_a_family_does_as_well_as_the_pairing() {
    let (scratch, terms) = (Scratch::new(), "8, 12, 26, 30, 4 * n + 1, 4 * n + 3");
    certamen(["sylver", "family", terms, "-o", &scratch.path("family.cert")]).exits(0);
    let ledger = claim("sylver", &format!("for.n = '1..'\nposition = '{terms}'\nexpect = 'P'"));
    run(&ledger, &["--check-only", &scratch.path("")]).exits(0).says("certified");
}

#[test]
fn the_exceptions_of_a_theorem_are_counterexamples() {
    let primes = for_all(["p = '0..'", "prime(p)", "p", "P"], 1);
    assert_eq!(primes["counterexamples"], json!([{"p": 2}, {"p": 3}]));
    let shifted = for_all(["k = '500..'", "prime(k - 500)", "k - 500", "P"], 1);
    assert_eq!(shifted["counterexamples"], json!([{"k": 502}, {"k": 503}]));
    let pairs = for_all(["m = '1..', n = '1..'", "gcd(m, n) == 1", "m, n", "N"], 1);
    assert_eq!(pairs["counterexamples"], json!([{"m": 2, "n": 3}, {"m": 3, "n": 2}]));
    let paired = for_all(["n = '0..'", "true", "8, 12, 8 * n + 2, 8 * n + 6", "P"], 1);
    assert_eq!(paired["counterexamples"], json!([{"n": 0}]));
}

/// Each claim is false, but only past the values that are tried.
#[test]
fn a_claim_that_only_resembles_a_theorem_is_not_certified() {
    for claim in [
        ["p = '5..'", "prime(p) or p == 1001", "p", "P"],
        ["p = '5..'", "prime(p + 2) and p > 1000", "p", "P"],
        ["p = '5..'", "prime(p) and p > 1000", "p", "N"],
        ["p = '5..'", "prime(p) and p > 1000", "p, 4", "P"],
        ["p = '5..', q = '1000..'", "prime(p) and p > 1000", "q", "P"],
        ["p = '2..', k = '0..'", "prime(p) and k > 1000", "p", "P"],
        ["m = '2..', n = '2..'", "gcd(m, n) == 1009", "m, n", "N"],
        ["m = '2..', n = '2..'", "gcd(m, n + 1) == 1 and m > 1000", "m, n", "N"],
        ["m = '2..', n = '2..'", "gcd(m, n) == 1 and m > 1000", "m, n", "P"],
        ["n = '0..', m = '0..'", "n > 1000", "8, 12, 4 * n + 2, 4 * n + 6", "P"],
        ["n = '0..', m = '0..'", "n > 1000", "8, 12, 8 * n + 2, 8 * m + 6", "P"],
        [
            "n = '0..', m = '0..'",
            "n > 1000",
            "8, 12, 8 * n + 2, 8 * n + 6, 4 * m + 1, 4 * m + 3",
            "P",
        ],
        ["n = '0..', m = '0..'", "n > 1000", "8, 12, 9, 8 * n + 2, 8 * n + 6", "P"],
        ["x = '10..', m = '0..'", "x > 1000 and (x % 8 == 2 or x == 5006)", "8, 12, x, x + 4", "P"],
    ] {
        assert_eq!(for_all(claim, 3)["status"], "undecided", "{claim:?}");
    }
    let explicit = "for.n = '4..'\nwhere = 'gcd(3, n) == 1'\nholds = 'N({3, n})'\nexplicit = true";
    assert_eq!(entry("sylver", explicit, 3)["status"], "undecided");
}

#[test]
fn the_certificate_of_a_theorem_speaks_of_each_position_of_its_kind() {
    let path = in_repository("tests/frozen/v1/sylver-kinds.cert");
    let path = path.to_str().unwrap();
    let against = |position| certamen(["check", path, "--against", position]);
    against("101").exits(0).says("{101} is a P-position, since");
    against("100,101").exits(0).says("{100, 101} is an N-position, since");
    against("8,12,101,103").exits(0).says("is a P-position, since");
    for other in ["3", "25", "6,9", "4,5,11", "8,12,103,105"] {
        against(other).exits(1);
    }
    certamen(["show", path, "--from", "8,12,101,103"]).exits(0).says("103");
    certamen(["show", path, "--from", "7"]).exits(0).says("leaves an ender");
    certamen(["show", path, "--from", "5,7"]).exits(0).says("is an ender");
}

#[test]
fn the_smallest_counterexample_comes_first() {
    let symmetric = entry("sylver", "for.M = 'semigroups(12)'\nholds = 'symmetric(M)'", 1);
    assert_eq!(symmetric["counterexamples"][0], json!({"M": [3, 4, 5]}));
    assert_eq!(symmetric["counterexamples"].as_array().unwrap().len(), 100);
    assert!(symmetric["failures"].as_u64() > Some(1000));
    let boards = entry("domineering", "for.b = 'boards(2, 2)'\nholds = 'outcome(b) != L'", 1);
    assert_eq!(boards["counterexamples"][0], json!({"b": "(0,0),(0,1)"}));
    let pairs = entry("sylver", "for = { b = '2..9', a = '2..b' }\nholds = 'gcd(a, b) == 1'", 1);
    assert_eq!(pairs["counterexamples"][0], json!({"b": 4, "a": 2}));
}

#[test]
fn deep_extends_a_range() {
    let ledger =
        claim("sylver", "for.n = '0..40'\ndeep.n = '0..=40'\nholds = 'prime(n * n + n + 41)'");
    run(&ledger, &[]).exits(0);
    run(&ledger, &["--deep"]).exits(1).says("n = 40");
}

#[test]
fn hard_claims_hide_no_easy_one() {
    let hard = |n| {
        named(
            &format!("hard{n}"),
            "domineering",
            &format!("board = 'n x {n}'\nfor.n = '9..=11'\nvalue = '0'"),
        )
    };
    let ledger =
        [hard(9), hard(10), hard(11), named("easy", "sylver", "position = '2, 3'\nexpect = 'P'")]
            .concat();
    let report = run(&ledger, &["--json", "--time-limit", "1.5", "--threads", "1"])
        .exits(3)
        .says("time limit");
    let statuses: Vec<_> = claims(&report).iter().map(|entry| entry["status"].clone()).collect();
    assert_eq!(statuses, ["undecided", "undecided", "undecided", "certified"]);
}

#[test]
fn a_hard_question_that_many_instances_ask_costs_one_turn() {
    let keys = "for.n = '0..=500'\nholds = 'value(rectangle(if n < 500 then 9 else 1, 9)) != 100'";
    let options = ["--json", "--time-limit", "2", "--threads", "1"];
    let entry = &claims(&run(&claim("domineering", keys), &options).exits(3))[0];
    assert_eq!(entry["instances"], 1);
    assert_eq!(entry["unsettled"][0]["reason"], "the time limit of 2 s was reached");
}

#[test]
fn a_long_evaluation_hides_no_easy_claim() {
    let long =
        named("long", "sylver", "for.x = '0..1000'\nholds = 'forall y in 0..10^7: x + y >= y'");
    let ledger = long + &named("easy", "sylver", "position = '2, 3'\nexpect = 'P'");
    let report = run(&ledger, &["--json", "--time-limit", "1", "--threads", "1"]).exits(3);
    assert_eq!(claims(&report)[1]["status"], "certified");
}

#[test]
fn only_the_very_claim_of_a_lean_theorem_is_proved() {
    let ledger = shipped_text("sylver");
    let hutchings = ledger.split("\n\n").find(|claim| claim.contains("prime_opening")).unwrap();
    let status = |ledger: &str| claims(&run(ledger, &["--json"]).exits(0))[0]["status"].clone();
    assert_eq!(status(hutchings), "proved");
    for (from, to) in [
        (
            "Certamen.Sylver.isSylverPPosition_prime_opening",
            "Certamen.Sylver.isSylverNPosition_of_ender",
        ),
        ("lean = ", "# lean = "),
        ("3 < p", "3 < p or p == 1000"),
        ("prime(p) and 3 < p", "p == 5"),
        ("position = \"{p}\"", "position = \"2, 3, p\""),
        ("each prime", "each number"),
    ] {
        assert!(hutchings.contains(from), "{from}");
        assert_eq!(status(&hutchings.replace(from, to)), "bounded", "{to}");
    }
    run(&hutchings.replace("3 < p", "5 < p"), &[]).says("`lean` is ignored");
}

#[test]
fn what_is_computed_from_a_value_is_only_tested() {
    for (holds, status) in [
        ("value('2x2') + value('2x2') == 0", "certified"),
        ("1 - value('.#|.#|..') > 1/4", "certified"),
        ("value('..') - value('.|.') < -value('.|.')", "certified"),
        ("temperature(value('2x2')) == 1", "tested"),
        ("compare('2x2', value('..') + value('.|.')) == confused", "tested"),
    ] {
        assert_eq!(entry("domineering", &format!("holds = {holds:?}"), 0)["status"], status);
    }
}

#[test]
fn an_open_range_counts_only_the_values_that_were_decided() {
    let keys = "for.n = '0..'\nholds = 'value(rectangle(if n < 7 then 1 else 9, 9)) != 100'";
    let options = ["--json", "--time-limit", "2", "--threads", "1"];
    let entry = &claims(&run(&claim("domineering", keys), &options).exits(3))[0];
    let reason = "no rule covers every n; of the 100 up to 99, 7 were decided";
    assert_eq!(entry["unsettled"][0]["reason"], reason);
}

#[test]
fn a_ledger_and_the_family_command_prove_the_same_families() {
    let family = |terms: &str, condition: &str| {
        let run = certamen(["sylver", "family", terms, "--where", condition, "--json"]);
        run.exits(0).json()["digest"].take()
    };
    let usual = family("4, 6, x, x + 2", "x % 4 == 1");
    for (terms, condition) in [
        ("4, 6, 4*n+1, 4*n+3", "n > 0"),
        ("4, 6, 2*n + 1, 2*(n + 1) + 1", "divides(2, n) and 2*n > n"),
        ("4, 6, n, n + 2", "n ≡ 5 (mod 4) and not n in {0, 1}"),
    ] {
        assert_eq!(family(terms, condition), usual, "{terms}");
        let keys =
            format!("position = '{terms}'\nfor.n = '0..'\nwhere = '{condition}'\nexpect = 'P'");
        assert_eq!(entry("sylver", &keys, 0)["status"], "certified", "{terms}");
    }
    let fifth = "position = '4, 8*n + 5, 8*n + 3, 14'\nfor.n = '0..'\nexpect = 'P'";
    assert_eq!(entry("sylver", fifth, 1)["counterexamples"], json!([{"n": 0}, {"n": 1}]));
    certamen(["sylver", "family", "4, 6, x", "--where", "x != 9"]).exits(2).says("not at 9");
}
