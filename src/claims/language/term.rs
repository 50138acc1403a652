//! Checked expressions. Every name is resolved and every call fits a signature, so that
//! evaluation meets no type error.

use super::datum::Datum;
use super::functions::{self, Function};
use super::suggestion;
use super::types::{ANY, BOARD, INTEGER, NATURAL, NUMBERS, Sort, TEXT, TRUTH, Type, VALUE};
use crate::claims::game::Dialect;
use crate::domineering::{Board, Value};
use crate::expression::{Binder, Label, MAX_DEPTH, MAX_SIZE, Mistake, Syntax, is_name};

#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub at: usize,
    pub ty: Type,
    pub form: TermForm,
    pub children: Vec<Term>,
}

#[derive(Clone, Debug)]
pub(crate) enum TermForm {
    Constant(Datum),
    Quoted(String),
    /// Parameters come first, then bound variables from the outermost in.
    Variable(usize),
    Call(&'static Function),
    Set,
    Binder(Binder),
}

/// The names that an expression may use.
pub(crate) struct Names {
    game: &'static Dialect,
    variables: Vec<(String, Type)>,
    parameters: usize,
    /// Abbreviations, each of which may use the parameters and those before it.
    definitions: Vec<(String, Syntax)>,
    depth: usize,
    size: usize,
}

impl Term {
    /// The name of the function or operator at the root, and its arguments.
    pub(crate) fn call(&self) -> Option<(&'static str, &[Term])> {
        match self.form {
            TermForm::Call(function) => Some((function.name, &self.children)),
            _ => None,
        }
    }

    /// Whether the test holds of the term or of any term within it.
    pub(crate) fn any(&self, test: &impl Fn(&Term) -> bool) -> bool {
        test(self) || self.children.iter().any(|child| child.any(test))
    }

    /// Where the term's text begins. Its own place is that of its operator.
    pub(crate) fn start(&self) -> usize {
        let is_operator = self.call().is_some_and(|(name, _)| !is_name(name) || name == "from");
        self.children
            .first()
            .filter(|_| is_operator)
            .map_or(self.at, |first| first.start().min(self.at))
    }

    /// What a quantifier ranges over.
    pub(crate) fn domain(&self) -> Option<&Term> {
        self.children.first().filter(|_| matches!(self.form, TermForm::Binder(_)))
    }

    /// Whether the term is a value that rests on the value of a board.
    pub(crate) fn is_board_value(&self) -> bool {
        self.ty == VALUE && self.any(&|inner| matches!(inner.call(), Some(("value", _))))
    }

    /// Whether the term uses one of the first `count` parameters.
    pub(crate) fn mentions_parameter(&self, count: usize) -> bool {
        self.any(&|term| matches!(term.form, TermForm::Variable(index) if index < count))
    }

    /// The term as it could have been written, if it binds no variable. A parameter is named by its
    /// index.
    pub(crate) fn syntax(&self) -> Option<Syntax> {
        let node = match &self.form {
            TermForm::Constant(Datum::Number(number)) => Label::Number((*number).try_into().ok()?),
            TermForm::Variable(index) => Label::Name(index.to_string()),
            TermForm::Call(function) => Label::Call(function.name.into()),
            TermForm::Set => Label::Set,
            _ => return None,
        };
        let children = self.children.iter().map(Term::syntax).collect::<Option<_>>()?;
        Syntax::new(self.at, node, children).ok()
    }

    /// Splits `a and b and c` into its parts.
    pub(crate) fn conjuncts(self) -> Vec<Term> {
        match self.call() {
            Some(("and", _)) => self.children.into_iter().flat_map(Term::conjuncts).collect(),
            _ => vec![self],
        }
    }
}

impl Names {
    pub(crate) fn new(game: &'static Dialect) -> Names {
        let (variables, definitions) = (Vec::new(), Vec::new());
        Names { game, variables, parameters: 0, definitions, depth: 0, size: 0 }
    }

