//! One frame of a zstd stream. `ruzstd` leaves skippable frames and the checksum to us.

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::io::{self, Read};

/// What `zstd --long=31` asks for. The window grows only as it is filled.
const LARGEST_WINDOW: u64 = 1 << 31;

pub(super) struct ZstdFrame<'a, 'data> {
    rest: &'a mut &'data [u8],
    decoder: FrameDecoder,
    is_open: bool,
}

impl<'a, 'data> ZstdFrame<'a, 'data> {
    pub(super) fn new(rest: &'a mut &'data [u8]) -> Self {
        let mut decoder = FrameDecoder::new();
        decoder.set_max_window_size(LARGEST_WINDOW);
        ZstdFrame { rest, decoder, is_open: false }
    }
}

impl Read for ZstdFrame<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let ZstdFrame { rest, decoder, is_open } = self;
        if !std::mem::replace(is_open, true) {
            match decoder.init(&mut **rest) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => **rest = rest.get(length as usize..).ok_or(io::ErrorKind::UnexpectedEof)?,
                opened => opened.map_err(io::Error::other)?,
            }
        }
        while decoder.can_collect() == 0 && !decoder.is_finished() {
            let block = BlockDecodingStrategy::UptoBlocks(1);
            decoder.decode_blocks(&mut **rest, block).map_err(io::Error::other)?;
        }
        if decoder.can_collect() > 0 {
            return decoder.read(buffer);
        }
        match decoder.get_checksum_from_data() {
            Some(stated) if Some(stated) != decoder.get_calculated_checksum() => {
                Err(io::Error::other("wrong checksum"))
            }
            _ => Ok(0),
        }
    }
}
