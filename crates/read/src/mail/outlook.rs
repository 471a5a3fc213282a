//! A message as Outlook saves it, after Microsoft's [MS-OXMSG]: a stream for each property, by its number.

use encoding_rs::{Encoding, WINDOWS_1252};
use gistmill_core::document::fold_whitespace;

use super::body::Body;
use super::message::Message;
use super::subject::{self, Purpose};
use crate::compound::{Compound, number};
use crate::error::ErrorKind;
use crate::flow::Flow;
use crate::office::rtf;
use crate::{Format, limits};

const CLASS: u16 = 0x001a;
const SUBJECT: u16 = 0x0037;
const SENT: u16 = 0x0039;
const SENDER: u16 = 0x0c1a;
const DELIVERED: u16 = 0x0e06;
const PLAIN: u16 = 0x1000;
const RTF: u16 = 0x1009;
const HTML: u16 = 0x1013;
const IN_REPLY_TO: u16 = 0x1042;
const SHORT_NAME: u16 = 0x3704;
const NAME: u16 = 0x3707;
const HTML_CODE_PAGE: u16 = 0x3fde;
const LOCALE: u16 = 0x3ff1;
const CODE_PAGE: u16 = 0x3ffd;
/// The folder of an attachment that is itself a message.
const ATTACHED_MESSAGE: &str = "__substg1.0_3701000D";

/// A message or an attachment.
struct Item {
    folder: String,
    /// The properties of fixed size, 16 bytes each.
    fixed: Vec<u8>,
}

impl Item {
    /// Its list of properties opens with a header of this size.
    fn open(file: &mut Compound, folder: String, header: usize) -> Result<Self, ErrorKind> {
        let list = file.stream(&format!("{folder}/__properties_version1.0"))?.unwrap_or_default();
        Ok(Self { folder, fixed: list.get(header..).unwrap_or_default().into() })
    }

    fn value(&self, id: u16) -> Option<u64> {
        let entry =
            self.fixed.as_chunks::<16>().0.iter().find(|entry| entry[2..4] == id.to_le_bytes())?;
        Some(u64::from_le_bytes(*entry.last_chunk()?))
    }

    fn encoding(&self, id: u16) -> Option<&'static Encoding> {
        codepage::to_encoding(self.value(id)? as u16)
    }

    /// The code page of its texts. Where it names none, that is Windows' own for its language.
    fn text_encoding(&self) -> &'static Encoding {
        let of_language = |locale: u64| match locale & 0x3ff {
            0x04 if locale == 0x804 || locale == 0x1004 => Some(936),
            0x04 => Some(950),
            0x11 => Some(932),
            0x12 => Some(949),
            0x02 | 0x19 | 0x22 | 0x23 => Some(1251),
            0x05 | 0x0e | 0x15 | 0x18 | 0x1b | 0x24 => Some(1250),
            _ => None,
        };
        let usual = || codepage::to_encoding(of_language(self.value(LOCALE)?)?);
        self.encoding(CODE_PAGE)
            .or_else(usual)
            .or(self.encoding(HTML_CODE_PAGE))
            .unwrap_or(WINDOWS_1252)
    }

    fn bytes(&self, file: &mut Compound, id: u16, kind: u16) -> Result<Option<Vec<u8>>, ErrorKind> {
        file.stream(&format!("{}/__substg1.0_{id:04X}{kind:04X}", self.folder))
    }

    /// A text is in UTF-16, or else in the message's code page.
    fn text(&self, file: &mut Compound, id: u16) -> Result<Option<String>, ErrorKind> {
        let text = match self.bytes(file, id, 0x1f)? {
            Some(bytes) => Some(String::from_utf16le_lossy(&bytes)),
            None => self
                .bytes(file, id, 0x1e)?
                .map(|bytes| self.text_encoding().decode(&bytes).0.into()),
        };
        Ok(text.map(|text| text.replace('\0', "")).filter(|text| !text.is_empty()))
    }
}

