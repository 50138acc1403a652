//! Tables, clean and as spreadsheets save them.

use super::certamen_in;
use crate::support::{self, Run, Scratch};
use std::fs;

/// Line 4 is false: Boyers et al. list the position as P, and 5 and 7 win it.
const POSITIONS: &str = "position\toutcome\twinning_moves
2,3\tP\t
4,5\tN\t11
4,11,13,14\tP\t
4,11,13,14\tN\t5,7
";

/// Line 4 is false: a horizontal domino is worth -1.
const BOARDS: &str = "board\tvalue\toutcome
#.|#.\t1\tL
.#|.#|..\t1/2\tL
..\t1\tR
..|..\t{1|-1}\tN
";

fn audit(game: &str, table: impl AsRef<[u8]>, flags: &str) -> Run {
    let scratch = Scratch::new();
    scratch.write("table.csv", table);
    certamen_in(
        &scratch,
        &Vec::from_iter([game, "audit", "table.csv"].into_iter().chain(flags.split_whitespace())),
    )
}

/// Each row's line, and the first letter of its verdict.
#[track_caller]
fn verdicts(game: &str, table: impl AsRef<[u8]>, flags: &str) -> String {
    let run = audit(game, table, &format!("--json {flags}"));
    assert_ne!(run.status, 2, "{}", run.stderr);
    let row = |row: &serde_json::Value| {
        format!("{}{}", row["line"], &row["verdict"].as_str().unwrap()[..1])
    };
    let rows = Vec::from_iter(run.json()["rows"].as_array().unwrap().iter().map(row)).join(" ");
    run.exits(if rows.contains('w') {
        1
    } else if rows.contains('u') {
        3
    } else {
        0
    });
    rows
}

/// Saves a table again with another separator, and every cell rewritten.
fn resave(table: &str, separator: &str, cell: impl Fn(&str) -> String) -> String {
    let line = |line: &str| Vec::from_iter(line.split('\t').map(&cell)).join(separator) + "\n";
    table.lines().map(line).collect()
}

#[test]
fn every_way_to_save_a_table_gives_the_same_verdicts() {
    for (game, clean) in [("sylver", POSITIONS), ("domineering", BOARDS)] {
        let utf16 = [0xfeff].into_iter().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes);
        let variants = [
            clean.to_owned(),
            resave(clean, ";", str::to_owned),
            resave(clean, ",", |cell| format!("\"{cell}\"")),
            resave(clean, ";", |cell| format!(" {}\u{a0}", cell.replace('-', "\u{2212}"))),
            resave(clean, "\t", |cell| cell.to_uppercase().replace('_', " ")),
            resave(clean, "\t", |cell| format!("'{}", cell.to_lowercase())),
            format!("\u{feff}{}", clean.replace('\n', "\t\t\r\n")),
            clean.replace('\n', "\r"),
            clean.replace("\t\n", "\n").trim_end().into(),
        ];
        for variant in variants.into_iter().map(String::into_bytes).chain([utf16.collect()]) {
            assert_eq!(verdicts(game, &variant, ""), "2c 3c 4w 5c", "{}", variant.escape_ascii());
        }
        let spaced = resave(clean, ";", str::to_owned).replace('\n', "\r\n;;\r\n\r\n");
        let titled = format!("sep=;\r\n\"Table 2, each position and board;;\r\n\r\n{spaced}");
        assert_eq!(verdicts(game, titled, ""), "7c 10c 13w 16c");
    }
}

#[test]
fn brackets_hold_a_cell_together_and_bare_commas_do_not() {
    let table =
        "Position,Outcome,Winning moves\n{4, 11, 13, 14},N-position,{5, 7}\n4 5 11,p,none\n";
    assert_eq!(verdicts("sylver", table, ""), "2c 3c");
    audit("sylver", "outcome,position\nN,4,5,11\n", "").exits(2).says("line 2").says("put quotes");
}

#[test]
fn a_list_of_one_number_may_have_been_saved_with_a_point() {
    let table = "position,outcome,winning_moves\n4 5,N,11.0\n5.0,P,\n4 7,N,12.00\n";
    assert_eq!(verdicts("sylver", table, ""), "2c 3c 4w");
    audit("sylver", "position;outcome\n4.5;N\n", "").exits(2).says("line 2").says("4.5");
}

