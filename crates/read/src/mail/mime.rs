//! A message as the Internet carries it.

use gistmill_core::document::fold_whitespace;
use mail_parser::{DateTime, MessageParser, MessageRef, PartKind};

use super::body::Body;
use super::message::Message;
use super::subject::{self, Purpose};
use crate::error::ErrorKind;

pub fn parse(raw: &[u8], number: usize) -> Result<Message, ErrorKind> {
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
    let mut body = Body::default();
    for message in parsed.messages() {
        body.extend(body_of(message)?);
    }
    let lists = mail.in_reply_to().into_iter().chain(mail.references());
    let answered: Vec<_> = lists.flat_map(|ids| ids.iter()).collect();
    let (subject, purpose) =
        subject::parse(mail.subject().unwrap_or_default(), !answered.is_empty(), |name| {
            body.has_header(name)
        });
    let sender = mail.from().and_then(|from| from.first());
    let files = mail.attachments().filter(|part| {
        !part.is_message() && part.content_type().is_none_or(|kind| kind.ctype() != "image")
    });
    Ok(Message {
        number,
        is_reply: !answered.is_empty() || purpose == Purpose::Reply,
        ids: mail.message_id().into_iter().chain(answered).map(String::from).collect(),
        subject,
        sender: sender.and_then(|sender| sender.name().or(sender.address())).map(name),
        sent: sent(mail),
        body: body.finish(purpose),
        attachments: files.filter_map(|part| part.attachment_name()).map(String::from).collect(),
    })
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

fn body_of(mail: MessageRef) -> Result<Body, ErrorKind> {
    let mut body = Body::default();
    for part in mail.text_body() {
        let text = part.text().unwrap_or_default();
        let is = |name, value: &str| {
            part.content_type()
                .and_then(|kind| kind.attribute(name))
                .is_some_and(|it| it.eq_ignore_ascii_case(value))
        };
        match part.kind() {
            PartKind::Text if is("format", "flowed") => {
                body.add_text(&unflowed(&text, is("delsp", "yes")))
            }
            PartKind::Text => body.add_text(&text),
            PartKind::Html => body.add_html(&text)?,
            _ => {}
        }
    }
    let alternatives = mail
        .html_body()
        .filter(|part| matches!(part.kind(), PartKind::Html) && !part.in_text_body());
    body.or_html(&Vec::from_iter(alternatives.filter_map(|part| part.text())))
}

/// RFC 3676: a line that ends in a space goes on in the next one that is quoted as deeply.
fn unflowed(text: &str, deletes_space: bool) -> String {
    let (mut joined, mut open) = (String::with_capacity(text.len()), None);
    for line in text.lines() {
        let marks = &line[..line.len() - line.trim_start_matches('>').len()];
        let words = line[marks.len()..].trim_prefix(' ');
        if open != Some(marks) || words == "-- " {
            joined.extend([
                if open.is_some() { "\n" } else { "" },
                marks,
                if marks.is_empty() { "" } else { " " },
            ]);
        }
        open = (words.ends_with(' ') && words != "-- ").then_some(marks);
        joined += if open.is_some() && deletes_space { words.trim_suffix(' ') } else { words };
        if open.is_none() {
            joined.push('\n');
        }
    }
    joined
}
