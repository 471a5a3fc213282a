//! From bytes to text.

use std::io::Read;
use std::str::FromStr;

use crate::error::ErrorKind;

/// A character encoding. A byte-order mark in the input overrides it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = String;

    fn from_str(label: &str) -> Result<Self, String> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            format!("unknown encoding `{label}`; try utf-8, utf-16le, windows-1252, shift_jis, gbk or koi8-r")
        })
    }
}

impl Encoding {
    /// The text of these bytes.
    pub fn decode(self, bytes: &[u8]) -> Result<String, ErrorKind> {
        let (text, used, malformed) = self.0.decode(bytes);
        let has_nul = memchr::memchr(0, text.as_bytes()).is_some();
        match (has_nul, malformed) {
            (false, false) => Ok(text.into_owned()),
            (false, true) => Err(ErrorKind::Undecodable(used.name())),
            (true, false) if !is_binary(text.as_bytes()) => Ok(text.replace('\0', " ")),
            (true, _) => Err(ErrorKind::Binary),
        }
    }

    /// The stream as UTF-8. Bytes that claim to be UTF-8 already pass unchecked, so that a bad row
    /// is that row's error.
    pub(crate) fn decode_stream(self, stream: impl Read + Send) -> impl Read + Send {
        encoding_rs_io::DecodeReaderBytesBuilder::new()
            .encoding((self != Self::default()).then_some(self.0))
            .bom_override(true)
            .strip_bom(true)
            .utf8_passthru(true)
            .build(stream)
    }
}

/// Exports of fixed width, and text from PDFs, have a NUL here and there. Other data has many.
pub fn is_binary(bytes: &[u8]) -> bool {
    memchr::memchr_iter(0, bytes).count() * 50 > bytes.len()
}
