//! The 4-pairs: for each odd q from 5 up, the one move x that wins from {4, q}.
//!
//! A finite position that holds 4 is its least members that are 1, 2 and 3 modulo 4: a row, a
//! layer and a column. A move that leaves no ender lowers just one of the three, or leaves some
//! {4, q, x}. So within a layer the P-positions pair rows with columns, greedily, and no row meets
//! a column in two layers.

use super::certify;
use super::meter::Meter;
use super::section::winning_claim;
use super::stream::{ENDER, Stream};
use super::{Library, Position};
use crate::checker::Verified;
use crate::checker::sylver::{Closure, Proof, Section};
use crate::{Error, Limits};
use rustc_hash::FxHashSet;

/// The largest bound that is taken. The proof grows with its cube.
pub(crate) const MAX_PAIR: u32 = 20_001;

/// The certificate takes about a byte for so much of the cube of the bound, as measured at 501 and
/// 1001. It is held twice over while it is written.
const CUBE_PER_BYTE: usize = 18;

/// Proves for each odd q from 5 to the bound that exactly one move wins from {4, q}.
/// [`four_pairs`](super::four_pairs) reads the pairs from the result.
pub fn pairs(up_to: u32, limits: &Limits) -> Result<Verified, Error> {
    if !(5..=MAX_PAIR).contains(&up_to) {
        return Err(Error::input(format!(
            "the bound is {up_to}, but must lie between 5 and {MAX_PAIR}"
        )));
    }
    let size = (up_to as usize).saturating_pow(3) / CUBE_PER_BYTE;
    limits.reserve(2 * size).map_err(|error| match error {
        Error::Undecided(stop) => Error::Undecided(stop.within(format_args!(
            "the certificate would take about {}",
            indicatif::BinaryBytes(size as u64)
        ))),
        error => error,
    })?;
    limits.enter("solve");
    let mut meter = Meter::new(limits);
    let layers = Layers::up_to(up_to, &mut meter)?;
    limits.enter("certify");
    let section = layers.certify(up_to, &mut meter)?;
    drop(layers);
    let claims = section.claims.clone();
    let proof = Proof { imports: Vec::new(), sections: vec![Section::Closure(section)] };
    certify::verify(certify::certificate(claims, proof), &Library::default(), limits)
}

/// The least member of each class modulo 4.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Least([u32; 4]);

impl Least {
    fn opening(odd: u32) -> Least {
        let mut least = [0, 3 * odd, 2 * odd, 3 * odd];
        least[odd as usize % 4] = odd;
        Least(least)
    }

    fn is_legal(self, number: u32) -> bool {
        number < self.0[number as usize % 4]
    }

    fn after(self, number: u32) -> Least {
        let sum = |class: usize, times: u32| {
            let added = times.wrapping_mul(number);
            self.0[class.wrapping_sub(added as usize) % 4].wrapping_add(added)
        };
        Least(std::array::from_fn(|class| (0..4).map(|times| sum(class, times)).min().unwrap_or(0)))
    }

    fn largest_gap(self) -> u32 {
        self.0[1].max(self.0[2]).max(self.0[3]) - 4
    }

    fn is_ender(self) -> bool {
        let genus: u32 = self.0.iter().map(|least| least / 4).sum();
        self.largest_gap() >= 2 && genus == self.largest_gap() / 2 + 1
    }

    fn moves(self) -> impl Iterator<Item = u32> {
        (2..=self.largest_gap()).filter(move |&number| self.is_legal(number))
    }
}

/// The P-positions in a box. Tables are indexed by a number divided by 2 or 4, and 0 means none.
struct Layers {
    /// By layer and odd number, the other odd number of the P-position.
    mates: Vec<Vec<u16>>,
    /// By row and column, the even number of the P-position.
    evens: Vec<Vec<u16>>,
    /// By odd number, the move that wins after it and 4.
    partners: Vec<u32>,
}

