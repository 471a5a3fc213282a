//! Detecting a format by its signature.

use crate::error::ErrorKind;
use crate::format::Format;
use crate::stream::GZIP;

/// The signatures of common formats that are not read, each with its name and the advice.
const UNSUPPORTED: &[(&[u8], &str)] = &[
    (b"{\\rtf", "RTF; save it as DOCX or text"),
    (b"\x89PNG", "an image; run OCR on it first"),
    (b"\xff\xd8\xff", "an image; run OCR on it first"),
    (GZIP, "gzipped; decompress it, or if it is a table use `gistmill batch`"),
    (b"PAR1\x15", "a Parquet table; use `gistmill batch`"),
];

/// The format to read these bytes as: the declared one, unless their signature contradicts it.
pub fn format(label: Option<Format>, bytes: &[u8]) -> Result<Format, ErrorKind> {
    match (label, sniff(bytes)?) {
        _ if bytes.is_empty() => Err(ErrorKind::Empty),
        (None, found) => Ok(found),
        (Some(label), found) if label != found && (label.is_binary() || found.is_binary()) => {
            Err(ErrorKind::Mislabelled { label, found })
        }
        (Some(label), _) => Ok(label),
    }
}

fn sniff(bytes: &[u8]) -> Result<Format, ErrorKind> {
    if let Some((_, what)) = UNSUPPORTED.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(ErrorKind::Malformed(format!("it is {what}").into()));
    }
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        // Office wraps a file that has a password in its old container.
        let stream: Vec<_> = b"EncryptedPackage".iter().flat_map(|&byte| [byte, 0]).collect();
        return Err(match memchr::memmem::find(bytes, &stream) {
            Some(_) => ErrorKind::Encrypted,
            None => ErrorKind::Malformed(
                "it is in an old Office format (.doc, .ppt or .msg); save it as DOCX, PPTX or EML"
                    .into(),
            ),
        });
    }
    if bytes.starts_with(b"PK\x03\x04") {
        #[cfg(feature = "documents")]
        return crate::package::Package::open(bytes)?.format();
        #[cfg(not(feature = "documents"))]
        return Err(ErrorKind::NotBuilt("documents"));
    }
    let head = bytes.trim_prefix(b"\xef\xbb\xbf").trim_ascii_start();
    let opens = |magic: &str| {
        head.get(..magic.len()).is_some_and(|head| head.eq_ignore_ascii_case(magic.as_bytes()))
    };
    Ok(if opens("%PDF-") {
        Format::Pdf
    } else if opens("<!doctype html") || opens("<html") {
        Format::Html
    } else if opens("WEBVTT") {
        Format::Vtt
    } else if starts_mbox_message(head) {
        Format::Mbox
    } else if opens("Return-Path:") || opens("Delivered-To:") || opens("Received:") {
        Format::Eml
    } else {
        Format::Text
    })
}

/// Whether a mailbox's `From ` line starts here. Prose can start so too, but no header follows it.
pub fn starts_mbox_message(bytes: &[u8]) -> bool {
    let mut lines = bytes[..bytes.len().min(1000)].split(|&byte| byte == b'\n');
    let is_envelope = |line: &[u8]| line.starts_with(b"From ") && line.contains(&b':');
    let is_header = |line: &[u8]| {
        let name =
            line.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'-').count();
        name > 0 && line.get(name) == Some(&b':')
    };
    lines.next().is_some_and(is_envelope) && lines.next().is_some_and(is_header)
}
