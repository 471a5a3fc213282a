//! The sizes past which an input is refused.

use std::io::Read;

use crate::error::Problem;

/// The bytes of one file, or of one row of a table.
pub const INPUT: usize = 256 << 20;
/// The bytes that the parts which are read from one archive or PDF decompress to.
pub const UNPACKED: usize = 256 << 20;
/// The bytes of one HTML page or chapter, whose tree takes many times as much memory.
pub const HTML: usize = 32 << 20;
/// The elements of one XML part, or the glyphs on one page of a PDF.
pub const PIECES: usize = 5_000_000;
/// How deeply markup may nest. Browsers stop at the same depth.
pub const NESTING: usize = 512;

/// All of a stream's bytes, unless there are more than this.
pub fn read_at_most(stream: impl Read, most: usize) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    if stream.take(most as u64 + 1).read_to_end(&mut bytes)? > most {
        return Err(Problem::TooLarge(most));
    }
    Ok(bytes)
}
