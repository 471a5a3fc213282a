//! Mail: a document for each thread, with its messages in the order in which they were sent.

mod body;
mod message;
mod mime;
mod outlook;
mod subject;
mod threads;

use std::borrow::Cow;

use gistmill_core::{Document, DocumentBuilder, Location};
use message::Message;

use crate::compound::Compound;
use crate::detect::starts_mbox_message;
use crate::error::ErrorKind;
use crate::{Encoding, guard, time};

/// Reads one message, or a mailbox of them.
pub fn parse(bytes: &[u8], encoding: Encoding) -> Result<Vec<Document>, ErrorKind> {
    // Each part names its own encoding, unless an editor has saved the whole file anew.
    let bytes: Cow<[u8]> = match encoding_rs::Encoding::for_bom(bytes) {
        None if encoding == Encoding::default() => bytes.into(),
        _ => encoding.decode(bytes)?.into_bytes().into(),
    };
    let bytes = match memchr::memchr(b'\n', &bytes) {
        Some(_) => bytes,
        None => bytes.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect(),
    };
    let (mut messages, mut failures) = (Vec::new(), Vec::new());
    for (raw, number) in split(bytes.trim_ascii_start()).zip(1..) {
        // One message that trips the parser does not cost the rest.
        match guard::catch(|| mime::parse(raw, number)) {
            Ok(message) => messages.push(message),
            Err(kind) => failures.push((number, kind)),
        }
    }
    if messages.is_empty() {
        return Err(failures.pop().map_or(ErrorKind::Empty, |(_, kind)| kind));
    }
    let mut documents = documents(&messages);
    documents[0].warnings.extend(
        failures.iter().map(|(number, kind)| format!("message {number} was left out: {kind}")),
    );
    Ok(documents)
}

/// Reads a message that Outlook saved.
pub fn parse_outlook(bytes: &[u8], budget: usize) -> Result<Vec<Document>, ErrorKind> {
    Ok(documents(&[outlook::parse(&mut Compound::open(bytes, budget)?)?]))
}

fn documents(messages: &[Message]) -> Vec<Document> {
    let mut documents: Vec<_> =
        threads::group(messages).iter().map(|thread| document(thread)).collect();
    if let [message] = messages
        && !message.attachments.is_empty()
    {
        documents[0]
            .warnings
            .push(format!("its attachments were not read: {}", message.attachments.join(", ")));
    }
    documents
}

/// The messages of a mailbox without their `From ` lines, or else the one message that it is.
fn split(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_mailbox = starts_mbox_message(bytes);
    let starts = memchr::memmem::find_iter(bytes, b"\nFrom ").map(|at| at + 1);
    let ends = starts
        .filter(move |&at| is_mailbox && starts_mbox_message(&bytes[at..]))
        .chain([bytes.len()]);
    ends.scan(0, move |start, end| {
        let raw = &bytes[std::mem::replace(start, end)..end];
        Some(&raw[memchr::memchr(b'\n', raw).filter(|_| is_mailbox).map_or(0, |at| at + 1)..])
    })
}

fn document(thread: &[&Message]) -> Document {
    let mut builder = DocumentBuilder::default();
    for (index, message) in thread.iter().enumerate() {
        builder.locate(Location {
            message: Some(message.number),
            speaker: message.sender.as_deref().map(Into::into),
            date: message.sent.map(|sent| time::utc(sent).into()),
            ..Location::default()
        });
        if index == 0 {
            builder.write(&message.subject);
            builder.end_heading(1);
        }
        builder.append(&message.body);
    }
    let mut document = builder.finish();
    document.date = thread.iter().find_map(|message| message.sent).map(time::utc);
    document
}