pub fn parse(file: &mut Compound) -> Result<Message, ErrorKind> {
    /// The seconds from 1601, when Windows' clock starts, to 1970.
    const EPOCH: i64 = 11_644_473_600;
    let item = Item::open(file, String::new(), 32)?;
    let (mut attachments, refers) = (Vec::new(), item.text(file, IN_REPLY_TO)?.is_some());
    let body = body(file, &item, 0, &mut attachments)?;
    if body.words() == 0 && item.text(file, CLASS)?.is_some_and(|class| class.ends_with("SMIME")) {
        return Err(ErrorKind::Encrypted);
    }
    let (subject, purpose) =
        subject::parse(&item.text(file, SUBJECT)?.unwrap_or_default(), refers, |name| {
            body.has_header(name)
        });
    let sent =
        item.value(SENT).or(item.value(DELIVERED)).map(|ticks| (ticks / 10_000_000) as i64 - EPOCH);
    Ok(Message {
        number: 1,
        ids: Vec::new(),
        is_reply: purpose == Purpose::Reply,
        subject,
        sender: item.text(file, SENDER)?.map(|name| fold_whitespace(&name)),
        sent: sent.filter(|sent| (0..EPOCH).contains(sent)),
        body: body.finish(purpose),
        attachments,
    })
}

/// The message's text, followed by that of the messages that are attached to it.
fn body(
    file: &mut Compound,
    item: &Item,
    depth: usize,
    attachments: &mut Vec<String>,
) -> Result<Body, ErrorKind> {
    let mut body = Body::default();
    body.add_text(&item.text(file, PLAIN)?.unwrap_or_default());
    let page = item.bytes(file, HTML, 0x102)?.map(|bytes| {
        item.encoding(HTML_CODE_PAGE).unwrap_or(item.text_encoding()).decode(&bytes).0.into_owned()
    });
    body = body.or_html(page.or(item.text(file, HTML)?).as_slice())?;
    if let Some(rich) =
        item.bytes(file, RTF, 0x102)?.map(|packed| rich_text(&packed, file.budget()))
    {
        let is_marked = |rich: &Vec<u8>| {
            ["\\strike", "\\super"]
                .iter()
                .any(|mark| memchr::memmem::find(rich, mark.as_bytes()).is_some())
        };
        if body.words() == 0 || rich.as_ref().is_ok_and(is_marked) {
            let mut flow = Flow::default();
            rtf::write(&rich?, &mut flow)?;
            body = Body::default();
            body.add_blocks(&flow.into_unmarked());
        }
    }
    for name in file
        .folders(&format!("{}/", item.folder))
        .iter()
        .filter(|name| name.starts_with("__attach"))
    {
        let attachment = Item::open(file, format!("{}/{name}", item.folder), 8)?;
        if depth < limits::EMBEDDING
            && file.folders(&attachment.folder).iter().any(|name| name == ATTACHED_MESSAGE)
        {
            let message =
                Item::open(file, format!("{}/{ATTACHED_MESSAGE}", attachment.folder), 24)?;
            body.extend(self::body(file, &message, depth + 1, attachments)?);
        } else {
            let name = attachment.text(file, NAME)?.or(attachment.text(file, SHORT_NAME)?);
            attachments.extend(name.filter(|name| Format::from_path(name) != Some(Format::Image)));
        }
    }
    Ok(body)
}

/// The library trusts the sizes in the header, so they are checked first.
fn rich_text(packed: &[u8], budget: usize) -> Result<Vec<u8>, ErrorKind> {
    let damaged =
        |cause: &dyn std::fmt::Display| ErrorKind::Damaged(format!("its rich text: {cause}"));
    let (size, whole) = number::<4>(packed, 0)
        .zip(number::<4>(packed, 4))
        .ok_or_else(|| damaged(&"it is empty"))?;
    if whole > budget {
        return Err(ErrorKind::TooLargeUnpacked);
    }
    match packed.get(..size + 4).filter(|packed| packed.len() >= 16) {
        Some(stored) if &stored[8..12] == b"MELA" => Ok(stored[16..].into()),
        Some(packed) => compressed_rtf::decompress_rtf(packed)
            .map(String::into_bytes)
            .map_err(|error| damaged(&error)),
        None => Err(ErrorKind::Truncated),
    }
}
