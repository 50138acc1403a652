//! [`position::add`], compiled once for each small modulus. No rule is here.
//!
//! With a length that it knows, the compiler makes a few vector instructions of each loop.

use super::position::{self, misfit};
use super::{Budget, Result};
use std::num::NonZeroU32;

type Add = fn(&mut [u32], u32, &Budget) -> Result;

macro_rules! each {
    ($($modulus:literal)+) => { &[$(add::<$modulus>),+] };
}

/// By modulus.
pub(super) const ADD: &[Add] =
    each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32);

fn add<const M: usize>(least: &mut [u32], number: u32, budget: &Budget) -> Result {
    let least: &mut [u32; M] = least.try_into().map_err(|_| misfit())?;
    let modulus = u32::try_from(M).ok().and_then(NonZeroU32::new).ok_or_else(misfit)?;
    position::add(least, [[0; M]; 2].as_flattened_mut(), modulus, number, budget)
}
