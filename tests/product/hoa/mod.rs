//! Extended HOA, through `parity solve`.

mod oracle;

use crate::support::{Run, certamen_with_input};

fn solve(text: &str) -> Run {
    certamen_with_input(&["parity", "solve", "-", "--json"], text)
}

#[track_caller]
fn realizable(text: &str) -> bool {
    solve(text).exits(0).json()["realizable"].as_bool().unwrap()
}

/// Proposition 0 is the environment's and 1 the controller's.
fn automaton(acceptance: &str, body: &str) -> String {
    format!(
        "HOA: v1\nStart: 0\nAP: 2 \"request\" \"grant\"\ncontrollable-AP: 1\n{acceptance}\n\
         --BODY--\n{body}\n--END--\n"
    )
}

const BUCHI: &str = "acc-name: Buchi\nAcceptance: 1 Inf(0)";
/// The controller must copy the request.
const COPY: &str = "State: 0\n[0&1 | !0&!1] 0 {0}\n[0&!1 | !0&1] 0";

#[test]
fn the_controller_sees_the_environments_move() {
    assert!(realizable(&automaton(BUCHI, COPY)));
    assert!(!realizable(&automaton(BUCHI, COPY).replace("controllable-AP: 1", "controllable-AP:")));
}

#[test]
fn only_a_verdict_on_the_game_rests_on_the_translation() {
    let run = certamen_with_input(&["parity", "solve", "-"], automaton(BUCHI, COPY));
    assert!(!run.exits(0).says("is realizable").stdout.contains("translation"));
    let run =
        certamen_with_input(&["parity", "solve", "-", "--strategies"], automaton(BUCHI, COPY));
    run.exits(0).says("realizable").says("translation");
}

#[test]
fn a_missing_transition_rejects() {
    let all = "acc-name: all\nAcceptance: 0 t";
    assert!(realizable(&automaton(all, "State: 0\n[1] 0")));
    assert!(!realizable(&automaton(all, "State: 0\n[0] 0")));
    assert!(!realizable(&automaton(all, "State: 0")));
}

#[test]
fn every_way_to_write_guards_is_read() {
    let with_aliases = format!("Alias: @r 0\nAlias: @same (@r & 1) | !(@r | 1)\n{BUCHI}");
    assert!(realizable(&automaton(&with_aliases, "State: 0 [@same] 0 {0} [!@same] 0")));
    assert!(realizable(&automaton(BUCHI, "State: 0 \"a \\\" b\" [0 /* ] /* */ */ | !!t] 0 {0}")));
    assert!(realizable(&automaton(BUCHI, "State: [1] 0 {0} 0")));
    // Implicit labels count with proposition 0 as the lowest bit.
    assert!(realizable(&automaton(BUCHI, "State: 0  0 0 0 {0} 0 {0}")));
    assert!(!realizable(&automaton(BUCHI, "State: 0  0 0 {0} 0 0 {0}")));
    // `&` binds tighter than `|`.
    assert!(realizable(&automaton(BUCHI, "State: 0 [1 | 0 & f] 0 {0}")));
    assert!(realizable(&format!(
        "\u{feff}/* c */ {}",
        automaton(BUCHI, COPY).replace('\n', "\r\n")
    )));
}

#[test]
fn the_formula_alone_or_in_another_order_is_enough() {
    for (formula, accepts) in [
        ("3 (Inf(0) & Fin(1)) | Inf(2)", true),
        ("3 Fin(1) & (Inf(2) | Inf(0))", false),
        ("3 Inf(0) | Inf(1) | f", true),
        ("3 Fin(0) & t & Fin(2)", false),
    ] {
        let text = automaton(&format!("Acceptance: {formula}"), "State: 0 {1} [t] 0 {2}");
        assert_eq!(realizable(&text), accepts, "{formula}");
    }
}

