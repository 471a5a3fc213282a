//! The one way in which a reader writes a table: it fills a [`Grid`], and [`Flow::write_table`] does the rest.
//!
//! A row of data becomes one block, with tabs between its cells. A cell of sentences becomes content. A
//! table that only lays out a page gives the blocks of its cells, and is not recorded.

use gistmill_core::document::{Row, Table, fold_whitespace};
use gistmill_core::{BlockKind, Document, Span};

use super::{BlockStyle, Flow};
use crate::structure::tables::{header_rows, is_sentence};

/// A merged cell counts for no more columns or rows than this.
const MAX_EXTENT: usize = 64;

/// What a cell holds.
pub enum Cell {
    /// A label or a value, on one line.
    Text(String),
    /// Sentences, several paragraphs, a heading or another table.
    Blocks(Box<Document>),
}

impl Cell {
    fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::Blocks(blocks) => blocks.text().trim(),
        }
    }

    fn has_prose(&self) -> bool {
        let Self::Blocks(cell) = self else { return false };
        let blocks = cell.blocks().iter().filter(|block| block.kind.is_content());
        blocks.clone().any(|block| is_sentence(&cell.text()[block.span]))
            || blocks.filter(|block| block.kind == BlockKind::ListItem).count() > 1
    }

    fn lays_out_page(&self) -> bool {
        let Self::Blocks(cell) = self else { return false };
        let has_heading = || cell.blocks().iter().any(|block| block.kind == BlockKind::Heading);
        !cell.tables().is_empty() || self.has_prose() && has_heading()
    }
}

impl From<Flow> for Cell {
    fn from(flow: Flow) -> Self {
        let cell = flow.into_unmarked();
        let text = cell.text().trim();
        match cell.blocks() {
            _ if !cell.warnings.is_empty() => Self::Blocks(cell.into()),
            [] => Self::Text(String::new()),
            [only] if only.kind == BlockKind::Paragraph && !is_sentence(text) => {
                Self::Text(fold_whitespace(text))
            }
            _ => Self::Blocks(cell.into()),
        }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        let mut flow = Flow::default();
        flow.write(text);
        flow.into()
    }
}

/// How many columns and rows a cell covers.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    columns: usize,
    rows: usize,
}

impl Extent {
    pub const ONE: Self = Self { columns: 1, rows: 1 };

    /// From the attributes that give them.
    pub fn parse(columns: Option<&str>, rows: Option<&str>) -> Self {
        let count = |text: Option<&str>| {
            text.and_then(|text| text.trim().parse().ok()).unwrap_or(1).clamp(1, MAX_EXTENT)
        };
        Self { columns: count(columns), rows: count(rows) }
    }
}

/// What fills one column of a row.
enum Slot {
    Own(Cell),
    /// The cell to its left, or the one above it, reaches here.
    Left,
    Above,
}

impl Slot {
    fn cell(&self) -> Option<&Cell> {
        if let Self::Own(cell) = self { Some(cell) } else { None }
    }
}

struct GridRow {
    slots: Vec<Slot>,
    is_header: bool,
    line: Option<usize>,
}

impl GridRow {
    fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.slots.iter().filter_map(Slot::cell).filter(|cell| !cell.text().is_empty())
    }

    fn texts(&self) -> Vec<&str> {
        let mut last = "";
        let text = |slot| {
            if let Some(cell) = Slot::cell(slot) {
                last = cell.text();
            }
            last
        };
        self.slots.iter().map(text).collect()
    }
}

/// A table that is being read.
#[derive(Default)]
pub struct Grid {
    rows: Vec<GridRow>,
    /// For each column, the number of the last row that a cell from above covers.
    covered: Vec<usize>,
    /// How many cells it has, and how many columns beside those are empty or merged.
    counts: (usize, usize),
}

impl Grid {
    /// Starts a row. `is_header` says that the format marks it so; otherwise its cells decide.
    pub fn start_row(&mut self, is_header: bool) {
        self.rows.push(GridRow { slots: Vec::new(), is_header, line: None });
    }

    /// Says on which line of the source, or in which row of a sheet, the last row stands.
    pub fn locate_row(&mut self, line: usize) {
        self.rows.last_mut().into_iter().for_each(|row| row.line = Some(line));
    }

    /// Adds a cell to the last row.
    pub fn push(&mut self, cell: impl Into<Cell>, extent: Extent) {
        let (number, column) = (self.rows.len(), self.width());
        let covered = self.covered.iter().skip(column).take_while(|&&last| last >= number).count();
        self.fill(covered, || Slot::Above);
        let first = self.width();
        self.counts.0 += 1;
        if let Some(row) = self.rows.last_mut() {
            row.slots.push(Slot::Own(cell.into()));
        }
        self.fill(extent.columns - 1, || Slot::Left);
        if extent.rows > 1 && first < MAX_EXTENT {
            self.covered.resize(self.covered.len().max(first + extent.columns), 0);
            self.covered[first..first + extent.columns].fill(number + extent.rows - 1);
        }
    }

