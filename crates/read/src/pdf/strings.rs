//! The strings of a PDF that are text by themselves, and no glyphs: a title, a label, an answer.

/// Such a string is in Unicode after a byte-order mark, and otherwise in PDFDocEncoding.
pub fn decode(bytes: &[u8]) -> String {
    /// Where that differs from Latin-1, from 0x80.
    const HIGH: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž €";
    let decode =
        |&byte: &u8| HIGH.chars().nth(usize::from(byte).wrapping_sub(0x80)).unwrap_or(byte.into());
    match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode(bytes).0.into(),
        None => bytes.iter().map(decode).collect(),
    }
}
