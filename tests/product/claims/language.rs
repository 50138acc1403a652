//! What expressions mean. Each condition must hold, and its negation must be refuted.

use super::{FIFTH_FAMILY, claim, claims, entry, named, run, text};
use crate::support::{Scratch, certamen, in_repository};
use serde_json::json;

#[track_caller]
fn all_hold(game: &str, keys: &str, conditions: &[&str]) {
    let both = |condition: &&str| {
        let negation = format!("not ({condition})");
        [(condition, false), (&negation.as_str(), true)]
            .map(|(text, known)| {
                named(text, game, &format!("{keys}\nholds = {text:?}\nknown_false = {known}"))
            })
            .concat()
    };
    let report = run(&conditions.iter().map(both).collect::<String>(), &["--json"]);
    assert!(report.stderr.is_empty(), "{}", report.stderr);
    let entries = claims(&report);
    assert_eq!(entries.len(), 2 * conditions.len());
    entries.iter().for_each(|entry| assert_eq!(entry["as_expected"], true, "{entry}"));
}

#[test]
fn arithmetic_and_logic() {
    all_hold(
        "sylver",
        "",
        &[
            "2 + 3 * 4 == 14 and 10 - 3 - 2 == 5 and 2 ^ 3 ^ 2 == 512",
            "7 / 2 == 3 and -7 / 2 == -4 and -7 % 4 == 1 and -2 ^ 2 == -4",
            "int(2) - 5 == -3 and abs(-3) == 3 and min(2, -1) == -1 and max(2, 7) == 7",
            "gcd(12, 18) == 6 and lcm(4, 6) == 12 and lcm(0, 0) == 0 and gcd({6, 10, 15}) == 1",
            "{p in 0..30: prime(p)} == {2, 3, 5, 7, 11, 13, 17, 19, 23, 29}",
            "divides(3, 12) and not divides(12, 3) and divides(0, 0) and not divides(0, 1)",
            "odd(-3) and even(0) and 18_446_744_073_709_551_615 > 2 ^ 63",
            "1 < 2 <= 2 < 3 and not (1 < 3 < 2) and not (2 > 2) and 2 >= 2 != 3",
            "7 + 2 mod 4 == 1 and 13 = 5 mod 8 and 13 ≡ 21 (mod 8) and 13 != 6 mod 8",
            "(false implies false implies false) == true",
            "(true or false and false) and not ((true or false) and false)",
            "(false iff false) and not (true <-> false) and (false -> 1 / 0 == 1)",
            "(if 1 < 2 then 5 else 1 - 2) == 5 and (if false then {1} else {}) == {}",
            "∀ x ∈ {1, 3}, x ≠ 2 ∧ ¬(x − 1 ≥ 3) ∧ x ∉ {2}",
        ],
    );
}

#[test]
fn sets_and_quantifiers() {
    all_hold(
        "sylver",
        "",
        &[
            "{3, 1, 1} == 1..=3 iff false",
            "1..4 == {1, 2, 3} and 2..2 == {} and count(subsets(1..=4)) == 16",
            "insert({1}, 2) == union({2}, {1}) and erase({1, 2}, 1) == {2}",
            "intersection(1..5, 3..9) == {3, 4} and difference(1..5, 3..9) == {1, 2}",
            "subset({}, {1}) and not subset({1, 2}, {1}) and min({4, 2}) == 2 and max({4, 2}) == 4",
            "forall x in {}: false",
            "not exists x in {}: true",
            "exists! x in 1..=9: x * x == 49",
            "not exists! x in -9..=9: x * x == 49",
            "not exists! x in 1..=9: x * x == 50",
            "forall x in 1..=5: exists y in 1..=5: x + y == 6",
        ],
    );
}

