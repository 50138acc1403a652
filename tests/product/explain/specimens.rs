//! Certificates to explain, made as a user makes them.

use super::referee::Game;
use crate::support::{Scratch, certamen};

/// A name that ends a script, opens an element, and breaks a string of DOT.
pub const HOSTILE: &str = r#"</script><b>"&\"#;

/// Even wins 0 to 3, and Odd wins 4 to 6. Odd's one way to lose 4 is the edge to 3.
pub const TWO_REGIONS: &str = r#"0 2 1 1,2 "start";
1 1 0 0,4 "left";
2 3 0 2,3 "right";
3 4 1 0,1;
4 5 1 3,5 "gate";
5 2 0 4,6;
6 1 0 4,6 "sink";
"#;

/// The same game, for the referee.
pub fn two_regions() -> Game {
    Game::Parity(vec![
        (2, true, vec![1, 2]),
        (1, false, vec![0, 4]),
        (3, false, vec![2, 3]),
        (4, true, vec![0, 1]),
        (5, true, vec![3, 5]),
        (2, false, vec![4, 6]),
        (1, false, vec![4, 6]),
    ])
}

/// Runs a command, whose words are separated by spaces, and returns the path of its certificate.
/// GAME stands for a file that holds [`TWO_REGIONS`].
pub fn certificate(scratch: &Scratch, name: &str, command: &str) -> String {
    let (path, game) = (scratch.path(name), scratch.write("two-regions.pg", TWO_REGIONS));
    let words = command.split(' ').map(|word| if word == "GAME" { &game } else { word });
    let run = certamen(words.chain(["--threads", "1", "-o", &path]));
    assert!(std::path::Path::new(&path).exists(), "{command}: {}{}", run.stdout, run.stderr);
    path
}

/// The audit of a solution of [`TWO_REGIONS`] in which Even stays at 2, whose priority is odd.
pub fn wrong_audit(scratch: &Scratch) -> String {
    let solution = scratch.write("wrong.sol", "0 0;\n1 0 0;\n2 0 2;\n3 0;\n4 1 5;\n5 1;\n6 1;\n");
    certificate(scratch, "audit.cert", &format!("parity audit GAME {solution}"))
}

/// A certificate of [`TWO_REGIONS`] in which vertex 0 has this name.
pub fn named(scratch: &Scratch, name: &str) -> String {
    edited(scratch, "parity solve GAME", |json| {
        json["statement"]["parity"]["game"]["names"] = name.into()
    })
}

/// A certificate in JSON, after a change.
pub fn edited(scratch: &Scratch, command: &str, change: impl Fn(&mut serde_json::Value)) -> String {
    let path = certificate(scratch, "edited.json", command);
    let mut json = serde_json::from_str(&read(&path)).unwrap();
    change(&mut json);
    scratch.write("edited.json", json.to_string())
}

pub fn read(path: &str) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// The page of a ledger with one claim that holds, under a hostile name, and one that fails.
pub fn ledger_page(scratch: &Scratch) -> String {
    let ledger = format!(
        r#"[[claim]]
name = '{HOSTILE}'
game = "sylver"
position = "2, 3"
expect = "P"

[[claim]]
name = "fifth-family"
game = "sylver"
position = "4, x, x - 2, 14"
for = {{ x = "13..=29" }}
where = "x % 8 == 5"
expect = "P"
"#
    );
    let (ledger, page) = (scratch.write("own.toml", ledger), scratch.path("ledger.html"));
    certamen(["claims", "run", &ledger, "--html", &page]).exits(1);
    page
}
