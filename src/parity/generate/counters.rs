//! Van Dijk's two interleaved binary counters, one for each player, with bit 0 the most significant.
//!
//! A bit's vertices are consecutive: its entry, its tangle vertex, its high vertex, then its tracks.
//! A track passes a selector for each more significant bit, and leads back to the tangle vertex.

use super::Sink;
use std::io;

/// Where the bits start: Even's bit 0, Odd's bit 0, Even's bit 1, and so on.
struct BitStarts(Vec<u64>);

impl BitStarts {
    /// Bit i has `tracks(i)` tracks.
    fn new(bits: u64, tracks: impl Fn(u64) -> u64) -> BitStarts {
        let sizes = (0..bits).flat_map(|bit| [3 + tracks(bit) * track_length(bit); 2]);
        BitStarts(sizes.scan(0, |next, size| Some(std::mem::replace(next, *next + size))).collect())
    }

    fn of(&self, player: u64, bit: u64) -> u64 {
        self.0[(2 * bit + player) as usize]
    }

    /// Lists the selectors of one track, whose last vertex the caller lists next.
    fn selectors(&self, player: u64, bit: u64, priority: u64, sink: &mut Sink) -> io::Result<()> {
        (0..bit).try_for_each(|higher| {
            let (selector, opponent) = (sink.next, 1 - player);
            sink.vertex(priority, player, [selector + 1, selector + 2])?;
            sink.vertex(priority, opponent, [selector + 3, self.of(player, higher)])?;
            sink.vertex(priority, opponent, [selector + 3, self.of(opponent, higher)])
        })
    }
}

fn track_length(bit: u64) -> u64 {
    3 * bit + 1
}

fn bits(n: u64) -> impl Iterator<Item = (u64, u64)> {
    (0..n).flat_map(|bit| [(0, bit), (1, bit)])
}

pub(super) fn two_counters(n: u64, sink: &mut Sink) -> io::Result<()> {
    let entries = BitStarts::new(n, |_| 1);
    bits(n).try_for_each(|(player, bit)| {
        let (opponent, tangle) = (1 - player, sink.next + 1);
        sink.vertex(2 * (n - bit) + 1 + player, opponent, [tangle])?;
        sink.vertex(2 - player, opponent, [tangle + 1, tangle + 2])?;
        sink.vertex(4 * n + 2 - 2 * bit + player, player, [entries.of(player, (bit + n - 1) % n)])?;
        entries.selectors(player, bit, opponent, sink)?;
        let lures = (bit + opponent..n).map(|lower| entries.of(opponent, lower));
        sink.vertex(opponent, player, std::iter::once(tangle).chain(lures))
    })
}

pub(super) fn two_counters_plus(n: u64, sink: &mut Sink) -> io::Result<()> {
    let entries = BitStarts::new(n, |bit| n - bit);
    bits(n).try_for_each(|(player, bit)| {
        let (opponent, tangle) = (1 - player, sink.next + 1);
        let tracks = (0..n - bit).map(|track| tangle + 2 + track * track_length(bit));
        sink.vertex(4 * n + 3 - 2 * bit - player, opponent, [tangle])?;
        sink.vertex(2 + player, opponent, std::iter::once(tangle + 1).chain(tracks))?;
        sink.vertex(6 * n + 4 - 2 * bit - player, player, [entries.of(player, (bit + n - 1) % n)])?;
        (0..n - bit).try_for_each(|track| {
            entries.selectors(player, bit, 1 + player, sink)?;
            let lure = (track > 0).then(|| entries.of(opponent, bit + track));
            sink.vertex(4 + player + 2 * track, player, std::iter::once(tangle).chain(lure))
        })
    })
}