#[test]
fn sylver_coinage() {
    all_hold(
        "sylver",
        "",
        &[
            "moves({4, 5}) == {1, 2, 3, 6, 7, 11} and frobenius({4, 5}) == 11 and genus({4, 5}) == 6",
            "generators({9, 4, 5, 8}) == {4, 5} and apery_set({4, 5}) == {0, 5, 10, 15}",
            "member({4, 5}, 9) and legal({4, 6}, 101) and not finite({4, 6}) and short({4, 6})",
            "ends({4, 5, 6, 7}) == {2, 3} and not ender({4, 5, 6, 7}) and ender({2, 3})",
            "symmetric({4, 5}) and pseudo_symmetric({3, 4, 5}) and not symmetric({3, 4, 5})",
            // The sums of OEIS A007323: 1, 1, 2, 4, 7, 12, 23, 39, 67.
            "count(semigroups(8)) == 156",
            "winning_moves({4, 5}) == {11} and winning_moves({2, 3}) == {} == winning_moves({1})",
            "P({4, 6}) and N({4}) and outcome({1, 5}) == N and N({})",
            "four_pair(5, 11) and four_pair(7, 13) and not four_pair(11, 5) and not four_pair(5, 13)",
        ],
    );
}

#[test]
fn domineering() {
    all_hold(
        "domineering",
        "",
        &[
            "rectangle(2, 1) == {(0, 0), (0, 1)} == '.|.' and count(boards(2, 2)) == 16",
            "left('..|..') == {(0, 1), (1, 1)} and right('..|..') == {(1, 0), (1, 1)}",
            "move_left('..|..', (1, 1)) == '.|.' and move_right('..|..', (1, 1)) == '..'",
            "transpose('.|.') == '..' and mirror('.#|..') == '#.|..' and shift('.', 2, -1) == {(2, -1)}",
            "value('.#|.#|..') == 1/2 and value('..') == 0 - 1 and value('2x2') == '+-1'",
            "value('.#|..') == '*' and value('.#|..') + value('.#|..') == 0",
            "not (value('.#|..') <= 0) and not (value('.#|..') >= 0) and value('.|.') > 1/2 >= 0",
            "temperature(value('2x3')) == 5/4 and mean(value('2x3')) == 3/4",
            "is_number(value('.|.')) and not is_number(value('2x2'))",
            "outcome('2x2') == N and outcome('.|.') == L and outcome('..') == R and outcome({}) == P",
            "compare('.|.', '..') == greater and compare('2x2', 0) == confused",
            "compare('.#|.#|..', '1/2') == equal and compare('..', '^') == less",
        ],
    );
}

#[test]
fn parity_games() {
    let game = r#"pgsolver = "parity 30; start 20; 10 2 0 10,20; 20 1 1 20,30; 30 3 0 20;""#;
    all_hold(
        "parity",
        game,
        &[
            "vertices == {10, 20, 30} and start == 20 and successors(20) == {20, 30}",
            "owner(20) == odd and opponent(odd) == even and priority(30) == 3 and odd(priority(30))",
            "region(even) == {10} and winner(30) == odd and trap(even, region(odd))",
            "attractor(even, {30}) == {30} and attractor(odd, {30}) == {20, 30}",
            "attractor(odd, {20}, {10, 20}) == {20} and cpre(even, {20}) == {10, 30}",
            "stage(odd, {30}, 0) == {} and stage(odd, {30}, 1) == {30}",
        ],
    );
    entry("parity", &format!("{game}\nexpect = 'Odd'"), 0);
    let cycle = "pgsolver = '0 1 0 1; 1 2 0 0;'\nholds = 'winner(0) == even'";
    entry("parity", cycle, 0);
    entry("parity", &format!("{cycle}\nmin_parity = true"), 1);
    entry("parity", "pgsolver = '0 2 0;'\ndead_ends = 'lose'\nholds = 'winner(0) == odd'", 0);
}

#[test]
fn a_subject_may_be_written_as_on_the_command_line() {
    for position in ["'4,11,13,14'", "'{4, 11, 13, 14}'", "'14 13 11 4'", "[4, 11, 13, 14]"] {
        entry("sylver", &format!("position = {position}\nwinning_moves = [5, 7]"), 0);
    }
    for board in ["2 x n", "2xn", "2 × n", "(n - 1) x 3", "2x3", "...|...", "rectangle(2, n)"] {
        entry(
            "domineering",
            &format!("board = '{board}'\nfor = {{ n = 3 }}\nvalue = '{{2|-1/2}}'"),
            0,
        );
    }
}

