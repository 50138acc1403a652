//! The binary form: magic bytes, format version, body, checksum. One value has one
//! encoding.
//!
//! bincode is safe on hostile input only because the types are flat, and because
//! [`memory`] reads their lists and their text: nothing is allocated from a stated
//! length.

use super::{Certificate, Digest, Rejection, Result, Rule, Statement, memory};
use bincode::serde::{borrow_decode_from_slice, encode_into_std_write, encode_into_writer};
use bincode::{config::standard, enc::write::SizeWriter};
use serde::Serialize;
use sha2::{Digest as _, Sha256};
use std::io::BufWriter;

const MAGIC: &[u8; 8] = b"CERTAMEN";

/// The version of the certificate format that this release writes.
pub const FORMAT_VERSION: u32 = 1;

/// What stands between the magic bytes and the checksum.
struct Contents<'a> {
    version: u32,
    body: &'a [u8],
}

impl Certificate {
    /// Reads the binary form. This judges the bytes only, not the proof.
    pub fn from_bytes(bytes: &[u8]) -> Result<Certificate> {
        memory::taken(bytes.len())?;
        magic(bytes)?;
        let contents = checksum(bytes)?;
        version(contents.version)?;
        let (certificate, read) = encoding(contents.body)?;
        trailing_bytes(contents.body, read)?;
        shortest_integers(&certificate, read)?;
        Ok(certificate)
    }

    /// Writes the binary form, with a fresh checksum.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = [MAGIC.as_slice(), &FORMAT_VERSION.to_le_bytes()].concat();
        encode_into_std_write(self, &mut bytes, standard()).map_err(unencodable)?;
        bytes.extend(Sha256::digest(&bytes));
        Ok(bytes)
    }
}

impl Statement {
    /// The statement's name: the SHA-256 of its encoding.
    pub fn digest(&self) -> Result<Digest> {
        let mut hash = BufWriter::new(Sha256::new());
        encode_into_std_write(self, &mut hash, standard()).map_err(unencodable)?;
        Ok(Digest(hash.into_inner().map_err(unencodable)?.finalize().into()))
    }
}

/// `magic`: the file begins with `CERTAMEN`.
fn magic(file: &[u8]) -> Result {
    let begins = file.starts_with(MAGIC);
    require!(begins, Rule::Magic, "the file does not begin with CERTAMEN");
    Ok(())
}

/// `checksum`: the file is long enough, and its last 32 bytes are right.
fn checksum(file: &[u8]) -> Result<Contents<'_>> {
    let short = || Rejection::new(Rule::Checksum, "the file is cut short");
    let (sealed, stated) = file.split_last_chunk::<32>().ok_or_else(short)?;
    let (_magic, rest) = sealed.split_first_chunk::<8>().ok_or_else(short)?;
    let (version, body) = rest.split_first_chunk::<4>().ok_or_else(short)?;
    let found: [u8; 32] = Sha256::digest(sealed).into();
    require!(found == *stated, Rule::Checksum, "the file is cut short or altered");
    Ok(Contents { version: u32::from_le_bytes(*version), body })
}

/// `version`: the format version is known.
fn version(stated: u32) -> Result {
    let known = stated == FORMAT_VERSION;
    require!(known, Rule::Version, "format version {stated} is not known");
    Ok(())
}

/// `encoding`: the body decodes. Returns the certificate and the bytes that it took.
fn encoding(body: &[u8]) -> Result<(Certificate, usize)> {
    borrow_decode_from_slice(body, standard()).map_err(Rejection::undecodable)
}

/// `trailing-bytes`: nothing stands between the proof and the checksum.
fn trailing_bytes(body: &[u8], read: usize) -> Result {
    let whole = read == body.len();
    require!(whole, Rule::TrailingBytes, "the body ends after {read} bytes");
    Ok(())
}

/// `shortest-integers`: the writer uses the one shortest form of each integer, so a body
/// with any other form is longer than its value written anew.
fn shortest_integers(certificate: &Certificate, read: usize) -> Result {
    let shortest = size(certificate)? == read;
    require!(shortest, Rule::ShortestIntegers, "an integer is over-long");
    Ok(())
}

/// The length of a value's encoding.
pub(super) fn size(value: &impl Serialize) -> Result<usize> {
    let mut counter = SizeWriter::default();
    encode_into_writer(value, &mut counter, standard()).map_err(unencodable)?;
    Ok(counter.bytes_written)
}

fn unencodable(cause: impl ToString) -> Rejection {
    Rejection::new(Rule::Encoding, cause)
}
