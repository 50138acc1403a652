//! One bzip2 stream. The crate's own reader goes on after an allocation has failed, and then calls
//! sound data invalid.

use bzip2::{Decompress, Status};
use std::io::{self, ErrorKind, Read};

pub(super) struct Bzip2Stream<'a, 'data> {
    rest: &'a mut &'data [u8],
    /// Nothing once the stream has ended.
    decoder: Option<Decompress>,
}

impl<'a, 'data> Bzip2Stream<'a, 'data> {
    pub(super) fn new(rest: &'a mut &'data [u8]) -> io::Result<Self> {
        // The crate asserts that this allocation succeeds, and has no other way to say so.
        let decoder = std::panic::catch_unwind(|| Decompress::new(false));
        Ok(Bzip2Stream { rest, decoder: Some(decoder.map_err(|_| ErrorKind::OutOfMemory)?) })
    }
}

impl Read for Bzip2Stream<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(decoder) = self.decoder.as_mut().filter(|_| !buffer.is_empty()) else {
            return Ok(0);
        };
        let (read, written) = (decoder.total_in(), decoder.total_out());
        let status = decoder.decompress(self.rest, buffer).map_err(io::Error::other)?;
        *self.rest = &self.rest[(decoder.total_in() - read) as usize..];
        let written = (decoder.total_out() - written) as usize;
        match status {
            Status::MemNeeded => return Err(ErrorKind::OutOfMemory.into()),
            Status::StreamEnd => self.decoder = None,
            _ if written > 0 => {}
            _ if self.rest.is_empty() => return Err(ErrorKind::UnexpectedEof.into()),
            // One call takes 4 GiB at most, and may have found no block in them.
            _ => return Err(ErrorKind::Interrupted.into()),
        }
        Ok(written)
    }
}
