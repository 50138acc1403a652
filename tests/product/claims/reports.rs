//! The forms of a report, with a name that would be markup in each.

use super::{FIFTH_FAMILY, named, text};
use crate::support::{Scratch, certamen, snapshot};

#[test]
fn each_form_shows_every_claim_and_keeps_text_as_text() {
    let scratch = Scratch::new();
    let ledger = [
        FIFTH_FAMILY,
        "[[claim]]\nname = \"</a>|*b* & \\\"c\\\"\\n\\u001b[31m\"\ngame = 'domineering'\nboard = '2x3'\n",
        "holds = 'temperature(value(board)) == 5/4'\ncitation = '[x](y)'\n",
        &named("open", "sylver", "for.x = '0..'\nholds = 'x < 1000'"),
    ];
    let path = scratch.write("ledger.toml", ledger.concat());
    let (markdown, junit) = (scratch.path("report.md"), scratch.path("report.xml"));
    let shown =
        certamen(["claims", "run", &path, "--markdown", &markdown, "--junit", &junit]).exits(1);
    let json = certamen(["claims", "run", &path, "--json"]).exits(1).json();
    let forms =
        [shown.stdout, text(markdown), text(junit), serde_json::to_string_pretty(&json).unwrap()];
    for (name, form) in ["text", "markdown", "junit", "json"].into_iter().zip(forms) {
        assert!(!form.contains('\u{1b}'));
        snapshot(&format!("claims-report-{name}"), &form.replace(&path, "ledger.toml"));
    }
}
