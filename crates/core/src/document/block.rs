//! Blocks: their form on the page, and the role that they play.

use schemars::JsonSchema;
use serde::Serialize;

use super::span::Span;

/// A block's form, which decides whether and how it is split into sentences.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BlockKind {
    /// Running prose.
    Paragraph,
    /// One item of a list, without its marker.
    ListItem,
    /// A block quotation.
    Quotation,
    /// What one speaker says at a stretch, without the label that names them.
    Turn,
    /// The author's own summary, such as a paper's abstract.
    Abstract,
    /// A unit that the caller split already; it is never split again.
    Sentence,
    /// A title or section heading.
    Heading,
    /// Program text.
    Code,
    /// A table, or one row of it.
    Table,
    /// Anything else that is not content, such as a caption or a footnote.
    Boilerplate,
}

impl BlockKind {
    /// Whether a summary may draw on such a block.
    pub fn is_content(self) -> bool {
        !matches!(self, Self::Heading | Self::Code | Self::Table | Self::Boilerplate)
    }
}

/// The part that a block plays in its document.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Role {
    /// The document's title.
    Title,
    /// Any other heading.
    Heading,
    /// The author's own summary: an abstract, a syllabus or an executive summary.
    Abstract,
    /// Ordinary content.
    Body,
    /// What fixes the meaning of a term.
    Definition,
    /// Another party's words.
    Quotation,
    /// The background that a contract or a resolution recites before it binds.
    Recital,
    /// A disclaimer, or a legal or publisher's notice.
    Notice,
    /// A table of contents, an index or a list of links.
    Contents,
    /// A bibliography.
    References,
    /// The caption of a figure or a table.
    Caption,
    /// A footnote or an endnote.
    Footnote,
    /// A row of a table.
    TableRow,
    /// The block that introduces a list.
    LeadIn,
    /// An item of a list.
    ListItem,
    /// Program text.
    Code,
    /// Anything else that was set aside, such as a signature or a list's marker.
    Boilerplate,
}

/// A stretch of text that no sentence crosses. A line break inside it is only white space.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Block {
    /// Its place in the document's text.
    pub span: Span,
    /// What it is.
    pub kind: BlockKind,
    /// A heading's level, from 1 for the outermost; 0 where it is not known, and for other kinds.
    pub level: u8,
    /// Its role, if its reader knew it. `Document::role` gives every block one.
    pub role: Option<Role>,
}

impl Block {
    /// Its length in bytes.
    pub fn size(&self) -> usize {
        self.span.end - self.span.start
    }

    /// A block with no level.
    pub fn new(span: impl Into<Span>, kind: BlockKind) -> Self {
        Self { span: span.into(), kind, level: 0, role: None }
    }

    /// Keeps it out of summaries, for the role that it plays.
    pub fn set_aside(&mut self, role: Role) {
        (self.kind, self.role) = (BlockKind::Boilerplate, Some(role));
    }
}
