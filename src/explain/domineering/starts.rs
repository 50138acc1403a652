//! The games that a statement about a board says something about, one for each starter.

use super::contest::{Situation, direction, spelt};
use crate::checker::domineering::Claim;
use crate::domineering::strategy::Strategy;
use crate::domineering::{Answer, Board, Outcome, Player};
use crate::explain::contest::StartingPoint;
use crate::{Error, subject};

/// The board to play on, and the starts. The one that `from` names comes first, or else one in
/// which the reader moves first.
pub(super) fn of(
    answer: Answer,
    claim: &Claim,
    strategy: &Strategy,
    from: Option<&str>,
) -> Result<(Board, Vec<StartingPoint<Situation>>), Error> {
    let (board, outcome, preamble) = match claim {
        Claim::Board(relation, other) => (
            difference(&answer.board(), &Board::new(other.iter().copied()))?,
            Some(Outcome::from(*relation)),
            "This is the first board beside the second one transposed, which is their difference. ",
        ),
        Claim::Value(..) => {
            let certified = || Some(strategy.sum(&answer.board().parts())?.outcome());
            (answer.board(), answer.outcome().or_else(certified), "")
        }
        _ => (answer.board(), None, ""),
    };
    let start = |starter: Player| {
        let settled = outcome.map(|outcome| outcome.winner(starter)).or(answer.winner(starter));
        let losing = answer.starts().iter().find(|s| s.starter == starter && s.winner != starter);
        let opening = losing.and_then(|start| start.opening);
        let proof = settled.or(losing.map(|start| start.winner))?;
        let mut state = Situation {
            board: board.clone(),
            mover: starter,
            proof,
            latest: None,
            stated: answer.winning_move(starter),
            before: None,
            cut: None,
            found: None,
        };
        let mut label = format!("{starter:?} starts");
        if let Some(cell) = opening {
            label += &format!(" at {}", spelt(cell));
            state.board = board.after(starter, cell)?;
            (state.mover, state.latest) = (proof, Some((starter, cell)));
            state.before = Some(board.clone());
        }
        let order = match (opening, starter == proof) {
            (Some(cell), _) => format!("You have opened at {}, which loses.", spelt(cell)),
            (None, true) => "The proof moves first.".into(),
            (None, false) => "You move first.".into(),
        };
        let reader = proof.opponent();
        let sides =
            format!("{preamble}You are {reader:?}, with {} dominoes. {order}", direction(reader));
        Some(StartingPoint { from: direction(starter).into(), label, sides, state })
    };
    let mut starts: Vec<_> = [Player::Left, Player::Right].into_iter().filter_map(start).collect();
    starts.sort_by_key(|start| start.state.mover == start.state.proof);
    if let Some(from) = from {
        let wanted = direction(subject::starter(from).map_err(|error| error.within("--from"))?);
        let unknown = format!("the certificate does not say who wins if {wanted} moves first");
        let at = starts.iter().position(|start| start.from == wanted);
        starts.swap(0, at.ok_or_else(|| Error::input(unknown).within("--from"))?);
    }
    if starts.is_empty() {
        return Err(Error::undecided("the certificate settles no game on its board"));
    }
    Ok((board, starts))
}

/// A board beside the negative of another.
fn difference(board: &Board, other: &Board) -> Result<Board, Error> {
    let negative = other.transposed();
    let (Some([(_, bottom), (right, _)]), Some([(x, y), _])) = (board.bounds(), negative.bounds())
    else {
        return Ok(board.union(&negative));
    };
    let beside = || negative.shifted(right.checked_sub(x)?.checked_add(2)?, bottom.checked_sub(y)?);
    let far = || Error::input("the boards lie too far out to be set side by side");
    Ok(board.union(&beside().ok_or_else(far)?))
}
