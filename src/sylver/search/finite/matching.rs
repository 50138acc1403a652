//! Chooses the answers of a P-position that go into the stream.
//!
//! The checker reads one reply for both moves of a pair, so pairs that share no move come first.

use super::frame::Frame;
use super::kunz::Lane;
use super::table::Refutation;
use crate::sylver::stream::ENDER;
use std::hint::select_unpredictable as select;

#[derive(Default)]
pub(super) struct Matching {
    /// By rank.
    choices: Vec<Choice>,
    kept: Vec<Refutation>,
}

#[derive(Clone, Copy, Default)]
struct Choice {
    /// The place of the pair that answers the move, and the number of those that could.
    pair: u32,
    pairs: u16,
    is_matched: bool,
    is_skipped: bool,
}

impl Matching {
    /// The answers that the checker will read, once every move of the frame is in a pair.
    #[inline(never)]
    pub fn answers<L: Lane, const N: usize>(&mut self, frame: &Frame<L, N>) -> &[Refutation] {
        self.choices.clear();
        self.choices.resize(frame.moves.len(), Choice::default());
        let choices = &mut self.choices[..];
        for (place, pair) in frame.pairs.iter().enumerate() {
            for rank in pair.ranks {
                let choice = &mut choices[rank as usize];
                (choice.pair, choice.pairs) = (place as u32, choice.pairs.wrapping_add(1));
            }
        }
        // A move that is in one pair alone loses nothing by taking it.
        for most in [1, u16::MAX] {
            for (place, pair) in frame.pairs.iter().enumerate() {
                let [a, b] = pair.ranks.map(|rank| &choices[rank as usize]);
                let takes = !(a.is_matched | b.is_matched) & (a.pairs.min(b.pairs) <= most);
                for rank in pair.ranks {
                    let choice = &mut choices[rank as usize];
                    choice.pair = select(takes, place as u32, choice.pair);
                    choice.is_matched |= takes;
                }
            }
        }
        self.kept.resize(choices.len(), Refutation { reply: ENDER, target: 0 });
        let (kept, mut count) = (&mut self.kept[..], 0usize);
        for rank in (0..choices.len()).rev() {
            let (pair, is_read) =
                (&frame.pairs[choices[rank].pair as usize], !choices[rank].is_skipped);
            let mate = pair.ranks[0] ^ pair.ranks[1] ^ rank as u32;
            let reply = select(mate == rank as u32, ENDER, frame.number(mate));
            choices[mate as usize].is_skipped |= is_read;
            kept[count] = Refutation { reply, target: pair.id };
            count = count.wrapping_add(is_read.into());
        }
        &kept[..count]
    }
}
