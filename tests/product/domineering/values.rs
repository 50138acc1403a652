//! Canonical values, their notation and their thermographs.

use super::generated::{Within, board, limits, statement, value_of};
use crate::{oracles::domineering as oracle, support};
use certamen::checker::domineering::Claim;
use certamen::checker::{self, Lemmas, Statement};
use certamen::domineering::{self, Board, Dyadic, Value};

fn value(text: &str) -> Value {
    Value::parse(text).unwrap()
}

#[test]
fn values_and_comparisons_agree_with_the_oracle() {
    fn holds(Within(a): Within<3, 4>, Within(b): Within<3, 3>) -> bool {
        let proofs = [
            domineering::value(&a, &limits()),
            domineering::compare(&a, &b, &limits()),
            domineering::compare_value(&a, &value_of(&b), &limits()),
        ];
        proofs.iter().all(|proof| oracle::holds(statement(proof.as_ref().unwrap())) == Some(true))
    }
    support::property(150, 10, holds as fn(_, _) -> _);
}

#[test]
fn a_proof_is_refused_under_another_value() {
    fn holds(Within(a): Within<3, 4>, Within(b): Within<3, 3>) -> bool {
        let mut certificate = domineering::value(&a, &limits()).unwrap().certificate().clone();
        let Statement::Domineering(stated) = &mut certificate.statement else { return false };
        stated.claim = Claim::Value(domineering::Relation::Equal, value_of(&b).forms().to_vec());
        oracle::holds(stated)
            == Some(checker::verify(certificate, &Lemmas::default(), None).is_ok())
    }
    support::property(150, 10, holds as fn(_, _) -> _);
}

#[test]
fn symmetries_keep_the_value_and_transposition_negates_it() {
    fn holds(Within(board): Within<4, 5>, dx: i32, dy: i32) -> bool {
        let value = value_of(&board);
        let images =
            [board.mirrored(), board.flipped(), board.shifted(dx.into(), dy.into()).unwrap()];
        images.iter().all(|image| value_of(image) == value)
            && value_of(&board.transposed()) == value.negated()
    }
    support::property(40, 1000, holds as fn(_, _, _) -> _);
}

#[test]
fn a_disjoint_union_has_the_sum() {
    fn holds(Within(a): Within<4, 4>, Within(b): Within<3, 4>) -> bool {
        let union = a.union(&b.shifted(-1 << 60, 1 << 60).unwrap());
        value_of(&union) == value_of(&a).plus(&value_of(&b)).unwrap()
    }
    support::property(60, 10, holds as fn(_, _) -> _);
}

#[test]
fn a_line_is_worth_half_its_length_at_every_word_boundary() {
    for length in [31, 32, 33, 62, 63, 64, 65, 127, 128, 129] {
        let row = Board::rectangle(1, length).unwrap();
        assert_eq!(value_of(&row), value(&format!("-{}", length / 2)));
        assert_eq!(value_of(&row.transposed()), value(&format!("{}", length / 2)));
    }
}

#[test]
fn many_small_parts_add_up() {
    let squares = (0..201).map(|at| board("2x2").shifted(at << 40, -at << 30).unwrap());
    assert_eq!(value_of(&squares.fold(Board::default(), |all, one| all.union(&one))), value("+-1"));
}

#[test]
fn each_abbreviation_equals_its_definition() {
    let definitions = [
        ("1/2", "{0|1}"),
        ("-3/4", "{-1|-1/2}"),
        ("*2", "{0,*|0,*}"),
        ("^", "{0|*}"),
        ("v*", "{0|0,*}"),
        ("^^*", "{0|^}"),
        ("+-1", "{1|-1}"),
        ("{1||0|-1}", "{1|{0|-1}}"),
        ("-1^", "{-1|{-1|-1}}"),
        ("v3*2", "v + v + v + *2"),
        ("Miny(2)", "{2|0||0}"),
        ("{2|0}", "1+-1"),
        ("0", "1 + −1"),
        ("0", "{*|*}"),
        ("1/4", "0.25"),
        ("{2|-1/2}", "2|-1/2"),
        ("^^", "⇑"),
        ("*", "*3 - *2"),
        ("+-{3|1}", "{3|1||-1|-3}"),
        ("Tiny(3/2)", "{0||0|-3/2}"),
        ("2Tiny(2)", "{2||2|0}"),
        ("-1Miny(1*)", "{0*|-1||-1}"),
        ("Tiny({2|1})", "{0|||0||-1|-2}"),
        ("^[4]", "{0|*||*|||*||||*}"),
        ("{0|^<2>}", "{0||0|v*}"),
        ("1v[2]*", "1 + v + {^*|0} + *"),
        ("v<3>*2", "*2 - {0|v[2]*}"),
        ("+-(1^)", "{1^|-1v}"),
        ("+-{2*,{3|1}}", "{{3|1},2*|-2*,{-1|-3}}"),
        ("{{9|8||7|||6||||5}|4}", "{{{{{9|8}|7}|6}|5}|4}"),
        ("*2", "+-(0,*)"),
    ];
    for (printed, definition) in definitions {
        assert_eq!(value(printed), value(definition), "{definition}");
        assert_eq!(value(definition).to_string(), printed);
    }
}