#[test]
fn a_division_in_a_value_is_exact() {
    let column = |value| format!("board = 'n x 1'\nfor = {{ n = '2..=6' }}\nvalue = '{value}'");
    assert_eq!(
        entry("domineering", &column("n / 2"), 1)["counterexamples"],
        json!([{"n": 3}, {"n": 5}])
    );
    entry("domineering", &column("floor(n / 2)"), 0);
}

#[test]
fn files_are_found_beside_the_ledger() {
    let scratch = Scratch::new();
    scratch.write("paper/loop.pg", "0 2 0 0;");
    scratch.write("paper/l.txt", ".#\n.#\n..\n");
    scratch.write(
        "paper/positions.csv",
        "position;outcome;winning_moves\n2,3;P;\n4,5;N;11\n4,7;N;11\n",
    );
    scratch.write("paper/boards.tsv", "rows\tcolumns\toutcome\tvalue\n2\t1\tL\t1\n2\t2\tN\t+-1\n");
    let ledger = [
        named("game", "parity", "file = 'loop.pg'\nholds = 'winner(0) == even'"),
        named("board", "domineering", "file = 'l.txt'\nvalue = '1/2'"),
        named("boards", "domineering", "table = 'boards.tsv'"),
        named("positions", "sylver", "table = 'positions.csv'"),
    ];
    let path = scratch.write("paper/ledger.toml", ledger.concat());
    let entries = claims(&certamen(["claims", "run", &path, "--json"]).exits(1));
    entries[..3].iter().for_each(|entry| assert_eq!(entry["status"], "certified", "{entry}"));
    assert_eq!(entries[3]["counterexamples"], json!([{"line": 4}]));
    assert_eq!(entries[3]["instances"], 3);
}

#[test]
fn a_ledger_saved_on_windows_reads_the_same() {
    let windows =
        format!("\u{feff}{}", FIFTH_FAMILY.replace('\n', "\r\n").replace("x - 2", "x − 2"));
    let scratch = Scratch::new();
    let path = scratch.write(
        "ledger.toml",
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    assert_eq!(certamen(["claims", "run", &path]).exits(1).stdout, run(FIFTH_FAMILY, &[]).stdout);
}

#[test]
fn the_ledgers_in_the_manual_come_out_as_it_says() {
    let manual = text(in_repository("docs/ledgers.md"));
    let blocks = manual.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let report = run(&blocks.collect::<String>(), &["--json"]).exits(1);
    let statuses: Vec<_> = claims(&report).iter().map(|entry| entry["status"].clone()).collect();
    assert_eq!(statuses, ["refuted", "certified", "refuted", "bounded", "certified"]);
    let shown = run(FIFTH_FAMILY, &[]).stdout;
    assert!(manual.contains(shown.split("\n\n").next().unwrap()), "{shown}");
}

#[test]
fn integers_may_be_spelt_as_toml_allows() {
    entry("sylver", "position = [0x2, +3]\nexpect = 'P'", 0);
    entry("sylver", "for.x = [0b101, 0o5]\nposition = '4, x'\nwinning_moves = +1_1", 0);
}

#[test]
fn a_column_of_a_table_is_read_refused_or_listed() {
    let scratch = Scratch::new();
    scratch.write("t.csv", "position,outcome,Best move,source\n\"4,5\",N,6,me\n");
    let run = |columns: &str| {
        let ledger = claim("sylver", &format!("table = 't.csv'\n{columns}"));
        certamen(["claims", "run", &scratch.write("ledger.toml", ledger)])
    };
    run("").exits(2).says("\"Best move\" looks like a claim");
    run("columns = { winning_moves = 'Best move' }").exits(1).says("not read        source");
    run("columns = { ignore = [3] }").exits(0).says("not read        Best move, source");
}

#[test]
fn an_outcome_may_be_spelt_as_in_a_table() {
    entry("sylver", "position = '2, 3'\nexpect = 'second'", 0);
    entry("domineering", "board = '2x2'\nexpect = 1", 0);
    entry("domineering", "board = '2x2'\nexpect = 'Vertical'", 1);
}
