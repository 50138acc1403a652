//! Chooses the answers of a P-position that go into the stream.
//!
//! If b answers a, then a answers b, and the checker reads one reply for the two. The search leaves
//! each move pointing at one reply; a largest matching in that graph gives the shortest stream.

use super::table::Refutation;

const NONE: usize = usize::MAX;

#[derive(Default)]
pub(super) struct Matching {
    moves: Vec<u32>,
    /// By number, its place among the moves.
    places: Vec<usize>,
    nodes: Vec<MatchNode>,
    kept: Vec<Refutation>,
}

#[derive(Clone, Copy)]
struct MatchNode {
    answer: Refutation,
    /// The place of the reply, and how many unsettled moves have this one as their reply.
    next: usize,
    pointers: u32,
    settled: bool,
    matched: bool,
}

impl Matching {
    /// The answers that the checker will read for these ascending moves, given one for each number.
    pub fn shortest(
        &mut self,
        numbers: impl Iterator<Item = u32>,
        answers: &[Refutation],
    ) -> &[Refutation] {
        let Matching { moves, places, nodes, kept } = self;
        moves.clear();
        numbers.for_each(|number| moves.push(number));
        places.resize(places.len().max(answers.len()), NONE);
        moves.iter().enumerate().for_each(|(place, &number)| places[number as usize] = place);
        nodes.clear();
        nodes.extend(moves.iter().map(|&number| {
            let answer = answers[number as usize];
            let next = places[answer.reply as usize];
            MatchNode { answer, next, pointers: 0, settled: false, matched: false }
        }));
        for place in 0..nodes.len() {
            let next = nodes[place].next;
            nodes.get_mut(next).into_iter().for_each(|node| node.pointers += 1);
        }
        // A move that nothing points at loses nothing by taking its reply. Then only cycles remain.
        for leaves_only in [true, false] {
            for first in 0..nodes.len() {
                let mut place = first;
                while nodes
                    .get(place)
                    .is_some_and(|n| !n.settled && (n.pointers == 0 || !leaves_only))
                {
                    let MatchNode { answer, next, matched, .. } = nodes[place];
                    nodes[place].settled = true;
                    let Some(reply) = nodes.get_mut(next) else { break };
                    reply.pointers -= 1;
                    if !matched && !reply.matched {
                        reply.matched = true;
                        reply.answer = Refutation { reply: moves[place], ..answer };
                        nodes[place].matched = true;
                    }
                    place = next;
                }
            }
        }
        kept.clear();
        for place in 0..nodes.len() {
            // From here on, a move that is no longer settled is one that the checker skips.
            if nodes[place].settled {
                let answer = nodes[place].answer;
                kept.push(answer);
                nodes
                    .get_mut(places[answer.reply as usize])
                    .into_iter()
                    .for_each(|n| n.settled = false);
            }
        }
        kept
    }
}
