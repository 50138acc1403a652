//! The graph that a page holds, and what the page says of it. `wider` plays it in Chromium.

use super::specimens::certificate;
use crate::support::{Scratch, certamen};
use serde_json::Value;

fn page(command: &str, flags: &[&str]) -> String {
    let scratch = Scratch::new();
    let proof = certificate(&scratch, "proof.cert", command);
    certamen(["show", &proof, "--html", "-"].iter().chain(flags)).exits(0).stdout
}

fn nodes(page: &str) -> Vec<Value> {
    let data = page.split_once(r#"type="application/json">"#).unwrap().1;
    let data: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    data["nodes"].as_array().unwrap().clone()
}

/// Whether play goes on, or is over, in each position.
fn is_closed(page: &str) -> bool {
    nodes(page).iter().all(|node| ["moves", "reply", "over"].iter().any(|f| node.get(f).is_some()))
}

#[test]
fn a_page_says_whether_it_is_whole() {
    let whole = page("domineering solve 5x5", &[]);
    assert!(is_closed(&whole) && whole.contains("holds the whole game"));
    let part = page("domineering solve 5x5", &["--page-size", "200"]);
    assert!(!is_closed(&part) && part.contains("holds only part of the game"));
    assert!(!part.contains("can be played to its end"));
}

#[test]
fn an_endless_game_answers_all_that_it_offers() {
    let page = page("sylver solve 4,6", &[]);
    assert!(is_closed(&page) && page.contains("offers the first 120"));
    assert!(!page.contains("holds the whole game"));
}

#[test]
fn a_finite_position_offers_all_its_moves() {
    // The gaps are 2 and the odd numbers below 301.
    let page = page("sylver solve 4,6,301,303", &[]);
    assert_eq!(nodes(&page)[0]["moves"].as_array().unwrap().len(), 151);
    assert!(is_closed(&page) && page.contains("holds the whole game"));
}

#[test]
fn a_heading_gives_sizes_their_noun() {
    let headings = [
        ("parity solve GAME", "Even wins from 4 vertices and Odd from 3 vertices"),
        (
            "parity attractor GAME --player even --target 3",
            "a set of 1 vertex inside a set of 7 vertices has 2 vertices",
        ),
    ];
    for (command, heading) in headings {
        assert!(page(command, &[]).contains(heading), "{command}");
    }
}
