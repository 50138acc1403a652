//! The stream of replies in a closure section, in the order in which the checker reads it.

/// Stands in the stream for a move that leaves an ender.
pub(super) const ENDER: u32 = 0;

/// Appends a number: bytes from 224 up for its high part, then one byte below 224.
pub(super) fn write(bytes: &mut Vec<u8>, number: u32) {
    fn high(bytes: &mut Vec<u8>, number: u32) {
        if let Some(rest) = number.checked_sub(1) {
            high(bytes, rest / 32);
            bytes.push(224 + (rest % 32) as u8);
        }
    }
    if number >= 224 {
        high(bytes, number / 224);
    }
    bytes.push((number % 224) as u8);
}

/// Takes a number off the front of a well-formed stream.
pub(super) fn read(bytes: &mut &[u8]) -> u32 {
    let mut high = 0;
    loop {
        match u32::from(*bytes.split_off_first().expect("the stream answers every move")) {
            last @ ..224 => return high * 224 + last,
            digit => high = high * 32 + digit - 223,
        }
    }
}

/// A stream that is being written.
#[derive(Default)]
pub(super) struct Stream {
    pub bytes: Vec<u8>,
    batch: u32,
    /// For each number, the latest batch in which it was a reply, and so needed no answer.
    replied: Vec<u32>,
}

impl Stream {
    /// Writes one batch: an answer to each of the ascending moves that is not paired by then.
    pub fn batch<E>(
        &mut self,
        moves: &[u32],
        mut answer: impl FnMut(u32) -> Result<u32, E>,
    ) -> Result<(), E> {
        self.batch += 1;
        let end = moves.last().map_or(0, |&last| last as usize + 1);
        self.replied.resize(self.replied.len().max(end), 0);
        for &number in moves {
            if self.replied[number as usize] != self.batch {
                let reply = answer(number)?;
                write(&mut self.bytes, reply);
                if let Some(batch) = self.replied.get_mut(reply as usize) {
                    *batch = self.batch;
                }
            }
        }
        Ok(())
    }
}
