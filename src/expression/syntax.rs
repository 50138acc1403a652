//! The grammar of expressions. No tree is deeper than [`MAX_DEPTH`], so later passes may recurse.

use super::token::{Lexeme, Snippet};
use super::{MAX_DEPTH, MAX_SIZE, Mistake};

/// An expression as written, with its place in the text.
#[derive(Clone, Debug)]
pub(crate) struct Syntax {
    pub at: usize,
    pub node: Label,
    pub children: Vec<Syntax>,
    /// Whether it is a remainder that was written with `mod`.
    is_modulo: bool,
    depth: usize,
    size: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    Number(u64),
    Name(String),
    Quoted(String),
    /// A function or an operator, applied to the children.
    Call(String),
    Set,
    /// The numbers of a position, or one expression for all of them.
    Position,
    /// The children are the domain and the body.
    Binder(Binder, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binder {
    All,
    Some,
    ExactlyOne,
    /// The elements of the domain that satisfy the body.
    Those,
}

const NOT: u8 = 5;
const COMPARISON: u8 = 6;
const RANGE: u8 = 7;
const NEGATION: u8 = 10;

/// How tightly an infix operator binds.
fn power(symbol: &str) -> Option<u8> {
    Some(match symbol {
        "iff" => 1,
        "implies" => 2,
        "or" => 3,
        "and" => 4,
        "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "not in" => COMPARISON,
        ".." | "..=" | "mod" => RANGE,
        "+" | "-" => 8,
        "*" | "/" | "%" => 9,
        "^" => 11,
        _ => return None,
    })
}

impl Syntax {
    pub(crate) fn new(at: usize, node: Label, children: Vec<Syntax>) -> Result<Syntax, Mistake> {
        let depth = 1 + children.iter().map(|child| child.depth).max().unwrap_or(0);
        let size = 1 + children.iter().map(|child| child.size).sum::<usize>();
        if depth > MAX_DEPTH || size > MAX_SIZE {
            return Err(Mistake::too_large(at));
        }
        Ok(Syntax { at, node, children, is_modulo: false, depth, size })
    }

    pub(crate) fn call(at: usize, name: &str, on: Vec<Syntax>) -> Result<Syntax, Mistake> {
        Syntax::new(at, Label::Call(name.into()), on)
    }

    pub(crate) fn name(at: usize, name: &str) -> Syntax {
        Syntax::leaf(at, Label::Name(name.into()))
    }

    pub(crate) fn quoted(at: usize, text: &str) -> Syntax {
        Syntax::leaf(at, Label::Quoted(text.into()))
    }

    /// The name of the function or operator at the root, and its arguments.
    pub(crate) fn as_call(&self) -> Option<(&str, &[Syntax])> {
        if let Label::Call(name) = &self.node { Some((name, &self.children)) } else { None }
    }

    fn leaf(at: usize, node: Label) -> Syntax {
        Syntax { at, node, children: Vec::new(), is_modulo: false, depth: 1, size: 1 }
    }

    /// Reads one expression.
    pub(crate) fn expression(snippet: &Snippet) -> Result<Syntax, Mistake> {
        Parser::whole(snippet, |parser| parser.expression(0))
    }

    /// Reads `4, x, x + 2`, `4 11 13` or an expression for a set.
    pub(crate) fn position(snippet: &Snippet) -> Result<Syntax, Mistake> {
        Parser::whole(snippet, |parser| {
            let mut numbers = Vec::new();
            while *parser.peek() != Lexeme::End {
                let number = parser.expression(0)?;
                let spaced =
                    matches!((&number.node, parser.peek()), (Label::Number(_), Lexeme::Number(_)));
                numbers.push(number);
                if !spaced && !parser.take(",") {
                    break;
                }
            }
            Syntax::new(snippet.start(), Label::Position, numbers)
        })
    }

    /// Reads `2 x n`, or an expression for a set of cells.
    pub(crate) fn board(snippet: &Snippet) -> Result<Syntax, Mistake> {
        Parser::whole(snippet, |parser| {
            let rows = parser.expression(0)?;
            match parser.peek().clone() {
                Lexeme::Name(word) if word.len() > 1 && word.starts_with(['x', 'X']) => {
                    let columns = word[1..].parse().map(Lexeme::Number);
                    parser.tokens[parser.next].0 =
                        columns.unwrap_or(Lexeme::Name(word[1..].into()));
                }
                Lexeme::Name(word) if word.eq_ignore_ascii_case("x") => parser.next += 1,
                Lexeme::Symbol("×") => parser.next += 1,
                _ => return Ok(rows),
            }
            Syntax::call(snippet.start(), "rectangle", vec![rows, parser.expression(0)?])
        })
    }
}

/// `a mod m` is `a % m`, and `a = b mod m` is a congruence.
fn infix(at: usize, symbol: &str, mut left: Syntax, right: Syntax) -> Result<Syntax, Mistake> {
    if matches!(symbol, "==" | "!=") && right.is_modulo {
        left = Syntax::call(at, "%", vec![left, right.children[1].clone()])?;
    }
    let is_modulo = symbol == "mod";
    let call = Syntax::call(at, if is_modulo { "%" } else { symbol }, vec![left, right])?;
    Ok(Syntax { is_modulo, ..call })
}

struct Parser {
    tokens: Vec<(Lexeme, usize)>,
    next: usize,
    depth: usize,
}

impl Parser {
    fn whole(
        snippet: &Snippet,
        read: impl FnOnce(&mut Parser) -> Result<Syntax, Mistake>,
    ) -> Result<Syntax, Mistake> {
        let mut parser = Parser { tokens: snippet.tokens()?, next: 0, depth: 0 };
        let syntax = read(&mut parser)?;
        match parser.peek() {
            Lexeme::End => Ok(syntax),
            _ => Err(parser.expected("an operator or the end")),
        }
    }

    fn peek(&self) -> &Lexeme {
        self.ahead(0)
    }

    fn ahead(&self, steps: usize) -> &Lexeme {
        self.tokens.get(self.next + steps).map_or(&Lexeme::End, |(token, _)| token)
    }

    fn place(&self) -> usize {
        self.tokens[self.next].1
    }

    fn take(&mut self, symbol: &'static str) -> bool {
        let found = *self.peek() == Lexeme::Symbol(symbol);
        self.next += usize::from(found);
        found
    }

    fn require(&mut self, symbol: &'static str) -> Result<(), Mistake> {
        if self.take(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn expected(&self, what: &str) -> Mistake {
        let found = match self.peek() {
            Lexeme::Number(number) => format!("`{number}`"),
            Lexeme::Name(name) => format!("`{name}`"),
            Lexeme::Symbol(symbol) => format!("`{symbol}`"),
            Lexeme::Quoted(_) => "a quotation".into(),
            Lexeme::End => "the end of the expression".into(),
        };
        Mistake::new(self.place(), format!("expected {what}, found {found}"))
    }

    /// The infix operator that comes next, its power and its number of tokens.
    fn operator(&self) -> Option<(&'static str, u8, usize)> {
        match (self.peek(), self.ahead(1)) {
            (Lexeme::Symbol("not"), Lexeme::Symbol("in")) => Some(("not in", COMPARISON, 2)),
            // This is no keyword, so that it can still be a name.
            (Lexeme::Name(word), _) if word == "mod" => Some(("mod", RANGE, 1)),
            (Lexeme::Symbol("("), Lexeme::Name(word)) if word == "mod" => Some(("mod", RANGE, 2)),
            (&Lexeme::Symbol(symbol), _) => Some((symbol, power(symbol)?, 1)),
            _ => None,
        }
    }

    /// Reads an expression whose operators all bind at least as tightly as `least`.
    fn expression(&mut self, least: u8) -> Result<Syntax, Mistake> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Mistake::too_large(self.place()));
        }
        let mut left = self.operand()?;
        // The right side of the comparison just read: `a < b < c` means `a < b and b < c`.
        let mut middle: Option<Syntax> = None;
        while let Some((symbol, power, length)) = self.operator().filter(|found| found.1 >= least) {
            let at = self.place();
            self.next += length;
            if symbol == ".." && *self.peek() == Lexeme::End {
                left = Syntax::call(at, "from", vec![left])?;
                break;
            }
            let groups_right = matches!(symbol, "implies" | "^");
            let right = self.expression(power + u8::from(!groups_right))?;
            if symbol == "mod" && length == 2 {
                self.require(")")?;
            }
            let previous = middle.take().filter(|_| power == COMPARISON);
            middle = (power == COMPARISON).then(|| right.clone());
            left = match previous {
                Some(previous) => {
                    let link = infix(at, symbol, previous, right)?;
                    Syntax::call(at, "and", vec![left, link])?
                }
                None => infix(at, symbol, left, right)?,
            };
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Syntax, Mistake> {
        let (token, at) = self.tokens[self.next].clone();
        self.next += 1;
        match token {
            Lexeme::Number(number) => Ok(Syntax::leaf(at, Label::Number(number))),
            Lexeme::Quoted(text) => Ok(Syntax::quoted(at, &text)),
            Lexeme::Name(name) if self.operator().is_none() && self.take("(") => {
                Syntax::call(at, &name, self.list(")")?)
            }
            Lexeme::Name(name) => Ok(Syntax::name(at, &name)),
            Lexeme::Symbol("not") => Syntax::call(at, "not", vec![self.expression(NOT)?]),
            Lexeme::Symbol("-") => Syntax::call(at, "-", vec![self.expression(NEGATION)?]),
            Lexeme::Symbol("forall") => self.binder(at, Binder::All),
            Lexeme::Symbol("exists") => self.binder(at, Binder::Some),
            Lexeme::Symbol("exists!") => self.binder(at, Binder::ExactlyOne),
            Lexeme::Symbol("if") => {
                let condition = self.expression(0)?;
                self.require("then")?;
                let then = self.expression(0)?;
                self.require("else")?;
                Syntax::call(at, "if", vec![condition, then, self.expression(0)?])
            }
            Lexeme::Symbol("(") => match <[Syntax; 1]>::try_from(self.list(")")?) {
                Ok([inner]) => Ok(inner),
                Err(coordinates) => Syntax::call(at, "cell", coordinates),
            },
            Lexeme::Symbol("{") if *self.ahead(1) == Lexeme::Symbol("in") => {
                let those = self.binder(at, Binder::Those)?;
                self.require("}").map(|()| those)
            }
            Lexeme::Symbol("{") => Syntax::new(at, Label::Set, self.list("}")?),
            _ => {
                self.next -= 1;
                Err(self.expected("a number, a name or `(`"))
            }
        }
    }

    /// Reads `x in DOMAIN: BODY`.
    fn binder(&mut self, at: usize, binder: Binder) -> Result<Syntax, Mistake> {
        let Lexeme::Name(name) = self.peek().clone() else { return Err(self.expected("a name")) };
        self.next += 1;
        self.require("in")?;
        let domain = self.expression(RANGE)?;
        if !self.take(",") {
            self.require(":")?;
        }
        Syntax::new(at, Label::Binder(binder, name), vec![domain, self.expression(0)?])
    }

    fn list(&mut self, close: &'static str) -> Result<Vec<Syntax>, Mistake> {
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(self.expression(0)?);
            if !self.take(",") {
                self.require(close)?;
                break;
            }
        }
        Ok(items)
    }
}