#[test]
fn the_glyphs_of_papers_and_of_lean_are_read() {
    let spellings = [
        ("1½", "3/2"),
        ("−1¾∗", "-7/4*"),
        ("0 - ⁵⁄₂", "-5/2"),
        ("2¹⁄₁₆", "33/16"),
        ("⅛ + ⋆", "1/8*"),
        ("↑²", "{0|v*}"),
        ("↓₂∗", "{^*|0} + *"),
        ("2.↑", "^2"),
        ("-3·↑∗", "v3*"),
        ("2↑", "2 + ^"),
        ("vv*", "v2*"),
        ("⤊", "^3"),
        ("{1｜0‖-1}", "{1|0||-1}"),
        ("{1∣0∥-1}", "{1|0||-1}"),
        ("⧾₂", "Tiny(2)"),
        ("+₂", "Tiny(2)"),
        ("1−₂", "1Miny(2)"),
        ("1 + -_{1/4}", "1Miny(1/4)"),
        ("tiny 2", "Tiny(2)"),
        ("!{{1} | {-1}}", "+-1"),
        ("!{{0, !{{0} | {0}}} | ∅}", "1"),
    ];
    for (text, meaning) in spellings {
        assert_eq!(value(text), value(meaning), "{text}");
    }
}

#[test]
fn a_spelling_with_two_meanings_is_refused() {
    let cases = [
        ("tiny-2", "Tiny(2)"),
        ("tiny 2*", "Tiny(2)"),
        ("+-1^", "add parentheses"),
        ("↑^2", "expected the end"),
        ("^^2", "expected the end"),
        ("2.*", "one arrow"),
        ("½·↑", "whole number"),
        ("2²", "fraction"),
        ("^<0>", "powers"),
    ];
    for (text, cause) in cases {
        let message = Value::parse(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn the_alternate_form_keeps_to_braces() {
    assert_eq!(format!("{:#}", value("Tiny(2)")), "{0|{0|-2}}");
    assert_eq!(format!("{:#}", value("-1^^")), "-1^2");
    assert_eq!(format!("{:#}", value("^[2]")), "{^|*}");
}

#[test]
fn a_printed_value_reads_back() {
    fn holds(Within(board): Within<4, 5>) -> bool {
        let original = value_of(&board);
        value(&original.to_string()) == original && value(&format!("{original:#}")) == original
    }
    support::property(100, 10, holds as fn(_) -> _);
}

#[test]
fn a_bad_value_is_named_with_its_place() {
    let deep = "{".repeat(100_000);
    let faults = ["", "1/3", "1/0", "{1|2|3}", "{1}", "{1|0", "1 2", "*999", "x", "9999999", &deep];
    let message = |text: &&str| format!("{text:.12}\n  {}\n", Value::parse(text).unwrap_err());
    support::snapshot("domineering-bad-values", &String::from_iter(faults.iter().map(message)));
}

#[test]
fn thermographs_match_those_worked_by_hand() {
    let corners = |wall: &[(Dyadic, Dyadic)]| {
        Vec::from_iter(wall.iter().map(|(x, t)| format!("{x}@{t}"))).join(" ")
    };
    for (game, expected) in [
        ("{2|-1/2}", ["3/4", "5/4", "2@0 3/4@5/4", "-1/2@0 3/4@5/4"]),
        ("{4|2||0}", ["3/2", "3/2", "2@0 2@1 3/2@3/2", "0@0 3/2@3/2"]),
        ("{9|1||0}", ["1", "1", "1@0 1@1", "0@0 1@1"]),
        ("1^*", ["1", "0", "1@0", "1@0"]),
        ("-3/8", ["-3/8", "-1/8", "-3/8@0", "-3/8@0"]),
    ] {
        let graph = value(game).thermograph();
        let found = [
            graph.mean.to_string(),
            graph.temperature.to_string(),
            corners(&graph.left),
            corners(&graph.right),
        ];
        assert_eq!(found, expected, "{game}");
    }
}

#[test]
fn means_add_up() {
    fn holds(Within(a): Within<3, 5>, Within(b): Within<4, 3>) -> bool {
        let mean = |value: &Value| value.thermograph().mean.to_f64();
        let (a, b) = (value_of(&a), value_of(&b));
        mean(&a.plus(&b).unwrap()) == mean(&a) + mean(&b)
    }
    support::property(100, 10, holds as fn(_, _) -> _);
}
