//! Reads boards: `5x4`, a drawing in `.` and `#`, or a list of cells.

use super::cursor::{BARS, Cursor, MINUS, is_blank};
use super::{Board, Cell};
use crate::{Error, Limits, files};
use std::path::Path;

/// What stands before a drawing in CGSuite, and before a list of cells in Lean.
const CGSUITE: [&str; 2] = ["game.grid.Domineering(\"", "Domineering(\""];
const LEAN: [&str; 3] = ["List.toFinset", "Board.ofList", ".ofList"];

impl Board {
    /// Reads `5x4` (rows by columns), a list of cells such as `(0,0),(0,1)`, or rows of `.` (free)
    /// and `#` (absent) with `|` or line ends between them.
    ///
    /// The bottom left cell of a rectangle or a drawing is (0, 0).
    pub fn parse(text: &str) -> Result<Board, Error> {
        let mut cursor = Cursor::new(text);
        if cursor.take(&CGSUITE) {
            let from = text.len() - cursor.rest().len();
            let rows = cursor.rest().split('"').next().unwrap_or_default();
            cursor.advance(rows.len());
            cursor.expect("\")").and_then(|()| cursor.finish())?;
            return drawing(&text[..from + rows.len()], from);
        }
        match cursor.rest().chars().next() {
            Some('0'..='9') => rectangle(cursor),
            _ if is_list(cursor) => list(cursor),
            _ => drawing(text, 0),
        }
    }

    /// Reads a board as [`Board::parse`] does or, failing that, from the file of that name. `-` is
    /// standard input.
    pub(crate) fn read(argument: &str, limits: &Limits) -> Result<Board, Error> {
        let fault = match Board::parse(argument) {
            Err(fault @ Error::Input(_)) => fault,
            board => return board,
        };
        let path = Path::new(argument);
        let has_extension = path.extension().is_some_and(|e| {
            e.len() > 1 && e.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic)
        });
        let is_path = (has_extension || argument.contains('/')) && !is_list(Cursor::new(argument));
        if argument != "-" && !path.exists() && !is_path {
            return Err(fault.within("the board"));
        }
        let text = files::read_text(path, limits)?;
        if Cursor::new(&text).is_done() {
            return Err(Error::file(path, "holds no board; the empty board is written 0x0"));
        }
        Board::parse(&text).map_err(|fault| fault.within(path.display()))
    }
}

/// Reads one cell, `(x,y)` or `x,y`.
pub(crate) fn parse_cell(text: &str) -> Result<Cell, Error> {
    let mut cursor = Cursor::new(text);
    let cell = if cursor.rest().starts_with('(') { cell(&mut cursor) } else { pair(&mut cursor) }?;
    cursor.finish().map(|()| cell)
}

fn rectangle(mut cursor: Cursor) -> Result<Board, Error> {
    let rows = cursor.natural()?;
    if !cursor.take(&["x", "×", "by"]) {
        return Err(cursor.expected("`x` between the rows and the columns, as in 5x4"));
    }
    let columns = cursor.natural()?;
    cursor.finish()?;
    Board::rectangle(rows, columns)
}

fn is_list(mut cursor: Cursor) -> bool {
    cursor.take(&LEAN) || cursor.take(&["(", "{", "[", "⟨", "∅"])
}

/// Cells, bare or in brackets, or as Lean writes a finite set of them.
fn list(mut cursor: Cursor) -> Result<Board, Error> {
    let mut ahead = cursor;
    let is_typed = ahead.take(&["("]) && ahead.rest().starts_with(['{', '[', '∅']);
    if is_typed {
        cursor = ahead;
    }
    cursor.take(&LEAN);
    let closing = [("{", "}"), ("[", "]")].into_iter().find(|(open, _)| cursor.take(&[open]));
    let (mut cells, is_empty) = (Vec::new(), cursor.take(&["∅"]));
    while !is_empty && !cursor.is_done() && !cursor.rest().starts_with(['}', ']']) {
        cells.push(cell(&mut cursor)?);
        cursor.take(&[",", ";"]);
    }
    closing.map_or(Ok(()), |(_, close)| cursor.expect(close))?;
    cursor.take(&[".toFinset"]);
    if is_typed {
        if cursor.take(&[":"]) {
            let types = ["Finset (ℤ × ℤ)", "Finset (Int × Int)", "Board", "Domineering"];
            cursor.take(&types);
        }
        cursor.expect(")")?;
    }
    cursor.finish().map(|()| Board::new(cells))
}

