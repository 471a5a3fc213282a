//! Reading and decompressing streams within the size limits.

use std::io::Read;

use flate2::read::MultiGzDecoder;

use crate::error::ErrorKind;
use crate::limits::{INPUT, unpacked_limit};

/// The gzip signature.
pub const GZIP: &[u8] = b"\x1f\x8b";

/// All of a stream's bytes, unless there are more than this.
pub fn read_at_most(stream: impl Read, most: usize) -> Result<Vec<u8>, ErrorKind> {
    let mut bytes = Vec::new();
    if stream.take(most as u64 + 1).read_to_end(&mut bytes)? > most {
        return Err(ErrorKind::TooLarge(most));
    }
    Ok(bytes)
}

/// All that a decompressor gives, unless there is more than this.
pub fn unpack_at_most(stream: impl Read, most: usize) -> Result<Vec<u8>, ErrorKind> {
    read_at_most(stream, most).map_err(|kind| match kind {
        ErrorKind::TooLarge(_) => ErrorKind::TooLargeUnpacked,
        other => other,
    })
}

/// All of one input's bytes, decompressed if they are gzipped.
pub fn unpack(stream: impl Read) -> Result<Vec<u8>, ErrorKind> {
    gunzip(read_at_most(stream, INPUT)?)
}

/// The bytes, decompressed if they are gzipped.
pub fn gunzip(bytes: Vec<u8>) -> Result<Vec<u8>, ErrorKind> {
    match bytes {
        bytes if bytes.starts_with(GZIP) => {
            unpack_at_most(MultiGzDecoder::new(&bytes[..]), unpacked_limit(bytes.len()))
        }
        bytes => Ok(bytes),
    }
}