#[test]
fn each_part_of_a_sylver_claim_is_judged() {
    for (row, fault) in [
        ("4,11,13,14;N;5;no", None),
        ("4,11,13,14;;7 and 5;yes", None),
        ("4,11,13,14;N;5;yes", Some("naming 7 wins, and is not listed")),
        ("4,11,13,14;N;5,6;no", Some("naming 6 does not win")),
        ("4,11,13,14;N;8;no", Some("no legal move")),
        ("2,3;N;1;no", Some("naming 1 loses")),
        ("4,5,11;;none;", None),
        ("4,5;;none;", Some("naming 11 wins")),
        ("4,6;P;;", None),
        ("4;N;6;no", None),
        ("4;P;6;no", Some("the outcome is N")),
        ("4;N;6,10;no", Some("naming 10 does not win")),
        ("2;N;3;yes", None),
    ] {
        let run = audit("sylver", format!("position;outcome;winning_moves;complete\n{row}"), "");
        run.exits(fault.map_or(0, |_| 1)).says(fault.unwrap_or("1 correct"));
    }
    let partial = "position;winning moves\n4,11,13,14;5\n4,5,11;\n4,5;\n";
    assert_eq!(verdicts("sylver", partial, ""), "2c 3c 4w");
    assert_eq!(verdicts("sylver", partial, "--all-moves"), "2w 3c 4w");
    assert_eq!(verdicts("sylver", "q,x\n5,11\n7,13\n9,17\n11,5\n5,12\n", ""), "2c 3c 4w 5c 6w");
}

#[test]
fn each_part_of_a_domineering_claim_is_judged() {
    let table = "Board;Value;Outcome;Temperature
.#|.#|..;{0,-1|1};Left;-0,5
.#|.#|..;0.5;;
\".#\n.#\n..\";1/2;;
2x2;{1|-1};1st;1
2x2;{1|-1};N;2
2x2;{1|-1};P;1
2x2;*;N;
#;0;P;-1
";
    assert_eq!(verdicts("domineering", table, ""), "2c 3c 4c 7c 8w 9w 10w 11c");
    assert_eq!(
        verdicts("domineering", "rows,cols,outcome\n2,1,V\n1.0,2.0,H\n1,2,L\n", ""),
        "2c 3c 4w"
    );
}

#[test]
fn columns_can_be_named_or_numbered() {
    let table = "S;outcome;Mine\n4,5;P;N\n";
    assert_eq!(verdicts("sylver", table, "--column position=s --column outcome=Mine"), "2c");
    assert_eq!(verdicts("sylver", table, "--column position=1"), "2w");
    assert_eq!(
        verdicts("sylver", "4,5;N\n2,3;N\n", "--no-header --column position=1 --column outcome=2"),
        "1c 2w"
    );
    audit("sylver", table, "").exits(2).says("--column");
    audit("sylver", table, "--column colour=1").exits(2).says("one of position");
    audit("sylver", "position;outcome;Outcome\n4,5;N;P\n", "").exits(2).says("several columns");
}

#[test]
fn a_column_that_looks_like_a_claim_is_read_or_refused() {
    assert_eq!(verdicts("sylver", "position;outcome;Winning replies\n4,5;N;6\n", ""), "2w");
    assert_eq!(verdicts("domineering", "board;value;mean\n2x2;+-1;0\n2x2;+-1;1\n", ""), "2c 3w");
    for title in ["wining moves", "Best move", "result", "Outcome (2019)", "Won by"] {
        let table = format!("position;outcome;{title}\n4,5;N;7\n");
        audit("sylver", &table, "").exits(2).says(&format!("{title:?} looks like a claim"));
        audit("sylver", &table, "--column ignore=3").exits(0).says(&format!("read   {title:?}"));
        assert_eq!(verdicts("sylver", &table, "--column winning_moves=3"), "2w");
    }
    audit("domineering", "board;value;Type\n2x2;+-1;P\n", "").exits(2).says("\"Type\" looks");
    audit("sylver", ";position;outcome;genus;source of result\n0;4,5;N;6;me\n", "")
        .exits(0)
        .says("not read   \"column 1\", \"genus\", \"source of result\"");
}

#[test]
fn a_row_that_reads_as_data_is_no_title() {
    let sorted = "Table 1\n\"4,5\",P\n\"2,3\",P\nposition,outcome\n\"4,5\",N\n";
    assert_eq!(verdicts("sylver", sorted, ""), "2w 3c 5c");
    audit("sylver", sorted.replacen(",P", ",Q", 1), "").exits(2).says("line 2");
    assert_eq!(verdicts("domineering", "2024\n2x2;0\nboard;value\n2x1;1\n", ""), "2w 4c");
}

