//! One immutable text, its blocks, and where each part stood in the source.

use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::Serialize;

/// A range of UTF-8 bytes in a [`Document`]'s text.
pub type Span = std::range::Range<usize>;

/// The part that a block plays in its document.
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

/// A stretch of text that no sentence crosses. A line break inside it is only white space.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Block {
    /// Its place in the document's text.
    pub span: Span,
    /// What it is.
    pub kind: BlockKind,
    /// A heading's level, from 1 for the outermost; 0 where it is not known, and for other kinds.
    pub level: u8,
}

impl Block {
    /// Its length in bytes.
    pub fn size(&self) -> usize {
        self.span.end - self.span.start
    }

    /// A block with no level.
    pub fn new(span: impl Into<Span>, kind: BlockKind) -> Self {
        Self { span: span.into(), kind, level: 0 }
    }
}

/// A table of data. Its text is in the document's blocks; this says which part of it is which cell.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Table {
    /// Its rows from the top, without those that are empty.
    pub rows: Vec<Row>,
}

/// One row of a [`Table`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// Whether it names the columns.
    pub is_header: bool,
    /// The text in each column. It is empty for an empty cell, and a merged cell repeats its span.
    pub cells: Vec<Span>,
}

/// A time from the start of a recording, in milliseconds. It is serialized as seconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub u64);

impl Serialize for Time {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.0 as f64 / 1000.0)
    }
}

impl std::fmt::Display for Time {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.0 / 3_600_000, self.0 / 60_000 % 60, self.0 / 1000 % 60) {
            (0, minutes, seconds) => write!(f, "{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => write!(f, "{hours}:{minutes:02}:{seconds:02}"),
        }
    }
}

/// The point in a transcript from which someone speaks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Turn {
    /// The offset of their first word.
    pub start: usize,
    /// Their name in the document's text.
    pub speaker: Span,
    /// When they begin, where the transcript says.
    pub time: Option<Time>,
}

