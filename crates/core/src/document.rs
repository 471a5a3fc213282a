//! One immutable text, its blocks, and where each part stood in the source.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde::Serialize;

/// A range of UTF-8 bytes in a [`Document`]'s text.
pub type Span = Range<usize>;

/// The part that a block plays in its document.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum BlockKind {
    /// Running prose.
    Paragraph,
    /// One item of a list, without its marker.
    ListItem,
    /// A block quotation.
    Quotation,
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

/// A stretch of text that no sentence crosses. A line break inside it is only white space.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Block {
    /// Its place in the document's text.
    pub span: Span,
    /// What it is.
    pub kind: BlockKind,
}

/// Where something stands in the source. A reader fills the fields that its format has.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Location {
    /// The line of the source file, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The heading that it stands under.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<Arc<str>>,
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parts = [
            self.line.map(|line| format!("line {line}")),
            self.section.as_ref().map(|section| format!("“{section}”")),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// A text ready for analysis. Readers clean once, so everything later is a [`Span`] of it.
#[derive(Debug, Clone, Default)]
pub struct Document {
    /// What to call it in a reference, usually its path.
    pub name: Option<String>,
    /// Its title, where that is known apart from the text.
    pub title: Option<String>,
    text: String,
    blocks: Vec<Block>,
    /// Each location holds from its offset to the next one's; its line advances with the text's.
    locations: Vec<(usize, Location)>,
    line_breaks: OnceLock<Vec<usize>>,
}

impl Document {
    /// A document whose text is the source itself, so that offsets and lines are the caller's own.
    /// The blocks must be in order and must not overlap.
    pub fn verbatim(text: String, blocks: Vec<Block>) -> Self {
        Self::assemble(text, blocks, vec![(0, Location { line: Some(1), ..Location::default() })])
    }

    /// A document of the caller's own units, each of which stays one sentence. Its text is the
    /// units joined by line breaks.
    pub fn from_sentences(sentences: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let (mut text, mut blocks) = (String::new(), Vec::new());
        for sentence in sentences {
            if !blocks.is_empty() {
                text.push('\n');
            }
            let start = text.len();
            text.push_str(sentence.as_ref());
            blocks.push(Block { span: start..text.len(), kind: BlockKind::Sentence });
        }
        Self::verbatim(text, blocks)
    }

    fn assemble(text: String, blocks: Vec<Block>, locations: Vec<(usize, Location)>) -> Self {
        Self { text, blocks, locations, ..Self::default() }
    }

    /// The text that all spans index.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its blocks, in reading order.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The given title, or else the heading that opens the document.
    pub fn title(&self) -> Option<&str> {
        let first = self.blocks.iter().find(|block| block.kind != BlockKind::Boilerplate);
        let heading = first.filter(|block| block.kind == BlockKind::Heading);
        self.title.as_deref().or(heading.map(|block| &self.text[block.span.clone()]))
    }

    /// Where each of these offsets stands in the source.
    pub fn locator(&self) -> impl Fn(usize) -> Location + '_ {
        let headings: Vec<_> =
            self.blocks.iter().filter(|block| block.kind == BlockKind::Heading).collect();
        move |offset| {
            let known = self.locations.partition_point(|(start, _)| *start <= offset);
            let (start, mut location) = self.locations[..known].last().cloned().unwrap_or_default();
            if let Some(line) = &mut location.line {
                *line += self.breaks_before(offset) - self.breaks_before(start);
            }
            let above = headings.partition_point(|heading| heading.span.start <= offset);
            location.section = headings[..above]
                .last()
                .map(|heading| fold_whitespace(&self.text[heading.span.clone()]).into());
            location
        }
    }

    fn breaks_before(&self, offset: usize) -> usize {
        let breaks = self.line_breaks.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
            memchr::memchr2_iter(b'\n', b'\r', bytes).filter(ends_line).collect()
        });
        breaks.partition_point(|&at| at < offset)
    }
}

/// Collects the text that a reader extracts from a marked-up format.
#[derive(Debug, Default)]
pub struct DocumentBuilder {
    text: String,
    blocks: Vec<Block>,
    locations: Vec<(usize, Location)>,
    block_start: usize,
}

impl DocumentBuilder {
    /// Says where the text that follows stands in the source. It may be called within a block.
    pub fn locate(&mut self, location: Location) {
        self.locations.push((self.text.len(), location));
    }

    /// Adds text to the block in progress.
    pub fn write(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Ends the block in progress. One that holds only white space is not recorded.
    pub fn end_block(&mut self, kind: BlockKind) {
        let span = trim(&self.text, self.block_start..self.text.len());
        if !span.is_empty() {
            self.blocks.push(Block { span, kind });
            self.text.push_str("\n\n");
        }
        self.block_start = self.text.len();
    }

    /// The document, with any block in progress as its last paragraph.
    pub fn finish(mut self) -> Document {
        self.end_block(BlockKind::Paragraph);
        Document::assemble(self.text, self.blocks, self.locations)
    }
}

/// The span without white space or a byte-order mark at its ends.
pub fn trim(text: &str, span: Span) -> Span {
    let blank = |c: char| c.is_whitespace() || c == '\u{feff}';
    let rest = text[span.clone()].trim_start_matches(blank);
    let start = span.end - rest.len();
    start..start + rest.trim_end_matches(blank).len()
}

/// The text with each run of white space as one space.
pub fn fold_whitespace(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for piece in text.split_whitespace() {
        if !folded.is_empty() {
            folded.push(' ');
        }
        folded.push_str(piece);
    }
    folded
}
