//! Size limits, beyond which an input is refused.

/// The bytes of one file, or of one row of a table.
pub const INPUT: usize = 256 << 20;
/// The most bytes that an archive, a PDF or a gzipped row decompresses to.
pub(crate) const UNPACKED: usize = 256 << 20;
/// Any input may decompress to this many bytes. Beyond that, it may grow only [`RATIO`] times, so a
/// small file cannot cause much work.
pub(crate) const MIN_UNPACKED: usize = 16 << 20;
/// Text shrinks about 4 times, and the markup of a large table about 50.
pub(crate) const RATIO: usize = 100;
/// The bytes of one HTML page or chapter, whose tree takes many times as much memory.
pub(crate) const HTML: usize = 32 << 20;
/// The elements of one XML part, or the glyphs on one page of a PDF.
pub(crate) const PIECES: usize = 5_000_000;
/// Past that many in all, a PDF may draw only so many glyphs for each of its bytes. A book has about one.
pub(crate) const GLYPHS_PER_BYTE: usize = 20;
/// How deeply markup may nest. Browsers stop at the same depth.
pub(crate) const NESTING: usize = 512;
/// How deeply files may stand within files.
pub(crate) const EMBEDDING: usize = 8;
/// The pixels of one picture that goes through OCR. A sheet of A3 at 600 dpi has 70 million.
pub(crate) const PIXELS: usize = 100_000_000;
/// The seconds that OCR may take for one page.
pub(crate) const OCR_SECONDS: u64 = 300;
/// The nodes of one HTML page.
pub(crate) const HTML_NODES: usize = 2_000_000;
/// The attributes of one HTML tag.
pub(crate) const ATTRIBUTES: usize = 5000;
/// The bytes of one page or XML part, each counted once for every element that it stands in. A reader
/// weighs an element by all that is within it.
pub(crate) const NESTED: u64 = 2 << 30;

/// The most that this many compressed bytes may decompress to.
pub(crate) fn unpacked_limit(packed: usize) -> usize {
    packed.saturating_mul(RATIO).clamp(MIN_UNPACKED, UNPACKED)
}
