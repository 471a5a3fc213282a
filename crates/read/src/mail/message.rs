//! One message: who sent it and when, what it answers, and its own words.

use gistmill_core::Document;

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
