//! Audits of arbitrary solutions against the oracle, and the verdicts as a user reads them.

use super::games::{DOOR, Sample, parsed, refusal, solved, statement};
use crate::oracles::parity as oracle;
use crate::support::{Run, Scratch, certamen, certamen_check, property, snapshot};
use certamen::Limits;
use certamen::checker::{self, Lemmas, Statement, Verified};
use certamen::parity::{self, Algorithm, Answer, Claim, Fault, Scope, Solution, Verdict};
use serde_json::json;

/// A right solution in which some winners and moves are dropped or changed.
fn spoiled<const N: u32>(sample: &Sample<N>) -> Solution {
    let game = sample.game();
    let mut solution = Answer::of(&solved(&game, Algorithm::Auto)).unwrap().solution();
    for v in 0..game.vertex_count() {
        let other = game.successors_of(v as u32).iter().cycle().nth(sample.draw(2, v));
        match (sample.draw(0, v), sample.draw(1, v)) {
            (0, 0) => solution.winners[v] = solution.winners[v].map(|p| p.opponent()),
            (0, 1 | 2) => solution.winners[v] = None,
            (0, 3) | (1, 0 | 1) => solution.moves[v] = None,
            (1, 2) => solution.moves[v] = Some(game.ids[0]),
            (2, _) => solution.moves[v] = other.map(|&w| game.ids[w as usize]),
            _ => {}
        }
    }
    solution
}

fn audited<const N: u32>(sample: &Sample<N>, scope: Scope) -> Verified {
    parity::audit(sample.game(), spoiled(sample), scope, &Limits::default()).unwrap()
}

#[test]
fn verdicts_and_witnesses_agree_with_the_oracle() {
    fn agrees(sample: Sample<6>) -> bool {
        let (game, Solution { winners, mut moves }) = (sample.game(), spoiled(&sample));
        let owned = |v: usize| winners[v] == Some(game.owners[v]);
        (0..moves.len()).filter(|&v| !owned(v)).for_each(|v| moves[v] = None);
        let whole =
            (0..moves.len()).all(|v| winners[v].is_some() && owned(v) == moves[v].is_some());
        let said = winners.iter().any(Option::is_some);
        let expected = |moves: &[Option<u64>], enough: bool| match enough {
            _ if !oracle::solution_holds(&game, &winners, moves) => Verdict::Wrong,
            true => Verdict::Correct,
            false => Verdict::Incomplete,
        };
        let player = game.owners[0];
        let own = |(next, owner): (&Option<u64>, _)| next.filter(|_| owner == &player);
        let own: Vec<_> = moves.iter().zip(&game.owners).map(own).collect();
        let cases = [
            (Scope::Complete, expected(&moves, whole)),
            (Scope::Partial, expected(&moves, said)),
            (Scope::Player(player), expected(&own, said)),
            (Scope::WinnersOnly, expected(&[], said)),
        ];
        cases.into_iter().all(|(scope, expected)| {
            let verified = audited(&sample, scope);
            Answer::of(&verified).unwrap().verdict() == Some(expected)
                && oracle::holds(statement(&verified)) == Some(true)
        })
    }
    property(1500, 10, agrees as fn(_) -> bool);
}

#[test]
fn the_opposite_verdict_is_refused() {
    fn refused(sample: Sample<16>) -> bool {
        let rule = refusal(&audited(&sample, Scope::Partial), |statement| {
            let Claim::Audit(audit) = &mut statement.claim else { panic!() };
            audit.fault = audit.fault.take().xor(Some(Fault::Beaten(0)));
        });
        matches!(rule, Some("audit-holds" | "audit-witness"))
    }
    property(500, 10, refused as fn(_) -> bool);
}

const RIGHT: &str = "paritysol 50;\n10 0 20;\n20 0;\n30 0 10;\n40 1 50;\n50 1;\n";

fn audit(solution: &str, flags: &[&str]) -> Run {
    let scratch = Scratch::new();
    let (game, solution) = (scratch.write("door.pg", DOOR), scratch.write("door.sol", solution));
    certamen([&["parity", "audit", &game, &solution], flags].concat())
}

#[test]
fn each_kind_of_verdict_reads_in_the_users_ids_and_names() {
    let cases = [
        (RIGHT.to_owned(), 0),
        (RIGHT.replace("10 0 20", "10 0 77"), 1),
        (RIGHT.replace("10 0 20", "10 0 40"), 1),
        (RIGHT.replace("30 0 10", "30 0 20"), 1),
        (RIGHT.replace("40 1 50;\n50 1", "40 0;\n50 0 40"), 1),
        (RIGHT.replace("30 0 10", "30 0").replace("50 1;\n", ""), 1),
        ("10 0 40;".to_owned(), 1),
    ];
    let texts = cases.map(|(solution, status)| audit(&solution, &[]).exits(status).stdout);
    snapshot("parity-audits", &texts.join("\n"));
}

