//! Tables of moves and replies. Endless moves are covered by formulas, or by a theorem.

use super::contest::{SylverContest, Turn};
use super::formulas::{Formulas, term};
use super::starts::families;
use crate::explain::contest::{Contest, Side};
use crate::explain::text::{left_out, paragraph, table};
use crate::report::list;
use crate::sylver::strategy::{Answer, Part, Replay};
use crate::sylver::{Claim, Family, Outcome, Position, Winners, is_paired};

/// A table looks at this many moves for each row that it may show, since enders take no row.
const MOVES_PER_ROW: usize = 20;

pub(super) struct ReplyTables<'a> {
    pub contest: &'a SylverContest,
    pub rows: usize,
}

impl ReplyTables<'_> {
    /// The statement's claims and families, and then the replies from the first start.
    pub(super) fn of_statement(&self, claims: &[Claim]) -> String {
        let mut parts = Vec::new();
        if claims.len() > 1 {
            let shown: Vec<_> =
                claims.iter().take(self.rows).map(|claim| [claim.to_string()]).collect();
            parts.push(
                table(["claim"], &shown) + &left_out(claims.len() - shown.len(), "claim", "claims"),
            );
        }
        parts.extend(families(claims).take(1).filter_map(|family| self.family(family)));
        parts.push(self.of_start(claims));
        if self.contest.starts.len() > 1 {
            parts.push("--from chooses another position of the statement.\n".into());
        }
        parts.join("\n")
    }

    pub(super) fn of_start(&self, claims: &[Claim]) -> String {
        let state = &self.contest.starts[0].state;
        let position = &state.position;
        if let Some(ending) = self.contest.ending(state) {
            return paragraph(&format!("In {position} the game is over: {}.", ending.reason));
        } else if state.mover == Side::Reader {
            return self.replies(&format!("From {position} every move loses."), state);
        }
        let Ok(step) = self.contest.stated_move(state) else {
            return paragraph(&format!(
                "{position} is an ender, so some move wins, by strategy stealing. The proof does \
                 not say which; --line '' looks for one."
            ));
        };
        let left = &step.state.position;
        let opening = format!(
            "From {position}, naming {} leaves {left}, where every move loses.",
            step.played
        );
        let mut text = self.replies(&opening, &step.state);
        if let Some((winners, true)) = winners(claims, position) {
            let others = format!("From {position} every move but {} loses.", list(winners, 20));
            text += &format!("\n{}", self.replies(&others, state));
        }
        text
    }

    fn parts(&self) -> impl Iterator<Item = &Part> {
        self.contest.strategies.iter().flat_map(|strategy| strategy.parts())
    }

    /// The section that answers a position under the periodic rule, with its period and horizon.
    fn folded(&self, answers: impl Fn(&Replay, u32) -> bool) -> Option<(&Replay, u32, u32)> {
        self.parts().find_map(|part| {
            let Part::Closure(replay) = part else { return None };
            let (fold, horizon) = replay.fold().filter(|&(_, horizon)| answers(replay, horizon))?;
            Some((&**replay, fold.period, horizon))
        })
    }

    fn replies(&self, heading: &str, state: &Turn) -> String {
        let position = &state.position;
        let refutation = |number| self.contest.refutation(state, number);
        let moves = || position.legal_moves().skip(1);
        if position.is_finite() {
            return paragraph(heading) + &self.listed(position, moves(), refutation);
        }
        let absorbing = self.parts().find_map(|part| match part {
            Part::Absorbed(section) if section.winners.position == *position => {
                Some(&section.winners)
            }
            _ => None,
        });
        if let Some(winners) = absorbing {
            let answered = self.listed(position, winners.answered(), refutation);
            return paragraph(heading) + &answered + &paragraph(&absorbed_moves(winners));
        }
        let periodic =
            self.folded(|replay, horizon| replay.answer(position, horizon | 1).is_some());
        if let Some((replay, period, horizon)) = periodic {
            let answer = |number| replay.answer(position, number);
            if let Some(formulas) = Formulas::fit(answer, 3, horizon | 1, 2, period) {
                let last = u64::from(formulas.from).max(position.largest_gap());
                let early = moves().take_while(|&number| u64::from(number) <= last);
                let early = early.filter(|number| number % 2 == 0 || *number < formulas.from);
                return paragraph(heading)
                    + &self.listed(position, early, answer)
                    + "The other moves are odd, and their replies repeat for ever:\n"
                    + &self.cut_short(["move", "reply"], formulas.rows("y"));
            }
        }
        let last = position.largest_gap().max(3);
        let beyond = moves().find(|&number| u64::from(number) > last).and_then(refutation);
        let is_by_mates = |answer| answer != Answer::Ender && is_paired(position);
        // Without formulas, only two theorems put endless moves into words.
        let rest = match (periodic, beyond) {
            (None, Some(answer)) if position.is_short() && !is_by_mates(answer) => {
                format!("Every move above {last} leaves an ender, by the quiet-end theorem.")
            }
            (None, Some(answer)) if is_by_mates(answer) => {
                "Each move is answered by its mate: 2 and 3, 4 and 6, \
                4j + 1 and 4j + 3, and 8j + 2 and 8j + 6, for every j from 1 up."
                    .into()
            }
            _ => format!("Left out: the moves above {last}. --line shows the reply to any."),
        };
        let early = moves().take_while(|&number| u64::from(number) <= last);
        paragraph(heading) + &self.listed(position, early, refutation) + &paragraph(&rest)
    }

    /// Finitely many moves: a row for each reply, and one line for the moves that leave enders.
    fn listed(
        &self,
        position: &Position,
        mut moves: impl Iterator<Item = u32>,
        answer: impl Fn(u32) -> Option<Answer>,
    ) -> String {
        let (mut rows, mut enders) = (Vec::new(), Vec::new());
        for number in moves.by_ref().take(self.rows.saturating_mul(MOVES_PER_ROW)) {
            match answer(number) {
                Some(Answer::Reply(reply)) => {
                    let left = position.after(number).and_then(|child| child.after(reply));
                    let left = left.map(|left| left.to_string()).unwrap_or_default();
                    rows.push([number.to_string(), reply.to_string(), left]);
                }
                Some(Answer::Ender) => enders.push(number),
                None => {}
            }
            if rows.len() == self.rows {
                break;
            }
        }
        let mut text = table(["move", "reply", "leaves"], &rows);
        if !enders.is_empty() {
            text += &format!(
                "  moves that leave an ender, which the mover wins: {}\n",
                list(enders, self.rows)
            );
        }
        text + &moves.next().map_or(String::new(), |next| {
            format!("  left out: the moves from {next} up; --rows shows more\n")
        })
    }

    fn cut_short<const N: usize>(
        &self,
        headings: [&str; N],
        mut rows: impl Iterator<Item = [String; N]>,
    ) -> String {
        let shown: Vec<_> = rows.by_ref().take(self.rows).collect();
        table(headings, &shown) + &left_out(rows.count(), "formula", "formulas")
    }

    /// The replies for all large members of a family, in terms of x.
    fn family(&self, family: &Family) -> Option<String> {
        let Family { from, step, offsets, .. } = family;
        let lowest = offsets.first()?.min(&0).unsigned_abs();
        let least = family.exceptions.last().map_or(*from, |last| last + step);
        let top =
            |horizon: u32| least + (horizon + lowest).saturating_sub(least).next_multiple_of(*step);
        let (replay, period, horizon) = self.folded(|replay, _| {
            replay
                .section()
                .claims
                .iter()
                .any(|claim| matches!(claim, Claim::Family(f) if f == family))
        })?;
        let (top, fit) = (top(horizon), |answer: &dyn Fn(u32) -> Option<Answer>| {
            Formulas::fit(answer, least, top(horizon), *step, period)
        });
        if family.outcome == Outcome::N {
            let formulas = fit(&|x| replay.winning_move(&family.member(x).ok()?))?;
            let heading = "The winning move of each member, in terms of x:\n";
            return Some(
                heading.to_owned() + &self.cut_short(["member", "move"], formulas.rows("x")),
            );
        }
        let (large, even) =
            (family.member(top).ok()?, Position::new(family.fixed.iter().copied()).ok()?);
        let level = large.level().filter(|_| step % 2 == 0 && even.gcd() == 2)?;
        // An odd move below this eliminates every odd member, so its answer does not depend on x.
        let near = level - even.largest_gap() as u32;
        let mut rows = Vec::new();
        for number in large.legal_moves().skip(1).filter(|&n| n % 2 == 0 || n >= near) {
            let offset = (number % 2 == 1).then(|| i64::from(number) - i64::from(top));
            let at = |x: u32| offset.map_or(Some(number), |o| u32::try_from(i64::from(x) + o).ok());
            let formulas = fit(&|x| replay.answer(&family.member(x).ok()?, at(x)?))?;
            let played = offset.map_or(number.to_string(), |offset| term("x", offset));
            rows.extend(formulas.rows("x").map(|[values, reply]| [played.clone(), reply, values]));
        }
        let distant = family.member(top + (3 * horizon).next_multiple_of(period)).ok()?;
        let far = Formulas::fit(|y| replay.answer(&distant, y), 3, horizon | 1, 2, period)?;
        let small = (3..far.from).step_by(2).filter_map(|y| match replay.answer(&distant, y)? {
            Answer::Reply(reply) => Some([y.to_string(), reply.to_string()]),
            Answer::Ender => Some([y.to_string(), "none: an ender".into()]),
        });
        let bound = term("x", i64::from(near) - i64::from(top));
        Some(format!(
            "The replies from each large member, in terms of x:\n{}\
             An odd move y below {bound} leaves the same position whatever x is:\n{}",
            self.cut_short(["move", "reply", "members"], rows.into_iter()),
            self.cut_short(["move", "reply"], small.chain(far.rows("y"))),
        ))
    }
}

/// What becomes of the moves that an absorbed section has no reply to.
fn absorbed_moves(winners: &Winners) -> String {
    let members = winners.children.iter().map(|(w, child)| format!("a member of {child} by {w}"));
    let rest = match winners.leave_finite() {
        true => "No other move is left.",
        false => "Every other move leaves an ender, by the quiet-end theorem.",
    };
    format!("A winning move answers each move that it eliminates: {}. {rest}", list(members, 20))
}

/// The moves that are stated to win from a position, and whether they are all that do.
pub(super) fn winners<'a>(claims: &'a [Claim], root: &Position) -> Option<(&'a [u32], bool)> {
    claims.iter().find_map(|claim| match claim {
        Claim::N { position, winning_moves, complete } if position == root.generators() => {
            Some((winning_moves.as_slice(), *complete))
        }
        _ => None,
    })
}