    pub(crate) fn define(&mut self, name: &str, at: usize, syntax: Syntax) -> Result<(), Mistake> {
        self.require_fresh(name, at)?;
        self.definitions.push((name.into(), syntax));
        Ok(())
    }

    /// Checks the domain of a parameter. Only here may a range have no end.
    pub(crate) fn domain(&mut self, domain: &Syntax) -> Result<Term, Mistake> {
        match &domain.node {
            Label::Call(call) if call == "from" => self.apply(domain.at, call, &domain.children),
            Label::Number(_) => self.set(domain.at, vec![self.constant(domain)?]),
            _ => self.term(domain),
        }
    }

    pub(crate) fn parameter(
        &mut self,
        name: &str,
        at: usize,
        domain: &Term,
    ) -> Result<(), Mistake> {
        self.bind(name, at, domain)?;
        self.parameters += 1;
        Ok(())
    }

    /// Finds the mistakes in definitions that nothing uses.
    pub(crate) fn check_definitions(&mut self) -> Result<(), Mistake> {
        (0..self.definitions.len()).try_for_each(|index| self.unfold(index).map(drop))
    }

    pub(crate) fn condition(&mut self, syntax: &Syntax) -> Result<Term, Mistake> {
        let term = self.term(syntax)?;
        self.convert(term, TRUTH)
    }

    /// Checks an expression whose result is shown, and so has a definite type.
    pub(crate) fn shown(&mut self, syntax: &Syntax) -> Result<Term, Mistake> {
        let term = self.term(syntax)?;
        if term.ty == TEXT { self.convert(term, VALUE) } else { Ok(term) }
    }

    fn term(&mut self, syntax: &Syntax) -> Result<Term, Mistake> {
        let Syntax { at, ref node, ref children, .. } = *syntax;
        (self.depth, self.size) = (self.depth + 1, self.size + 1);
        if self.depth > MAX_DEPTH || self.size > MAX_SIZE {
            return Err(Mistake::too_large(at));
        }
        let term = match node {
            Label::Number(_) | Label::Quoted(_) => self.constant(syntax),
            Label::Name(name) => self.name(at, name),
            Label::Call(name) if name == "from" => {
                Err(Mistake::new(at, "a range with no end can only be a parameter's, under `for`"))
            }
            Label::Call(name) => self.apply(at, name, children),
            Label::Set => self.terms(children).and_then(|elements| self.set(at, elements)),
            Label::Position => match <[Term; 1]>::try_from(self.terms(children)?) {
                Ok([whole]) if whole.ty.depth > 0 => self.convert(whole, NUMBERS),
                Ok(one) => self.convert(self.set(at, one.into())?, NUMBERS),
                Err(numbers) => self.convert(self.set(at, numbers)?, NUMBERS),
            },
            Label::Binder(binder, name) => self.binder(at, *binder, name, children),
        };
        self.depth -= 1;
        term
    }

    fn terms(&mut self, list: &[Syntax]) -> Result<Vec<Term>, Mistake> {
        list.iter().map(|syntax| self.term(syntax)).collect()
    }

    fn constant(&self, syntax: &Syntax) -> Result<Term, Mistake> {
        let (ty, form) = match &syntax.node {
            Label::Number(number) => (NATURAL, TermForm::Constant(Datum::from(*number))),
            Label::Quoted(text) => (TEXT, TermForm::Quoted(text.clone())),
            _ => return Err(Mistake::new(syntax.at, "expected a constant")),
        };
        Ok(Term { at: syntax.at, ty, form, children: Vec::new() })
    }

