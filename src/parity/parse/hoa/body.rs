//! The states of an automaton, each with its transitions as they are written.

use super::header::{Header, read_target};
use super::tokens::{Token, Tokens};
use crate::{Error, Limits};
use std::collections::BTreeMap;

/// Limits are polled at the first transition of each state, and after each so many more.
const SLICE: usize = 1 << 10;

pub(super) struct ListedState<'a> {
    pub name: Option<&'a str>,
    /// Where it stands in the text.
    pub offset: usize,
    pub edges: Vec<ListedEdge>,
}

pub(super) struct ListedEdge {
    pub guard: u32,
    pub target: u32,
    /// Those of its source included, ascending.
    pub colours: Vec<u32>,
}

/// Reads the states by number, up to the end of the file. Every state that is named is listed.
pub(super) fn read<'a>(
    tokens: &mut Tokens<'a>,
    header: &mut Header<'a>,
    limits: &Limits,
) -> Result<BTreeMap<u32, ListedState<'a>>, Error> {
    let mut states = BTreeMap::new();
    while tokens.peek() == Token::Header("State") {
        let offset = tokens.offset();
        let (number, state) = read_state(tokens, header, limits)?;
        if states.insert(number, state).is_some() {
            return Err(tokens.error_at(offset, format!("state {number} is listed twice")));
        }
    }
    let end = tokens.offset();
    tokens.expect(Token::End, "a transition, `State:` or `--END--`")?;
    tokens.pass_aborted()?;
    tokens.expect(Token::EndOfFile, "nothing after `--END--` (a file holds one automaton)")?;
    let targets = states.values().flat_map(|state| &state.edges).map(|edge| edge.target);
    let mut named = (0..header.states.unwrap_or(0)).chain(targets).chain([header.start]);
    match named.find(|state| !states.contains_key(state)) {
        Some(state) => Err(tokens.error_at(end, format!("the body does not list state {state}"))),
        None => Ok(states),
    }
}

fn read_state<'a>(
    tokens: &mut Tokens<'a>,
    header: &mut Header<'a>,
    limits: &Limits,
) -> Result<(u32, ListedState<'a>), Error> {
    let offset = tokens.offset();
    tokens.advance()?;
    let state_label = header.guards.read_label(tokens)?;
    let number = tokens.index("state", header.states.unwrap_or(u32::MAX))?;
    let name = tokens.text()?;
    let state_colours = read_colours(tokens, header.colours, Vec::new())?;
    let (mut edges, mut unlabelled) = (Vec::new(), 0);
    while matches!(tokens.peek(), Token::Symbol(b'[') | Token::Number(_)) {
        let label = header.guards.read_label(tokens)?;
        if label.and(state_label).is_some() {
            return Err(tokens.error("a labelled state may not have labelled transitions"));
        }
        let guard = label.or(state_label);
        unlabelled += usize::from(guard.is_none());
        let target = read_target(tokens, header.states)?;
        let colours = read_colours(tokens, header.colours, state_colours.clone())?;
        if edges.len().is_multiple_of(SLICE) {
            limits.poll()?;
        }
        edges.push(ListedEdge { guard: guard.unwrap_or(0), target, colours });
    }
    if tokens.peek() == Token::EndOfFile {
        return Err(tokens.expected("`--END--`"));
    } else if unlabelled > 0 {
        let propositions = header.guards.propositions();
        if unlabelled < edges.len() || Some(unlabelled) != 1usize.checked_shl(propositions) {
            let cause =
                format!("must label every transition, or have 2^{propositions} with no label");
            return Err(tokens.error_at(offset, format!("state {number} {cause}")));
        }
        edges
            .iter_mut()
            .zip(0..)
            .for_each(|(edge, index)| edge.guard = header.guards.implicit(index));
    }
    Ok((number, ListedState { name, offset, edges }))
}

/// Adds the colours in braces, if those come next.
fn read_colours(tokens: &mut Tokens, count: u32, mut colours: Vec<u32>) -> Result<Vec<u32>, Error> {
    if tokens.accept(Token::Symbol(b'{'))? {
        while !tokens.accept(Token::Symbol(b'}'))? {
            colours.push(tokens.index("colour", count)?);
        }
        colours.sort_unstable();
        colours.dedup();
    }
    Ok(colours)
}
