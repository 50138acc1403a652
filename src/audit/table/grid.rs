//! Splits CSV, TSV, Markdown or JSON into titles and rows of cells. No line with text is lost.

use crate::Error;
use serde_json::{Map, Value};

/// The header is sought in this many lines that hold text.
const TITLE_LINES: usize = 1000;
const MARKDOWN: u8 = b'|';

pub(super) struct Grid {
    /// JSON has none.
    pub separator: Option<u8>,
    pub header: Record,
    pub rows: Vec<Record>,
}

#[derive(Clone, Default)]
pub(super) struct Record {
    /// Counted from 1.
    pub line: usize,
    /// Without the empty cells at the end.
    pub cells: Vec<String>,
    /// Whether it stands where a title or prose may: above the header, or around a Markdown table.
    pub is_aside: bool,
    /// Whether a quote that is never closed makes it run on over the next line.
    pub runs_on: bool,
    /// The lines that begin within a quoted cell.
    pub inner_lines: Vec<String>,
}

/// The table whose header is the first line that passes the test, with whichever separator.
pub(super) fn split(
    text: &str,
    is_header: impl Fn(&[String]) -> bool,
) -> Result<Option<Grid>, Error> {
    // A table that was pasted with its Markdown fence keeps its line numbers.
    let is_fence = |line: &str| line.starts_with("```") && line.matches('`').count() == 3;
    let unfenced = text.split('\n').map(|line| if is_fence(line) { "" } else { line });
    let text = &Vec::from_iter(unfenced).join("\n");
    let start = text.trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    if start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
        return Ok(Some(json(text)?).filter(|grid| is_header(&grid.header.cells)));
    }
    let lines = text.split_inclusive('\n').zip(1..).scan(0, |end, (line, number)| {
        *end += line.len();
        Some((*end - line.len(), line, number))
    });
    let filled = lines.filter(|(_, line, _)| line.contains(char::is_alphanumeric));
    for (offset, line, number) in filled.take(TITLE_LINES) {
        let separators: &[u8] = if is_framed(line) { b"|" } else { b"\t;,|" };
        for &separator in separators {
            let mut below = records(&text[offset..], separator, number);
            let Some(header) = below.next().filter(|first| is_header(&first.cells)) else {
                continue;
            };
            // A title may hold a lone quote, so each line above is split by itself.
            let above = text[..offset].lines().zip(1..);
            let above = above.flat_map(|(line, number)| records(line, separator, number));
            let above = above.map(|record| Record { is_aside: true, ..record });
            let rows = above.chain(below).filter(|record| !record.cells.is_empty()).collect();
            return Ok(Some(Grid { separator: Some(separator), header, rows }));
        }
    }
    Ok(None)
}

/// The records of a text that starts on line `first`.
pub(super) fn records(
    text: &str,
    separator: u8,
    first: usize,
) -> Box<dyn Iterator<Item = Record> + '_> {
    match separator {
        MARKDOWN => Box::new(markdown(text, first)),
        _ => Box::new(separated(text, separator, first)),
    }
}

impl Record {
    fn new(line: usize, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Record {
        let mut cells = Vec::from_iter(cells.into_iter().map(|cell| tidy(cell.as_ref())));
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        Record { line, cells, ..Record::default() }
    }
}

fn line_ends(text: &str) -> usize {
    text.matches('\n').count()
}

fn separated(text: &str, separator: u8, mut line: usize) -> impl Iterator<Item = Record> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let (mut reader, mut cells) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        let found = reader.read_record(&mut cells).expect("the text is UTF-8, of any width");
        let raw = &text[start..reader.position().byte() as usize];
        let own = raw.trim_start_matches(['\r', '\n']);
        line += line_ends(raw);
        let runs_on = own.trim_end().contains('\n') && own.matches('"').count() % 2 == 1;
        let inner_lines = cells.iter().flat_map(|cell| cell.lines().skip(1)).map(Into::into);
        let inner_lines = inner_lines.collect();
        found.then(|| Record { runs_on, inner_lines, ..Record::new(line - line_ends(own), &cells) })
    })
}

fn is_framed(line: &str) -> bool {
    line.trim_start().starts_with('|')
}

/// The text starts with the header, which shows whether rows begin with a bar.
fn markdown(text: &str, first: usize) -> impl Iterator<Item = Record> {
    let is_rule = |line: &str| line.chars().all(|c| "|-:+ \t".contains(c));
    let lines = text.lines().zip(first..).filter(move |(line, _)| !is_rule(line));
    lines.map(move |(line, number)| {
        let is_row = if is_framed(text) { is_framed(line) } else { line.contains('|') };
        let cells = markdown_cells(line.trim().strip_prefix('|').unwrap_or(line));
        let cells = cells.iter().map(|cell| unmarked(cell.trim()));
        Record { is_aside: !is_row, ..Record::new(number, cells) }
    })
}

