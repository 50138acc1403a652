//! Words as sets of bits, and their hash.

/// The places of the set bits, ascending.
#[inline(always)]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The bits below a place, which may lie past the word.
pub(super) fn below(place: u32) -> u64 {
    1u64.checked_shl(place).map_or(u64::MAX, |bit| bit - 1)
}

/// Hashes two words by one wide multiplication.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}
