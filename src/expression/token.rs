//! The words of an expression. Every spelling of an operator becomes one symbol here.

use super::Mistake;

/// A piece of a ledger or an argument, with the place in the file of each of its bytes.
#[derive(Clone, Debug)]
pub(crate) struct Snippet {
    pub text: String,
    /// One offset for each byte of the text, and one for its end.
    places: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Lexeme {
    Number(u64),
    Name(String),
    Quoted(String),
    Symbol(&'static str),
    End,
}

/// Each spelling with its symbol. Of two spellings that start alike, the longer comes first.
const SIGNS: [(&str, &str); 49] = [
    ("<->", "iff"),
    ("<=>", "iff"),
    ("..=", "..="),
    ("->", "implies"),
    ("=>", "implies"),
    ("<=", "<="),
    (">=", ">="),
    ("==", "=="),
    ("!=", "!="),
    ("&&", "and"),
    ("||", "or"),
    ("..", ".."),
    ("**", "^"),
    ("∃!", "exists!"),
    ("=", "=="),
    ("<", "<"),
    (">", ">"),
    ("!", "not"),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("%", "%"),
    ("^", "^"),
    ("(", "("),
    (")", ")"),
    ("{", "{"),
    ("}", "}"),
    ("[", "{"),
    ("]", "}"),
    (",", ","),
    (":", ":"),
    ("−", "-"),
    ("–", "-"),
    ("·", "*"),
    ("×", "×"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("≡", "=="),
    ("∧", "and"),
    ("∨", "or"),
    ("¬", "not"),
    ("→", "implies"),
    ("↔", "iff"),
    ("∀", "forall"),
    ("∃", "exists"),
    ("∈", "in"),
    ("∉", "not in"),
];

const KEYWORDS: [&str; 11] =
    ["and", "or", "not", "implies", "iff", "in", "forall", "exists", "if", "then", "else"];

impl Snippet {
    /// Places `text` within `raw`, its spelling in the file, which starts at offset `start`.
    ///
    /// Quotes and escapes make the two differ, so each character is matched with its next
    /// occurrence. One that was spelt as a code point takes the place of the one before.
    pub(crate) fn new(text: &str, raw: &str, start: usize) -> Snippet {
        let (mut places, mut next) = (Vec::with_capacity(text.len() + 1), 0);
        let verbatim = raw.find(text);
        for (index, character) in text.char_indices() {
            let near = || raw[next..].char_indices().take(64).find(|(_, c)| *c == character);
            let found = verbatim.map(|at| at + index).or_else(|| Some(next + near()?.0));
            places.resize(index + character.len_utf8(), start + found.unwrap_or(next));
            next = found.map_or(next, |at| at + character.len_utf8());
        }
        places.push(start + next);
        Snippet { text: text.to_owned(), places }
    }

    pub(crate) fn start(&self) -> usize {
        self.places[0]
    }

    /// The text on one line, with single spaces.
    pub(crate) fn line(&self) -> String {
        self.text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The tokens with their places, ending with [`Lexeme::End`].
    pub(super) fn tokens(&self) -> Result<Vec<(Lexeme, usize)>, Mistake> {
        let (mut tokens, mut rest) = (Vec::new(), self.text.trim_start());
        while !rest.is_empty() {
            let at = self.places[self.text.len() - rest.len()];
            let length = if rest.starts_with('#') {
                rest.find('\n').unwrap_or(rest.len())
            } else {
                let (token, length) = next_token(rest).map_err(|cause| Mistake::new(at, cause))?;
                tokens.push((token, at));
                length
            };
            rest = rest[length..].trim_start();
        }
        tokens.push((Lexeme::End, self.places[self.text.len()]));
        Ok(tokens)
    }
}

/// Whether the text can name a parameter.
pub(crate) fn is_name(text: &str) -> bool {
    matches!(next_token(text), Ok((Lexeme::Name(_), length)) if length == text.len())
}

fn next_token(text: &str) -> Result<(Lexeme, usize), String> {
    let run = |within: fn(char) -> bool| &text[..text.find(|c| !within(c)).unwrap_or(text.len())];
    match text.chars().next().unwrap_or(' ') {
        '0'..='9' => {
            let digits = run(|c| c.is_ascii_digit() || c == '_');
            let number = digits.replace('_', "").parse();
            let number = number.map_err(|_| "overflow: the number is not below 2^64")?;
            Ok((Lexeme::Number(number), digits.len()))
        }
        quote @ ('\'' | '"') => {
            let length = text[1..].find(quote).ok_or("this quotation is never closed")?;
            Ok((Lexeme::Quoted(text[1..=length].to_owned()), length + 2))
        }
        _ if text.starts_with("exists!") => Ok((Lexeme::Symbol("exists!"), "exists!".len())),
        first if first.is_alphabetic() || first == '_' => {
            let word = run(|c| c.is_alphanumeric() || c == '_');
            let keyword = KEYWORDS.into_iter().find(|keyword| *keyword == word);
            Ok((keyword.map_or_else(|| Lexeme::Name(word.into()), Lexeme::Symbol), word.len()))
        }
        first => {
            let sign = SIGNS.into_iter().find(|(spelling, _)| text.starts_with(spelling));
            let (spelling, symbol) =
                sign.ok_or_else(|| format!("{first:?} has no meaning here"))?;
            Ok((Lexeme::Symbol(symbol), spelling.len()))
        }
    }
}
