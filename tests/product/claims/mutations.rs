//! The shipped ledgers can fail: each claim in the ledger language is refuted once it is altered.

use super::{claims, run, shipped_text};

/// A claim, a piece of its text, and what takes the place of that piece.
const MUTATIONS: &[(&str, &str, &str)] = &[
    ("zero_notMem_sylverLegalMoves", "legal(M, 0)", "legal(M, 1)"),
    ("isSylverPPosition_two_three", "\"P\"", "\"N\""),
    ("isSylverNPosition_two", "\"N\"", "\"P\""),
    ("isSylverPPosition_prime_opening", "3 < p", "2 < p"),
    ("isSylverEnd_of_isGreatest", "F = \"frobenius(M)\"", "F = \"min(M) - 1\""),
    ("sylverEnder_eliminates_largest_move", " and ender(M)", ""),
    ("isSylverNPosition_of_ender", " and 1 < frobenius(M)", ""),
    ("numericalSemigroup_two_generated_symmetric", "{a, b}", "{a, b, 7}"),
    (
        "numericalSemigroup_four_pseudoSymmetric_iff",
        "iff odd(a) and b == a + 2",
        "iff odd(a) and b == a + 6",
    ),
    (
        "sylverPosition_canonical_eq_minimalGenerators",
        " and forall a in M: legal(erase(M, a), a)",
        "",
    ),
    ("isSylverNPosition_four_odd_even", "even(b)", "true"),
    ("existsUnique_sylver_response_four_odd", "(x - 2) % 4", "x % 4"),
    ("existsUnique_sylver_response_four_odd", ") == 1", ") == 2"),
    ("existsUnique_sylver_four_odd_partner", "q = \"5..", "q = \"3.."),
    ("sylver_four_pair_existsUnique", "N({4, x})", "P({4, x})"),
    ("sylver_four_pair_bounds", "x < 3 * q\"", "x < 5 * q / 2\""),
    ("sylver_four_pair_bounds", "7 < q and", "5 < q and"),
    ("isSylverPPosition_four_odd_pair_even", "\"x % 4 == 1", "\"x % 4 == 3"),
    ("isSylverPPosition_four_odd_pair_even", "\"x % 8 == 7", "\"x % 8 == 3"),
    ("isSylverPPosition_four_odd_pair_even", "\"x % 8 == 5", "\"x % 8 == 1"),
    ("isSylverPPosition_four_odd_pair_even", "\"x % 8 == 1", "\"x % 8 == 5"),
    ("isSylverPPosition_four_odd_pair_even", "\"2..\"", "\"1..\""),
    ("fifth_family", "known_false = true", ""),
    ("fifth_family_at_thirteen", "[5, 7]", "[5]"),
    ("naming_one_loses", "\"N\"", "\"P\""),
    ("example_regions", "{0, 4}", "{0}"),
    ("example_attractor", "{3}, 2)", "{3}, 1)"),
    ("shiftUp_apply", "(x, y + 1)", "(x + 1, y)"),
    ("shiftUp_symm_apply", "== (x, y - 1)", "== (x, y + 1)"),
    ("shiftRight_symm_apply", "== (x - 1, y)", "== (x + 1, y)"),
    ("shiftRight_apply", "(x + 1, y)", "(x, y + 1)"),
    ("mem_left", "y(m) - 1", "y(m) + 1"),
    ("mem_right", "x(m) - 1", "x(m) + 1"),
    ("fst_pred_mem_erase_of_mem_right", "m in right(b)", "true"),
    ("snd_pred_mem_erase_of_mem_left", "m in left(b)", "m in right(b)"),
    ("card_of_mem_left", "2 <=", "3 <="),
    ("card_of_mem_right", "m in right(b)", "true"),
    ("moveLeft_card", "+ 2", "+ 1"),
    ("moveRight_card", "+ 2", "+ 3"),
    ("moveLeft_smaller", "/ 2 < count(b) / 2", "/ 3 < count(b) / 3"),
    ("moveRight_smaller", "/ 2 <", "/ 2 + 1 <"),
    ("domineering.one", "value = \"1\"", "value = \"-1\""),
    ("domineering.L", "value = \"1/2\"", "value = \"1/4\""),
    ("disjoint_parts_sum", "shift(b, 4, 0)", "shift(b, 2, 0)"),
    ("cut_rule_left", ">=", "<="),
    ("cut_rule_right", "x(c) < column", "y(c) < column"),
];

#[test]
fn every_altered_claim_is_refuted() {
    let ledgers = ["sylver", "parity", "domineering"].map(shipped_text).concat();
    let written =
        ledgers.split("[[claim]]").skip(1).filter(|claim| !claim.contains("\nproperty = "));
    let mut altered = String::new();
    for claim in written {
        let name = claim.split('"').nth(1).unwrap();
        let before = altered.len();
        for (number, (_, from, to)) in MUTATIONS.iter().enumerate().filter(|(_, m)| m.0 == name) {
            assert!(claim.contains(from), "{name} has no {from}");
            let claim = claim.replace(from, to).replacen(name, &format!("{name} {number}"), 1);
            altered += &format!("[[claim]]{claim}");
        }
        assert!(altered.len() > before, "{name} has no mutation");
    }
    let entries = claims(&run(&altered, &["--json"]).exits(1));
    assert_eq!(entries.len(), MUTATIONS.len());
    for entry in entries {
        assert_eq!(
            (&entry["status"], &entry["as_expected"]),
            (&"refuted".into(), &false.into()),
            "{entry}"
        );
    }
}
