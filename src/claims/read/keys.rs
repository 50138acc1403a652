//! The keys of a TOML table, with their places. A key that nothing asks for is a mistake.

use crate::Error;
use crate::claims::language::suggestion;
use crate::expression::{Mistake, Snippet, Syntax, is_name};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The settings of a table, in the order of the file.
#[derive(Clone)]
pub(crate) struct Keys<'a> {
    pub at: usize,
    pub settings: Vec<Setting<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub key: &'a str,
    /// The place of the key.
    pub at: usize,
    value: &'a Spanned<DeValue<'a>>,
    file: &'a str,
}

impl<'a> Keys<'a> {
    pub(crate) fn new(table: &'a DeTable<'a>, at: usize, file: &'a str) -> Keys<'a> {
        let setting = |(key, value): (&'a Spanned<std::borrow::Cow<str>>, _)| Setting {
            key: key.get_ref(),
            at: key.span().start,
            value,
            file,
        };
        let mut settings: Vec<_> = table.iter().map(setting).collect();
        settings.sort_by_key(|setting| setting.at);
        Keys { at, settings }
    }

    /// Refuses the first key that is not in one of the lists.
    pub(crate) fn allow(&self, lists: &[&[&str]], place: &str) -> Result<(), Mistake> {
        let (mut known, mut seen) = (lists.concat(), std::collections::HashSet::new());
        known.retain(|key| seen.insert(*key));
        let Some(stray) = self.settings.iter().find(|setting| !known.contains(&setting.key)) else {
            return Ok(());
        };
        let hint = suggestion(stray.key, known.iter().copied());
        let hint = hint.unwrap_or_else(|| format!("; its keys are {}", known.join(", ")));
        Err(Mistake::new(stray.at, format!("{place} has no key {:?}{hint}", stray.key)))
    }

    pub(crate) fn get(&self, key: &str) -> Option<Setting<'a>> {
        self.settings.iter().rev().find(|setting| setting.key == key).copied()
    }

    /// Every setting under this key: a claim's, and then its part's.
    pub(crate) fn all(&self, key: &'static str) -> impl Iterator<Item = Setting<'a>> {
        self.settings.iter().filter(move |setting| setting.key == key).copied()
    }

    pub(crate) fn require(&self, key: &str) -> Result<Setting<'a>, Mistake> {
        self.get(key).ok_or_else(|| Mistake::new(self.at, format!("this claim has no `{key}`")))
    }

    pub(crate) fn text(&self, key: &str) -> Result<Option<&'a str>, Mistake> {
        self.get(key).map(Setting::text).transpose()
    }

    pub(crate) fn flag(&self, key: &str) -> Result<bool, Mistake> {
        let flag = |setting: Setting| {
            setting.value.get_ref().as_bool().ok_or(setting.needs("true or false"))
        };
        self.get(key).map_or(Ok(false), flag)
    }
}

impl<'a> Setting<'a> {
    /// A fault at the value.
    pub(crate) fn fault(self, cause: impl ToString) -> Mistake {
        Mistake::new(self.value.span().start, cause)
    }

    /// A fault in the file or text that the value gives.
    pub(crate) fn cites(self, error: Error) -> Mistake {
        Mistake::within(self.value.span().start, error)
    }

    pub(crate) fn needs(self, what: &str) -> Mistake {
        self.fault(format!("`{}` takes {what}", self.key.escape_debug()))
    }

    pub(crate) fn text(self) -> Result<&'a str, Mistake> {
        self.value.get_ref().as_str().ok_or_else(|| self.needs("text in quotes"))
    }

    pub(crate) fn number(self) -> Result<u64, Mistake> {
        let integer = self.value.get_ref().as_integer();
        let number = integer.and_then(|n| u64::from_str_radix(n.as_str(), n.radix()).ok());
        number.ok_or_else(|| self.needs("a natural number"))
    }

    /// An expression: a string, or a number or a list of numbers without quotes.
    pub(crate) fn snippet(self) -> Result<Snippet, Mistake> {
        let (span, value) = (self.value.span(), self.value.get_ref());
        let raw = &self.file[span.clone()];
        match value {
            DeValue::String(text) => Ok(Snippet::new(text, raw, span.start)),
            DeValue::Table(_) | DeValue::Datetime(_) => Err(self.needs("an expression in quotes")),
            _ => Ok(Snippet::new(&self.in_decimal(), raw, span.start)),
        }
    }

    /// The constant that the value spells, or else the expression that it is.
    pub(crate) fn word_or_expression(
        self,
        word: Option<String>,
        words: &str,
    ) -> Result<Syntax, Mistake> {
        let snippet = self.snippet()?;
        match word {
            Some(word) => Ok(Syntax::name(snippet.start(), &word)),
            None if is_name(snippet.text.trim()) => Err(self.needs(words)),
            None => Syntax::expression(&snippet),
        }
    }

    /// The value as it is written, but with TOML's other spellings of an integer undone.
    fn in_decimal(self) -> String {
        let (raw, value) = (&self.file[self.value.span()], self.value.get_ref());
        if value.is_array() {
            let items = Vec::from_iter(self.items().into_iter().map(Setting::in_decimal));
            return format!("[{}]", items.join(", "));
        }
        let number = value.as_integer().map(|n| i128::from_str_radix(n.as_str(), n.radix()));
        number.and_then(Result::ok).map_or(raw.into(), |number| number.to_string())
    }

    /// The items of a list, or the value alone.
    pub(crate) fn items(self) -> Vec<Setting<'a>> {
        match self.value.get_ref().as_array() {
            Some(items) => items.iter().map(|value| Setting { value, ..self }).collect(),
            None => vec![self],
        }
    }

    pub(crate) fn table(self, example: &str) -> Result<Keys<'a>, Mistake> {
        let table = self.value.get_ref().as_table();
        let table = table.ok_or_else(|| self.needs(&format!("a table, such as {example}")))?;
        Ok(Keys::new(table, self.value.span().start, self.file))
    }
}
