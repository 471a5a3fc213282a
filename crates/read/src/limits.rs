//! The sizes past which an input is refused.

use std::io::Read;

use flate2::read::MultiGzDecoder;

use crate::error::Problem;
use crate::format::GZIP;

/// The bytes of one file, or of one row of a table.
pub const INPUT: usize = 256 << 20;
/// The most bytes that an archive, a PDF or a gzipped row decompresses to.
pub const UNPACKED: usize = 256 << 20;
/// Past this many, it may be only [`RATIO`] times its own size, so a small file cannot make much work.
pub const SURELY_UNPACKED: usize = 16 << 20;
/// Text shrinks about 4 times, and the markup of a large table about 50.
pub const RATIO: usize = 100;
/// The bytes of one HTML page or chapter, whose tree takes many times as much memory.
pub const HTML: usize = 32 << 20;
/// The elements of one XML part, or the glyphs on one page of a PDF.
pub const PIECES: usize = 5_000_000;
/// Past that many in all, a PDF may draw only so many glyphs for each of its bytes. A book has about one.
pub const GLYPHS_PER_BYTE: usize = 20;
/// How deeply markup may nest. Browsers stop at the same depth.
pub const NESTING: usize = 512;
/// The nodes of one HTML page.
pub const HTML_NODES: usize = 2_000_000;
/// The attributes of one HTML tag.
pub const ATTRIBUTES: usize = 5000;
/// The bytes of one page or XML part, each counted once for every element that it stands in. A reader
/// weighs an element by all that is within it.
pub const NESTED: u64 = 2 << 30;

/// Holds one tree of markup to [`NESTING`] and [`NESTED`].
#[cfg(feature = "documents")]
#[derive(Default)]
pub(crate) struct Nesting(u64);

#[cfg(feature = "documents")]
impl Nesting {
    /// Counts a node with this much text of its own.
    pub fn count(&mut self, depth: usize, text: usize) -> Result<(), Problem> {
        /// The bytes that any node counts for.
        const NODE: u64 = 32;
        self.0 += depth as u64 * (text as u64 + NODE);
        if depth > NESTING {
            return Err(Problem::TooDeep);
        }
        if self.0 > NESTED { Err(Problem::TooComplex) } else { Ok(()) }
    }
}

/// All of a stream's bytes, unless there are more than this.
pub fn read_at_most(stream: impl Read, most: usize) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    if stream.take(most as u64 + 1).read_to_end(&mut bytes)? > most {
        return Err(Problem::TooLarge(most));
    }
    Ok(bytes)
}

/// The most that this many compressed bytes may decompress to.
pub fn allowance(packed: usize) -> usize {
    packed.saturating_mul(RATIO).clamp(SURELY_UNPACKED, UNPACKED)
}

/// All that a decompressor gives, unless there is more than this.
pub(crate) fn unpack_at_most(stream: impl Read, most: usize) -> Result<Vec<u8>, Problem> {
    read_at_most(stream, most).map_err(|problem| match problem {
        Problem::TooLarge(_) => Problem::TooLargeUnpacked,
        other => other,
    })
}

/// All of one input's bytes, decompressed if they are gzipped.
pub fn unpack(stream: impl Read) -> Result<Vec<u8>, Problem> {
    match read_at_most(stream, INPUT)? {
        bytes if bytes.starts_with(GZIP) => {
            unpack_at_most(MultiGzDecoder::new(&bytes[..]), allowance(bytes.len()))
        }
        bytes => Ok(bytes),
    }
}
