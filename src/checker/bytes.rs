//! The binary form: magic bytes, format version, body, checksum. One value has one encoding.
//!
//! bincode is safe on hostile input only because the types are flat and hold no owned string
//! that it would allocate from a stated length: a sequence grows as its items are really read.

use super::{Certificate, Digest, Rejection, Statement};
use bincode::{config::standard, enc::write::SizeWriter};
use serde::Serialize;
use sha2::{Digest as _, Sha256};
use std::io::BufWriter;

const MAGIC: &[u8; 8] = b"CERTAMEN";

/// The version of the certificate format that this release writes.
pub const FORMAT_VERSION: u32 = 1;

impl Certificate {
    /// Reads the binary form. This judges the bytes only, not the proof.
    pub fn from_bytes(bytes: &[u8]) -> Result<Certificate, Rejection> {
        require!(bytes.starts_with(MAGIC), "magic", "the file does not begin with CERTAMEN");
        let short = || Rejection::new("checksum", "the file is cut short");
        let (sealed, checksum) = bytes.split_last_chunk::<32>().ok_or_else(short)?;
        let ([.., a, b, c, d], body) = sealed.split_first_chunk::<12>().ok_or_else(short)?;
        let whole = <[u8; 32]>::from(Sha256::digest(sealed)) == *checksum;
        require!(whole, "checksum", "the file is cut short or altered");
        let version = u32::from_le_bytes([*a, *b, *c, *d]);
        require!(version == FORMAT_VERSION, "version", "format version {version} is not known");
        let (certificate, read): (Certificate, usize) =
            bincode::serde::borrow_decode_from_slice(body, standard())
                .map_err(Rejection::undecodable)?;
        require!(read == body.len(), "trailing-bytes", "the body ends after {read} bytes");
        // The writer uses the one shortest form of each integer, so any other form is longer.
        require!(size(&certificate)? == read, "shortest-integers", "an integer is over-long");
        Ok(certificate)
    }

    /// Writes the binary form, with a fresh checksum.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Rejection> {
        let mut bytes = [MAGIC.as_slice(), &FORMAT_VERSION.to_le_bytes()].concat();
        bincode::serde::encode_into_std_write(self, &mut bytes, standard()).map_err(malformed)?;
        bytes.extend(Sha256::digest(&bytes));
        Ok(bytes)
    }
}

impl Statement {
    /// The statement's name: the SHA-256 of its encoding.
    pub fn digest(&self) -> Result<Digest, Rejection> {
        let mut hash = BufWriter::new(Sha256::new());
        bincode::serde::encode_into_std_write(self, &mut hash, standard()).map_err(malformed)?;
        Ok(Digest(hash.into_inner().map_err(malformed)?.finalize().into()))
    }
}

/// The length of a value's encoding.
pub(super) fn size(value: &impl Serialize) -> Result<usize, Rejection> {
    let mut counter = SizeWriter::default();
    bincode::serde::encode_into_writer(value, &mut counter, standard()).map_err(malformed)?;
    Ok(counter.bytes_written)
}

fn malformed(cause: impl ToString) -> Rejection {
    Rejection::new("encoding", cause)
}