    /// Adds the lower part of a cell that the row above began.
    pub fn push_merged(&mut self, extent: Extent) {
        self.fill(extent.columns, || Slot::Above);
    }

    /// Adds empty cells to the last row.
    pub fn skip(&mut self, columns: usize) {
        self.fill(columns, || Slot::Own(Cell::Text(String::new())));
    }

    fn width(&self) -> usize {
        self.rows.last().map_or(0, |row| row.slots.len())
    }

    /// Columns cost a file nothing, so a table that is nearly all gaps loses its alignment.
    fn fill(&mut self, columns: usize, slot: impl Fn() -> Slot) {
        let (cells, filled) = &mut self.counts;
        if let Some(row) = self.rows.last_mut().filter(|_| *filled + columns <= *cells * 8 + 1024) {
            *filled += columns;
            row.slots.resize_with(row.slots.len() + columns, slot);
        }
    }
}

impl Flow {
    /// Adds a table that stands within something of this role.
    pub fn write_table(&mut self, grid: Grid, outer: BlockStyle) {
        self.end(outer);
        let mut rows = grid.rows;
        // Markdown needs a header, so a table without one has it empty.
        let has_none =
            rows.first().is_some_and(|row| row.is_header && row.cells().next().is_none());
        rows.retain(|row| row.cells().next().is_some());
        let is_layout = rows.iter().flat_map(GridRow::cells).any(Cell::lays_out_page);
        // A cell that stands alone above the rest is a title or a note.
        let first = rows
            .iter()
            .position(|row| {
                row.cells().nth(1).is_some()
                    || row.is_header
                        && row
                            .slots
                            .first()
                            .and_then(Slot::cell)
                            .is_some_and(|corner| corner.text().is_empty())
            })
            .filter(|_| !is_layout);
        let (loose, rows) = rows.split_at(first.unwrap_or(rows.len()));
        for row in loose {
            for cell in row.cells() {
                row.line.into_iter().for_each(|line| self.start_line(line));
                match cell {
                    Cell::Text(text) => self.write_exactly(text),
                    Cell::Blocks(blocks) => self.append(blocks),
                }
                self.end(outer);
            }
        }
        let marked = rows.iter().take_while(|row| row.is_header).count();
        let headers = match marked {
            1.. if marked < rows.len() => marked,
            _ if has_none => 0,
            _ => header_rows(&Vec::from_iter(rows.iter().take(8).map(GridRow::texts))),
        };
        let mut table = Table::default();
        for (index, row) in rows.iter().enumerate() {
            let above = table.rows.last().map_or(&[][..], |row| &row.cells);
            let cells = self.write_row(row, above, index < headers, outer);
            table.rows.push(Row { is_header: index < headers, cells });
        }
        if !rows.is_empty() && outer.0.is_content() {
            self.builder.add_table(table);
        }
    }

    fn write_row(
        &mut self,
        row: &GridRow,
        above: &[Span],
        is_header: bool,
        outer: BlockStyle,
    ) -> Vec<Span> {
        let (role, mut cells) = (outer.nest(BlockKind::Table.into()), Vec::<Span>::new());
        for slot in &row.slots {
            if let Some(line) = row.line.filter(|_| self.pending().is_empty()) {
                self.start_line(line);
            }
            let here = Span::from(self.builder.offset()..self.builder.offset());
            cells.push(match slot {
                Slot::Left => cells.last().copied().unwrap_or(here),
                Slot::Above => above.get(cells.len()).copied().unwrap_or(here),
                Slot::Own(cell @ Cell::Blocks(blocks)) if cell.has_prose() && !is_header => {
                    self.end(role);
                    row.line.into_iter().for_each(|line| self.start_line(line));
                    let start = self.builder.offset();
                    self.append(blocks);
                    let ends = blocks.blocks().first().zip(blocks.blocks().last());
                    ends.map_or(here, |(a, b)| (start + a.span.start..start + b.span.end).into())
                }
                Slot::Own(cell) => {
                    if !self.pending().is_empty() {
                        self.write_exactly("\t");
                    }
                    let start = self.builder.offset();
                    self.write(cell.text());
                    if let Cell::Blocks(blocks) = cell {
                        blocks.warnings.iter().for_each(|warning| self.warn(warning));
                    }
                    (start..self.builder.offset()).into()
                }
            });
        }
        self.end(role);
        cells
    }
}