#[test]
fn a_parity_condition_may_be_written_in_any_equivalent_way() {
    let formulas = [
        "Inf(0) | (Fin(1) & Inf(2))",
        "Inf(0) | (Fin(0) & Fin(1) & Inf(2))",
        "(Inf(0) | Fin(1)) & (Inf(0) | Inf(2))",
        "(Fin(1) & Inf(2)) | (Inf(0) & Inf(1)) | (Inf(0) & Fin(1))",
    ];
    let least_is_even = [("", false), ("2", true), ("1 2", false), ("0 1", true), ("1", false)];
    for formula in formulas {
        for (colours, accepts) in least_is_even {
            let header = format!("acc-name: parity min odd 3\nAcceptance: 3 {formula}");
            let text = automaton(&header, &format!("State: 0 [t] 0 {{{colours}}}"));
            let unnamed = text.replace("acc-name: parity min odd 3", "");
            assert_eq!(realizable(&unnamed), accepts, "{formula} on {colours}");
            solve(&text).exits(2).says("disagrees");
        }
    }
    let rabin = "Acceptance: 4 (Fin(0) & Inf(1)) | (Fin(2) & Inf(3))";
    solve(&automaton(rabin, COPY)).exits(2).says("not a parity condition");
}

#[test]
fn a_complemented_colour_is_on_the_transitions_that_lack_the_colour() {
    let alternating = "State: 0 [t] 1 {0} State: 1 [t] 0";
    for (formula, body, accepts) in [
        ("Inf(!0)", "State: 0 [t] 0 {0}", false),
        ("Inf(!0)", alternating, true),
        ("Fin(!0)", "State: 0 [t] 0 {0}", true),
        ("Fin(!0)", alternating, false),
    ] {
        let text = automaton(&format!("Acceptance: 1 {formula}"), body);
        assert_eq!(realizable(&text), accepts, "{formula} on {body}");
    }
}

#[test]
fn aborted_automata_are_passed_over() {
    let (good, aborted) = (automaton(BUCHI, COPY), "HOA: v1 States: 3 --BODY-- State: --ABORT--\n");
    assert!(realizable(&format!("{aborted}{aborted}{good}{aborted}")));
    assert!(realizable(&good.replace("Start: 0", "Start: 0 name: \"--ABORT--\"")));
}

#[test]
fn the_owner_of_a_state_in_spots_arenas_picks_the_transition() {
    let arena = |owners: &str, body: &str| automaton(&format!("{BUCHI} {owners}"), body);
    let choice = "State: 0 [0] 1 {0} [!0] 1 State: 1 [t] 0";
    assert!(realizable(&arena("spot-state-player: 1 0", choice)));
    assert!(realizable(&arena("spot.state-player: 1 0", choice).replace("controllable-AP: 1", "")));
    assert!(!realizable(&arena("spot-state-player: 0 1", &choice.replace("0]", "1]"))));
    let trap = "State: 0 [t] 0 {0} [t] 1 State: 1";
    assert!(realizable(&arena("spot-state-player: 1 0", trap)));
    assert!(!realizable(&arena("spot-state-player: 0 0", trap)));
    assert!(realizable(&arena("spot-state-player: 0 0", &trap.replace("[t] 1", "[f] 1"))));
    solve(&arena("States: 2 spot-state-player: 1", choice)).exits(2).says("1 owners for 2 states");
    solve(&arena("spot-state-player: 1", choice)).exits(2).says("no state 1");
}

#[test]
fn a_name_must_agree_with_its_formula() {
    let formula = "Acceptance: 3 Inf(2) | (Fin(1) & Inf(0))";
    let named = |name| automaton(&format!("acc-name: {name}\n{formula}"), COPY);
    assert!(realizable(&named("parity max even 3")) && realizable(&named("my-own 3")));
    for name in
        ["parity min even 3", "parity max odd 3", "parity max even 4", "parity", "Buchi", "Rabin 2"]
    {
        solve(&named(name)).exits(2).says("line 5, column 11").says("disagrees");
    }
}

#[test]
fn the_misnomer_in_syntcomp_is_read_only_where_it_cannot_matter() {
    let header = "acc-name: parity max odd 2\nAcceptance: 2 Inf(1) & Fin(0)";
    assert!(realizable(&automaton(header, "State: 0 [1] 0 {1} [!1] 0 {0}")));
    solve(&automaton(header, "State: 0 [0] 0 {1} [!0] 1 {0} State: 1 [t] 0 {1}"))
        .exits(2)
        .says("disagrees");
}

