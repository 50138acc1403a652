//! The header of an automaton, whose items may come in any order.

use super::acceptance::Acceptance;
use super::guards::{Guards, MOST_PROPOSITIONS};
use super::tokens::{Token, Tokens, unescape};
use crate::checker::synthesis::Signal;
use crate::parity::Player;
use crate::parity::synthesis::gates::literal;
use crate::{Error, Limits};
use rustc_hash::FxHashSet;
use std::collections::HashMap;

/// Names of conditions that are not parity conditions, unless [`Acceptance::named`] knows them.
const OTHER_CONDITIONS: [&str; 5] =
    ["parity", "Rabin", "Streett", "generalized-Buchi", "generalized-co-Buchi"];

pub(super) struct Header<'a> {
    pub states: Option<u32>,
    pub start: u32,
    pub inputs: Vec<Signal>,
    pub outputs: Vec<Signal>,
    /// In an arena, who picks the transition in each state. The controller is Even.
    pub owners: Option<Vec<Player>>,
    pub colours: u32,
    pub acceptance: Acceptance,
    /// What the acceptance name means and why that is an error, if it is the one disagreement
    /// that SYNTCOMP's own files have.
    pub misnomer: Option<(Acceptance, Error)>,
    pub guards: Guards<'a>,
}

/// Spot's item for the owners of states. In version 1.1 of the format, it has a dot for a hyphen.
const OWNERS: &str = "spot-state-player";

/// Where the values of each item start.
struct HeaderItems<'a> {
    text: &'a str,
    single: HashMap<&'a str, usize>,
    aliases: Vec<usize>,
    body: usize,
}

