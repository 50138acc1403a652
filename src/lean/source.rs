//! Pieces of Lean source that the games share. Users' text enters it through [`string`] alone.

use std::fmt::Write;

/// The entries in a page of a `Column`.
const PAGE: usize = 128;
/// The size of a block of a `Packed` table. Lean copies half a block to read an entry, which at
/// this size still costs less than one more level of the search tree.
const BLOCK_BITS: usize = 1 << 17;
/// Lists are broken into lines of about this many bytes.
const LINE: usize = 96;

/// A number of any size, built from its lowest digit up.
#[derive(Clone, Default)]
pub(super) struct Digits {
    words: Vec<u64>,
    bits: usize,
}

impl Digits {
    /// Appends a digit of `width` bits, which may be more than 64.
    pub(super) fn push(&mut self, digit: u64, width: usize) {
        assert!(width >= 64 || digit >> width == 0, "{digit} does not fit in {width} bits");
        let (word, offset) = (self.bits / 64, self.bits % 64);
        self.bits += width;
        self.words.resize(self.bits / 64 + 2, 0);
        self.words[word] |= digit << offset;
        self.words[word + 1] |= digit >> 1 >> (63 - offset);
    }

    /// Appends another number, as a digit of `width` bits.
    pub(super) fn append(&mut self, digit: &Digits, width: usize) {
        for at in (0..width).step_by(64) {
            self.push(digit.words.get(at / 64).copied().unwrap_or(0), (width - at).min(64));
        }
    }

    /// The bits that it needs.
    fn width(&self) -> usize {
        let top = self.words.iter().rposition(|&word| word != 0);
        top.map_or(0, |top| 64 * (top + 1) - self.words[top].leading_zeros() as usize)
    }
}

impl From<u64> for Digits {
    fn from(number: u64) -> Digits {
        Digits { words: vec![number], bits: 64 }
    }
}

impl std::fmt::Display for Digits {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut words = self.words.iter().rev().skip_while(|&&word| word == 0);
        write!(f, "{:#x}", words.next().unwrap_or(&0))?;
        words.try_for_each(|word| write!(f, "{word:016x}"))
    }
}

/// Text as line comments, which nothing in the text can end.
pub(super) fn comment(text: &str) -> String {
    text.lines().map(|line| format!("-- {}\n", line.replace(char::is_control, " "))).collect()
}

/// Text as a string literal. What could hide or reorder source in an editor is escaped.
pub(super) fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => literal.extend(['\\', c]),
            ' '..='~' | '\u{10000}'.. => literal.push(c),
            _ if c.is_alphanumeric() => literal.push(c),
            _ => literal += &format!("\\u{:04x}", u32::from(c)),
        }
    }
    literal + "\""
}

/// A list literal, broken into indented lines. An entry that ends in a line comment has the comma
/// put before that.
pub(super) fn list(entries: impl IntoIterator<Item = (String, Option<String>)>) -> String {
    let (mut text, mut line, mut entries) = (String::from("["), 0, entries.into_iter().peekable());
    while let Some((entry, remark)) = entries.next() {
        if remark.is_some() || line + entry.len() > LINE {
            text.truncate(text.trim_end_matches(' ').len());
            text += "\n  ";
            line = 0;
        }
        line += entry.len() + 2;
        text += &entry;
        match (remark, entries.peek()) {
            (None, None) => {}
            (None, Some(_)) => text += ", ",
            (Some(remark), None) => text += &format!("  -- {remark}\n  "),
            (Some(remark), Some(_)) => text += &format!(", -- {remark}"),
        }
    }
    text + "]"
}

/// A list literal with no remarks.
pub(super) fn plain_list(entries: impl IntoIterator<Item = impl ToString>) -> String {
    list(entries.into_iter().map(|entry| (entry.to_string(), None)))
}

/// The text of a module, written from the top down.
#[derive(Default)]
pub(super) struct Source(String);