#[test]
fn outcomes_may_be_written_as_papers_print_them() {
    let glyphs = "position;outcome\n2,3;𝓟\n4,5;𝓝\n4,7;$\\mathcal{P}$\n";
    assert_eq!(verdicts("sylver", glyphs, ""), "2c 3c 4w");
    let digits = "rows,columns,outcome\n1,1,2\n2,2,1\n3,1,ℒ\n2,2,2\n";
    assert_eq!(verdicts("domineering", digits, ""), "2c 3c 4c 5w");
}

#[test]
fn a_byte_of_another_encoding_harms_only_a_cell_that_is_read() {
    assert_eq!(verdicts("domineering", b"board,value,by\n2x2,+-1,G\xf6del\n", ""), "2c");
    audit("domineering", b"board,value\n2x2,\xb11\n", "").exits(2).says("line 2");
}

#[test]
fn a_spreadsheets_number_is_read_rightly_or_refused() {
    let table = "board;value\n.#|.#|..;5.00E-01\n..;-1E+00\n..;1e0\n";
    assert_eq!(verdicts("domineering", table, ""), "2c 3c 4w");
    audit("domineering", "board;value\n2x1;(1)\n", "").exits(2).says("may mean a minus");
}

#[test]
fn a_fence_around_a_table_is_no_row() {
    assert_eq!(verdicts("sylver", format!("```tsv\n{POSITIONS}```\n"), ""), "3c 4c 5w 6c");
    let lines = "```json\n{\"board\": \"2x1\", \"value\": 1}\n```";
    assert_eq!(verdicts("domineering", lines, ""), "2c");
}

#[test]
fn markdown_tables() {
    let framed = "# Values\n\nA value such as {1|-1} is hot.\n\n| **Board** | Value |\n|:--|--:|\n\
        | `..|..` | $\\{1\\|-1\\}$ |\n| .#\\|.. | * |\n| 2x2 | {1 | -1} |\n| 2x1 | **2** |\n\nThe end.\n";
    assert_eq!(verdicts("domineering", framed, ""), "7c 8c 9c 10w");
    let bare = "Position | Outcome\n--- | ---\n4, 5 | *N*\n2, 3 | N\n";
    assert_eq!(verdicts("sylver", bare, ""), "3c 4w");
    audit("sylver", format!("{bare}4.5 | N\n"), "").exits(2).says("line 5");
}

#[test]
fn json_tables() {
    let lines = "{\"position\": [4, 5], \"winning_moves\": [11], \"complete\": true}\n\n\
        {\"outcome\": \"N\", \"position\": \"2,3\", \"winning_moves\": null}\n";
    assert_eq!(verdicts("sylver", lines, ""), "1c 3w");
    let list =
        "[\n{\"grid\": \"..|..\",\n\"temperature\": 1},\n{\"grid\": \".|.\", \"value\": 0.5}\n]";
    assert_eq!(verdicts("domineering", list, ""), "2c 4w");
    audit("domineering", list.replace(']', ""), "").exits(2).says("cut short");
    audit("sylver", &lines[..lines.len() - 3], "").exits(2).says("line 3");
}

#[test]
fn a_quoted_cell_may_hold_lines_but_no_row() {
    let table = "board,\"source\n(year)\",value\n2x2,\"by\nme, you, \"\"them\"\"\",+-1\n2x1,,2\n";
    assert_eq!(verdicts("domineering", table, ""), "3c 5w");
    let dittos = "position;outcome;note\n4,5;N;\"\n2,3;N;\"\n";
    audit("sylver", dittos, "").exits(2).says("line 2").says("another row");
}

#[test]
fn every_unreadable_row_is_named() {
    let table = "position;outcome\n4,5;N\n4.5;N\n4,5;maybe\n;P\n4,5;\n# a remark\n";
    support::snapshot("audit-unreadable-rows", &audit("sylver", table, "").exits(2).stderr);
    audit("domineering", "board,value\n2x2,02-Jan\n", "").exits(2).says("line 2").says("02-Jan");
    audit("sylver", "position;outcome;note\n4,5;N;\"open\n2,3;N;x\n", "").exits(2).says("line 2");
    audit("sylver", "position;outcome\n", "").exits(2).says("no rows");
    audit("sylver", "", "").exits(2).says("no header");
}

