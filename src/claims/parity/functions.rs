//! One parity game, which the claim names. A vertex is its id in the file.

use crate::claims::language::functions::{Function, function};
use crate::claims::language::types::{NATURAL, NUMBERS, PLAYER, TRUTH, Type};
use crate::claims::language::{Datum, Evaluation};
use crate::evidence::Halt;
use crate::parity::{Game, Player};

const VERTEX: &[Type] = &[NATURAL];
const GRAPH: &str = "controllable predecessors and traps";

pub(crate) static FUNCTIONS: &[Function] = &[
    function("even", &[], PLAYER, |_, _| Ok(Player::Even.into())),
    function("odd", &[], PLAYER, |_, _| Ok(Player::Odd.into())),
    function("opponent", &[PLAYER], PLAYER, |_, a| Ok(a[0].player().opponent().into())),
    function("vertices", &[], NUMBERS, |s, _| those(s, |_| true)),
    function("start", &[], NATURAL, |s, _| {
        let start = game(s).start.ok_or_else(|| s.fault("the game has no start vertex"))?;
        Ok(game(s).ids[start as usize].into())
    }),
    function("owner", VERTEX, PLAYER, |s, a| Ok(game(s).owners[index(s, &a[0])?].into())),
    function("priority", VERTEX, NATURAL, |s, a| Ok(game(s).priorities[index(s, &a[0])?].into())),
    function("successors", VERTEX, NUMBERS, |s, a| {
        let successors = game(s).successors_of(index(s, &a[0])? as u32);
        Ok(Datum::numbers(successors.iter().map(|&next| game(s).ids[next as usize])))
    }),
    function("winner", VERTEX, PLAYER, |s, a| {
        let vertex = index(s, &a[0])?;
        Ok(s.inquiry.winners()?[vertex].into())
    }),
    function("region", &[PLAYER], NUMBERS, |s, a| {
        let winners = s.inquiry.winners()?;
        those(s, |vertex| winners[vertex] == a[0].player())
    }),
    function("attractor", &[PLAYER, NUMBERS], NUMBERS, |s, a| stage(s, a, None, u64::MAX)),
    function("attractor", &[PLAYER, NUMBERS, NUMBERS], NUMBERS, |s, a| {
        stage(s, a, a.get(2), u64::MAX)
    }),
    function("stage", &[PLAYER, NUMBERS, NATURAL], NUMBERS, |s, a| {
        stage(s, a, None, a[2].natural())
    }),
    function("cpre", &[PLAYER, NUMBERS], NUMBERS, |s, a| {
        let all = vec![true; game(s).vertex_count()];
        let column = game(s).cpre(a[0].player(), &column(s, &a[1])?, &all);
        those(s, |vertex| column[vertex])
    })
    .derived(GRAPH),
    function("trap", &[PLAYER, NUMBERS], TRUTH, |s, a| {
        Ok(game(s).is_trap(a[0].player(), &column(s, &a[1])?).into())
    })
    .derived(GRAPH),
];

fn game<'a>(scope: &Evaluation<'a>) -> &'a Game {
    &scope.inquiry.named_game().game
}

fn index(scope: &Evaluation, id: &Datum) -> Result<usize, Halt> {
    let found = game(scope).ids.binary_search(&id.natural());
    found.map_err(|_| scope.fault(format!("the game has no vertex {id}")))
}

fn column(scope: &mut Evaluation, set: &Datum) -> Result<Vec<bool>, Halt> {
    scope.spend(game(scope).vertex_count())?;
    game(scope).set_of(set.naturals()).map_err(|error| scope.refusal(error))
}

fn those(scope: &mut Evaluation, test: impl Fn(usize) -> bool) -> Result<Datum, Halt> {
    scope.spend(game(scope).vertex_count())?;
    let ids = game(scope).ids.iter().enumerate();
    Ok(Datum::numbers(ids.filter(|(vertex, _)| test(*vertex)).map(|(_, id)| *id)))
}

/// A stage of the attractor for the player and the target that `arguments` begin with.
fn stage(
    scope: &mut Evaluation,
    arguments: &[Datum],
    within: Option<&Datum>,
    number: u64,
) -> Result<Datum, Halt> {
    let within = match within {
        None => vec![true; game(scope).vertex_count()],
        Some(within) => column(scope, within)?,
    };
    let (player, target) = (arguments[0].player(), column(scope, &arguments[1])?);
    let ranks = scope.inquiry.attractor_ranks(player, target, within)?;
    those(scope, |v| ranks[v].is_some_and(|rank| u64::from(rank) <= number))
}