impl Source {
    /// Adds a declaration or a heading, and an empty line.
    pub(super) fn add(&mut self, text: impl std::fmt::Display) {
        writeln!(self.0, "{text}\n").expect("a string takes any text");
    }

    /// Adds a theorem that joins some sentences, each of which comes with its proof.
    pub(super) fn conjunction(&mut self, name: &str, conjuncts: Vec<(String, String)>) {
        let (sentences, proofs): (Vec<_>, Vec<_>) = conjuncts.into_iter().unzip();
        let proof = match &proofs[..] {
            [one] => one.clone(),
            many => format!("⟨{}⟩", many.join(",\n    ")),
        };
        self.add(format_args!("theorem {name} : {} :=\n  {proof}", sentences.join(" ∧\n    ")));
    }

    /// Defines a `Column`. Lean is slow on long terms, so each page of a long one is a `literal%`.
    pub(super) fn column(
        &mut self,
        (name, entry_type, doc): (&str, &str, &str),
        size: usize,
        page: impl Fn(std::ops::Range<usize>) -> String,
    ) {
        let mut pages: Vec<String> =
            (0..size).step_by(PAGE).map(|start| page(start..size.min(start + PAGE))).collect();
        if pages.len() > 1 {
            for (number, page) in pages.iter_mut().enumerate() {
                self.add(format_args!(
                    "noncomputable def {name}.page{number} : List {entry_type} := literal% {page}"
                ));
                *page = format!("{name}.page{number}");
            }
        }
        let pages = if let [page] = &pages[..] { format!("[{page}]") } else { plain_list(pages) };
        self.add(format_args!(
            "/-- {doc} -/\nnoncomputable def {name} : Column {entry_type} := ⟨{pages}⟩"
        ));
    }

    /// Defines a function on `Nat` by a `Packed` table.
    pub(super) fn table(
        &mut self,
        name: &str,
        entries: impl IntoIterator<Item = impl Into<Digits>>,
    ) {
        let entries: Vec<Digits> = entries.into_iter().map(Into::into).collect();
        let width = entries.iter().map(Digits::width).max().unwrap_or(0).max(1);
        let count = BLOCK_BITS.div_ceil(width);
        let block = |entries: &[Digits]| {
            let mut block = Digits::default();
            entries.iter().for_each(|entry| block.append(entry, width));
            block
        };
        let blocks: Vec<Digits> = entries.chunks(count).map(block).collect();
        let tree = search_tree(&blocks, 0);
        self.add(format_args!("noncomputable def {name}.blocks : Packed :={tree}"));
        self.add(format_args!(
            "noncomputable def {name} : Nat → Nat := {name}.blocks.get (nat_lit {count}) (nat_lit {width})"
        ));
    }

    /// Proves `Pages (check) (pageCount size)` under `name`, with one evaluation for each page.
    pub(super) fn pages(&mut self, name: &str, check: &str, size: usize) {
        let (count, mut earlier) = (size.div_ceil(PAGE), String::from("Pages.none"));
        for done in 1..=count {
            let (this, count) = match done == count {
                true => (name.to_owned(), format!("(pageCount {size})")),
                false => (format!("{name}.upTo{done}"), done.to_string()),
            };
            self.add(format_args!(
                "theorem {this} : Pages ({check}) {count} :=\n  \
                 Pages.next (count := {}) {earlier} (by decide +kernel)",
                done - 1
            ));
            earlier = this;
        }
    }

    pub(super) fn into_text(self) -> String {
        self.0
    }
}

fn search_tree(blocks: &[Digits], first: usize) -> String {
    match blocks {
        [] => " (.block 0)".into(),
        [block] => format!("\n  (.block (nat_lit {block}))"),
        _ => {
            let (below, rest) = blocks.split_at(blocks.len() / 2);
            let pivot = first + below.len();
            let (below, rest) = (search_tree(below, first), search_tree(rest, pivot));
            format!(" (.split (nat_lit {pivot}){below}{rest})")
        }
    }
}