impl<'a> HeaderItems<'a> {
    /// Passes the header and `--BODY--`.
    fn find(text: &'a str, tokens: &mut Tokens<'a>) -> Result<HeaderItems<'a>, Error> {
        let mut items = HeaderItems { text, single: HashMap::new(), aliases: Vec::new(), body: 0 };
        while let Token::Header(name) = tokens.peek() {
            let values = tokens.offset() + name.len() + 1;
            let name = if name == "spot.state-player" { OWNERS } else { name };
            match name {
                "Alias" => items.aliases.push(values),
                "States" | "Start" | "AP" | "controllable-AP" | "Acceptance" | "acc-name"
                | OWNERS => {
                    let earlier = items.single.insert(name, values);
                    if earlier.is_some() {
                        return Err(tokens.error(format!("`{name}:` may be given only once")));
                    }
                }
                // The format reserves capitals for items that change the meaning.
                _ if name.starts_with(char::is_uppercase) => {
                    return Err(tokens.error(format!("`{name}:` is not known in a header")));
                }
                _ => {}
            }
            tokens.advance()?;
            while !ends_item(tokens.peek()) {
                tokens.advance()?;
            }
        }
        items.body = tokens.offset();
        tokens.expect(Token::Body, "a header item or `--BODY--`")?;
        Ok(items)
    }

    /// Reads all the values of an item.
    fn read_at<T>(
        &self,
        offset: usize,
        read: impl FnOnce(&mut Tokens<'a>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut tokens = Tokens::new(self.text, offset)?;
        let value = read(&mut tokens)?;
        if ends_item(tokens.peek()) { Ok(value) } else { Err(tokens.expected("the next item")) }
    }

    fn optional<T>(
        &self,
        name: &str,
        read: impl FnOnce(&mut Tokens<'a>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.single.get(name).map(|&offset| self.read_at(offset, read)).transpose()
    }

    fn required<T>(
        &self,
        name: &str,
        read: impl FnOnce(&mut Tokens<'a>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let cause = format!("the header has no `{name}:`, which extended HOA requires");
        self.optional(name, read)?.ok_or_else(|| Error::at(self.text.as_bytes(), self.body, cause))
    }
}

fn ends_item(token: Token) -> bool {
    matches!(token, Token::Header(_) | Token::Body | Token::End | Token::EndOfFile)
}

impl<'a> Header<'a> {
    /// Reads the header, and leaves `tokens` after `--BODY--`.
    pub(super) fn read(
        text: &'a str,
        tokens: &mut Tokens<'a>,
        known_outputs: Option<&[Signal]>,
        limits: &Limits,
    ) -> Result<Header<'a>, Error> {
        tokens.expect(Token::Header("HOA"), "`HOA:`")?;
        match tokens.peek() {
            Token::Word(version) if version == "v1" || version.starts_with("v1.") => {}
            _ => return Err(tokens.expected("the version `v1`")),
        }
        tokens.advance()?;
        let items = HeaderItems::find(text, tokens)?;
        let states = items.optional("States", |t| t.number("the number of states"))?;
        let owners = items.optional(OWNERS, |t| read_owners(t, states))?;
        let states = states.or(owners.as_ref().map(|owners| owners.len() as u32));
        let start = items.required("Start", |t| read_target(t, states))?;
        let names = items.optional("AP", read_propositions)?.unwrap_or_default();
        let is_output = match known_outputs {
            _ if owners.is_some() => vec![false; names.len()],
            Some(outputs) if !items.single.contains_key("controllable-AP") => {
                let outputs = FxHashSet::from_iter(outputs);
                names.iter().map(|name| outputs.contains(name)).collect()
            }
            _ => items.required("controllable-AP", |t| read_controllable(t, names.len()))?,
        };
        let first_output = is_output.iter().filter(|&&is_output| !is_output).count();
        let (mut inputs, mut outputs, mut literals) = (Vec::new(), Vec::new(), Vec::new());
        for (name, is_output) in names.into_iter().zip(is_output) {
            let (own, first) =
                if is_output { (&mut outputs, first_output) } else { (&mut inputs, 0) };
            literals.push(literal(first + own.len()));
            own.push(name);
        }
        let (colours, acceptance) = items.required("Acceptance", |t| {
            let colours = t.number("the number of colours")?;
            Ok((colours, Acceptance::read(t, colours, limits)?))
        })?;
        let misnomer = items.optional("acc-name", |t| compare_name(t, &acceptance))?.flatten();
        let mut guards = Guards::new(literals);
        for &alias in &items.aliases {
            items.read_at(alias, |t| guards.read_alias(t))?;
        }
        Ok(Header { states, start, inputs, outputs, owners, colours, acceptance, misnomer, guards })
    }
}

/// Reads the one state that a run starts in or moves to.
pub(super) fn read_target(tokens: &mut Tokens, states: Option<u32>) -> Result<u32, Error> {
    let state = tokens.index("state", states.unwrap_or(u32::MAX))?;
    if tokens.peek() == Token::Symbol(b'&') {
        return Err(tokens.error("the automaton is alternating, and must be deterministic"));
    }
    Ok(state)
}

/// Spot's player 1 is the one who wants the run to be accepted.
fn read_owners(tokens: &mut Tokens, states: Option<u32>) -> Result<Vec<Player>, Error> {
    let (offset, mut owners) = (tokens.offset(), Vec::new());
    while !ends_item(tokens.peek()) {
        owners.push(if tokens.index("player", 2)? == 1 { Player::Even } else { Player::Odd });
    }
    match states.filter(|&states| states as usize != owners.len()) {
        Some(states) => {
            Err(tokens.error_at(offset, format!("{} owners for {states} states", owners.len())))
        }
        None => Ok(owners),
    }
}

/// For each proposition, whether it is an output.
fn read_controllable(tokens: &mut Tokens, propositions: usize) -> Result<Vec<bool>, Error> {
    let mut is_output = vec![false; propositions];
    while !ends_item(tokens.peek()) {
        is_output[tokens.index("proposition", propositions as u32)? as usize] = true;
    }
    Ok(is_output)
}

fn read_propositions(tokens: &mut Tokens) -> Result<Vec<Signal>, Error> {
    let offset = tokens.offset();
    let (count, mut names) = (tokens.number("the number of propositions")?, Vec::new());
    while let Some(name) = tokens.text()? {
        names.push(Signal(unescape(name)));
    }
    let cause = if names.len() != count as usize {
        format!("`AP:` announces {count} propositions, and names {}", names.len())
    } else if count > MOST_PROPOSITIONS {
        format!("there are more than {MOST_PROPOSITIONS} propositions")
    } else {
        return Ok(names);
    };
    Err(tokens.error_at(offset, cause))
}

/// Requires a known name to mean what the formula does. The format allows names of one's own.
fn compare_name(
    tokens: &mut Tokens,
    formula: &Acceptance,
) -> Result<Option<(Acceptance, Error)>, Error> {
    use Token::{Number, Word};
    let (offset, from, mut name) = (tokens.offset(), tokens.rest(), Vec::new());
    while !ends_item(tokens.peek()) {
        name.push(tokens.peek());
        tokens.advance()?;
    }
    let written = from[..tokens.offset() - offset].split_whitespace().take(4);
    let written: String = written.collect::<Vec<_>>().join(" ").chars().take(60).collect();
    let cause = format!("the acceptance name {written:?} disagrees with the acceptance formula");
    let disagreement = tokens.error_at(offset, cause);
    let of_two = |order| [Word("parity"), Word(order), Word("odd"), Number(2)];
    match Acceptance::named(&name) {
        Some(named) if named == *formula => Ok(None),
        Some(named)
            if name == of_two("max")
                && Acceptance::named(&of_two("min")).as_ref() == Some(formula) =>
        {
            Ok(Some((named, disagreement)))
        }
        None if !OTHER_CONDITIONS.iter().any(|&other| name.first() == Some(&Word(other))) => {
            Ok(None)
        }
        _ => Err(disagreement),
    }
}
