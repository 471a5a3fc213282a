//! Looking at what was read.

use gistmill_core::document::fold_whitespace;
use gistmill_core::{BlockKind, Document, Location};

/// The text of each block of the wanted kinds.
pub fn blocks(document: &Document, wanted: impl Fn(BlockKind) -> bool) -> Vec<String> {
    let blocks = document.blocks().iter().filter(|block| wanted(block.kind));
    blocks.map(|block| fold_whitespace(&document.text()[block.span.clone()])).collect()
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
