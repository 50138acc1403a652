//! A mistake in a ledger is named with its place, before anything is solved.

use super::{FIFTH_FAMILY, claim, claims, named, run};
use crate::support::{Scratch, certamen};

/// A claim that would never finish, were it solved.
const HARD: &str = "[[claim]]\nname = 'hard'\ngame = 'domineering'\nboard = '12x12'\nvalue = '0'\n";

/// `marked` holds `@` just before the place that the message must name.
#[track_caller]
fn refused(marked: &str, cause: &str) {
    let ledger = format!("{HARD}{marked}");
    let before = ledger.split('@').next().unwrap();
    let line = before.matches('\n').count() + 1;
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    let refusal = run(&ledger.replace('@', ""), &["--time-limit", "60"]).exits(2);
    assert!(refusal.stdout.is_empty(), "{}", refusal.stdout);
    refusal.says(&format!("ledger.toml: line {line}, column {column}: ")).says(cause);
}

#[test]
fn keys() {
    refused(&FIFTH_FAMILY.replace("where", "@were"), "did you mean `where`?");
    refused(&FIFTH_FAMILY.replace("position", "@board"), "a sylver claim has no key \"board\"");
    refused(&FIFTH_FAMILY.replace("\"sylver\"", "@\"chess\""), "sylver, parity or domineering");
    refused(&FIFTH_FAMILY.replace("\"P\"", "@\"L\""), "takes P or N");
    refused(&FIFTH_FAMILY.replace("\"P\"", "@“P”"), "straight quotes");
    refused(&format!("{FIFTH_FAMILY}@expect = 'N'"), "duplicate key");
    refused(&format!("{FIFTH_FAMILY}known_false = @'yes'"), "true or false");
    refused(&format!("{FIFTH_FAMILY}deep = {{ @y = '1..3' }}"), "not a parameter");
    refused(&format!("{FIFTH_FAMILY}{}", FIFTH_FAMILY.replace("name", "@name")), "also named");
    refused(&format!("@{}", claim("sylver", "position = '2'")), "states nothing");
    refused("@[[claim]]\ngame = 'sylver'", "no `name`");
    refused(&claim("sylver", "@expect = 'P'"), "needs a `position`");
    refused(&claim("parity", "property = @'stages-stabilise'"), "`stages-stabilize`");
    refused(
        &claim("parity", "property = 'two-players'\ngames = { vertices = @9 }"),
        "between 1 and 4",
    );
    refused(&claim("parity", "property = 'two-players'\n@holds = 'false'"), "cannot stand beside");
    refused(&claim("parity", "file = @'absent.pg'\nexpect = 'even'"), "absent.pg");
    refused(&claim("parity", "pgsolver = @'parity 9; 0 2 0 0;'\nexpect = 'even'"), "header");
    refused(&claim("sylver", "table = @'absent.csv'"), "absent.csv");
    run("# nothing yet\n", &[]).exits(2).says("there is no claim");
    run(&format!("version = 2\n{FIFTH_FAMILY}"), &[]).exits(2).says("version 1");
}

#[test]
fn expressions() {
    let holds = |condition: &str| {
        claim("sylver", &format!("for = {{ x = '5..9' }}\nholds = \"{condition}\""))
    };
    refused(&holds("x % 8 == @"), "found the end");
    refused(&holds("(x + 1 @x"), "expected `)`");
    refused(&holds("x ≤ 3 @$ 4"), "no meaning");
    refused(&holds("@prim(x)"), "did you mean `prime`?");
    refused(&holds("odd(@y)"), "`y` is not defined");
    refused(&holds("x @+ 1"), "expected condition, found natural number");
    refused(&holds("P(@x)").replace("P(@", "@P("), "is given (natural number)");
    refused(&holds("@forall x in 1..3: true"), "has a meaning already");
    refused(
        &holds("forall y in 1@..: true").replace("@..: true", "..@: true"),
        "expected a number",
    );
    refused(&holds("@value({(0, 0)}) == 0").replace("@value({", "value({@"), "no function `cell`");
    refused(&claim("sylver", "holds = '''\n  true and\n  @maybe'''"), "`maybe` is not defined");
    refused(&claim("sylver", "holds = \"\\ttrue\\nand @maybe\""), "`maybe` is not defined");
    refused(&claim("sylver", "let = { a = '@a + 1' }\nholds = 'true'"), "`a` is not defined");
    refused(&claim("domineering", "board = '@..|.'\nexpect = 'N'"), "row");
    refused(&claim("domineering", "board = '2x2'\nvalue = '2 @* (1 / 2)'"), "floor");
}