/// Where something stands in the source. A reader fills the fields that its format has.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Location {
    /// The line of the source file, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The page or slide, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// The number that is printed on that page, such as `iv` or `213`, where it is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page_label: Option<Arc<str>>,
    /// When it is said in a recording; in JSON, seconds.
    #[schemars(with = "Option<f64>")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<Time>,
    /// The message of a mail file, from 1 in the file's order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<usize>,
    /// The block of content, from 1, in a format with none of the places above.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paragraph: Option<usize>,
    /// Who says it, or who sent the message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speaker: Option<Arc<str>>,
    /// When the message was sent, in the form of [`Document::date`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<Arc<str>>,
    /// The heading that it stands under.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<Arc<str>>,
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parts = [
            self.line.map(|line| format!("line {line}")),
            self.page.map(|page| match &self.page_label {
                Some(label) => format!("page {label}"),
                None => format!("page {page}"),
            }),
            self.time.map(|time| time.to_string()),
            self.message.map(|message| format!("message {message}")),
            self.paragraph.map(|paragraph| format!("paragraph {paragraph}")),
            self.speaker.as_deref().map(String::from),
            self.date.as_deref().and_then(|date| date.split('T').next()).map(String::from),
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
    /// Its title, where that is known apart from the text. An empty one says that its first heading is none.
    pub title: Option<String>,
    /// When it was published or first sent: `2020-03-01`, or `2020-03-01T14:05:00Z`. These sort as text.
    pub date: Option<String>,
    /// What its reader had to leave out, such as scanned pages.
    pub warnings: Vec<String>,
    text: String,
    blocks: Vec<Block>,
    /// Each location holds from its offset to the next one's; its line advances with the text's.
    locations: Vec<(usize, Location)>,
    turns: Vec<Turn>,
    tables: Vec<Table>,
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
            blocks.push(Block::new(start..text.len(), BlockKind::Sentence));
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

    /// The text, and its blocks for a reader to divide or mark anew. They must stay in order.
    pub fn blocks_mut(&mut self) -> (&str, &mut Vec<Block>) {
        (&self.text, &mut self.blocks)
    }

    /// Its tables of data, in reading order.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// Says which parts of its text are the cells of tables.
    pub fn set_tables(&mut self, tables: Vec<Table>) {
        self.tables = tables;
    }

    /// Names the speakers of [`BlockKind::Turn`] blocks. The turns must be in order.
    pub fn set_turns(&mut self, turns: Vec<Turn>) {
        self.turns = turns;
    }

    fn turn(&self, offset: usize) -> Option<&Turn> {
        let block = self.blocks.partition_point(|block| block.span.start <= offset);
        self.blocks[..block].last().filter(|block| block.kind == BlockKind::Turn)?;
        self.turns[..self.turns.partition_point(|turn| turn.start <= offset)].last()
    }

    /// Who says or sends the text at this offset.
    pub fn speaker(&self, offset: usize) -> Option<&str> {
        match self.turn(offset) {
            Some(turn) => Some(&self.text[turn.speaker]),
            None => self.recorded(offset)?.1.speaker.as_deref(),
        }
    }

    /// Narrows the document to these parts of its blocks. Its title and its locations stay as they were.
    pub fn narrow(&mut self, blocks: Vec<Block>) {
        self.title = Some(self.title().unwrap_or_default().into());
        if self.locations.is_empty() {
            let content = self.blocks.iter().filter(|block| block.kind.is_content());
            let numbered = |(block, number): (&Block, _)| {
                (block.span.start, Location { paragraph: Some(number), ..Location::default() })
            };
            self.locations = content.zip(1..).map(numbered).collect();
        }
        self.blocks = blocks;
    }

    /// The last location that the reader recorded at or before this offset, and where it did so. It is
    /// the cheap way to a page or a message; [`locator`](Self::locator) adds what must be worked out.
    pub fn recorded(&self, offset: usize) -> Option<&(usize, Location)> {
        self.locations[..self.locations.partition_point(|(start, _)| *start <= offset)].last()
    }

    /// The given title, or else the heading that opens the document.
    pub fn title(&self) -> Option<&str> {
        let first = self.blocks.iter().find(|block| block.kind != BlockKind::Boilerplate);
        let heading = first.filter(|block| block.kind == BlockKind::Heading);
        self.title
            .as_deref()
            .or(heading.map(|block| &self.text[block.span]))
            .filter(|it| !it.is_empty())
    }

    /// Where each of these offsets stands in the source.
    pub fn locator(&self) -> impl Fn(usize) -> Location + '_ {
        let headings: Vec<_> =
            self.blocks.iter().filter(|block| block.kind == BlockKind::Heading).collect();
        let content = self.blocks.iter().filter(|block| block.kind.is_content());
        let paragraphs: Option<Vec<_>> =
            self.locations.is_empty().then(|| content.map(|block| block.span.start).collect());
        move |offset| {
            let (start, mut location) = self.recorded(offset).cloned().unwrap_or_default();
            location.speaker = self.speaker(offset).map(Arc::from);
            location.time = self.turn(offset).and_then(|turn| turn.time).or(location.time);
            if let Some(starts) = paragraphs.as_ref().filter(|_| location.time.is_none()) {
                location.paragraph = Some(starts.partition_point(|&at| at <= offset).max(1));
            }
            if let Some(line) = &mut location.line {
                *line += self.breaks_before(offset) - self.breaks_before(start);
            }
            let above = headings.partition_point(|heading| heading.span.start <= offset);
            location.section = headings[..above].last().map(|heading| self.heading(heading).into());
            location
        }
    }

    /// A heading's words on one line, without the `#` marks that plain text may give it.
    pub fn heading(&self, block: &Block) -> String {
        let text = &self.text[block.span];
        fold_whitespace(text.trim_start_matches('#').strip_prefix(' ').unwrap_or(text))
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
    tables: Vec<Table>,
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
            self.blocks.push(Block::new(span, kind));
            self.text.push_str("\n\n");
        }
        self.block_start = self.text.len();
    }

    /// Ends the block in progress as a heading of this level.
    pub fn end_heading(&mut self, level: u8) {
        let before = self.blocks.len();
        self.end_block(BlockKind::Heading);
        self.blocks[before..].iter_mut().for_each(|heading| heading.level = level);
    }

    /// Ends the block in progress, and adds another document's text, blocks and tables.
    pub fn append(&mut self, part: &Document) {
        self.end_block(BlockKind::Paragraph);
        let Some(last) = part.blocks.last() else { return };
        let (start, end) = (self.text.len(), last.span.end);
        let moved =
            |span: &Span| Span::from(start + span.start.min(end)..start + span.end.min(end));
        let row = |row: &Row| Row { cells: row.cells.iter().map(moved).collect(), ..*row };
        self.blocks.extend(
            part.blocks.iter().map(|block| Block { span: moved(&block.span), ..block.clone() }),
        );
        self.tables.extend(
            part.tables.iter().map(|table| Table { rows: table.rows.iter().map(row).collect() }),
        );
        self.text.push_str(&part.text[..end]);
        self.text.push_str("\n\n");
        self.block_start = self.text.len();
    }

    /// Records a table whose cells have been written.
    pub fn add_table(&mut self, table: Table) {
        self.tables.push(table);
    }

    /// Where the next text will start.
    pub fn offset(&self) -> usize {
        self.text.len()
    }

    /// The text of the block in progress.
    pub fn pending(&self) -> &str {
        &self.text[self.block_start..]
    }

    /// The document, with any block in progress as its last paragraph.
    pub fn finish(mut self) -> Document {
        self.end_block(BlockKind::Paragraph);
        Document {
            tables: self.tables,
            ..Document::assemble(self.text, self.blocks, self.locations)
        }
    }
}

/// The span without white space or a byte-order mark at its ends.
pub fn trim(text: &str, span: impl Into<Span>) -> Span {
    let span = span.into();
    let blank = |c: char| c.is_whitespace() || c == '\u{feff}';
    let rest = text[span].trim_start_matches(blank);
    let start = span.end - rest.len();
    (start..start + rest.trim_end_matches(blank).len()).into()
}

/// The text with each run of white space as one space.
pub fn fold_whitespace(text: &str) -> String {
    let is_odd = |(&a, &b): (&u8, &u8)| (a.wrapping_sub(32) > 94) | (a == b' ') & (b == b' ');
    let bytes = text.as_bytes();
    // Most sentences are folded already, which a vectorized pass can tell.
    if let [b'!'..=b'~', .., b'!'..=b'~'] = bytes
        && !bytes.iter().zip(&bytes[1..]).fold(false, |odd, pair| odd | is_odd(pair))
    {
        return text.into();
    }
    let mut folded = String::with_capacity(text.len());
    for piece in text.split_whitespace() {
        if !folded.is_empty() {
            folded.push(' ');
        }
        folded.push_str(piece);
    }
    folded
}
