//! From bytes to text.

use std::borrow::Cow;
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

    /// The text of a page, which a stray byte does not spoil. Many of them show a wrong encoding.
    pub(crate) fn decode_as_browser(self, bytes: &[u8]) -> Result<String, ErrorKind> {
        let (text, used, _) = self.0.decode(bytes);
        let strays = text.matches(char::REPLACEMENT_CHARACTER).count();
        if strays > 8.max(text.len() / 2000) {
            return Err(ErrorKind::Undecodable(used.name()));
        }
        if used != encoding_rs::UTF_8 {
            return Ok(text.into_owned());
        }
        // In UTF-8 it was pasted from the web's older encoding.
        let chunks = bytes.trim_prefix(b"\xef\xbb\xbf").utf8_chunks();
        Ok(chunks
            .flat_map(|chunk| {
                [
                    chunk.valid().into(),
                    encoding_rs::WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0,
                ]
            })
            .collect())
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

/// The text with a line feed at the end of each line, whatever ended them.
pub fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// The text as a terminal or a chat program shows it, without the codes that colour it.
pub fn without_colours(text: String) -> String {
    if memchr::memchr3(0x1b, 0x02, 0x03, text.as_bytes()).is_none() {
        return text;
    }
    // IRC follows its own code with one number, or with two and a comma.
    let number = |text: &'_ str| text.bytes().take(2).take_while(u8::is_ascii_digit).count();
    let mut pieces = text.split('\x03');
    let first = pieces.next().unwrap_or_default().to_owned();
    let text = pieces.fold(first, |text, piece| {
        let rest = &piece[number(piece)..];
        let second =
            rest.strip_prefix(',').filter(|second| rest.len() < piece.len() && number(second) > 0);
        text + second.map_or(rest, |second| &second[number(second)..])
    });
    // A code that is never closed takes no more than its line.
    text.split_inclusive('\n').flat_map(anstream::adapter::strip_str).collect()
}

/// Exports of fixed width, and text from PDFs, have a NUL here and there. Other data has many.
pub fn is_binary(bytes: &[u8]) -> bool {
    memchr::memchr_iter(0, bytes).count() * 50 > bytes.len()
}
