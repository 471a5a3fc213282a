//! Detecting a format by its signature.

use file_format::FileFormat as Signed;

use crate::error::ErrorKind;
use crate::format::Format;

/// The format to read these bytes as: the declared one, unless their signature contradicts it.
pub fn format(label: Option<Format>, bytes: &[u8]) -> Result<Format, ErrorKind> {
    if bytes.is_empty() {
        return Err(ErrorKind::Empty);
    }
    match (label, sniff(label, bytes)?) {
        (None, found) => Ok(found),
        // Word opens all of these under any of its extensions, and programs save them so.
        (
            Some(Format::Doc | Format::Rtf),
            found @ (Format::Doc | Format::Docx | Format::Rtf | Format::Html),
        ) => Ok(found),
        (Some(label), found) if label != found && (label.is_binary() || found.is_binary()) => {
            Err(ErrorKind::Mislabelled { label, found })
        }
        (Some(label), _) => Ok(label),
    }
}

fn sniff(label: Option<Format>, bytes: &[u8]) -> Result<Format, ErrorKind> {
    let refused = |what: &str| Err(ErrorKind::Malformed(format!("it is {what}").into()));
    let head = bytes.trim_prefix(b"\xef\xbb\xbf").trim_ascii_start();
    let has =
        |mark: &str| memchr::memmem::find(&head[..head.len().min(1024)], mark.as_bytes()).is_some();
    Ok(match Signed::from_bytes(head) {
        Signed::PortableDocumentFormat => Format::Pdf,
        Signed::HypertextMarkupLanguage => Format::Html,
        Signed::RichTextFormat => Format::Rtf,
        Signed::MicrosoftWordDocument if !has_stream(bytes, "EncryptedPackage") => Format::Doc,
        Signed::OfficeOpenXmlDocument => Format::Docx,
        Signed::OfficeOpenXmlPresentation => Format::Pptx,
        Signed::OfficeOpenXmlSpreadsheet => Format::Xlsx,
        Signed::OpendocumentText | Signed::OpendocumentTextTemplate => Format::Odt,
        Signed::OpendocumentPresentation | Signed::OpendocumentPresentationTemplate => Format::Odp,
        Signed::OpendocumentSpreadsheet | Signed::OpendocumentSpreadsheetTemplate => Format::Ods,
        Signed::ElectronicPublication => Format::Epub,
        Signed::WebVideoTextTracks => Format::Vtt,
        Signed::SubripText => Format::Srt,
        Signed::PortableNetworkGraphics
        | Signed::JointPhotographicExpertsGroup
        | Signed::TagImageFileFormat
        | Signed::WindowsBitmap
        | Signed::Webp => Format::Image,
        Signed::MicrosoftExcelSpreadsheet => {
            return refused("in Excel's old format; save it as XLSX");
        }
        Signed::MicrosoftPowerpointPresentation => {
            return refused("in PowerPoint's old format; save it as PPTX");
        }
        Signed::Gzip => return refused("gzipped twice; decompress it"),
        Signed::ApacheParquet if bytes.starts_with(b"PAR1\x15") => {
            return refused("a Parquet table; use `gistmill batch`");
        }
        _ if bytes.starts_with(b"\xd0\xcf\x11\xe0") => match () {
            () if has_stream(bytes, "__properties_version1.0") => Format::Msg,
            // Office wraps a file that has a password in its old container.
            () if has_stream(bytes, "EncryptedPackage") => return Err(ErrorKind::Encrypted),
            () if has_stream(bytes, "WordDocument") => Format::Doc,
            () if let Some(label @ (Format::Doc | Format::Msg)) = label => label,
            () => {
                return refused(
                    "in an old Office format other than .doc and .msg; save it as XLSX or PPTX",
                );
            }
        },
        // A package that is cut short, or that does not say what it is, has only its name to go by.
        _ if bytes.starts_with(b"PK\x03\x04") => match label.filter(|label| label.is_package()) {
            Some(label) => label,
            None => {
                return refused(
                    "a ZIP archive, but no whole document; unpack it, or copy it again",
                );
            }
        },
        // A PDF may follow a mail's or a printer's header, and a page a comment or XML's declaration.
        _ if has("%PDF-1.") | has("%PDF-2.")
            && label.is_none_or(Format::is_binary)
            && bytes.trim_ascii_end().ends_with(b"%%EOF") =>
        {
            Format::Pdf
        }
        _ if label == Some(Format::Pdf) && has("%PDF-") => Format::Pdf,
        _ if head.starts_with(b"<") && (has("<html") || has("<HTML")) => Format::Html,
        _ if starts_mbox_message(head) => Format::Mbox,
        _ if ["Return-Path:", "Delivered-To:", "Received: from", "Received: by"]
            .iter()
            .any(|name| head.starts_with(name.as_bytes())) =>
        {
            Format::Eml
        }
        _ => Format::Text,
    })
}

/// Whether a compound file's directory has this name.
fn has_stream(bytes: &[u8], name: &str) -> bool {
    let name: Vec<_> = name.bytes().flat_map(|byte| [byte, 0]).collect();
    memchr::memmem::find(bytes, &name).is_some()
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
