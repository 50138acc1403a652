//! A ledger's report as a page, with the failures first. It has no script.

use crate::claims::report::{ClaimResult, Grade, LedgerReport};
use crate::report::Status;
use crate::report::html::{document, markup};

/// The counterexamples, and the unsettled instances, that are spelt out for one claim.
const SHOWN: usize = 5;

/// A claim with its place in the report, which names its row in a link.
struct Row<'a> {
    number: usize,
    entry: &'a ClaimResult,
}

impl LedgerReport {
    pub(crate) fn to_html(&self) -> String {
        let summary = markup(&self.summary());
        let mut body =
            format!("<p class=\"verdict\">Claims run by certamen</p>\n<h1>{summary}</h1>\n");
        for fault in &self.faults {
            body += &format!("<p class=\"unexpected\">{}</p>\n", markup(fault));
        }
        let rows = (1..).zip(&self.entries).map(|(number, entry)| Row { number, entry });
        let (unexpected, rest): (Vec<_>, Vec<_>) =
            rows.partition(|row| row.entry.status != Status::Proved);
        let (known, holding): (Vec<_>, Vec<_>) =
            rest.into_iter().partition(|row| row.entry.grade == Grade::Refuted);
        let links: String = unexpected.iter().chain(&known).map(Row::link).collect();
        if !links.is_empty() {
            body += &format!("<nav aria-label=\"Failures\"><ul>\n{links}</ul></nav>\n");
        }
        let used = |grade: &Grade| self.entries.iter().any(|entry| entry.grade == *grade);
        let key = |grade: Grade| format!("<dt>{}</dt><dd>{}</dd>\n", badge(grade), grade.meaning());
        let key: String = Grade::ALL.into_iter().filter(used).map(key).collect();
        body += &format!("<dl class=\"key\">{key}</dl>\n");
        body += &tables("Not as expected in ", &unexpected);
        body += &tables("Refuted, as expected, in ", &known);
        body += &tables(if links.is_empty() { "" } else { "The rest of " }, &holding);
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

/// A table for each ledger that has some of these rows, under a heading that ends in its name.
fn tables(heading: &str, rows: &[Row]) -> String {
    let table = |rows: &[Row]| {
        format!(
            "<h2>{heading}{}</h2>\n<table>\n<thead><tr><th>Claim</th><th>Grade</th>\
             <th>Instances</th><th>Evidence</th></tr></thead>\n{}</table>\n",
            markup(&rows[0].entry.ledger),
            rows.iter().map(Row::cells).collect::<String>(),
        )
    };
    rows.chunk_by(|a, b| a.entry.ledger == b.entry.ledger).map(table).collect()
}

impl Row<'_> {
    /// The grade, and whether it is the one that the ledger expects.
    fn standing(&self) -> String {
        let remark = match (self.entry.status, self.entry.known_false) {
            (Status::Proved, true) => " <small>as expected</small>",
            (Status::Proved, false) => "",
            _ => " <small>not as expected</small>",
        };
        badge(self.entry.grade) + remark
    }

    fn link(&self) -> String {
        let (number, name) = (self.number, markup(&self.entry.name));
        format!("<li><a href=\"#claim-{number}\">{name}</a> {}</li>\n", self.standing())
    }

    fn cells(&self) -> String {
        let Row { number, entry } = self;
        let within = |tag: &str, text: &str| format!("<{tag}>{}</{tag}>", markup(text));
        let mut claim = within("strong", &entry.name);
        claim.extend(entry.statement.iter().map(|words| within("div", words)));
        claim.extend(entry.formulas.iter().map(|f| format!("<div>{}</div>", within("code", f))));
        claim.extend(entry.citation.iter().map(|citation| within("small", citation)));

        let mut evidence = vec![
            ("range", entry.range.clone()),
            ("rules", Vec::from_iter(entry.rules.clone()).join(", ")),
        ];
        evidence.extend(entry.lean.iter().map(|name| ("Lean", name.clone())));
        evidence.extend(entry.details(SHOWN));
        evidence.retain(|(_, text)| !text.is_empty());
        let line =
            |(label, text): &(&str, String)| format!("<div><i>{label}</i> {}</div>", markup(text));
        let class = if entry.status == Status::Proved { "" } else { " class=\"unexpected\"" };
        format!(
            "<tr id=\"claim-{number}\"{class}><td>{claim}</td><td>{}</td>\
             <td class=\"instances\">{}</td><td>{}</td></tr>\n",
            self.standing(),
            entry.extent(),
            evidence.iter().map(line).collect::<String>(),
        )
    }
}