#[test]
fn arithmetic() {
    let over =
        |range: &str, keys: &str| claim("sylver", &format!("for = {{ x = '{range}' }}\n{keys}"));
    refused(
        &over("1..=9", "position = '4, x @- 2'\nexpect = 'N'"),
        "with x = 1: 1 - 2 is below zero",
    );
    refused(&over("1..=70", "holds = '2 @^ x > 0'"), "with x = 64: overflow");
    refused(&over("64..=70", "holds = 'P({4, x}) implies 2 @^ x > 0'"), "overflow");
    refused(&over("64..=70", "where = 'P({4, x})'\nholds = '2 @^ x > 0'"), "overflow");
    refused(&over("1..=@99999999999999999999", "holds = 'true'"), "overflow");
    refused(&over("32..=33", "holds = '@P({4, 2 ^ x})'"), "overflow");
    refused(&over("0..=3", "holds = '6 @/ x > 0'"), "division by zero");
    refused(&over("0..=3", "holds = '@N({4, x})'"), "0 cannot be named");
    refused(&over("2..=3", "holds = '@frobenius({4, x}) > 0'"), "infinitely many");
}

#[test]
fn ranges() {
    let over =
        |range: &str, keys: &str| claim("sylver", &format!("for = {{ x = '{range}' }}\n{keys}"));
    refused(&over("@9..=5", "holds = 'true'"), "this range is empty");
    refused(&over("@5..5", "holds = 'true'"), "this range is empty");
    refused(&over("@0..=10^18", "holds = 'true'"), "more than 10000000 values");
    refused(&over("@winning_moves({4, 5})", "holds = 'true'"), "cannot depend on who wins");
    refused(&over("6..=12", "where = '@x % 8 == 5'\nholds = 'false'"), "no instance meets");
    refused(&over("6..=12", "holds = '@x > 12 implies false'"), "no instance meets");
    refused(&over("6..", "where = '@x % 4 == 5'\nholds = 'P({4, 6, x})'"), "no instance meets");
}

#[test]
fn no_size_overflows_the_stack() {
    let conditions = [
        format!("{}1{} == 1", "(".repeat(100_000), ")".repeat(100_000)),
        format!("{}1 == 1", "1 + ".repeat(100_000)),
        format!("{}true", "not ".repeat(100_000)),
        format!("{}true", "true implies ".repeat(100_000)),
    ];
    for condition in conditions {
        run(&claim("sylver", &format!("holds = '{condition}'")), &[]).exits(2).says("100 deep");
    }
    let doubling =
        (1..60).map(|n| format!("let.a{n} = 'a{0} + a{0}'\n", n - 1)).collect::<String>();
    run(&claim("sylver", &format!("let.a0 = '0'\n{doubling}holds = 'a59 == 0'")), &[])
        .exits(2)
        .says("terms long");
    run(&format!("a = {}", "[".repeat(100_000)), &[]).exits(2);
}

#[test]
fn a_mistake_that_solving_reveals_hides_no_other_result() {
    let never = "for = { x = '{5, 7, 9}' }\nwhere = 'P({4, x})'\nholds = 'false'";
    let late = "holds = 'min(winning_moves({4, 5})) - 12 == 0'";
    let ledger =
        [named("never", "sylver", never), named("late", "sylver", late), FIFTH_FAMILY.into()];
    let report =
        run(&ledger.concat(), &["--json"]).exits(2).says("line 5, column 10: no instance meets");
    let statuses: Vec<_> =
        claims(&report.says("11 - 12")).iter().map(|e| e["status"].clone()).collect();
    assert_eq!(statuses, ["undecided", "undecided", "refuted"]);
}

#[test]
fn a_name_is_unique_across_ledgers_and_outputs_are_tried_first() {
    let scratch = Scratch::new();
    let (first, second) = (scratch.write("a.toml", HARD), scratch.write("b.toml", HARD));
    certamen(["claims", "run", &first, &second]).exits(2).says("b.toml: line 2, column 1");
    certamen(["claims", "run", &scratch.path("c.toml")]).exits(2).says("c.toml");
    certamen(["claims", "run", &first, "-o", &second]).exits(2).says("needs a folder");
    certamen(["claims", "run", &first, "--junit", &scratch.path("no/such.xml")]).exits(2);
}