    fn name(&mut self, at: usize, name: &str) -> Result<Term, Mistake> {
        if let Some(index) = self.variables.iter().position(|(known, _)| known == name) {
            let (ty, form) = (self.variables[index].1, TermForm::Variable(index));
            return Ok(Term { at, ty, form, children: Vec::new() });
        }
        if let Some(index) = self.definitions.iter().position(|(known, _)| known == name) {
            return self.unfold(index);
        }
        let mut constants = functions::of(self.game).filter(|f| f.parameters.is_empty());
        if constants.any(|constant| constant.name == name) {
            return self.apply(at, name, &[]);
        }
        let known = self.variables.iter().map(|(name, _)| name.as_str());
        let known = known.chain(self.definitions.iter().map(|(name, _)| name.as_str()));
        let hint = suggestion(name, known).unwrap_or("; give its range under `for`".into());
        Err(Mistake::new(at, format!("`{name}` is not defined{hint}")))
    }

    /// Checks a definition where it is used, with all that it must not see hidden.
    fn unfold(&mut self, index: usize) -> Result<Term, Mistake> {
        let later = self.definitions.split_off(index);
        let bound = self.variables[self.parameters..].iter_mut();
        let hidden: Vec<String> = bound.map(|(name, _)| std::mem::take(name)).collect();
        let term = self.term(&later[0].1)?;
        self.variables[self.parameters..].iter_mut().zip(hidden).for_each(|(v, name)| v.0 = name);
        self.definitions.extend(later);
        Ok(term)
    }

    fn require_fresh(&self, name: &str, at: usize) -> Result<(), Mistake> {
        let taken = self.variables.iter().any(|(known, _)| known == name)
            || self.definitions.iter().any(|(known, _)| known == name)
            || functions::of(self.game).any(|f| f.parameters.is_empty() && f.name == name);
        if taken {
            Err(Mistake::new(at, format!("`{name}` has a meaning already")))
        } else {
            Ok(())
        }
    }

    fn bind(&mut self, name: &str, at: usize, domain: &Term) -> Result<(), Mistake> {
        self.require_fresh(name, at)?;
        let cause = || format!("expected a range or a set, found {}", domain.ty);
        let element = domain.ty.element().ok_or_else(|| Mistake::new(domain.at, cause()))?;
        self.variables.push((name.into(), if element == ANY { NATURAL } else { element }));
        Ok(())
    }

    fn binder(
        &mut self,
        at: usize,
        binder: Binder,
        name: &str,
        parts: &[Syntax],
    ) -> Result<Term, Mistake> {
        let domain = self.term(&parts[0])?;
        self.bind(name, at, &domain)?;
        let body = self.condition(&parts[1])?;
        self.variables.pop();
        let ty = if binder == Binder::Those { domain.ty } else { TRUTH };
        Ok(Term { at, ty, form: TermForm::Binder(binder), children: vec![domain, body] })
    }

    fn set(&self, at: usize, elements: Vec<Term>) -> Result<Term, Mistake> {
        let kind = elements.iter().fold(Sort::Any, |kind, element| kind.join(element.ty.kind));
        let element = match elements.first().map_or(0, |first| first.ty.depth) {
            _ if kind == Sort::Text => BOARD,
            _ if kind == Sort::Value => return Err(Mistake::new(at, "a set cannot hold values")),
            depth => Type { kind, depth: depth.min(1) },
        };
        let children = elements.into_iter().map(|term| self.convert(term, element));
        Ok(Term {
            at,
            ty: element.set(),
            form: TermForm::Set,
            children: children.collect::<Result<_, _>>()?,
        })
    }

    fn apply(&mut self, at: usize, name: &str, arguments: &[Syntax]) -> Result<Term, Mistake> {
        let arguments = self.terms(arguments)?;
        self.resolve(at, name, arguments)
    }

