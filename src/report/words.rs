//! Lists, counts and quotations within a sentence.

use crate::checker::visible;
use std::fmt::Display;

/// The first `most` items, joined by commas, and how many follow. The items may be endless.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    const COUNTED: usize = 1_000_000;
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    match items.take(COUNTED).count() {
        0 if shown.is_empty() => "none".into(),
        0 => shown.join(", "),
        COUNTED => format!("{}, …", shown.join(", ")),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// A count with its noun.
pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// Visible text of at most `most` characters and an ellipsis.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", visible(&text[..end])),
        None => visible(text),
    }
}
