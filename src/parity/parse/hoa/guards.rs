//! Guards as binary decision diagrams, so that the cost of a state follows the choices that it
//! offers and not the number of valuations.

use super::formula::{self, Algebra, Connective};
use super::tokens::{Token, Tokens};
use crate::{Error, Limits};
use biodivine_lib_bdd::{Bdd, BddPointer, BddVariable, BddVariableSet, op_function};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeSet, HashMap};

/// The most atomic propositions. The diagrams number their variables with 16 bits.
pub(super) const MOST_PROPOSITIONS: u32 = 1 << 15;
/// The most nodes in one diagram.
const MOST_NODES: usize = 1 << 21;

pub(super) struct Guards<'a> {
    variables: BddVariableSet,
    /// The variable of each proposition. They are given out in order of first use, which tends to
    /// put related propositions side by side and so keeps diagrams small.
    variable_of: FxHashMap<u32, BddVariable>,
    /// The proposition of each variable.
    propositions: Vec<u32>,
    aliases: HashMap<String, Bdd>,
    /// Labels by their text, since automata repeat a few labels many times.
    labels: HashMap<&'a str, Bdd>,
    limits: &'a Limits,
}

impl<'a> Guards<'a> {
    pub(super) fn new(propositions: u32, limits: &'a Limits) -> Guards<'a> {
        Guards {
            variables: BddVariableSet::new_anonymous(propositions as u16),
            variable_of: FxHashMap::default(),
            propositions: Vec::new(),
            aliases: HashMap::new(),
            labels: HashMap::new(),
            limits,
        }
    }

    /// Reads what follows `Alias:`.
    pub(super) fn read_alias(&mut self, tokens: &mut Tokens) -> Result<(), Error> {
        let Token::Alias(name) = tokens.peek() else { return Err(tokens.expected("an @name")) };
        if self.aliases.contains_key(name) {
            return Err(tokens.error(format!("the alias {name} is defined twice")));
        }
        tokens.advance()?;
        let guard = formula::read(tokens, self)?;
        self.aliases.insert(name.into(), guard);
        Ok(())
    }

    /// Reads a guard in square brackets, if one comes next.
    pub(super) fn read_label(&mut self, tokens: &mut Tokens<'a>) -> Result<Option<Bdd>, Error> {
        if tokens.peek() != Token::Symbol(b'[') {
            return Ok(None);
        }
        let (start, rest) = (tokens.offset(), tokens.rest());
        let label = &rest[..rest.find(']').unwrap_or(0)];
        if let Some(guard) = self.labels.get(label) {
            tokens.skip(label.len() + 1)?;
            return Ok(Some(guard.clone()));
        }
        tokens.advance()?;
        let guard = formula::read(tokens, self)?;
        // The first bracket may have stood in a comment.
        if tokens.offset() == start + label.len() {
            self.labels.insert(label, guard.clone());
        }
        tokens.expect(Token::Symbol(b']'), "`&`, `|` or `]`")?;
        Ok(Some(guard))
    }

    /// The guard of the unlabelled transition with this index: bit i is proposition i.
    pub(super) fn implicit(&mut self, index: usize) -> Result<Bdd, Error> {
        let bit = |proposition| index.checked_shr(proposition).is_some_and(|rest| rest % 2 == 1);
        let propositions = 0..u32::from(self.variables.num_vars());
        let literals = propositions.map(|p| self.literal(p, bit(p))).collect();
        self.combine(Connective::And, literals)
    }

    pub(super) fn constant(&self, value: bool) -> Bdd {
        if value { self.variables.mk_true() } else { self.variables.mk_false() }
    }

    pub(super) fn literal(&mut self, proposition: u32, value: bool) -> Bdd {
        let variable = *self.variable_of.entry(proposition).or_insert_with(|| {
            self.propositions.push(proposition);
            BddVariable::from_index(self.propositions.len() - 1)
        });
        self.variables.mk_literal(variable, value)
    }

    fn apply(&self, connective: Connective, left: &Bdd, right: &Bdd) -> Result<Bdd, Error> {
        self.limits.poll()?;
        let result = match connective {
            Connective::And => Bdd::binary_op_with_limit(MOST_NODES, left, right, op_function::and),
            Connective::Or => Bdd::binary_op_with_limit(MOST_NODES, left, right, op_function::or),
        };
        let reason = || format!("a guard needs a decision diagram of over {MOST_NODES} nodes");
        result.ok_or_else(|| Error::undecided(reason()))
    }

    /// Joins guards in pairs, round by round, since each operation copies its operands.
    pub(super) fn combine(&self, connective: Connective, guards: Vec<Bdd>) -> Result<Bdd, Error> {
        let mut guards = std::collections::VecDeque::from(guards);
        while let Some(left) = guards.pop_front() {
            let Some(right) = guards.pop_front() else { return Ok(left) };
            guards.push_back(self.apply(connective, &left, &right)?);
        }
        Ok(self.constant(connective == Connective::And))
    }

    /// Whether some valuation satisfies two of the guards.
    pub(super) fn overlap(&self, guards: &[Bdd]) -> Result<bool, Error> {
        let mut unions = std::collections::VecDeque::from(guards.to_vec());
        while let (Some(left), Some(right)) = (unions.pop_front(), unions.pop_front()) {
            if !self.apply(Connective::And, &left, &right)?.is_false() {
                return Ok(true);
            }
            unions.push_back(self.apply(Connective::Or, &left, &right)?);
        }
        Ok(false)
    }

    /// The sets of guards, by index, that the controller can still satisfy once the environment
    /// has fixed its propositions. Each set is listed once.
    pub(super) fn choices(
        &self,
        guards: &[Bdd],
        controllable: &FxHashSet<u32>,
    ) -> Result<BTreeSet<Vec<usize>>, Error> {
        let chosen = |v: BddVariable| controllable.contains(&self.propositions[v.to_index()]);
        let open: Vec<Bdd> = guards.iter().map(|guard| guard.exists_trigger(chosen)).collect();
        let alive = |(_, node): &(usize, BddPointer)| !node.is_zero();
        // A front holds what is left of each guard after some propositions are fixed.
        let first: Vec<_> = open.iter().map(Bdd::root_pointer).enumerate().filter(alive).collect();
        let (mut fronts, mut seen) = (vec![first], FxHashSet::default());
        let mut choices = BTreeSet::new();
        while let Some(front) = fronts.pop() {
            self.limits.poll()?;
            let undecided = front.iter().filter(|(_, node)| !node.is_one());
            let Some(next) = undecided.map(|&(at, node)| open[at].var_of(node)).min() else {
                choices.insert(front.iter().map(|(at, _)| *at).collect());
                continue;
            };
            for link in [Bdd::low_link_of, Bdd::high_link_of] {
                let fix = |&(at, node): &(usize, BddPointer)| {
                    let asks = !node.is_one() && open[at].var_of(node) == next;
                    (at, if asks { link(&open[at], node) } else { node })
                };
                let fixed: Vec<_> = front.iter().map(fix).filter(alive).collect();
                if seen.insert(fixed.clone()) {
                    fronts.push(fixed);
                }
            }
        }
        Ok(choices)
    }
}

impl Algebra for Guards<'_> {
    type Value = Bdd;

    fn atom(&mut self, tokens: &mut Tokens) -> Result<Bdd, Error> {
        let guard = match tokens.peek() {
            Token::Number(_) => {
                let proposition = tokens.index("proposition", self.variables.num_vars().into())?;
                return Ok(self.literal(proposition, true));
            }
            Token::Word(word @ ("t" | "f")) => self.constant(word == "t"),
            Token::Alias(name) => match self.aliases.get(name) {
                Some(guard) => guard.clone(),
                None => return Err(tokens.error(format!("the alias {name} is not yet defined"))),
            },
            _ => return Err(tokens.expected("a proposition's number, an alias, `t` or `f`")),
        };
        tokens.advance()?;
        Ok(guard)
    }

    fn not(&self, guard: Bdd, _: &Tokens) -> Result<Bdd, Error> {
        Ok(guard.into_not())
    }

    fn join(&self, connective: Connective, guards: Vec<Bdd>, _: &Tokens) -> Result<Bdd, Error> {
        self.combine(connective, guards)
    }
}
