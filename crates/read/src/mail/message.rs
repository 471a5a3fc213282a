//! One message: who sent it and when, what it answers, and its own words.

use gistmill_core::document::fold_whitespace;
use gistmill_core::{BlockKind, Document};
use mail_parser::{DateTime, MessageParser, MessageRef, PartKind};

use crate::error::ErrorKind;
use crate::flow::{Flow, Role};
use crate::structure::Genre;
use crate::{html, text};

pub struct Message {
    /// Its place in the file, from 1.
    pub number: usize,
    /// Its own id, and those of the messages that it answers.
    pub ids: Vec<String>,
    pub is_reply: bool,
    /// Without `Re:` and a list's tag.
    pub subject: String,
    pub sender: Option<String>,
    /// Seconds since 1970.
    pub sent: Option<i64>,
    pub body: Document,
    /// The names of attached files other than pictures.
    pub attachments: Vec<String>,
}

impl Message {
    pub fn parse(raw: &[u8], number: usize) -> Result<Self, ErrorKind> {
        let parsed = MessageParser::default().parse(raw).unwrap_or_default();
        let mail = Some(parsed.root()).filter(|mail| {
            mail.from().is_some()
                || mail.subject().is_some_and(|subject| !subject.is_empty())
                || mail.message_id().is_some()
                || mail.content_type().is_some()
        });
        let mail = mail.ok_or_else(|| {
            let message = gistmill_core::Message::new(
                "it has no mail headers; if it is plain text, name that format",
            );
            ErrorKind::Malformed(message.set("input_format", "text"))
        })?;
        let subtype = mail.content_type().and_then(|kind| kind.subtype()).unwrap_or_default();
        if subtype == "encrypted" || subtype.ends_with("pkcs7-mime") {
            return Err(ErrorKind::Encrypted);
        }
        let body = parsed.messages().map(text_of).collect::<Result<String, _>>()?;
        let subject = mail.subject().unwrap_or_default().trim().to_lowercase();
        let forwards = ["fw:", "fwd:", "wg:", "tr:"].iter().any(|mark| subject.starts_with(mark));
        let lists = mail.in_reply_to().into_iter().chain(mail.references());
        let answered: Vec<_> = lists.flat_map(|ids| ids.iter()).collect();
        let sender = mail.from().and_then(|from| from.first());
        let files = mail.attachments().filter(|part| {
            !part.is_message() && part.content_type().is_none_or(|kind| kind.ctype() != "image")
        });
        Ok(Self {
            number,
            is_reply: !answered.is_empty() || subject.starts_with("re:"),
            ids: mail.message_id().into_iter().chain(answered).map(String::from).collect(),
            subject: fold_whitespace(mail.thread_name().unwrap_or_default()),
            sender: sender.and_then(|sender| sender.name().or(sender.address())).map(name),
            sent: sent(mail),
            body: text::parse_as(
                without_links(&body),
                if forwards { Genre::Forward } else { Genre::Mail },
            ),
            attachments: files
                .filter_map(|part| part.attachment_name())
                .map(String::from)
                .collect(),
        })
    }
}

/// List archives write a sender as `ann at example.org (Ann Lee)`.
fn name(sender: &str) -> String {
    let archived = sender.strip_suffix(')').and_then(|sender| sender.split_once(" ("));
    fold_whitespace(
        archived.filter(|(address, _)| address.contains(" at ")).map_or(sender, |(_, name)| name),
    )
}

fn sent(mail: MessageRef) -> Option<i64> {
    // List archives write `Thu Nov  1 11:19:12 2001`.
    let raw = String::from_utf8_lossy(mail.headers().get("Date")?.raw_value());
    let date = match raw.split_whitespace().collect::<Vec<_>>()[..] {
        [_, month, day, time, year]
            if time.contains(':') && month.starts_with(char::is_alphabetic) =>
        {
            DateTime::parse_rfc822(&format!("{day} {month} {year} {time} +0000"))
        }
        _ => mail.date(),
    };
    date.filter(DateTime::is_valid).map(|date| date.to_timestamp())
}

/// Its plain text, or else its HTML as plain text would have it.
fn text_of(mail: MessageRef) -> Result<String, ErrorKind> {
    let mut body = String::new();
    for part in mail.text_body() {
        let text = part.text().unwrap_or_default();
        match part.kind() {
            PartKind::Text => {
                let signed = text
                    .split_once("SIGNED MESSAGE-----")
                    .and_then(|(_, rest)| rest.trim_start().split_once('\n'));
                let text = signed.map_or(&*text, |(_hash, words)| words);
                body += text.split("-----BEGIN PGP SIGNATURE").next().unwrap_or(text);
            }
            PartKind::Html => {
                let mut flow = Flow::default();
                html::write(&html::tree(&text)?.root(), Role::PROSE, &mut flow);
                let page = flow.into_unmarked();
                for block in page.blocks() {
                    body += match block.kind {
                        BlockKind::Quotation | BlockKind::Boilerplate => "> ",
                        BlockKind::ListItem => "- ",
                        _ => "",
                    };
                    body += &page.text()[block.span].replace('\n', " ");
                    body += "\n\n";
                }
            }
            _ => {}
        }
        body += "\n\n";
    }
    Ok(body)
}

/// Mail programs write a link's address after its words, as in `the agenda<https://...>`.
fn without_links(text: &str) -> String {
    let kept = |piece: &'_ str| {
        let address = piece.rfind(['<', '[']).filter(|&at| {
            let inner = &piece[at + 1..];
            ["http://", "https://", "mailto:", "cid:", "tel:"]
                .iter()
                .any(|scheme| inner.starts_with(scheme))
                && !inner.contains(char::is_whitespace)
        });
        address.map_or(piece, |at| piece[..at].trim_end_matches(' ')).to_owned()
    };
    text.split_inclusive(['>', ']']).map(kept).collect()
}
