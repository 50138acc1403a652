//! The states of an automaton, each reduced to the choices that it offers the two players.

use super::formula::Connective;
use super::header::{Control, Header, read_target};
use super::tokens::{Token, Tokens};
use crate::Error;
use crate::parity::Player;
use biodivine_lib_bdd::Bdd;
use std::collections::{BTreeMap, BTreeSet};

/// Where a transition leads, and the colours that it sees, those of its source included.
pub(super) type Transition = (u32, Vec<u32>);

pub(super) struct ListedState<'a> {
    pub name: Option<&'a str>,
    pub steps: Vec<Transition>,
    /// The environment picks one of these sets of steps, and the controller a step in it.
    pub choices: BTreeSet<Vec<usize>>,
}

/// Reads the states by number, up to the end of the file. Every state that is named is listed.
pub(super) fn read<'a>(
    tokens: &mut Tokens<'a>,
    header: &mut Header<'a>,
) -> Result<BTreeMap<u32, ListedState<'a>>, Error> {
    let mut states = BTreeMap::new();
    while tokens.peek() == Token::Header("State") {
        let offset = tokens.offset();
        let (number, state) = read_state(tokens, header)?;
        if states.insert(number, state).is_some() {
            return Err(tokens.error_at(offset, format!("state {number} is listed twice")));
        }
    }
    let end = tokens.offset();
    tokens.expect(Token::End, "a transition, `State:` or `--END--`")?;
    tokens.pass_aborted()?;
    tokens.expect(Token::EndOfFile, "nothing after `--END--` (a file holds one automaton)")?;
    let targets = states.values().flat_map(|state| &state.steps).map(|(target, _)| *target);
    let mut named = (0..header.states.unwrap_or(0)).chain(targets).chain([header.start]);
    match named.find(|state| !states.contains_key(state)) {
        Some(state) => Err(tokens.error_at(end, format!("the body does not list state {state}"))),
        None => Ok(states),
    }
}

fn read_state<'a>(
    tokens: &mut Tokens<'a>,
    header: &mut Header<'a>,
) -> Result<(u32, ListedState<'a>), Error> {
    let offset = tokens.offset();
    tokens.advance()?;
    let state_label = header.guards.read_label(tokens)?;
    let number = tokens.index("state", header.states.unwrap_or(u32::MAX))?;
    let name = tokens.text()?;
    let state_colours = read_colours(tokens, header.colours, Vec::new())?;
    let (mut guards, mut labelled, mut implicit) = (BTreeMap::<Transition, Vec<Bdd>>::new(), 0, 0);
    while matches!(tokens.peek(), Token::Symbol(b'[') | Token::Number(_)) {
        let guard = match (header.guards.read_label(tokens)?, &state_label) {
            (Some(_), Some(_)) => {
                return Err(tokens.error("a labelled state may not have labelled transitions"));
            }
            (None, Some(label)) => label.clone(),
            (Some(label), None) => {
                labelled += 1;
                label
            }
            (None, None) => {
                implicit += 1;
                header.guards.implicit(implicit - 1)?
            }
        };
        let target = read_target(tokens, header.states)?;
        let colours = read_colours(tokens, header.colours, state_colours.clone())?;
        guards.entry((target, colours)).or_default().push(guard);
    }
    if tokens.peek() == Token::EndOfFile {
        return Err(tokens.expected("`--END--`"));
    }
    let fault = |cause: String| Err(tokens.error_at(offset, format!("state {number} {cause}")));
    if implicit > 0 && (labelled > 0 || Some(implicit) != 1usize.checked_shl(header.propositions)) {
        let all = format!("2^{}", header.propositions);
        return fault(format!("must label every transition, or have {all} with no label"));
    }
    let steps = guards.keys().cloned().collect();
    let unions = guards.into_values().map(|same| header.guards.combine(Connective::Or, same));
    let guards: Vec<Bdd> = unions.collect::<Result<_, _>>()?;
    let choices = match &header.control {
        Control::Propositions(_) if header.guards.overlap(&guards)? => {
            return fault("is not deterministic: one valuation satisfies two of its guards".into());
        }
        Control::Propositions(controllable) => header.guards.choices(&guards, controllable)?,
        Control::States(owners) => {
            let open: Vec<usize> = (0..guards.len()).filter(|&at| !guards[at].is_false()).collect();
            // As in Spot, a state with no transition rejects, whoever owns it.
            match owners[number as usize] == Player::Even || open.is_empty() {
                true => BTreeSet::from([open]),
                false => open.into_iter().map(|step| vec![step]).collect(),
            }
        }
    };
    Ok((number, ListedState { name, steps, choices }))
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
