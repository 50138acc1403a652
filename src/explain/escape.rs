//! Users' text, made to stay text in each language that is written here.

pub(super) use crate::checker::visible;

/// Visible text of at most `most` characters and an ellipsis.
pub(super) fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", visible(&text[..end])),
        None => visible(text),
    }
}

/// Text for an element or a double-quoted attribute of HTML or SVG. Line ends are kept.
pub(super) fn markup(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(visible).collect();
    let text = lines.join("\n").replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A quoted label of DOT. Graphviz reads both backslashes and entities in one.
pub(super) fn dot(text: &str) -> String {
    let escape =
        |line| visible(line).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", text.split('\n').map(escape).collect::<Vec<_>>().join(r"\n"))
}

/// JSON that cannot end the script element that holds it.
pub(super) fn script(data: &serde_json::Value) -> String {
    data.to_string().replace('<', r"\u003c")
}
