//! Self-contained pages, and users' text within HTML or SVG.

use crate::checker::visible;

const STYLE: &str = include_str!("page.css");

/// Text for an element or a double-quoted attribute. Line ends are kept.
pub(crate) fn markup(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(visible).collect();
    html_escape::encode_double_quoted_attribute(&lines.join("\n")).into()
}

/// JSON that cannot end the script element that holds it.
pub(crate) fn script(data: &serde_json::Value) -> String {
    data.to_string().replace('<', r"\u003c")
}

/// A whole file around a title and a body, both already markup. Its policy forbids every request.
pub(crate) fn document(title: &str, body: &str) -> String {
    let policy =
        "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
{body}
</body>
</html>
"#
    )
}
