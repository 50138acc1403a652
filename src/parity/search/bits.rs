//! A set of vertices, one bit each, so that a million of them stay in the cache.

#[derive(Clone)]
pub(in crate::parity) struct VertexSet(Vec<u64>);

impl VertexSet {
    pub fn from_fn(size: usize, member: impl Fn(usize) -> bool) -> VertexSet {
        let word = |first: usize| {
            (first..size.min(first + 64)).fold(0, |word, v| word | u64::from(member(v)) << (v % 64))
        };
        VertexSet((0..size).step_by(64).map(word).collect())
    }

    #[inline]
    pub fn has(&self, v: u32) -> bool {
        self.0[v as usize / 64] >> (v % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, v: u32) {
        self.0[v as usize / 64] |= 1 << (v % 64);
    }

    #[inline]
    pub fn remove(&mut self, v: u32) {
        self.0[v as usize / 64] &= !(1 << (v % 64));
    }
}
