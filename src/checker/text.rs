//! What the wording of every game shares. Words are written as they are made, so a long
//! statement needs no memory of its size.

use std::fmt::{self, Display, Write};

/// Makes users' text safe to show in a verdict: spells out the characters that would
/// begin a line, steer a terminal, reorder a line or break XML.
pub fn visible(text: &str) -> String {
    Visible(text).to_string()
}

/// Displays as [`visible`] of the text.
struct Visible<'a>(&'a str);

impl Display for Visible<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| {
            let reorders = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}')
                || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
            let breaks_xml = matches!(character, '\u{fffe}' | '\u{ffff}');
            match character.is_control() || reorders || breaks_xml {
                true => character.escape_default().fmt(f),
                false => f.write_char(character),
            }
        })
    }
}

/// Displays text visibly, between quotes that nothing in it can close.
pub(super) struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for character in self.0.chars() {
            if matches!(character, '"' | '\\') {
                f.write_char('\\')?;
            }
            Visible(character.encode_utf8(&mut [0; 4])).fmt(f)?;
        }
        f.write_char('"')
    }
}

/// A number with the singular or the plural, as it needs.
pub(super) fn counted(number: usize, one: &'static str, many: &'static str) -> impl Display {
    let words = if number == 1 { one } else { many };
    fmt::from_fn(move |f| write!(f, "{number} {words}"))
}

/// At most so many items, joined, with a count in place of the rest.
pub(super) fn joined<T: Display>(
    items: impl ExactSizeIterator<Item = T> + Clone,
    separator: &str,
    most: usize,
) -> impl Display {
    fmt::from_fn(move |f| {
        let mut before = "";
        for item in items.clone().take(most) {
            write!(f, "{before}{item}")?;
            before = separator;
        }
        match items.len().saturating_sub(most) {
            0 => Ok(()),
            rest => write!(f, "{separator}and {rest} more"),
        }
    })
}

/// All the items, with commas between.
pub(super) fn listed<T: Display>(items: impl ExactSizeIterator<Item = T> + Clone) -> impl Display {
    joined(items, ", ", usize::MAX)
}
