//! The compressed formats. Contents decide how a file is read, and its name how it is written.

use super::bzip2::Bzip2Stream;
use super::zstd::ZstdFrame;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

/// Streams the contents of a file. It is boxed so that the encoders are compiled once.
pub(super) type Fill<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

#[derive(Clone, Copy)]
pub(super) enum Compression {
    Gzip,
    Bzip2,
    Xz,
    Zstd,
}

impl Compression {
    pub(super) fn of_name(path: &Path) -> Option<Compression> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gz" => Some(Compression::Gzip),
            "bz2" => Some(Compression::Bzip2),
            "xz" => Some(Compression::Xz),
            "zst" => Some(Compression::Zstd),
            _ => None,
        }
    }

    pub(super) fn of_contents(data: &[u8]) -> Option<Compression> {
        match data {
            [0x1f, 0x8b, ..] => Some(Compression::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Compression::Bzip2),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Compression::Xz),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Some(Compression::Zstd)
            }
            _ => None,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Compression::Gzip => "gzip",
            Compression::Bzip2 => "bzip2",
            Compression::Xz => "xz",
            Compression::Zstd => "zstd",
        }
    }

    /// Decodes at least one member, and leaves in `rest` what follows. It fails for lack of memory only.
    pub(super) fn decoder<'a>(self, rest: &'a mut &[u8]) -> io::Result<Box<dyn Read + 'a>> {
        Ok(match self {
            Compression::Gzip => Box::new(flate2::bufread::GzDecoder::new(rest)),
            Compression::Bzip2 => Box::new(Bzip2Stream::new(rest)?),
            Compression::Xz => Box::new(lzma_rust2::XzReader::new(rest, true)),
            Compression::Zstd => Box::new(ZstdFrame::new(rest)),
        })
    }

    /// Writes to `file` what `fill` produces, compressed.
    pub(super) fn encode(self, file: &mut dyn Write, fill: Fill) -> io::Result<()> {
        match self {
            Compression::Gzip => {
                let encoder = flate2::write::GzEncoder::new(file, Default::default());
                buffered(encoder, fill)?.finish()?;
            }
            Compression::Bzip2 => {
                let encoder = bzip2::write::BzEncoder::new(file, Default::default());
                buffered(encoder, fill)?.finish()?;
            }
            Compression::Xz => {
                let encoder =
                    lzma_rust2::XzWriter::new(file, lzma_rust2::XzOptions::with_preset(3));
                buffered(encoder?, fill)?.finish()?;
            }
            Compression::Zstd => {
                // This encoder pulls its input, and panics if it cannot write.
                let level = ruzstd::encoding::CompressionLevel::Fastest;
                let plain = buffered(Vec::new(), fill)?;
                file.write_all(&ruzstd::encoding::compress_to_vec(plain.as_slice(), level))?;
            }
        }
        Ok(())
    }
}

/// Lets `fill` write to a sink through a buffer, and gives the sink back.
pub(super) fn buffered<W: Write>(sink: W, fill: Fill) -> io::Result<W> {
    let mut buffer = BufWriter::new(sink);
    fill(&mut buffer)?;
    buffer.into_inner().map_err(io::IntoInnerError::into_error)
}
