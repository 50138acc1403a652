//! What every graph for Graphviz shares.

use super::text::wrap;
use crate::checker::{Verified, visible};

/// A quoted label of DOT. Graphviz reads both backslashes and entities in one.
pub(super) fn label(text: &str) -> String {
    let escape =
        |line| visible(line).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", text.split('\n').map(escape).collect::<Vec<_>>().join(r"\n"))
}

/// A graph in DOT, under the verified statement and some notes.
pub(super) fn graph(proof: &Verified, notes: &[String], body: &str) -> String {
    let title = format!("Verified: {}", super::heading(proof));
    let lines = [&title].into_iter().chain(notes).map(|sentence| wrap(sentence, 90));
    let label = label(&(lines.collect::<Vec<_>>().join("\n") + "\n "));
    let style = "labelloc=t; fontname=Helvetica; fontsize=12; pad=0.2;";
    let edges = "edge [fontname=Helvetica fontsize=11];";
    format!("// {}\ndigraph {{\n  label={label};\n  {style}\n  {edges}\n{body}}}\n", proof.digest())
}
