//! Plain text in columns, which says what it leaves out.

use crate::report::count;
use std::fmt::Display;
use textwrap::{Options, WordSplitter};

/// A line in the style of a verdict: a label, and text whose further lines stand below its first.
pub(super) fn labelled(label: &str, text: impl Display) -> String {
    let text = text.to_string().replace('\n', "\n           ");
    text_lines(&format!("{label:<10} {text}"))
}

fn text_lines(text: &str) -> String {
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// An indented table. A column that is empty below its heading is dropped.
pub(super) fn table<const N: usize>(headings: [&str; N], rows: &[[String; N]]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let widths: [usize; N] = std::array::from_fn(|column| {
        let widest = rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        if widest == 0 { 0 } else { widest.max(headings[column].chars().count()) }
    });
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).filter(|(_, width)| *width > 0);
        text_lines(&cells.map(|(cell, width)| format!("  {cell:<width$}")).collect::<String>())
    };
    [headings.map(String::from)].iter().chain(rows).map(line).collect()
}

/// The line below a table that was cut short, or nothing.
pub(super) fn left_out(number: usize, one: &str, many: &str) -> String {
    match number {
        0 => String::new(),
        _ => format!("  left out: {}; --rows shows more\n", count(number, one, many)),
    }
}

/// Breaks a sentence into lines of about `width` characters.
pub(super) fn wrap(text: &str, width: usize) -> String {
    let whole_words = Options::new(width).break_words(false);
    textwrap::fill(text, whole_words.word_splitter(WordSplitter::NoHyphenation))
}

/// A sentence as lines of the terminal.
pub(super) fn paragraph(text: &str) -> String {
    text_lines(&wrap(text, 96))
}
