//! A finite position as its Kunz coordinates: the number of gaps in each class modulo a member.
//!
//! The coordinates fill a fixed array, with 0 in the lanes past the modulus, so that a move
//! compiles to a few vector instructions.

use crate::sylver::Position;
use crate::sylver::search::bits::mix;

pub(super) trait Lane: Copy + Ord + Default + Into<u32> + Send + Sync + 'static {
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
#[derive(Clone, Copy, Default)]
pub(super) struct Split {
    row: u32,
    class: u32,
}

impl Split {
    #[inline(always)]
    pub fn number(self, modulus: u32) -> u32 {
        self.row.wrapping_mul(modulus).wrapping_add(self.class)
    }

    #[inline(always)]
    fn plus(self, other: Split, modulus: u32) -> Split {
        let class = self.class.wrapping_add(other.class);
        let carry = class >= modulus;
        let row = self.row.wrapping_add(other.row).wrapping_add(carry.into());
        Split { row, class: if carry { class.wrapping_sub(modulus) } else { class } }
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

    /// The gaps from 2 up, ascending.
    pub fn moves(self, modulus: u32) -> impl DoubleEndedIterator<Item = Split> {
        let split = move |number| Split { row: number / modulus, class: number % modulus };
        (2..self.rows() * modulus).map(split).filter(move |&number| self.is_gap(number))
    }

    /// Inlined, this and the next two would be compiled lane by lane.
    #[inline(never)]
    pub fn genus(&self) -> u32 {
        self.0.iter().fold(0, |sum, &lane| sum.wrapping_add(lane.into()))
    }

    /// Every gap lies in a row below this.
    #[inline(never)]
    fn rows(&self) -> u32 {
        self.0.iter().copied().fold(L::default(), L::max).into()
    }

    #[inline(never)]
    fn largest_gap(&self, rows: u32, modulus: u32) -> u32 {
        let class = |at: usize| if self.0[at] == L::of(rows) { at as u8 } else { 0 };
        let class = std::array::from_fn::<_, N, _>(class).into_iter().fold(0, u8::max);
        (rows * modulus + u32::from(class)).saturating_sub(modulus)
    }

    #[inline(always)]
    pub fn is_ender(&self, modulus: u32) -> bool {
        // F is below `rows * modulus`, which settles most positions without finding it.
        let (genus, rows) = (self.genus(), self.rows());
        if genus.wrapping_mul(2) > rows.wrapping_mul(modulus).wrapping_add(1) {
            return false;
        }
        let largest = self.largest_gap(rows, modulus);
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

/// A position laid out so that a rotation is one unaligned load: its coordinates plus the carry 1,
/// and from the modulus on the coordinates themselves.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Twice<L, const N: usize>([[L; N]; 2]);

impl<L: Lane, const N: usize> Twice<L, N> {
    #[inline(always)]
    pub fn of(kunz: &Kunz<L, N>, modulus: u32) -> Self {
        let mut twice = Twice([kunz.0; 2]);
        twice.set(kunz, modulus);
        twice
    }

    #[inline(always)]
    pub fn set(&mut self, kunz: &Kunz<L, N>, modulus: u32) {
        self.0[0] = std::array::from_fn(|at| kunz.0[at].plus(L::of(1)));
        let start = modulus.wrapping_sub(1) as usize % N + 1;
        self.0.as_flattened_mut()[start..][..N].copy_from_slice(&kunz.0);
    }

    #[inline(always)]
    pub fn kunz(&self, modulus: u32) -> Kunz<L, N> {
        Kunz(*self.rotated(0, modulus))
    }

    /// The coordinates after each member has been raised by a number below the modulus.
    #[inline(always)]
    fn rotated(&self, class: u32, modulus: u32) -> &[L; N] {
        let start = modulus.wrapping_sub(class).wrapping_sub(1) as usize % N + 1;
        self.0.as_flattened()[start..].first_chunk().unwrap_or(&self.0[0])
    }
}

/// A move, made ready to be played in a position and in all that contain it.
pub(super) struct Addend<L, const N: usize> {
    modulus: u32,
    /// Of each multiple that is a gap, the class, and the row in every lane.
    multiples: Vec<(u32, [L; N])>,
}

impl<L: Lane, const N: usize> Addend<L, N> {
    pub fn new(modulus: u32) -> Self {
        Addend { modulus, multiples: Vec::new() }
    }

    #[inline(always)]
    pub fn set(&mut self, number: Split, position: &Kunz<L, N>) {
        self.multiples.clear();
        let mut multiple = number;
        while position.is_gap(multiple) {
            self.multiples.push((multiple.class, [L::of(multiple.row); N]));
            multiple = multiple.plus(number, self.modulus);
        }
    }

    /// The position after one move, which the addend becomes.
    pub fn child(&mut self, number: Split, position: &Kunz<L, N>) -> Kunz<L, N> {
        let mut after = [*position];
        self.set(number, position);
        self.play(&[Twice::of(position, self.modulus)], &mut after);
        after[0]
    }

    /// Plays the move in several positions. Each becomes the union of its translates.
    ///
    /// Inlined next to a hash, this would be compiled lane by lane.
    #[inline(never)]
    pub fn play<const K: usize>(&self, before: &[Twice<L, N>; K], after: &mut [Kunz<L, N>; K]) {
        let mut unions: [_; K] = std::array::from_fn(|k| before[k].kunz(self.modulus));
        for (class, rows) in &self.multiples {
            for (position, Kunz(lanes)) in before.iter().zip(&mut unions) {
                let rotated = position.rotated(*class, self.modulus);
                for at in 0..N {
                    lanes[at] = rotated[at].plus(rows[at]).min(lanes[at]);
                }
            }
        }
        *after = unions;
    }
}
