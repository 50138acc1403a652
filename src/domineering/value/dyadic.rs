//! Dyadic rationals: the values of numbers, and the stops, means and temperatures of games.

use std::fmt;

/// The binary places of a [`Dyadic`].
const PLACES: u32 = 96;

/// The binary places of a number in a proof, and in the solver's tables.
pub(in crate::domineering) const PROOF_PLACES: u32 = 40;

/// An exact fraction whose denominator is a power of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dyadic(pub(in crate::domineering) i128);

impl Dyadic {
    pub(in crate::domineering) const ONE: Dyadic = Dyadic(1 << PLACES);

    pub(in crate::domineering) fn from_units(units: i64) -> Dyadic {
        Dyadic(i128::from(units) << (PLACES - PROOF_PLACES))
    }

    /// The number in the units of a proof, rounded down.
    pub(in crate::domineering) fn units(self) -> i64 {
        (self.0 >> (PLACES - PROOF_PLACES)) as i64
    }

    fn spare_places(self) -> u32 {
        self.0.trailing_zeros().min(PLACES)
    }

    /// The numerator, in lowest terms.
    pub fn numerator(self) -> i128 {
        self.0 >> self.spare_places()
    }

    /// The denominator, in lowest terms.
    pub fn denominator(self) -> i128 {
        Dyadic::ONE.0 >> self.spare_places()
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        self.numerator() as f64 / self.denominator() as f64
    }
}

impl From<i32> for Dyadic {
    fn from(integer: i32) -> Dyadic {
        Dyadic(i128::from(integer) << PLACES)
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator() {
            1 => write!(f, "{}", self.numerator()),
            denominator => write!(f, "{}/{denominator}", self.numerator()),
        }
    }
}