fn cell(cursor: &mut Cursor) -> Result<Cell, Error> {
    let brackets = [("(", ")"), ("⟨", "⟩"), ("[", "]")];
    let Some((_, close)) = brackets.into_iter().find(|(open, _)| cursor.take(&[open])) else {
        return Err(cursor.expected("a cell such as (0,1)"));
    };
    let cell = pair(cursor)?;
    cursor.expect(close).map(|()| cell)
}

fn pair(cursor: &mut Cursor) -> Result<Cell, Error> {
    let x = coordinate(cursor)?;
    cursor.expect(",")?;
    Ok((x, coordinate(cursor)?))
}

fn coordinate(cursor: &mut Cursor) -> Result<i64, Error> {
    let start = *cursor;
    let sign = if cursor.take(&MINUS) { -1 } else { 1 };
    let number = sign * i128::from(cursor.natural()?);
    number.try_into().map_err(|_| start.fault("a coordinate must fit in 64 bits"))
}

/// Blank lines and spaces are passed over, but a `|` always ends a row.
fn drawing(text: &str, from: usize) -> Result<Board, Error> {
    let fault = |at, cause: String| Error::at(text.as_bytes(), at, cause);
    let (mut cells, mut width, mut row, mut column) = (Vec::new(), None, 0, 0);
    let mut after_bar = false;
    let marks = text.char_indices().skip_while(|&(at, _)| at < from).map(|(at, mark)| match mark {
        _ if BARS.contains(&mark) => (at, Some('|')),
        // A carriage return ends a line too, whether or not a line feed follows.
        '\r' => (at, Some('\n')),
        _ => (at, Some(mark)),
    });
    for (at, mark) in marks.chain([(text.len(), None)]) {
        match mark {
            Some(mark @ ('.' | '#')) => {
                cells.extend((mark == '.').then_some((column, row)));
                column += 1;
            }
            Some('\n') if column == 0 => {}
            None if column == 0 && !after_bar => {}
            Some('|' | '\n') | None => {
                row += 1;
                let width = *width.get_or_insert(column);
                if column == 0 {
                    return Err(fault(at, format!("row {row} is empty")));
                } else if column != width {
                    let cause = format!("row {row} has length {column}, but row 1 has {width}");
                    return Err(fault(at, format!("the board is ragged: {cause}")));
                }
                (column, after_bar) = (0, mark == Some('|'));
            }
            Some(blank) if is_blank(blank) => {}
            Some(other) => {
                let hint = "a board is 5x4, rows of `.` and `#`, a list of cells, or a file";
                return Err(fault(at, format!("unknown character {other:?}; {hint}")));
            }
        }
    }
    Ok(Board::new(cells.into_iter().map(|(x, from_top)| (x, row - 1 - from_top))))
}

/// Whether text that stands for a board or a value was more likely meant as a value.
pub(crate) fn resembles_value(text: &str) -> bool {
    let rectangle = text.contains(['x', 'X', '×']) || text.contains("by");
    let cells = text.trim_start_matches(['{', '[', ' ']).starts_with('(') && text.contains(',');
    let opens = |c: char| c.is_ascii_digit() || "{(*^+-!".contains(c) || !c.is_ascii();
    let is_word = Cursor::new(text).take(&["tiny", "miny", "v"]) && !text.contains('.');
    let marked = is_word || text.trim_start().starts_with(opens);
    let is_board = Board::parse(text).is_ok() || text == "-" || Path::new(text).exists();
    marked && !rectangle && !cells && !is_board
}
