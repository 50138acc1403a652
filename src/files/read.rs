//! Reads a file within the limits on size and memory, and turns its bytes into text.

use super::compression::Compression;
use super::guard;
use crate::{Cause, Error, Limits};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Limits are polled after each piece of this many bytes.
const PIECE: u64 = 1 << 24;

/// Reads a file, or standard input for `-`, undoing gzip, bzip2, xz or zstd compression.
pub(crate) fn read(path: &Path, limits: &Limits) -> Result<Vec<u8>, Error> {
    guard::before_reading(path)?;
    let bytes = read_raw(path, limits).and_then(|raw| decompress(raw, limits));
    bytes.map_err(|error| error.within(path.display()))
}

/// Reads a file as [`read`] does, and decodes it as [`decode_text`] does.
pub(crate) fn read_text(path: &Path, limits: &Limits) -> Result<String, Error> {
    Ok(decode_text(&read(path, limits)?))
}

/// Decodes UTF-8, or UTF-16 after a byte order mark. A byte that is neither becomes U+FFFD, which
/// no parser takes for syntax. A lone CR, the line end of some spreadsheets, becomes LF.
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    let mut text = encoding_rs::UTF_8.decode(bytes).0.into_owned();
    let returns = memchr::memchr_iter(b'\r', text.as_bytes());
    let lone: Vec<usize> = returns.filter(|&at| !text[at..].starts_with("\r\n")).collect();
    for at in lone {
        text.replace_range(at..=at, "\n");
    }
    text
}

fn read_raw(path: &Path, limits: &Limits) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    if path == Path::new("-") {
        append(io::stdin().lock(), &mut bytes, limits, Error::input)?;
        return Ok(bytes);
    }
    let file = File::open(path).map_err(Error::input)?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    require_size(size, limits)?;
    bytes.try_reserve_exact(size as usize + 1).map_err(|_| out_of_memory())?;
    append(file, &mut bytes, limits, Error::input)?;
    Ok(bytes)
}

fn decompress(raw: Vec<u8>, limits: &Limits) -> Result<Vec<u8>, Error> {
    let Some(compression) = Compression::of_contents(&raw) else { return Ok(raw) };
    let name = compression.name();
    let damaged =
        |cause| Error::input(format!("the {name} data is damaged or cut short ({cause})"));
    let (mut rest, mut bytes) = (raw.as_slice(), Vec::new());
    // Tapes and `dd` pad the last member with zeros, which gzip itself passes over.
    while rest.iter().any(|&byte| byte != 0) {
        let decoder = compression.decoder(&mut rest).map_err(|_| out_of_memory())?;
        append(decoder, &mut bytes, limits, damaged)?;
    }
    Ok(bytes)
}

fn append(
    mut source: impl Read,
    bytes: &mut Vec<u8>,
    limits: &Limits,
    explain: impl Fn(io::Error) -> Error,
) -> Result<(), Error> {
    loop {
        let read = match source.by_ref().take(PIECE).read_to_end(bytes) {
            Err(cause) if cause.kind() == io::ErrorKind::OutOfMemory => return Err(out_of_memory()),
            read => read.map_err(&explain)?,
        };
        require_size(bytes.len() as u64, limits)?;
        if (read as u64) < PIECE {
            return Ok(());
        }
        limits.poll()?;
    }
}

fn require_size(size: u64, limits: &Limits) -> Result<(), Error> {
    let most = limits.input_size();
    if size > most {
        return Err(Error::input(format!("holds more than {most} bytes; raise --input-limit")));
    }
    Ok(())
}

fn out_of_memory() -> Error {
    Error::stopped(Cause::Memory, "the system has no memory for the contents of the file")
}
