//! A finite position as its Kunz coordinates: the number of gaps in each class modulo a member.
//!
//! The coordinates fill a fixed array, with 0 in the lanes past the modulus, so that a move
//! compiles to a few vector instructions.

use crate::sylver::Position;
use crate::sylver::search::bits::mix;

pub(super) trait Lane: Copy + Ord + Default + Into<u32> + Send + 'static {
    /// The largest coordinate, which leaves room for a carry.
    const LIMIT: u32;
    /// Keeps the low bits.
    fn of(number: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    /// Packs the first eight bytes of lanes.
    fn word(lanes: &[Self]) -> u64;
}

macro_rules! lane {
    ($type:ty, $limit:expr, $lanes:ident => $word:expr) => {
        impl Lane for $type {
            const LIMIT: u32 = $limit;
            #[inline(always)]
            fn of(number: u32) -> Self {
                number as $type
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }
            #[inline(always)]
            fn word($lanes: &[Self]) -> u64 {
                $word
            }
        }
    };
}

lane!(u8, 254, lanes => u64::from_le_bytes(*lanes.first_chunk().unwrap_or(&[0; 8])));
lane!(u16, 65_534, lanes => {
    let [a, b, c, d] = [lanes[0] as u64, lanes[1] as u64, lanes[2] as u64, lanes[3] as u64];
    a | b << 16 | c << 32 | d << 48
});
lane!(u32, 1 << 24, lanes => u64::from(lanes[1]) << 32 | u64::from(lanes[0]));

/// A number as `row * modulus + class`.
#[derive(Clone, Copy)]
pub(super) struct Split {
    row: u32,
    class: u32,
}

impl Split {
    #[inline(always)]
    fn plus(self, other: Split, modulus: u32) -> Split {
        let class = self.class.wrapping_add(other.class);
        let carry = class >= modulus;
        let row = self.row.wrapping_add(other.row).wrapping_add(carry.into());
        Split { row, class: if carry { class.wrapping_sub(modulus) } else { class } }
    }
}

/// What adding a number does to the lanes: a rotation, and so many more rows in each.
struct Shift<L, const N: usize> {
    rows: [L; N],
    /// One less than the place in `Parent::twice` at which the rotation starts.
    start: usize,
}

impl<L: Lane, const N: usize> Shift<L, N> {
    #[inline(always)]
    fn of(number: Split, modulus: u32) -> Self {
        let start = modulus.wrapping_sub(number.class).wrapping_sub(1) as usize;
        Shift { rows: [L::of(number.row.min(L::LIMIT)); N], start }
    }
}

/// A number made ready to be played.
pub(super) struct Addend<L, const N: usize> {
    pub split: Split,
    /// The number and its double.
    shifts: [Shift<L, N>; 2],
    triple: Split,
}

