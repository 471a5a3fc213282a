//! One immutable text, its structure, and where each part stood in the source.

mod block;
mod genre;
mod numbering;
mod roles;
mod sections;
mod span;
mod table;

use std::sync::{Arc, OnceLock};

pub use block::{Block, BlockKind, Role};
pub use genre::Genre;
pub(crate) use roles::is_definition;
pub use roles::is_pure_quotation;
use schemars::JsonSchema;
pub use sections::Section;
use serde::Serialize;
pub use span::{Span, fold_whitespace, trim};
pub use table::{Row, RowText, Table};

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
    /// The heading or numbered clause that it stands under.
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
    /// Its genre, where its format or its caller says. [`Genre::detect`] tells that of any document.
    pub genre: Option<Genre>,
    /// What its reader had to leave out, such as scanned pages.
    pub warnings: Vec<String>,
    text: String,
    blocks: Vec<Block>,
    /// Each location holds from its offset to the next one's; its line advances with the text's.
    locations: Vec<(usize, Location)>,
    turns: Vec<Turn>,
    tables: Vec<Table>,
    sections: OnceLock<Vec<Section>>,
    roles: OnceLock<Vec<Role>>,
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
        (self.sections, self.roles) = Default::default();
        (&self.text, &mut self.blocks)
    }

    /// Its tables of data, in reading order.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// The row of data that this span is a part of, with its table.
    pub fn row_at(&self, span: Span) -> Option<(&Table, &Row)> {
        let is_before =
            |table: &Table| table.rows.last().is_none_or(|last| last.end() <= span.start);
        let table = self.tables.get(self.tables.partition_point(is_before))?;
        let row = table.rows.get(table.rows.partition_point(|row| row.end() <= span.start))?;
        (!row.is_header
            && row.cells.iter().any(|cell| cell.start < span.end && span.start < cell.end))
        .then_some((table, row))
    }

    /// The cells within this span, with their row's label and their headers; `None` if they hold no data.
    pub fn row_text(&self, span: Span) -> Option<RowText> {
        self.row_at(span).and_then(|(table, row)| table.describe(row, span, &self.text))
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

    /// Narrows the document to these parts of its blocks. Its title, sections and locations stay as they were.
    pub fn narrow(&mut self, blocks: Vec<Block>) {
        self.title = Some(self.title().unwrap_or_default().into());
        self.sections();
        self.roles.take();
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

    /// Its headings and numbered clauses, in order. Each names its parent, so they form a tree.
    pub fn sections(&self) -> &[Section] {
        self.sections.get_or_init(|| sections::build(&self.text, &self.blocks))
    }

    /// The sections that hold this offset, from the innermost outwards.
    pub fn sections_at(&self, offset: usize) -> impl Iterator<Item = &Section> {
        let last = self.sections()
            [..self.sections().partition_point(|section| section.span.start <= offset)]
            .last();
        last.into_iter()
            .flat_map(|last| self.lineage(last))
            .filter(move |section| offset < section.span.end)
    }

    /// A section, and then those that hold it.
    pub fn lineage<'a>(&'a self, section: &'a Section) -> impl Iterator<Item = &'a Section> {
        std::iter::successors(Some(section), |section| Some(&self.sections()[section.parent?]))
    }

    /// Whether a section's heading is only the document's title.
    pub fn is_title(&self, section: &Section) -> bool {
        section.parent.is_none()
            && !self.text[section.number].starts_with(char::is_numeric)
            && self.title().is_some_and(|title| {
                fold_whitespace(title.trim_start_matches(['#', ' '])) == self.heading(section)
            })
    }

    /// A section's own number and title, on one line.
    pub fn heading(&self, section: &Section) -> String {
        let Section { number, title, .. } = *section;
        fold_whitespace(
            &self.text[if number.is_empty() { title.start } else { number.start }
                ..number.end.max(title.end)],
        )
    }

    /// How a lawyer would cite a clause: `7.2(b)` for `(b)` under `7.2`.
    pub fn reference(&self, section: &Section) -> String {
        let mut reference = String::new();
        for number in self
            .lineage(section)
            .map(|section| self.text[section.number].trim_end_matches(['.', ':']))
        {
            let is_partial =
                number.ends_with(')') || number.len() < 4 && number.starts_with(char::is_lowercase);
            if !is_partial {
                return fold_whitespace(number) + &reference;
            }
            reference.insert_str(0, &format!("({})", number.trim_matches(['(', ')'])));
        }
        reference
    }

    /// What a citation calls a section: its heading, or a clause's reference with the nearest title.
    pub fn section_name(&self, section: &Section) -> String {
        if section.is_heading {
            return self.heading(section);
        }
        let titled = self
            .lineage(section)
            .find(|above| !above.title.is_empty())
            .filter(|above| !self.is_title(above));
        let (reference, title) =
            (self.reference(section), titled.map_or("", |above| &self.text[above.title]));
        // A number that is no part of its heading's follows that heading.
        let follows =
            titled.is_some_and(|above| above.number.is_empty()) && !reference.contains('.');
        fold_whitespace(&match follows {
            true if reference.starts_with('(') => format!("{title} {reference}"),
            true => format!("{title}, {reference}"),
            false => format!("{reference} {title}"),
        })
    }

    /// The role of each of its blocks.
    pub fn roles(&self) -> &[Role] {
        self.roles.get_or_init(|| {
            let by_section = |section: &Section| {
                roles::under_heading(
                    &self.text[section.title],
                    section.span.start <= 4000.max(self.text.len() / 4),
                )
            };
            let mut inherited = Vec::<Option<Role>>::new();
            for section in self.sections() {
                inherited.push(by_section(section).or_else(|| inherited[section.parent?]));
            }
            let title = self.sections().iter().find(|section| self.is_title(section));
            let role = |(index, block): (usize, &Block)| {
                if block.kind == BlockKind::Heading
                    && title.is_some_and(|title| title.span.start == block.span.start)
                {
                    return Role::Title;
                }
                let section = self
                    .sections_at(block.span.start)
                    .next()
                    .and_then(|section| inherited[self.sections().element_offset(section)?]);
                let next = self.blocks[index + 1..]
                    .iter()
                    .take(2)
                    .find(|next| next.kind != BlockKind::Boilerplate);
                roles::of_block(
                    block,
                    &self.text[block.span],
                    section,
                    next.is_some_and(|next| next.kind == BlockKind::ListItem),
                )
            };
            self.blocks.iter().enumerate().map(role).collect()
        })
    }

    /// Where each of these offsets stands in the source.
    pub fn locator(&self) -> impl Fn(usize) -> Location + '_ {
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
            location.section =
                self.sections_at(offset).next().map(|section| self.section_name(section).into());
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
        self.end_as(BlockKind::Heading, level, None);
    }

    /// Ends the block in progress with a level and a role.
    pub fn end_as(&mut self, kind: BlockKind, level: u8, role: Option<Role>) {
        let before = self.blocks.len();
        self.end_block(kind);
        self.blocks[before..]
            .iter_mut()
            .for_each(|block| (block.level, block.role) = (level, role));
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