impl Layers {
    /// The box has the side 3Q, which holds all of {4, Q}. So it needs no bound on the partners.
    fn up_to(up_to: u32, meter: &mut Meter) -> Result<Layers, Error> {
        let side = 3 * up_to as usize + 4;
        meter.limits.reserve(side * side / 2)?;
        let mut layers = Layers {
            mates: vec![Vec::new()],
            evens: vec![vec![0; side / 4 + 1]; side / 4 + 1],
            partners: vec![0; side / 2 + 1],
        };
        for q in (3..=up_to as usize).step_by(2) {
            let mut mates = vec![0; side / 2 + 1];
            // An odd number whose partner is smaller has a winning move in all later layers.
            let retired = |odd: usize| (1..q as u32).contains(&layers.partners[odd / 2]);
            for row in (q.max(5)..side).filter(|&row| row % 4 == 1 && !retired(row)) {
                let columns = (q.max(7).max((row + 1).saturating_sub(2 * q)) | 3
                    ..side.min(row + 2 * q))
                    .step_by(4);
                meter.spend_with(columns.len() / 4, || Some(format!("layer {q} of {up_to}")))?;
                let evens = &mut layers.evens[row / 4];
                let is_free = |&column: &usize| {
                    mates[column / 2] == 0 && evens[column / 4] == 0 && !retired(column)
                };
                if let Some(column) = { columns }.find(is_free) {
                    (mates[row / 2], mates[column / 2]) = (column as u16, row as u16);
                    evens[column / 4] = 2 * q as u16;
                }
            }
            if mates[q / 2] != 0 {
                layers.partners[q / 2] = mates[q / 2].into();
                layers.partners[mates[q / 2] as usize / 2] = q as u32;
            }
            layers.mates.push(mates);
        }
        Ok(layers)
    }

    fn mate(&self, even: u32, odd: u32) -> u32 {
        self.mates[even as usize / 4].get(odd as usize / 2).map_or(0, |&mate| mate.into())
    }

    fn is_losing(&self, Least([_, row, even, column]): Least) -> bool {
        self.mate(even, row) == column || (row, even, column) == (5, 2, 3)
    }

    /// The winning moves of a position that is no ender.
    fn winners(&self, position: Least) -> impl Iterator<Item = (u32, Least)> {
        let [_, row, even, column] = position.0;
        let lower =
            self.evens.get(row as usize / 4).and_then(|evens| evens.get(column as usize / 4));
        let partner = |odd: u32| self.partners.get(odd as usize / 2).copied().unwrap_or(0);
        let lower = lower.map_or(0, |&even| even.into());
        let numbers = [
            self.mate(even, row),
            self.mate(even, column),
            lower,
            partner(row),
            partner(column),
            2,
            3,
        ];
        let moves =
            numbers.into_iter().filter(move |&number| number > 1 && position.is_legal(number));
        moves
            .map(move |number| (number, position.after(number)))
            .filter(|&(_, child)| self.is_losing(child))
    }

    fn certify(&self, up_to: u32, meter: &mut Meter) -> Result<Closure, Error> {
        let mut walk = Walk { layers: self, entries: Vec::new(), entered: FxHashSet::default() };
        let (mut stream, mut claims, mut moves) = (Stream::default(), Vec::new(), Vec::new());
        for q in (5..=up_to).step_by(2) {
            let (root, partner) = (Least::opening(q), self.partners[q as usize / 2]);
            claims.push(winning_claim(&Position::new([4, q])?, &[partner], true));
            walk.enter(root.after(partner));
            let moves: Vec<u32> = root.moves().filter(|&number| number != partner).collect();
            stream.batch(&moves, |number| walk.answer(root.after(number)))?;
            meter.spend(8 * moves.len())?;
        }
        let mut expanded = 0;
        while let Some(&entry) = walk.entries.get(expanded) {
            expanded += 1;
            moves.clear();
            moves.extend(entry.moves());
            stream.batch(&moves, |number| walk.answer(entry.after(number)))?;
            meter.spend_with(8 * moves.len(), || Some(format!("{expanded} P-positions")))?;
        }
        Ok(Closure { base: vec![4], fold: None, lemmas: Vec::new(), claims, replies: stream.bytes })
    }
}

struct Walk<'a> {
    layers: &'a Layers,
    entries: Vec<Least>,
    entered: FxHashSet<Least>,
}

impl Walk<'_> {
    fn enter(&mut self, position: Least) {
        if self.entered.insert(position) {
            self.entries.push(position);
        }
    }

    fn answer(&mut self, position: Least) -> Result<u32, Error> {
        if position.is_ender() {
            return Ok(ENDER);
        }
        let missing = || {
            Error::undecided(format!("the layers hold no reply for the Apéry set {:?}", position.0))
        };
        let (reply, target) = self.layers.winners(position).next().ok_or_else(missing)?;
        self.enter(target);
        Ok(reply)
    }
}
