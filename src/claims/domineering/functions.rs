//! Domineering. A board is a set of cells.

use super::comparison::{self, VALUE_FIGURES};
use crate::claims::language::functions::{Action, Apply, Function, choice, function, subsets};
use crate::claims::language::types::{
    BOARD, CELL, INTEGER, NATURAL, OUTCOME, RELATION, TRUTH, Type, VALUE,
};
use crate::claims::language::{Datum, Evaluation};
use crate::domineering::{self, Board, Cell, Outcome, Player, Relation, Value};
use crate::evidence::Halt;
use crate::evidence::domineering::HEAT_FIGURES;
use crate::expression::arithmetic::gcd;

/// With one more cell, the connected boards would be more than a set may hold.
const MOST_LISTED: u64 = 12;

const VALUES: &[Type] = &[VALUE, VALUE];
const MOVE: &[Type] = &[BOARD, CELL];

pub(crate) static FUNCTIONS: &[Function] = &[
    function("L", &[], OUTCOME, |_, _| Ok(Outcome::L.into())),
    function("R", &[], OUTCOME, |_, _| Ok(Outcome::R.into())),
    function("N", &[], OUTCOME, |_, _| Ok(Outcome::N.into())),
    function("P", &[], OUTCOME, |_, _| Ok(Outcome::P.into())),
    function("less", &[], RELATION, |_, _| Ok(Relation::Less.into())),
    function("equal", &[], RELATION, |_, _| Ok(Relation::Equal.into())),
    function("greater", &[], RELATION, |_, _| Ok(Relation::Greater.into())),
    function("confused", &[], RELATION, |_, _| Ok(Relation::Confused.into())),
    function("outcome", &[BOARD], OUTCOME, |s, a| {
        Ok(s.inquiry.board_outcome(a[0].board())?.into())
    }),
    function("value", &[BOARD], VALUE, |s, a| Ok(s.inquiry.value(a[0].board())?.into())),
    function("compare", &[BOARD, BOARD], RELATION, |s, a| {
        Ok(s.inquiry.against_board(a[0].board(), a[1].board())?.into())
    }),
    function("compare", &[BOARD, VALUE], RELATION, |s, a| {
        Ok(s.inquiry.against_value(a[0].board(), a[1].value().clone())?.into())
    }),
    choice(&[TRUTH, VALUE, VALUE], VALUE),
    order("=="),
    order("!="),
    order("<"),
    order("<="),
    order(">"),
    order(">="),
    arithmetic("+", VALUES, VALUE, |_, a| Ok(a[0].value().plus(a[1].value())?.into())),
    arithmetic("-", VALUES, VALUE, |_, a| Ok(a[0].value().plus(&a[1].value().negated())?.into())),
    arithmetic("-", &[VALUE], VALUE, |_, a| Ok(a[0].value().negated().into())),
    arithmetic("is_number", &[VALUE], TRUTH, |_, a| Ok(a[0].value().number().is_some().into())),
    function("fraction", &[INTEGER, INTEGER], VALUE, |s, a| {
        let (top, bottom) = (a[0].number(), a[1].number());
        let common = Some(gcd(top, bottom) * bottom.signum()).filter(|common| *common != 0);
        let common = common.ok_or_else(|| s.fault("division by zero"))?;
        number(s, format!("{}/{}", top / common, bottom / common))
    }),
    function("temperature", &[VALUE], VALUE, |s, a| {
        number(s, a[0].value().thermograph().temperature)
    })
    .derived(HEAT_FIGURES),
    function("mean", &[VALUE], VALUE, |s, a| number(s, a[0].value().thermograph().mean))
        .derived(HEAT_FIGURES),
    function("cell", &[INTEGER, INTEGER], CELL, |s, a| {
        Ok(Datum::Cell((coordinate(s, &a[0])?, coordinate(s, &a[1])?)))
    }),
    function("x", &[CELL], INTEGER, |_, a| Ok(Datum::Number(a[0].cell().0.into()))),
    function("y", &[CELL], INTEGER, |_, a| Ok(Datum::Number(a[0].cell().1.into()))),
    function("rectangle", &[NATURAL, NATURAL], BOARD, rectangle),
    function("boards", &[NATURAL, NATURAL], BOARD.set(), |s, a| {
        let cells = rectangle(s, a)?;
        Ok(Datum::Set(subsets(s, cells.elements())?.into()))
    }),
    function("connected", &[NATURAL], BOARD.set(), connected),
    geometry("shift_up", &[CELL], CELL, |s, a| cell(s, domineering::shift_up(a[0].cell()))),
    geometry("shift_right", &[CELL], CELL, |s, a| cell(s, domineering::shift_right(a[0].cell()))),
    geometry("shift_down", &[CELL], CELL, |s, a| cell(s, other_half(Player::Left, a[0].cell()))),
    geometry("shift_left", &[CELL], CELL, |s, a| cell(s, other_half(Player::Right, a[0].cell()))),
    geometry("left", &[BOARD], BOARD, |_, a| Ok(moves(&a[0], Player::Left))),
    geometry("right", &[BOARD], BOARD, |_, a| Ok(moves(&a[0], Player::Right))),
    geometry("move_left", MOVE, BOARD, |s, a| after(s, a, Player::Left)),
    geometry("move_right", MOVE, BOARD, |s, a| after(s, a, Player::Right)),
    geometry("transpose", &[BOARD], BOARD, |_, a| Ok((&a[0].board().transposed()).into())),
    geometry("mirror", &[BOARD], BOARD, |_, a| Ok((&a[0].board().mirrored()).into())),
    geometry("shift", &[BOARD, INTEGER, INTEGER], BOARD, |s, a| {
        let shifted = a[0].board().shifted(coordinate(s, &a[1])?, coordinate(s, &a[2])?);
        Ok((&shifted.ok_or_else(|| off_the_plane(s))?).into())
    }),
];

