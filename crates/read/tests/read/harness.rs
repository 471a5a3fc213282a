//! Looking at what was read.

use gistmill_core::document::fold_whitespace;
use gistmill_core::{BlockKind, Diagnostic, Document, Location, Style};
use gistmill_read::Reader;

/// The text of each block of the wanted kinds.
pub fn blocks(document: &Document, wanted: impl Fn(BlockKind) -> bool) -> Vec<String> {
    let blocks = document.blocks().iter().filter(|block| wanted(block.kind));
    blocks.map(|block| fold_whitespace(&document.text()[block.span])).collect()
}

/// The blocks that a summary may draw on.
pub fn content(document: &Document) -> Vec<String> {
    blocks(document, BlockKind::is_content)
}

/// Where a phrase stands.
#[track_caller]
pub fn place(document: &Document, phrase: &str) -> Location {
    document.locator()(document.text().find(phrase).expect(phrase))
}

/// The first document in a file of this name.
#[track_caller]
pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Document {
    Reader::default().read(name, bytes.as_ref()).unwrap().remove(0)
}

/// Checks that a file of this name is refused, with the phrase in the message.
#[track_caller]
pub fn refused(name: &str, bytes: impl AsRef<[u8]>, phrase: &str) {
    let message = Reader::default().read(name, bytes.as_ref()).expect_err(name).render(Style::Flag);
    assert!(message.starts_with(name) && message.contains(phrase), "{message}");
}
