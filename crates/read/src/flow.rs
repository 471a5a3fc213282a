//! Builds a document from the runs of text that the HTML, office and PDF readers extract.

use gistmill_core::split::is_punctuated;
use gistmill_core::{BlockKind, Document, DocumentBuilder, Location};

use crate::structure::{self, Genre};

/// What a paragraph is: a kind of block, and a heading's level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Role(pub BlockKind, pub u8);

impl Role {
    pub const PROSE: Self = Self(BlockKind::Paragraph, 0);
    pub const BOILERPLATE: Self = Self(BlockKind::Boilerplate, 0);

    /// The role of something inside this: everything nested in boilerplate, code or a table takes its kind.
    pub fn nest(self, inner: Self) -> Self {
        if self.0.is_content() && inner != Self::PROSE { inner } else { self }
    }
}

impl From<BlockKind> for Role {
    fn from(kind: BlockKind) -> Self {
        Self(kind, 0)
    }
}

/// A document under construction, with white space collapsed as a browser does.
#[derive(Default)]
pub struct Flow {
    builder: DocumentBuilder,
}

impl Flow {
    /// Adds text, with each run of white space as one space and without soft hyphens and zero-width spaces.
    pub fn write(&mut self, text: &str) {
        for (index, piece) in text.split(char::is_whitespace).enumerate() {
            if index > 0 && self.pending().ends_with(|c: char| !c.is_whitespace()) {
                self.builder.write(" ");
            }
            piece
                .split(['\u{ad}', '\u{200b}', '\u{feff}'])
                .for_each(|part| self.builder.write(part));
        }
    }

    /// Adds text as it is.
    pub fn write_exactly(&mut self, text: &str) {
        self.builder.write(text);
    }

    /// A hard line break: a wrap within a sentence, or else the end of a unit.
    pub fn line_break(&mut self, role: Role) {
        let pending = self.pending();
        let line = pending[pending.floor_char_boundary(pending.len().saturating_sub(200))..]
            .rsplit('\n')
            .next();
        let line = line.unwrap_or_default().trim();
        let wraps = !is_punctuated(line) && (line.len() >= 50 || line.ends_with(','));
        if wraps || !role.0.is_content() { self.builder.write("\n") } else { self.end(role) }
    }

    /// The text of the block in progress.
    pub fn pending(&self) -> &str {
        self.builder.pending()
    }

    /// Ends the block in progress.
    pub fn end(&mut self, role: Role) {
        match role {
            Role(BlockKind::Heading, level) => self.builder.end_heading(level),
            Role(kind, _) => self.builder.end_block(kind),
        }
    }

    pub fn start_page(&mut self, page: usize) {
        self.builder.locate(Location { page: Some(page), ..Location::default() });
    }

    /// The document as it was marked up.
    pub fn into_unmarked(self) -> Document {
        self.builder.finish()
    }

    pub fn finish(self) -> Document {
        structure::annotate(self.into_unmarked(), Genre::Unknown)
    }
}

/// Whether a table's cell holds prose, so that the table only lays out a page.
pub fn is_prose_cell(text: &str) -> bool {
    text.len() > 160 && text.contains(['.', '。', '?', '!', '।'])
}