#[test]
fn a_wrong_verdict_has_a_certificate_with_the_same_fields() {
    let scratch = Scratch::new();
    let (certificate, mended) = (scratch.path("audit.cert"), scratch.path("mended.sol"));
    let flags = ["--json", "-o", &certificate, "--solution", &mended];
    let mut report = audit(&RIGHT.replace("30 0 10", "30 0 20"), &flags).exits(1).json();
    assert_eq!(report["witness"]["cycle"], json!([20, 30]));
    assert_eq!(report["witness"]["top_priority"], 3);
    assert_eq!(
        (&report["verdict"], &report["cause"]),
        (&json!("wrong"), &json!("losing_strategy"))
    );
    report["file"] = certificate.clone().into();
    assert_eq!(certamen(["check", "--json", &certificate]).exits(0).json(), report);
    certamen_check([&certificate]).exits(0).says("loses a 2-cycle");
    assert_eq!(std::fs::read_to_string(mended).unwrap(), RIGHT);
}

#[test]
fn a_move_of_the_loser_is_ignored_and_named() {
    let solution = RIGHT.replace("20 0;", "20 0 30;").replace("50 1;", "50 1 10;");
    audit(&solution, &[]).exits(0).says("50->10 (not an edge), 20->30");
    let first = audit(&solution, &["--json"]).json()["ignored_moves"][0].take();
    assert_eq!(first, json!({ "from": 50, "to": 10, "is_edge": false }));
}

#[test]
fn a_certificate_of_an_empty_solution_is_never_correct() {
    let nothing = Solution { winners: vec![None; 5], moves: vec![None; 5] };
    let verified = parity::audit(parsed(DOOR), nothing, Scope::Partial, &Limits::default());
    let mut certificate = verified.unwrap().certificate().clone();
    let Statement::Parity(statement) = &mut certificate.statement else { panic!() };
    let Claim::Audit(audit) = &mut statement.claim else { panic!() };
    audit.partial = true;
    let verified = checker::verify(certificate, &Lemmas::default(), None).unwrap();
    assert_eq!(Answer::of(&verified).unwrap().verdict(), Some(Verdict::Incomplete));
}

#[test]
fn a_scope_forgives_omissions_but_no_false_winner() {
    let bad_odd_move = RIGHT.replace("40 1 50", "40 1 30");
    audit(&bad_odd_move, &["--player", "even"]).exits(0);
    audit(&bad_odd_move, &["--player", "odd"]).exits(1);
    audit(&bad_odd_move, &["--winners-only"]).exits(0);
    audit("20 0;", &["--partial"]).exits(0);
    audit("20 1;", &["--player", "even"]).exits(1).says("a wrong winner at 20");
    audit("paritysol 0;", &["--partial"]).exits(1).says("incomplete");
}

#[test]
fn a_solution_is_read_as_other_solvers_write_and_print_it() {
    let game = parsed(DOOR);
    let spellings = [
        RIGHT.replace(';', ""),
        RIGHT.replace(';', "").replace('\n', "\r\n").trim_end().into(),
        RIGHT.replace("paritysol 50", "paritysol"),
        RIGHT.replace("paritysol 50;", "paritysol"),
        RIGHT.replace("20 0;", "20 0 -1;"),
        RIGHT.replace("paritysol 50;", "# won by even: 3").replace(";\n", "; % sure\n"),
        "Parsing .... 0.00 sec\n\nPlayer 0 wins from nodes:\n  {30, 20,\n 10}\nwith strategy\n  \
         [10->20,30->10]\n\nPlayer 1 wins from nodes:\n  {40, 50}\nwith strategy\n  [40->50]\n"
            .into(),
    ];
    let right = Solution::parse(RIGHT, &game).unwrap();
    for text in spellings {
        assert_eq!(Solution::parse(&text, &game).unwrap(), right, "{text}");
    }
    let game = parsed("0 2 0 0; 1 4 0 1;");
    let printed =
        "[  0.01] solved.\n[  0.01] won by even: 0/0 1/2\n[  0.01] won by odd:\n[  0.01] end";
    assert_eq!(Solution::parse(printed, &game), Solution::parse("0 0; 1 0;", &game));
}

#[test]
fn a_malformed_solution_is_bad_input() {
    let cases = [
        ("", "line 1, column 1: the file is empty"),
        ("10 0 20;\n11 0;", "line 2, column 1: the game has no vertex 11"),
        ("10 0 20;\n10 1;", "line 2, column 1: vertex 10 is listed twice"),
        ("10 2;", "line 1, column 4: vertex 10: winner 2 must be 0 or 1"),
        ("10 0 2", "line 1, column 7: vertex 10: missing semicolon; the file looks truncated"),
        (DOOR, "this is a game"),
        ("Player 0 wins from nodes:\n{10, 2", "line 2, column 6: the game has no vertex 2"),
        ("Player 0 wins from nodes:\n{10, 20", "the file looks truncated"),
        ("Player 0 wins from nodes: {10} with strategy [30->10]", "not in this region"),
        ("[ 0.00] won by even: hall door 30/2", "Oink prints a named vertex by its name"),
    ];
    for (solution, message) in cases {
        audit(solution, &[]).exits(2).says("door.sol").says(message);
    }
}
