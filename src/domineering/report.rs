//! What a verified statement says, as report lines and JSON fields.

use super::{
    Answer, Board, Cell, CensusAnswer, Dyadic, FamilyAnswer, Outcome, Player, Relation, Value,
    domino,
};
use crate::checker::domineering::{Claim, Statement};
use crate::report::{Report, list};
use serde_json::json;

/// A value is abridged in the text form past this many bytes. The JSON form has all of it.
const LONGEST_LINE: usize = 2000;

/// The text form lists this many lengths of a family, or boards of a census.
const MOST_LISTED: usize = 40;

pub(crate) fn describe(statement: &Statement, report: &mut Report) {
    match &statement.claim {
        Claim::Strip(strip) => describe_family(&FamilyAnswer(strip.clone()), report),
        Claim::Census(census) => describe_census(&CensusAnswer(census.clone()), report),
        _ => describe_board(statement, report),
    }
}

/// If the statement is about a board, the part of it that is, or nothing where all of it is.
pub(crate) fn about_board(statement: &Statement, board: &Board) -> Option<Option<String>> {
    let Claim::Strip(strip) = &statement.claim else {
        return (statement.claim.has_board() && board.cells() == statement.board).then_some(None);
    };
    let (answer, (columns, rows)) = (FamilyAnswer(strip.clone()), board.extent());
    let n =
        u32::try_from(board.len() / (usize::from(strip.breadth) * usize::from(strip.step))).ok()?;
    let outcome =
        answer.outcome(n).filter(|_| answer.family().member(n).is_ok_and(|b| b == *board))?;
    Some(Some(format!("the {rows}x{columns} board is {outcome}: {}", outcome.meaning())))
}

fn describe_family(answer: &FamilyAnswer, report: &mut Report) {
    let (exceptions, open) = (answer.exceptions(), answer.open());
    if !exceptions.is_empty() {
        let words = exceptions.iter().map(|(n, outcome)| format!("{n} ({outcome})"));
        report.line("exceptions", format!("n = {}", list(words, MOST_LISTED)));
    }
    if !open.is_empty() {
        let lengths = list(open.iter(), MOST_LISTED);
        report.line("open", format!("n = {lengths}, of which nothing is claimed"));
    }
    report.field("family", answer.family().to_string());
    report.field("threshold", answer.threshold());
    report.field("eventual_outcome", answer.eventual().to_string());
    let exception = |(n, outcome): &(u32, Outcome)| json!({"n": n, "outcome": outcome.to_string()});
    report.field("exceptions", Vec::from_iter(exceptions.iter().map(exception)));
    report.field("open", open);
}

fn describe_census(answer: &CensusAnswer, report: &mut Report) {
    let boards = Vec::from_iter(answer.boards().iter().map(Board::to_string));
    if let Some(value) = answer.value() {
        report.line("value", abridged(&value));
        report.field("value", value.to_string());
    }
    answer.temperature().inspect(|heat| report.field("temperature", heat.to_string()));
    if !boards.is_empty() {
        report.line("boards", list(boards.iter(), MOST_LISTED));
    }
    report.field("cells", answer.cells());
    report.field("boards", boards);
}

fn describe_board(statement: &Statement, report: &mut Report) {
    let answer = Answer(statement);
    report.field("board", answer.board().to_string());
    report.field("cells", statement.board.len());
    if let Some(value) = answer.value() {
        report.line("value", abridged(&value));
        report.field("value", value.to_string());
        report.field("form", format!("{value:#}"));
    }
    let outcome = answer.outcome();
    outcome.inspect(|outcome| report.line("outcome", format!("{outcome}: {}", outcome.meaning())));
    report.field("outcome", outcome.map(|outcome| outcome.to_string()));
    let (relation, other) = match &statement.claim {
        Claim::Value(relation, forms) => (relation, Value(forms.clone()).to_string()),
        Claim::Board(relation, cells) => (relation, Board::new(cells.iter().copied()).to_string()),
        _ => return describe_starts(answer, report),
    };
    report.field("relation", relation_name(*relation));
    report.field("compared_with", other);
    answer.value().inspect(|value| describe_heat(value, report));
}

pub(crate) fn relation_name(relation: Relation) -> &'static str {
    match relation {
        Relation::Greater => "greater",
        Relation::Less => "less",
        Relation::Equal => "equal",
        Relation::Confused => "confused",
    }
}

fn player_name(player: Player) -> &'static str {
    if player == Player::Left { "left" } else { "right" }
}

fn abridged(value: &Value) -> String {
    let text = value.to_string();
    match text.get(..LONGEST_LINE).filter(|start| start.len() < text.len()) {
        Some(start) => format!("{start}... (abridged; see --json)"),
        None => text,
    }
}

fn describe_starts(answer: Answer, report: &mut Report) {
    let mut starts = Vec::new();
    for start in answer.starts() {
        let (starter, winner) = (player_name(start.starter), player_name(start.winner));
        let covered = start.opening.and_then(|cell| domino(start.starter, cell));
        let verb = if start.winner == start.starter { "wins" } else { "loses" };
        let how = covered.map(|[a, b]| format!(" by covering {a:?} and {b:?}")).unwrap_or_default();
        report.line(&format!("{:?}", start.starter), format!("moving first, {verb}{how}"));
        starts.push(json!({ "starter": starter, "move": start.opening, "winner": winner }));
    }
    if let [start] = answer.starts() {
        report.field("winner", player_name(start.winner));
    }
    report.field("starts", starts);
    let winning = |player| -> Option<Cell> { answer.winning_move(player) };
    report.field(
        "winning_moves",
        json!({ "left": winning(Player::Left), "right": winning(Player::Right) }),
    );
}

fn describe_heat(value: &Value, report: &mut Report) {
    let ((left, right), graph) = (value.stops(), value.thermograph());
    let (mean, temperature) = (graph.mean, graph.temperature);
    let figures = format!("stops {left} and {right}, mean {mean}, temperature {temperature}");
    report.line("derived", format!("{figures} (from the certified value)"));
    let text = |wall: &[(Dyadic, Dyadic)]| {
        Vec::from_iter(wall.iter().map(|(x, t)| format!("{x} at t={t}"))).join(", ")
    };
    if left != right {
        report.line("", format!("thermograph, Left wall: {}", text(&graph.left)));
        report.line("", format!("thermograph, Right wall: {}", text(&graph.right)));
    }
    let corner = |(x, t): &(Dyadic, Dyadic)| json!({ "value": x.to_string(), "t": t.to_string() });
    let [left_wall, right_wall] =
        [&graph.left, &graph.right].map(|wall| Vec::from_iter(wall.iter().map(corner)));
    report.field("left_stop", left.to_string());
    report.field("right_stop", right.to_string());
    report.field("mean", mean.to_string());
    report.field("temperature", temperature.to_string());
    report.field("thermograph", json!({ "left": left_wall, "right": right_wall }));
    report.field(
        "derived",
        ["left_stop", "right_stop", "mean", "temperature", "thermograph"].as_slice(),
    );
}
