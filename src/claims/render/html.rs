//! A ledger's report as a page. It has no script.

use crate::claims::report::{ClaimResult, Grade, LedgerReport};
use crate::report::Status;
use crate::report::html::{document, markup};

/// The counterexamples, and the unsettled instances, that are spelt out for one claim.
const SHOWN: usize = 5;

impl LedgerReport {
    pub(crate) fn to_html(&self) -> String {
        let summary = markup(&self.summary());
        let mut body =
            format!("<p class=\"verdict\">Claims run by certamen</p>\n<h1>{summary}</h1>\n");
        let used = |grade: &Grade| self.entries.iter().any(|entry| entry.grade == *grade);
        let key = |grade: Grade| format!("<dt>{}</dt><dd>{}</dd>\n", badge(grade), grade.meaning());
        let key: String = Grade::ALL.into_iter().filter(used).map(key).collect();
        body += &format!("<dl class=\"key\">{key}</dl>\n");
        for fault in &self.faults {
            body += &format!("<p class=\"unexpected\">{}</p>\n", markup(fault));
        }
        for entries in self.entries.chunk_by(|a, b| a.ledger == b.ledger) {
            body += &format!(
                "<h2>{}</h2>\n<table>\n<tr><th>Claim</th><th>Grade</th><th>Instances</th>\
             <th>Evidence</th></tr>\n{}</table>\n",
                markup(&entries[0].ledger),
                entries.iter().map(row).collect::<String>(),
            );
        }
        body += &format!(
            "<p class=\"note\">What was evaluated stands in fixed-width type. The words beside it are \
         the author's, and nothing checks them. Outside the trusted base: {}.</p>",
            markup(&self.outside_trusted_base().join("; "))
        );
        document(&summary, &body)
    }
}

fn badge(grade: Grade) -> String {
    format!("<span class=\"status {0}\">{0}</span>", grade.name())
}

fn row(entry: &ClaimResult) -> String {
    let within = |tag: &str, text: &str| format!("<{tag}>{}</{tag}>", markup(text));
    let mut claim = within("strong", &entry.name);
    claim.extend(entry.statement.iter().map(|words| within("div", words)));
    claim.extend(entry.formulas.iter().map(|f| format!("<div>{}</div>", within("code", f))));
    claim.extend(entry.citation.iter().map(|citation| within("small", citation)));

    let (class, remark) = match (entry.status, entry.known_false) {
        (Status::Proved, true) => ("", "<small>as expected</small>"),
        (Status::Proved, false) => ("", ""),
        _ => (" class=\"unexpected\"", "<small>not as expected</small>"),
    };
    let mut evidence = vec![
        ("range", entry.range.clone()),
        ("rules", Vec::from_iter(entry.rules.clone()).join(", ")),
    ];
    evidence.extend(entry.lean.iter().map(|name| ("Lean", name.clone())));
    evidence.extend(entry.details(SHOWN));
    evidence.retain(|(_, text)| !text.is_empty());
    let line =
        |(label, text): &(&str, String)| format!("<div><i>{label}</i> {}</div>", markup(text));
    format!(
        "<tr{class}><td>{claim}</td><td>{}{remark}</td><td>{}</td><td>{}</td></tr>\n",
        badge(entry.grade),
        entry.extent(),
        evidence.iter().map(line).collect::<String>(),
    )
}
