//! What the readers of table formats share.

use gistmill_core::Message;
use serde_json::{Map, Value};

use crate::error::ErrorKind;

#[derive(Debug)]
pub enum Cells {
    Json(Vec<u8>),
    Parsed(Map<String, Value>),
    Bad(Message),
}

/// What a format's reader gives: the header if there is one, and each row with its line.
pub type Source =
    (Option<Vec<String>>, Box<dyn Iterator<Item = Result<(usize, Cells), ErrorKind>> + Send>);

/// Whether a line is one of those that Markdown puts around a table that was pasted.
pub fn is_fence(line: &[u8]) -> bool {
    let label = line.trim_ascii().strip_prefix(b"```");
    label.is_some_and(|label| label.len() < 8 && label.iter().all(u8::is_ascii_lowercase))
}

/// The rows that `next` gives, up to the first error.
pub fn until_error<T, E>(
    mut next: impl FnMut() -> Result<Option<T>, E>,
) -> impl Iterator<Item = Result<T, E>> {
    let mut ended = false;
    std::iter::from_fn(move || {
        let row = if ended { None } else { next().transpose() };
        ended = !matches!(row, Some(Ok(_)));
        row
    })
}