#[test]
fn a_slow_row_holds_up_no_other() {
    let table = "rows,columns,outcome\n13,13,N\n2,2,N\n2,2,P\n";
    assert_eq!(
        verdicts("domineering", table, "--threads 1 --row-time-limit 100 --time-limit 2"),
        "2u 3c 4w"
    );
    let table = "position;outcome\n101,103,5000;N\n4,5;N\n";
    assert_eq!(verdicts("sylver", table, "--row-time-limit 0.5"), "2u 3c");
}

#[test]
fn a_pair_out_of_reach_holds_up_no_smaller_pair() {
    let table = "q,x\n19999,3\n281,723\n281,727\n5,11\n";
    assert_eq!(verdicts("sylver", table, "--row-time-limit 1"), "2u 3c 4w 5c");
}

#[test]
fn reports_and_their_certificates() {
    let scratch = Scratch::new();
    scratch.write("t.tsv", format!("{BOARDS}..\t-1\tR\n"));
    let flags = ["-o", "proofs", "--csv", "r.csv", "--junit", "r.xml", "--threads", "1"];
    let run =
        certamen_in(&scratch, &[&["domineering", "audit", "t.tsv"], &flags[..]].concat()).exits(1);
    let saved = run.stdout.lines().find_map(|line| line.strip_prefix("  saved      ")).unwrap();
    certamen_in(&scratch, &["check", saved, "--against", ".."]).exits(0).says("-1");
    certamen_in(&scratch, &["check", "proofs"]).exits(0);
    let [csv, xml] = ["r.csv", "r.xml"].map(|name| fs::read_to_string(scratch.path(name)).unwrap());
    assert!(csv.contains("\"'-1") && !csv.contains("\"-"), "a cell must not start a formula");
    support::snapshot(
        "audit-table-reports",
        &[run.stdout.replace(saved, "CERT"), csv, xml].join("\n"),
    );
    scratch.write("t.csv", BOARDS);
    certamen_in(&scratch, &["domineering", "audit", "t.csv", "--csv", "./t.csv"]).exits(2);
    assert_eq!(fs::read_to_string(scratch.path("t.csv")).unwrap(), BOARDS);
}

#[test]
fn what_is_undecided_is_an_error_in_every_junit_report() {
    let scratch = Scratch::new();
    scratch.write("t.csv", "position,outcome\n16,P\n");
    scratch.write("l.toml", "[[claim]]\nname = 't'\ngame = 'sylver'\ntable = 't.csv'");
    for command in ["sylver audit t.csv", "claims run l.toml", "sylver test --solver true"] {
        let line = format!("{command} --time-limit 0 --junit r.xml");
        certamen_in(&scratch, &Vec::from_iter(line.split(' '))).exits(3);
        let xml = fs::read_to_string(scratch.path("r.xml")).unwrap();
        assert!(xml.contains("<error ") && !xml.contains("<skipped"), "{xml}");
    }
}

#[test]
fn a_ledger_finds_the_same_rows_wrong() {
    let large =
        "position;outcome;winning_moves;complete\n4,19;N;51;no\n4,19;N;47;yes\n4,19;;none;\n";
    for (game, table) in [("sylver", POSITIONS), ("sylver", large), ("domineering", BOARDS)] {
        let scratch = Scratch::new();
        scratch.write("t.csv", table);
        scratch.write("l.toml", format!("[[claim]]\nname = 't'\ngame = '{game}'\ntable = 't.csv'"));
        let audited = verdicts(game, table, "");
        let wrong = audited.split(' ').filter_map(|row| row.strip_suffix('w'));
        let wrong = Vec::from_iter(wrong.map(|line| format!("{{\"line\":{line}}}"))).join(",");
        for option in ["-o", "--check-only"] {
            let run = certamen_in(&scratch, &["claims", "run", "l.toml", option, "b", "--json"]);
            let claim = run.exits(1).json()["claims"][0].take();
            assert_eq!(claim["counterexamples"].to_string(), format!("[{wrong}]"));
            assert_eq!(claim["unsettled"].to_string(), "[]");
        }
    }
}

#[test]
fn a_name_cannot_add_a_line_to_the_verdict() {
    let scratch = Scratch::new();
    scratch.write("a\nb.csv", POSITIONS);
    certamen_in(&scratch, &["sylver", "audit", "a\nb.csv"]).exits(1).says("\na\\nb.csv: 4 rows");
}