const fn order(name: &'static str) -> Function {
    let action = Action::Whole(comparison::evaluate);
    Function { name, parameters: VALUES, result: TRUTH, derived: None, action }
}

const fn arithmetic(
    name: &'static str,
    parameters: &'static [Type],
    result: Type,
    apply: Apply,
) -> Function {
    function(name, parameters, result, apply).derived(VALUE_FIGURES)
}

const fn geometry(
    name: &'static str,
    parameters: &'static [Type],
    result: Type,
    apply: Apply,
) -> Function {
    function(name, parameters, result, apply).derived("moves and shifts on boards")
}

fn number(scope: &Evaluation, text: impl ToString) -> Result<Datum, Halt> {
    Value::parse(&text.to_string()).map(Datum::from).map_err(|error| scope.refusal(error))
}

fn off_the_plane(scope: &Evaluation) -> Halt {
    scope.overflow("a coordinate needs over 64 bits")
}

fn coordinate(scope: &Evaluation, number: &Datum) -> Result<i64, Halt> {
    number.number().try_into().map_err(|_| off_the_plane(scope))
}

fn cell(scope: &Evaluation, cell: Option<Cell>) -> Result<Datum, Halt> {
    cell.map(Datum::Cell).ok_or_else(|| off_the_plane(scope))
}

fn other_half(player: Player, cell: Cell) -> Option<Cell> {
    domineering::domino(player, cell)?.into_iter().find(|half| *half != cell)
}

fn rectangle(scope: &mut Evaluation, sides: &[Datum]) -> Result<Datum, Halt> {
    let (rows, columns) = (sides[0].natural(), sides[1].natural());
    scope.allocate(u128::from(rows) * u128::from(columns))?;
    Ok((&Board::rectangle(rows, columns).map_err(|error| scope.refusal(error))?).into())
}

fn connected(scope: &mut Evaluation, most: &[Datum]) -> Result<Datum, Halt> {
    let (most, mut boards) = (most[0].natural(), Vec::new());
    if most > MOST_LISTED {
        let cause = format!("connected boards are tried one by one up to {MOST_LISTED} cells only");
        return Err(scope.fault(cause));
    }
    domineering::for_each_connected(most as usize, &mut |board| {
        boards.push(Datum::from(&board));
        Ok(())
    })?;
    scope.allocate(boards.len() as u128)?;
    Ok(Datum::set(boards))
}

fn moves(board: &Datum, player: Player) -> Datum {
    Datum::set(board.board().moves(player).into_iter().map(Datum::Cell))
}

fn after(scope: &Evaluation, arguments: &[Datum], player: Player) -> Result<Datum, Halt> {
    let board = arguments[0].board().after(player, arguments[1].cell());
    let cause = || format!("{player:?} cannot play at {} on {}", arguments[1], arguments[0]);
    Ok((&board.ok_or_else(|| scope.fault(cause()))?).into())
}