impl<L: Lane, const N: usize> Addend<L, N> {
    pub fn of(number: u32, modulus: u32) -> Self {
        let split = Split { row: number / modulus, class: number % modulus };
        let double = split.plus(split, modulus);
        let shifts = [split, double].map(|multiple| Shift::of(multiple, modulus));
        Addend { split, shifts, triple: double.plus(split, modulus) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Kunz<L, const N: usize>([L; N]);

impl<L: Lane, const N: usize> Default for Kunz<L, N> {
    /// The position that holds 1, which is never searched.
    fn default() -> Self {
        Kunz([L::default(); N])
    }
}

impl<L: Lane, const N: usize> Kunz<L, N> {
    /// The coordinates of a finite position that holds the modulus, if they fit.
    pub fn of(position: &Position, modulus: u32) -> Option<Self> {
        if modulus as usize > N || !position.is_finite() || !position.contains(modulus) {
            return None;
        }
        let gaps = |least: u64| u32::try_from(least / u64::from(modulus)).unwrap_or(u32::MAX);
        Kunz::from_coordinates(position.least_members(modulus).into_iter().map(gaps))
    }

    pub fn from_coordinates(coordinates: impl IntoIterator<Item = u32>) -> Option<Self> {
        let mut lanes = [L::default(); N];
        for (class, gaps) in coordinates.into_iter().enumerate() {
            *lanes.get_mut(class).filter(|_| gaps <= L::LIMIT)? = L::of(gaps);
        }
        Some(Kunz(lanes))
    }

    pub fn coordinates(&self, modulus: u32) -> Vec<u32> {
        self.0[..modulus as usize].iter().map(|&lane| lane.into()).collect()
    }

    pub fn position(&self, modulus: u32) -> Position {
        let least = (1..modulus).map(|class| self.0[class as usize].into() * modulus + class);
        Position::new(least.chain([modulus])).expect("the numbers are positive and the least small")
    }

    #[inline(always)]
    pub fn is_gap(&self, number: Split) -> bool {
        number.row < self.0[number.class as usize % N].into()
    }

    /// Every gap lies in a row below this.
    #[inline(always)]
    pub fn rows(&self) -> u32 {
        self.0.iter().copied().fold(L::default(), L::max).into()
    }

    #[inline(always)]
    pub fn is_ender(&self, modulus: u32) -> bool {
        let genus = self.0.iter().fold(0u32, |sum, &lane| sum.wrapping_add(lane.into()));
        let top = self.rows();
        // F is below `top * modulus`, which settles most positions without finding it.
        if genus.wrapping_mul(2) > top.wrapping_mul(modulus).wrapping_add(1) {
            return false;
        }
        let class = self.0.iter().rposition(|&lane| lane.into() == top).unwrap_or(0) as u32;
        let largest = (top * modulus + class).saturating_sub(modulus);
        genus == largest / 2 + 1 && largest >= 2
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        let per_word = 8 / size_of::<L>();
        let mut hash = 0;
        for pair in 0..N / per_word / 2 {
            let (low, high) = self.0[2 * pair * per_word..].split_at(per_word);
            hash = mix(L::word(low) ^ hash, L::word(high));
        }
        hash
    }
}

/// A position with its coordinates laid out twice, so that a rotation is one unaligned load.
#[derive(Clone, Copy)]
pub(super) struct Parent<L, const N: usize> {
    pub kunz: Kunz<L, N>,
    /// The coordinates plus the carry 1, and from the modulus on the coordinates themselves.
    twice: [[L; N]; 2],
    modulus: u32,
}

impl<L: Lane, const N: usize> Parent<L, N> {
    #[inline(always)]
    pub fn new(kunz: Kunz<L, N>, modulus: u32) -> Self {
        let mut twice = [kunz.0; 2];
        twice[0].iter_mut().for_each(|lane| *lane = lane.plus(L::of(1)));
        twice.as_flattened_mut()[modulus as usize..][..N].copy_from_slice(&kunz.0);
        Parent { kunz, twice, modulus }
    }

    /// As [`Parent::after`]. Inlined next to a hash, that would be compiled lane by lane.
    #[inline(never)]
    pub fn child(&self, step: &Addend<L, N>) -> Kunz<L, N> {
        self.after(step)
    }

    /// The position after a move: the union of the translates by those multiples that are gaps.
    #[inline(always)]
    pub fn after(&self, step: &Addend<L, N>) -> Kunz<L, N> {
        let mut lanes = self.kunz.0;
        let mut add = |shift: &Shift<L, N>| {
            let rotated = &self.twice.as_flattened()[shift.start % N + 1..][..N];
            for at in 0..N {
                lanes[at] = rotated[at].plus(shift.rows[at]).min(lanes[at]);
            }
        };
        // To add the double even if it is a member is cheaper than a branch that nothing foretells.
        add(&step.shifts[0]);
        add(&step.shifts[1]);
        let mut multiple = step.triple;
        while self.kunz.is_gap(multiple) {
            add(&Shift::of(multiple, self.modulus));
            multiple = multiple.plus(step.split, self.modulus);
        }
        Kunz(lanes)
    }
}