/// Splits at each bar that is neither escaped nor within backticks.
fn markdown_cells(line: &str) -> Vec<String> {
    let (mut cells, mut cell, mut in_code) = (Vec::new(), String::new(), false);
    let mut characters = line.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\\' => cell.push(characters.next_if(char::is_ascii_punctuation).unwrap_or('\\')),
            '`' => in_code = !in_code,
            '|' if !in_code => cells.push(std::mem::take(&mut cell)),
            _ => cell.push(character),
        }
    }
    cells.push(cell);
    cells
}

/// A cell without emphasis or math signs. A star is also a value, so one marks only a word.
fn unmarked(mut cell: &str) -> &str {
    for mark in ["**", "__", "_", "*", "$"] {
        let inner = cell.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark));
        let is_marked = |inner: &&str| mark != "*" || inner.starts_with(char::is_alphabetic);
        cell = inner.filter(is_marked).filter(|inner| !inner.is_empty()).unwrap_or(cell);
    }
    cell
}

/// An object for each row: one after another, as in JSON Lines, or in a list.
fn json(text: &str) -> Result<Grid, Error> {
    let refusal = |line: usize, cause: serde_json::Error| {
        let cause = if cause.is_eof() { "is cut short" } else { "is not well formed" };
        Error::input(format!("line {line}: the JSON {cause}"))
    };
    if text.trim_start().starts_with('[') {
        serde_json::from_str::<serde::de::IgnoredAny>(text).map_err(|e| refusal(e.line(), e))?;
    }
    let (mut titles, mut rows) = (Vec::<String>::new(), Vec::new());
    let (mut rest, mut line) = (text, 1);
    loop {
        let start = rest.trim_start_matches(|c: char| c.is_whitespace() || "[,]".contains(c));
        line += line_ends(&rest[..rest.len() - start.len()]);
        let mut objects = serde_json::Deserializer::from_str(start).into_iter();
        let Some(object) = objects.next() else { break };
        let object: Map<String, Value> = object.map_err(|cause| refusal(line, cause))?;
        let new_titles = Vec::from_iter(object.keys().filter(|key| !titles.contains(key)).cloned());
        titles.extend(new_titles);
        let cell = |title: &String| match object.get(title) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
        };
        rows.push(Record::new(line, titles.iter().map(cell)));
        line += line_ends(&start[..objects.byte_offset()]);
        rest = &start[objects.byte_offset()..];
    }
    Ok(Grid { separator: None, header: Record::new(1, titles), rows })
}

/// Undoes what spreadsheets and word processors do to a cell's text.
fn tidy(cell: &str) -> String {
    let plain = |character| match character {
        '\u{2212}' | '\u{2010}'..='\u{2014}' => Some('-'),
        '\u{a0}' | '\u{2009}' | '\u{202f}' => Some(' '),
        '\u{200b}' | '\u{feff}' => None,
        other => Some(other),
    };
    let cell = cell.chars().filter_map(plain).collect::<String>().replace('…', "...");
    let cell = cell.trim();
    let inside = |open| cell.strip_prefix(open).and_then(|rest: &str| rest.strip_suffix('"'));
    inside("=\"").or(inside("\"")).or(cell.strip_prefix('\'')).unwrap_or(cell).trim().into()
}

/// Rejoins `{4`, `11`, `13}` or `{1`, `-1}`, which a person typed as one cell without quotes.
pub(super) fn join_bracketed(cells: Vec<String>, separator: Option<u8>) -> Vec<String> {
    let Some(separator @ (b',' | MARKDOWN)) = separator else { return cells };
    let (mut joined, mut open, mut depth) = (Vec::new(), Vec::new(), 0isize);
    for cell in cells {
        if depth > 0 || cell.starts_with(['{', '[', '(', '<', '⟨']) {
            depth += cell.matches(['{', '[', '(', '<', '⟨']).count() as isize;
            depth -= cell.matches(['}', ']', ')', '>', '⟩']).count() as isize;
        }
        open.push(cell);
        if depth <= 0 {
            joined.push(std::mem::take(&mut open).join(&char::from(separator).to_string()));
            depth = 0;
        }
    }
    joined.append(&mut open);
    joined
}