#[test]
fn faults_are_named_with_their_place() {
    let good = automaton(BUCHI, COPY);
    for (old, new, place, cause) in [
        ("v1", "v2", "line 1, column 6", "version"),
        ("Start: 0", "Start: 0&0", "line 2, column 9", "alternating"),
        ("Start: 0", "Start: 0 Start: 0", "line 2, column 10", "only once"),
        ("Start: 0", "Start: 0 States: 4000000000", "line 11", "does not list state 1"),
        ("Start: 0", "Start: 0 Owner: 1", "line 2, column 10", "`Owner:` is not known"),
        ("AP: 2", "AP: 3", "line 3, column 5", "announces 3"),
        ("controllable-AP: 1", "", "line 7", "no `controllable-AP:`"),
        ("controllable-AP: 1", "controllable-AP: 2", "line 4, column 18", "no proposition 2"),
        ("1 Inf(0)", "2 Inf(0) & Inf(1)", "line 6", "not a parity condition"),
        ("{0}", "{1}", "line 9, column 18", "no colour 1"),
        ("] 0 {0}", "] 7 {0}", "line 11", "does not list state 7"),
        ("[0&1 |", "[@a |", "line 9, column 2", "alias @a"),
        ("[0&1 |", "[(0&1 |", "line 9, column 14", "expected `)`"),
        ("[0&1 |", "[0 |", "line 8, column 1", "not deterministic"),
        ("[0&!1 | !0&1] 0", "0", "line 8, column 1", "must label every"),
        ("--END--", "State: 0\n--END--", "line 11, column 1", "listed twice"),
        ("--END--", "--ABORT--", "line 11, column 1", "aborted"),
        ("--END--", "--END--\nHOA: v1", "line 12, column 1", "one automaton"),
    ] {
        solve(&good.replace(old, new)).exits(2).says(place).says(cause);
    }
}

#[test]
fn a_file_cut_short_is_never_solved() {
    let text = automaton(BUCHI, COPY);
    for length in 0..text.trim_end().len() {
        solve(&text[..length]).exits(2);
    }
}

#[test]
fn many_propositions_and_deep_nesting_are_cheap() {
    let copies: Vec<_> = (0..60).map(|i| format!("({i}&{0} | !{i}&!{0})", i + 60)).collect();
    let (names, outputs) = ("\"p\" ".repeat(120), (60..120).map(|o| format!(" {o}")));
    assert!(realizable(&format!(
        "HOA: v1 Start: 0 AP: 120 {names} controllable-AP:{} Alias: @all {} {BUCHI}
         --BODY-- State: 0 [@all] 0 {{0}} [!@all] 0 --END--",
        outputs.collect::<String>(),
        copies.join("&"),
    )));
    let deep = format!("State: 0 [{}1{}] 0 {{0}}", "!(".repeat(200_000), ")".repeat(200_000));
    assert!(realizable(&automaton(BUCHI, &deep)));
    let colours = oracle::acceptance(true, true, 50_000);
    assert!(realizable(&automaton(&colours, "State: 0 [1] 0 {49998} [!1] 0 {49999}")));
}

#[test]
fn verdicts_agree_with_the_definition() {
    fn agrees(seed: Vec<u8>) -> bool {
        let automaton = oracle::Automaton::from_bytes(&seed);
        realizable(&automaton.text()) == automaton.is_realizable()
    }
    crate::support::property(400, 100, agrees as fn(Vec<u8>) -> bool);
}

mod wider {
    #[test]
    #[ignore = "reads ../shared"]
    fn syntcomp_verdicts() {
        let folder = crate::support::in_shared("parity/corpus/ehoa");
        let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
        let expected = read("expected.tsv");
        assert_eq!(expected.lines().count(), 14);
        for row in expected.lines().skip(1) {
            let cells: Vec<&str> = row.split('\t').collect();
            assert_eq!(super::realizable(&read(cells[0])), cells[1] == "yes", "{}", cells[0]);
        }
    }
}
