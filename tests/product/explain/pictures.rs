//! What the pictures hold. `wider` has Graphviz and Chromium read them.

use super::specimens::{HOSTILE, certificate, ledger_page, named, read, wrong_audit};
use crate::support::{Scratch, certamen, snapshot};

fn drawn(proof: &str, flag: &str, more: &[&str]) -> String {
    certamen(["show", proof, flag, "-"].iter().chain(more)).exits(0).stdout
}

/// The text that an SVG shows, piece by piece.
fn texts(svg: &str) -> Vec<&str> {
    svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next()).collect()
}

#[test]
fn graphs() {
    let scratch = Scratch::new();
    let proofs = [
        (
            "attractor",
            certificate(&scratch, "a.cert", "parity attractor GAME --player even --target 3"),
        ),
        ("audit", wrong_audit(&scratch)),
        ("tree", certificate(&scratch, "s.cert", "sylver solve 4,5 --explicit")),
    ];
    for (name, proof) in proofs {
        snapshot(&format!("explain-dot-{name}"), &drawn(&proof, "--dot", &[]));
    }
}

#[test]
fn the_gaps_are_marked_with_their_replies() {
    let scratch = Scratch::new();
    let proof = certificate(&scratch, "s.cert", "sylver solve 4,5 --explicit --all-moves");
    let numbers = texts(&drawn(&proof, "--svg", &[])).join(" ");
    assert!(
        numbers.contains("0 1 loses 2 → 3 3 → 2 4 5 6 → 7 7 → 6 8 9 10 11 wins 12"),
        "{numbers}"
    );
    let later = texts(&drawn(&proof, "--svg", &["--line", "6"])).join(" ");
    assert!(later.contains("The gaps of {4, 5, 6, 7}"), "{later}");
}

#[test]
fn each_four_pair_is_a_dot() {
    let scratch = Scratch::new();
    // The pairs start at q = 5, 7, 9, 15 and 17: the numbers 11, 13 and 19 are partners.
    let proof = certificate(&scratch, "p.cert", "sylver pairs --up-to 19");
    let plot = drawn(&proof, "--svg", &["--figure", "pairs"]);
    assert_eq!(plot.matches("<circle").count(), 5);
    assert!(texts(&plot).contains(&"x = 2q") && texts(&plot).contains(&"x = 3q"));
}

#[test]
fn a_value_has_its_board_and_its_thermograph() {
    let scratch = Scratch::new();
    let proof = certificate(&scratch, "d.cert", "domineering value 3x2");
    assert_eq!(drawn(&proof, "--svg", &[]).matches("data-cell").count(), 6);
    // The board is {1/2|-2}: its walls meet where 1/2 - t = -2 + t.
    let thermograph = drawn(&proof, "--svg", &["--figure", "thermograph"]);
    for label in ["1/2", "-2", "-3/4", "5/4"] {
        assert!(texts(&thermograph).contains(&label), "{label} is not in {thermograph}");
    }
}

#[test]
fn a_hostile_name_stays_text() {
    let scratch = Scratch::new();
    let proof = named(&scratch, HOSTILE);
    certamen(["show", &proof]).exits(0).says(HOSTILE);
    assert!(
        drawn(&proof, "--dot", &[]).contains(r#"label="0: </script><b>\"&amp;\\\npriority 2""#)
    );
    for flag in ["--svg", "--html"] {
        let text = drawn(&proof, flag, &[]);
        assert!(texts(&text).contains(&r"0: &lt;/script&gt;&lt;b&gt;&quot;&amp;\"), "{text}");
        assert!(
            !text.contains("<b>")
                && text.matches("</script>").count() == text.matches("<script").count()
        );
    }
}

#[test]
fn control_characters_in_a_name_are_spelt_out() {
    let scratch = Scratch::new();
    let proof = named(&scratch, "a\u{1b}[2J\u{0}\u{202e}");
    let played = certamen(["show", &proof, "--line", ""]).exits(0).stdout;
    let others = ["--svg", "--dot", "--html"].map(|flag| drawn(&proof, flag, &[]));
    for text in [played, certamen(["show", &proof]).stdout].into_iter().chain(others) {
        assert!(
            text.contains("u{1b}[2J") && !text.contains(['\u{1b}', '\u{0}', '\u{202e}']),
            "{text}"
        );
    }
}

#[test]
fn a_ledger_page_gives_each_status_and_the_counterexample() {
    let page = read(&ledger_page(&Scratch::new()));
    let rows: Vec<&str> = page.lines().filter(|line| line.contains("<td>")).collect();
    let [fails, holds] = rows[..] else { panic!("{page}") };
    assert!(holds.contains("&lt;/script&gt;&lt;b&gt;") && holds.contains(">certified<"), "{holds}");
    for part in [">refuted<", "not as expected", "x = 13", "{4, 11, 13, 14} is an N-position"] {
        assert!(fails.contains(part), "{part} is not in {fails}");
    }
}
