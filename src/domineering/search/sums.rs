//! Who wins a sum of forms, found without ever making the canonical form of the sum.
//!
//! A form is a mean plus a shape, so that sums which differ by a number share their results. The
//! starter's stop lies between the mean and the mean plus the greatest temperature, and only
//! inside that window is the sum played out.

use crate::domineering::Player;
use crate::domineering::value::games::{Games, Id};
use crate::domineering::value::thermograph::Walls;
use rustc_hash::FxHashMap;

/// The results that are kept before all are forgotten.
const MOST_RESULTS: usize = 1 << 21;

/// A hot or infinitesimal form less its mean, ordered by temperature. The high half is the
/// temperature, roughly, and the low half is the index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Profile(u32);

/// A shape, or none for a number, and an amount in the units of a proof.
pub(super) type Summand = (Option<Profile>, i64);

/// A temperature, and each player's options with what they gain for that player.
type Outline = (i64, [Vec<Summand>; 2]);

#[derive(Default)]
pub(super) struct Sums {
    walls: Walls,
    terms: Vec<Option<Summand>>,
    shapes: FxHashMap<Outline, Profile>,
    outlines: Vec<Outline>,
    results: Results,
}

/// For each starter and sorted sum: the greatest lead known to lose, and the least known to win.
type Results = [FxHashMap<Box<[Profile]>, (i64, i64)>; 2];

const INDEX_BITS: u32 = 22;

impl Profile {
    fn index(self) -> usize {
        (self.0 & ((1 << INDEX_BITS) - 1)) as usize
    }
}

impl Sums {
    /// A form as a shape and a mean for Left.
    #[inline]
    pub fn term(&mut self, games: &Games, id: Id) -> Summand {
        let known = self.terms.get(id as usize).copied().flatten();
        known.unwrap_or_else(|| {
            let term = games.number(id).map_or_else(|| self.outline(games, id), |x| (None, x));
            self.terms.resize(self.terms.len().max(id as usize + 1), None);
            *self.terms[id as usize].insert(term)
        })
    }

    fn outline(&mut self, games: &Games, id: Id) -> Summand {
        let (mean, temperature) = self.walls.mast(games, id);
        let (mean, temperature) = (mean.units(), temperature.units());
        let options = [(Player::Left, 1), (Player::Right, -1)].map(|(player, sign)| {
            let terms =
                games.form(id).options(player).iter().map(|&option| self.term(games, option));
            let mut gains = Vec::from_iter(terms.map(|(shape, x)| (shape, sign * (x - mean))));
            gains.sort_unstable_by_key(|&(shape, gain)| (-gain, shape));
            gains
        });
        let shape = *self.shapes.entry((temperature, options)).or_insert_with_key(|outline| {
            self.outlines.push(outline.clone());
            let heat = (temperature >> 32).min(1023) as u32;
            Profile(heat << INDEX_BITS | (self.outlines.len() - 1) as u32)
        });
        (Some(shape), mean)
    }

    pub fn temperature(&self, shape: Profile) -> i64 {
        self.outlines[shape.index()].0
    }

    /// Whether the starter wins the sum of these sorted shapes and of a number, her `lead`.
    pub fn starter_wins(&mut self, shapes: &mut Vec<Profile>, starter: Player, lead: i64) -> bool {
        if self.results[0].len() > MOST_RESULTS {
            self.results.iter_mut().for_each(FxHashMap::clear);
        }
        lead > 0 || play_out(&self.outlines, &mut self.results, shapes, starter, lead)
    }
}

/// Takes a sorted sum and a lead of at most 0. It leaves the sum as it was.
fn play_out(
    outlines: &[Outline],
    results: &mut Results,
    sum: &mut Vec<Profile>,
    starter: Player,
    lead: i64,
) -> bool {
    let hottest = sum.iter().map(|shape| outlines[shape.index()].0).max();
    if hottest.is_none_or(|temperature| lead + temperature < 0) {
        return false;
    }
    let (lost, won) =
        results[starter as usize].get(&sum[..]).copied().unwrap_or((i64::MIN, i64::MAX));
    if lead <= lost || lead >= won {
        return lead >= won;
    }
    let wins = (0..sum.len()).rev().any(|at| {
        if sum.get(at + 1) == Some(&sum[at]) {
            return false;
        }
        let shape = sum.remove(at);
        let options = outlines[shape.index()].1[starter as usize].iter();
        let wins = options.take_while(|(_, gain)| lead + gain >= 0).any(|&(option, gain)| {
            let place = option.map(|option| (sum.partition_point(|&other| other < option), option));
            place.inspect(|&(at, option)| sum.insert(at, option));
            let answered = play_out(outlines, results, sum, starter.opponent(), -(lead + gain));
            place.map(|(at, _)| sum.remove(at));
            !answered
        });
        sum.insert(at, shape);
        wins
    });
    results[starter as usize].insert(sum[..].into(), if wins { (lost, lead) } else { (lead, won) });
    wins
}
