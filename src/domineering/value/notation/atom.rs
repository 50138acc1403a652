//! The games that are written with no braces: a number, plus some ups, plus a nimber.

use crate::Error;
use crate::checker::domineering::Form;
use crate::domineering::Dyadic;
use crate::domineering::value::games::{Games, Id, ZERO};
use std::cmp::Ordering;
use std::fmt;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Atom {
    /// In the units of a proof.
    pub number: i64,
    pub kind: UpKind,
    /// The n of the kind, which is negative for downs.
    pub ups: i32,
    pub nimber: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum UpKind {
    /// `^n`: n copies of up.
    #[default]
    Multiple,
    /// `^<n>`: up-nth.
    Power,
    /// `^[n]`: the sum of the powers up to the nth.
    PowerSum,
}

impl Atom {
    pub fn build(self, games: &mut Games) -> Result<Id, Error> {
        let count = self.ups.unsigned_abs();
        let ups = match self.kind {
            UpKind::Multiple => {
                let up = power_sum(games, 1)?;
                games.total(vec![up; count as usize])?
            }
            UpKind::PowerSum => power_sum(games, count)?,
            UpKind::Power => {
                let (all, lower) = (power_sum(games, count)?, power_sum(games, count - 1)?);
                let lower = games.negative(lower);
                games.add(all, lower)?
            }
        };
        let ups = if self.ups < 0 { games.negative(ups) } else { ups };
        let (nimber, number) = (nimber(games, self.nimber), games.of_number(self.number)?);
        let infinitesimal = games.add(ups, nimber)?;
        games.add(number, infinitesimal)
    }

    /// The atom that a form equals, given the atom of each of its options that has one.
    ///
    /// The side that the ups favour may have many options. The other side has one, which is a star
    /// and one of each power less than the whole. That leaves a few guesses, which are built.
    pub fn recognize(games: &mut Games, id: Id, atoms: [Vec<Atom>; 2]) -> Option<Atom> {
        let [left, right] = &atoms;
        let mut guesses = vec![Atom { nimber: left.len(), ..*left.first()? }];
        for (own, other, sign) in [(left, right, 1), (right, left, -1)] {
            let [reply] = other[..] else { continue };
            let guess = |kind, ups| Atom { kind, ups, nimber: reply.nimber ^ 1, ..reply };
            guesses.push(guess(UpKind::Multiple, reply.ups + sign));
            guesses.extend((reply.ups * sign < 0).then(|| guess(UpKind::Power, sign - reply.ups)));
            let shorter = own.iter().filter(|option| option.ups * sign > 0);
            guesses.extend(shorter.map(|option| guess(UpKind::PowerSum, option.ups + sign)));
        }
        guesses.into_iter().find(|guess| guess.build(games) == Ok(id))
    }

    pub fn is_number(self) -> bool {
        self.ups == 0 && self.nimber == 0
    }

    /// Whether only one of its three parts is written.
    pub fn is_compact(self) -> bool {
        [self.number != 0, self.ups != 0, self.nimber != 0].iter().filter(|&&part| part).count() < 2
    }

    /// CGSuite's order of options: numbers, then nimbers, then by the coefficients of the powers.
    pub fn order(self, other: Atom) -> Ordering {
        let key = |atom: Atom| {
            let (count, sign) = (atom.ups.unsigned_abs() as usize, atom.ups.signum());
            let coefficients = match atom.kind {
                UpKind::Multiple => vec![atom.ups; count.min(1)],
                UpKind::Power => [vec![0; count - 1], vec![sign]].concat(),
                UpKind::PowerSum => vec![sign; count],
            };
            let is_nimber = atom.number == 0 && atom.ups == 0;
            (
                !atom.is_number(),
                !atom.is_number() && !is_nimber,
                atom.number,
                coefficients,
                atom.nimber,
            )
        };
        key(self).cmp(&key(other))
    }
}

fn nimber(games: &mut Games, size: usize) -> Id {
    let (mut smaller, mut nimber) = (Vec::new(), ZERO);
    for _ in 0..size {
        smaller.push(nimber);
        smaller.sort_unstable();
        nimber = games.intern(Form { left: smaller.clone(), right: smaller.clone() });
    }
    nimber
}

/// `^[n]` is `{^[n-1]|*}`, and `^[0]` is 0.
fn power_sum(games: &mut Games, count: u32) -> Result<Id, Error> {
    let star = nimber(games, 1);
    (0..count).try_fold(ZERO, |sum, _| games.simplify(Form { left: vec![sum], right: vec![star] }))
}

/// Two ups are `^^`, and in the alternate form `^2`.
impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.number != 0 || self.is_number() {
            write!(f, "{}", Dyadic::from_units(self.number))?;
        }
        let arrow = if self.ups > 0 { '^' } else { 'v' };
        match (self.kind, self.ups.unsigned_abs()) {
            (_, 0) => {}
            (_, 1) => write!(f, "{arrow}")?,
            (UpKind::Multiple, 2) if !f.alternate() => write!(f, "{arrow}{arrow}")?,
            (UpKind::Multiple, count) => write!(f, "{arrow}{count}")?,
            (UpKind::Power, count) => write!(f, "{arrow}<{count}>")?,
            (UpKind::PowerSum, count) => write!(f, "{arrow}[{count}]")?,
        }
        match self.nimber {
            0 => Ok(()),
            1 => f.write_str("*"),
            size => write!(f, "*{size}"),
        }
    }
}
