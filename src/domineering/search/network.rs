//! A learned estimate of who wins a board. It only chooses what the search tries, and in which order.
//!
//! Each 4x4 window on the board has a vector, the same for its mirror images. Their sum, with a
//! multiple of one more vector for each feature, passes through one hidden layer. The result is the
//! log-odds that the vertical player wins if the other is to move. `training` makes the weights.

use super::frame::Frame;
use super::mask::Mask;
use std::sync::LazyLock;

pub(super) const LANES: usize = 32;
pub(super) type Vector = [f32; LANES];

/// The free cells of a window: (x, y) is bit `4 * y + x`.
pub(super) type Pattern = u16;

/// Both players' scores, the mobility, and a constant.
pub(super) type Features = [f32; 4];

/// The patterns, up to mirror images.
pub(super) const CLASSES: usize = 16_576;

/// Where each kind of weight begins among the rows, which start with the classes.
pub(super) const FEATURES: usize = CLASSES;
pub(super) const HIDDEN: usize = FEATURES + 4;
pub(super) const BIAS: usize = HIDDEN + LANES;
pub(super) const OUTPUT: usize = BIAS + 1;
pub(super) const DIRECT: usize = OUTPUT + 1;
pub(super) const ROWS: usize = DIRECT + 1;

/// Lets small weights give long odds.
const OUTPUT_SCALE: f32 = 3.0;

/// A stored row is a unit, as a little-endian `f32`, and then a signed byte for each lane.
const ROW_BYTES: usize = 4 + LANES;

/// It estimates the chance of winning.
pub(super) static PATIENT: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("weights/patient.bin")));

/// It counts a win for less the longer it takes to reach a cut.
pub(super) static HASTY: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("weights/hasty.bin")));

pub(super) struct Network {
    /// The row of the empty window is 0, so the space around a board does not count.
    pub rows: Vec<Vector>,
    /// The class of each pattern.
    classes: Vec<u16>,
}

/// The windows that overlap a frame. That at (x, y) has the cell (x, y) at its top right.
pub(super) struct Windows {
    across: usize,
    pub patterns: Vec<Pattern>,
}

/// What the layers hold for one board, before negative values are cut off.
pub(super) struct Layers {
    pub first: Vector,
    pub second: Vector,
    pub odds: f32,
}

/// All is read before anything is written, so that the compiler may use vector instructions.
#[inline]
pub(super) fn add(sum: &mut Vector, factor: f32, term: &Vector) {
    let mut result = *term;
    for lane in 0..LANES {
        result[lane] = sum[lane] + factor * result[lane];
    }
    *sum = result;
}

/// Four sums are kept apart, so that the compiler may use vector instructions.
#[inline]
pub(super) fn dot(a: &Vector, b: &Vector) -> f32 {
    let mut sums = [0.0; 4];
    (0..LANES).for_each(|lane| sums[lane % 4] += a[lane] * b[lane]);
    sums.iter().sum()
}

#[inline]
pub(super) fn rectified(vector: &Vector) -> Vector {
    vector.map(|x| if x > 0.0 { x } else { 0.0 })
}

/// The chance for these log-odds.
pub(super) fn chance(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}

/// A pattern, and its images with top and bottom, left and right, and both exchanged.
pub(super) fn mirrors(pattern: Pattern) -> [Pattern; 4] {
    let swapped = pattern.swap_bytes();
    let flipped = swapped << 4 & 0xf0f0 | swapped >> 4 & 0x0f0f;
    [pattern, flipped, flipped.reverse_bits(), pattern.reverse_bits()]
}

/// The least pattern of each class, in the order of their rows.
pub(super) fn least_patterns() -> impl Iterator<Item = Pattern> {
    (0..=Pattern::MAX).filter(|&pattern| mirrors(pattern).iter().all(|&image| image >= pattern))
}

impl Windows {
    pub fn of<M: Mask>(frame: Frame, mut board: M) -> Windows {
        let across = frame.columns as usize + 3;
        let mut patterns = vec![0; across * (frame.rows as usize + 3)];
        for start in (0..patterns.len()).step_by(across) {
            let (mut row, mut top) = (board.low_word() & ((1 << frame.columns) - 1), 0);
            for at in start..start + across {
                top = top >> 1 & 0x7000 | (row as Pattern) << 15;
                patterns[at] = top | if start == 0 { 0 } else { patterns[at - across] >> 4 };
                row >>= 1;
            }
            board = board >> frame.stride();
        }
        Windows { across, patterns }
    }
}

impl Network {
    pub fn new(rows: Vec<Vector>) -> Network {
        assert_eq!(rows.len(), ROWS);
        let mut classes = vec![0; 1 << Pattern::BITS];
        for (class, pattern) in least_patterns().enumerate() {
            mirrors(pattern).iter().for_each(|&image| classes[usize::from(image)] = class as u16);
        }
        Network { rows, classes }
    }

    pub fn from_bytes(bytes: &[u8]) -> Network {
        let row = |&[a, b, c, d, ref lanes @ ..]: &[u8; ROW_BYTES]| {
            lanes.map(|lane| f32::from(lane.cast_signed()) * f32::from_le_bytes([a, b, c, d]))
        };
        Network::new(bytes.as_chunks().0.iter().map(row).collect())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(ROWS * ROW_BYTES);
        for row in &self.rows {
            let unit = row.iter().fold(0.0, |most, x| x.abs().max(most)) / f32::from(i8::MAX);
            bytes.extend(unit.to_le_bytes());
            bytes.extend(row.map(|x| ((x / unit).round() as i8).cast_unsigned()));
        }
        bytes
    }

    #[inline]
    pub fn class(&self, pattern: Pattern) -> usize {
        self.classes[usize::from(pattern)].into()
    }

    pub fn sum(&self, windows: &Windows) -> Vector {
        let mut sum = [0.0; LANES];
        for &pattern in &windows.patterns {
            add(&mut sum, 1.0, &self.rows[self.class(pattern)]);
        }
        sum
    }

    /// What becomes of the sum after a vertical domino whose upper cell is (x, y).
    pub fn sum_after(&self, before: &Vector, windows: &Windows, (x, y): (u32, u32)) -> Vector {
        let mut sum = *before;
        for up in 0..5 {
            let start = (y as usize - 1 + up) * windows.across + x as usize;
            for (right, &pattern) in windows.patterns[start..start + 4].iter().enumerate() {
                let domino = (0x8_8000_u32 >> (4 * up + right)) as Pattern;
                add(&mut sum, 1.0, &self.rows[self.class(pattern ^ domino)]);
                add(&mut sum, -1.0, &self.rows[self.class(pattern)]);
            }
        }
        sum
    }

    pub fn layers(&self, mut first: Vector, features: &Features) -> Layers {
        for (&feature, row) in features.iter().zip(&self.rows[FEATURES..]) {
            add(&mut first, feature, row);
        }
        let mut second = self.rows[BIAS];
        for (&input, row) in rectified(&first).iter().zip(&self.rows[HIDDEN..]) {
            add(&mut second, input, row);
        }
        let output = dot(&rectified(&second), &self.rows[OUTPUT]) + dot(&first, &self.rows[DIRECT]);
        Layers { first, second, odds: OUTPUT_SCALE * output }
    }
}
