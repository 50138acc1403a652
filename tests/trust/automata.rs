//! The checker's own reader of extended HOA.

use certamen::checker::synthesis::{Automaton, HoaError};
use serde_json::json;

const FILE: &str = r#"HOA: v1 name: "State:" Alias: @both 0 & 1 /* a /* nested */ comment */
States: 2 Start: 1 AP: 2 "o\"ut" "in" controllable-AP: 0
Acceptance: 4 Fin(3) & (Inf(2) | (Inf(0) & Fin(1)))
--BODY--
State: 1 "one" {1} [@both] 0 {2} [!0 | 1 & f] 1 [t] 1 {0}
State: 0
--END--"#;

fn read(text: &str) -> Result<Automaton, HoaError> {
    Automaton::from_hoa(text.as_bytes())
}

#[test]
fn a_file_gives_the_automaton_that_the_specification_describes() {
    let gates = [(4, 2), (2, 0), (4, 9), (10, 0)].map(|(l, r)| json!({ "left": l, "right": r }));
    let expected = json!({
        "inputs": ["in"], "outputs": ["o\"ut"], "gates": gates, "start": 1,
        "states": [[], [
            { "guard": 6, "target": 0, "priority": 4 },
            { "guard": 13, "target": 1, "priority": 3 },
        ]],
    });
    assert_eq!(serde_json::to_value(read(FILE).unwrap()).unwrap(), expected);
    assert_eq!(read(&format!("\u{feff}{}\r\n", FILE.replace('\n', "\r\n"))), read(FILE));
}

#[test]
fn priorities_accept_what_the_formula_does() {
    for (formula, priorities) in [
        ("t", [0, 0, 0]),
        ("f", [1, 1, 1]),
        ("Inf(1)", [1, 1, 2]),
        ("Fin(0)", [0, 1, 0]),
        ("Inf(0) | Fin(1)", [0, 2, 1]),
        ("Inf(1) & Fin(0)", [1, 3, 2]),
        ("Fin(0) & Fin(1)", [0, 1, 1]),
        ("Inf(0) | t", [0, 0, 0]),
    ] {
        let body = "State: 0 [t] 0 State: 1 {0} [t] 0 State: 2 [t] 0 {1}";
        let text = format!(
            "HOA: v1 Start: 0 controllable-AP: Acceptance: 2 {formula} --BODY-- {body} --END--"
        );
        let states = read(&text).unwrap().states;
        assert_eq!([0, 1, 2].map(|state| states[state][0].priority), priorities, "{formula}");
    }
}

#[test]
fn whatever_could_change_the_meaning_is_refused() {
    for (old, new) in [
        ("v1", "v2"),
        ("Start: 1", "Start: 1 Start: 0"),
        ("Start: 1", "Start: 1 & 0"),
        ("Start: 1", "Start: 1 Owner: 0"),
        ("Start: 1", "Start: 1 spot-state-player: 0 1"),
        ("Start: 1", "Start: 1 spot.state-player: 0 1"),
        ("Start: 1", "Start: 1 controllable-AP: 1"),
        ("Start: 1", "Start: 1 Alias: @both t"),
        ("controllable-AP: 0", ""),
        ("controllable-AP: 0", "controllable-AP: 2"),
        ("States: 2", "States: 3"),
        ("AP: 2", "AP: 1"),
        ("0 & 1", "0 1"),
        ("0 & 1", "0 & 2"),
        ("Fin(3) &", "Inf(3) &"),
        ("Fin(3)", "Fin(!3)"),
        ("Fin(3)", "Fin(2)"),
        ("Fin(3)", "Fin(4)"),
        ("[t] 1", "[t] 1 & 0"),
        ("[t] 1", "1"),
        ("{2}", "{4}"),
        ("State: 0", "State: 1"),
        ("State: 0", "State: [t] 0"),
        ("--END--", "--END-- HOA: v1"),
        ("--END--", "--ABORT--"),
    ] {
        assert!(matches!(read(&FILE.replace(old, new)), Err(HoaError::Syntax { .. })), "{new}");
    }
    (0..FILE.len()).for_each(|length| assert!(read(&FILE[..length]).is_err(), "{length}"));
    assert_eq!(read("0 1 0 0;"), Err(HoaError::NotHoa));
}
