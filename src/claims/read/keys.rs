//! The keys of a TOML table, with their places. A key that nothing asks for is a mistake.

use crate::Error;
use crate::claims::language::suggestion;
use crate::expression::{Mistake, Snippet};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The entries of a table, in the order of the file.
#[derive(Clone)]
pub(super) struct Keys<'a> {
    pub at: usize,
    pub entries: Vec<Entry<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub key: &'a str,
    /// The place of the key.
    pub at: usize,
    value: &'a Spanned<DeValue<'a>>,
    file: &'a str,
}

impl<'a> Keys<'a> {
    pub(super) fn new(table: &'a DeTable<'a>, at: usize, file: &'a str) -> Keys<'a> {
        let entry = |(key, value): (&'a Spanned<std::borrow::Cow<str>>, _)| Entry {
            key: key.get_ref(),
            at: key.span().start,
            value,
            file,
        };
        let mut entries: Vec<_> = table.iter().map(entry).collect();
        entries.sort_by_key(|entry| entry.at);
        Keys { at, entries }
    }

    /// Refuses the first key that is not in one of the lists.
    pub(super) fn allow(&self, lists: &[&[&str]], place: &str) -> Result<(), Mistake> {
        let (mut known, mut seen) = (lists.concat(), std::collections::HashSet::new());
        known.retain(|key| seen.insert(*key));
        let Some(stray) = self.entries.iter().find(|entry| !known.contains(&entry.key)) else {
            return Ok(());
        };
        let hint = suggestion(stray.key, known.iter().copied());
        let hint = hint.unwrap_or_else(|| format!("; its keys are {}", known.join(", ")));
        Err(Mistake::new(stray.at, format!("{place} has no key {:?}{hint}", stray.key)))
    }

    pub(super) fn get(&self, key: &str) -> Option<Entry<'a>> {
        self.entries.iter().rev().find(|entry| entry.key == key).copied()
    }

    /// Every entry under this key: a claim's, and then its part's.
    pub(super) fn all(&self, key: &'static str) -> impl Iterator<Item = Entry<'a>> {
        self.entries.iter().filter(move |entry| entry.key == key).copied()
    }

    pub(super) fn require(&self, key: &str) -> Result<Entry<'a>, Mistake> {
        self.get(key).ok_or_else(|| Mistake::new(self.at, format!("this claim has no `{key}`")))
    }

    pub(super) fn text(&self, key: &str) -> Result<Option<&'a str>, Mistake> {
        self.get(key).map(Entry::text).transpose()
    }

    pub(super) fn flag(&self, key: &str) -> Result<bool, Mistake> {
        let flag =
            |entry: Entry| entry.value.get_ref().as_bool().ok_or(entry.needs("true or false"));
        self.get(key).map_or(Ok(false), flag)
    }
}

impl<'a> Entry<'a> {
    /// A fault at the value.
    pub(super) fn fault(self, cause: impl ToString) -> Mistake {
        Mistake::new(self.value.span().start, cause)
    }

    /// A fault in the file or text that the value gives.
    pub(super) fn cites(self, error: Error) -> Mistake {
        Mistake::within(self.value.span().start, error)
    }

    pub(super) fn needs(self, what: &str) -> Mistake {
        self.fault(format!("`{}` takes {what}", self.key.escape_debug()))
    }

    pub(super) fn text(self) -> Result<&'a str, Mistake> {
        self.value.get_ref().as_str().ok_or_else(|| self.needs("text in quotes"))
    }

    pub(super) fn number(self) -> Result<u64, Mistake> {
        let integer = self.value.get_ref().as_integer();
        let number = integer.and_then(|n| u64::from_str_radix(n.as_str(), n.radix()).ok());
        number.ok_or_else(|| self.needs("a natural number"))
    }

    /// An expression: a string, or a number or a list of numbers without quotes.
    pub(super) fn snippet(self) -> Result<Snippet, Mistake> {
        let (span, value) = (self.value.span(), self.value.get_ref());
        let raw = &self.file[span.clone()];
        match value {
            DeValue::String(text) => Ok(Snippet::new(text, raw, span.start)),
            DeValue::Table(_) | DeValue::Datetime(_) => Err(self.needs("an expression in quotes")),
            _ => Ok(Snippet::new(&self.in_decimal(), raw, span.start)),
        }
    }

    /// The value as it is written, but with TOML's other spellings of an integer undone.
    fn in_decimal(self) -> String {
        let (raw, value) = (&self.file[self.value.span()], self.value.get_ref());
        if value.is_array() {
            let items = Vec::from_iter(self.items().into_iter().map(Entry::in_decimal));
            return format!("[{}]", items.join(", "));
        }
        let number = value.as_integer().map(|n| i128::from_str_radix(n.as_str(), n.radix()));
        number.and_then(Result::ok).map_or(raw.into(), |number| number.to_string())
    }

    /// The items of a list, or the value alone.
    pub(super) fn items(self) -> Vec<Entry<'a>> {
        match self.value.get_ref().as_array() {
            Some(items) => items.iter().map(|value| Entry { value, ..self }).collect(),
            None => vec![self],
        }
    }

    pub(super) fn table(self, example: &str) -> Result<Keys<'a>, Mistake> {
        let table = self.value.get_ref().as_table();
        let table = table.ok_or_else(|| self.needs(&format!("a table, such as {example}")))?;
        Ok(Keys::new(table, self.value.span().start, self.file))
    }
}