    /// Calls the first function of this name whose signature the arguments fit.
    fn resolve(&self, at: usize, name: &str, arguments: Vec<Term>) -> Result<Term, Mistake> {
        let named: Vec<_> = functions::of(self.game).filter(|f| f.name == name).collect();
        let Some(&first) = named.first() else {
            let hint = suggestion(name, functions::of(self.game).map(|function| function.name));
            let (game, hint) = (self.game.name, hint.unwrap_or_default());
            return Err(Mistake::new(at, format!("a {game} claim has no function `{name}`{hint}")));
        };
        let suits = |function: &&Function| {
            let (parameters, _) = function.signature(&arguments);
            parameters.len() == arguments.len()
                && arguments.iter().zip(parameters).all(|(term, ty)| self.fits(term, ty))
        };
        // With one signature, converting the arguments gives the more exact message.
        let only = (named.len() == 1 && first.parameters.len() == arguments.len()).then_some(first);
        let Some(function) = only.or_else(|| named.iter().copied().find(suits)) else {
            let given = type_list(arguments.iter().map(|term| term.ty));
            let takes: Vec<_> =
                named.iter().map(|f| type_list(f.parameters.iter().copied())).collect();
            let takes = takes.join(" or ");
            return Err(Mistake::new(at, format!("`{name}` takes {takes}, and is given {given}")));
        };
        let (parameters, ty) = function.signature(&arguments);
        let children =
            arguments.into_iter().zip(parameters).map(|(term, ty)| self.convert(term, ty));
        Ok(Term {
            at,
            ty,
            form: TermForm::Call(function),
            children: children.collect::<Result<_, _>>()?,
        })
    }

    fn fits(&self, term: &Term, ty: Type) -> bool {
        match &term.form {
            TermForm::Quoted(text) => ty == VALUE || (ty == BOARD && Board::parse(text).is_ok()),
            _ if ty == VALUE && term.ty.is_number() => true,
            _ => {
                let widens = (term.ty.kind, ty.kind) == (Sort::Natural, Sort::Integer);
                term.ty.depth == ty.depth
                    && (widens || term.ty.kind == ty.kind || term.ty.kind == Sort::Any)
            }
        }
    }

    fn convert(&self, mut term: Term, ty: Type) -> Result<Term, Mistake> {
        let at = term.at;
        if let TermForm::Quoted(text) = &term.form
            && self.game.functions.iter().any(|function| function.result == ty)
            && (ty == VALUE || ty == BOARD)
        {
            let datum = match ty == VALUE {
                true => Value::parse(text).map(Datum::from),
                false => Board::parse(text).map(|board| Datum::from(&board)),
            };
            let datum = datum.map_err(|error| Mistake::within(at, error))?;
            return Ok(Term { ty, form: TermForm::Constant(datum), ..term });
        }
        if term.ty == TEXT || !self.fits(&term, ty) {
            return Err(Mistake::new(at, format!("expected {ty}, found {}", term.ty)));
        }
        if ty != VALUE || term.ty == VALUE {
            return Ok(term);
        }
        // Among values `1/2` is a half, and `0 - 1` is no error.
        match term.call() {
            Some(("/", _)) => self.resolve(at, "fraction", term.children),
            Some((name @ ("+" | "-"), _)) => {
                let sides = term.children.into_iter().map(|side| self.convert(side, VALUE));
                self.resolve(at, name, sides.collect::<Result<_, _>>()?)
            }
            Some(("if", _)) => {
                let branches = term.children.split_off(1);
                for branch in branches {
                    term.children.push(self.convert(branch, VALUE)?);
                }
                Ok(Term { ty, ..term })
            }
            _ if rounds(&term) => {
                Err(Mistake::new(at, "in a value, write `floor(a / b)` or `(a * c) / b`"))
            }
            _ => {
                let one = Term {
                    at,
                    ty: INTEGER,
                    form: TermForm::Constant(1u64.into()),
                    children: vec![],
                };
                self.resolve(at, "fraction", vec![term, one])
            }
        }
    }
}

/// Whether a product hides a division, which a reader would take as exact.
fn rounds(term: &Term) -> bool {
    match term.call() {
        Some(("/", _)) => true,
        Some(("*" | "+" | "-" | "^", sides)) => sides.iter().any(rounds),
        _ => false,
    }
}

fn type_list(types: impl Iterator<Item = Type>) -> String {
    format!("({})", types.map(|ty| ty.to_string()).collect::<Vec<_>>().join(", "))
}
