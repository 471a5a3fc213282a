//! Tables, and the line that says what a row does: `Revenue, Q1: $12 billion; Q2: $13.5 billion`.

use super::span::{Span, fold_whitespace};

/// A longer first cell is no label, and a longer header is cut, so that a row's line stays near its own size.
const LONGEST_LABEL: usize = 120;
const MOST_HEADER_ROWS: usize = 3;
/// How many rows away a row's group is looked for.
const NEAR: usize = 24;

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

/// A row in words that can be read without the table.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RowText {
    /// Its line.
    pub text: String,
    /// The cells that the line is made of, in its order.
    pub spans: Vec<Span>,
}

impl RowText {
    fn push(&mut self, separator: &str, cell: Span, source: &str) {
        if !self.text.is_empty() {
            self.text += separator;
        }
        self.text += fold_whitespace(&source[cell]).trim_end_matches(':');
        self.spans.push(cell);
    }
}

impl Row {
    pub(super) fn end(&self) -> usize {
        self.cells.iter().map(|cell| cell.end).max().unwrap_or(0)
    }

    /// Its first cell, if that names what the row is about.
    fn label(&self, text: &str) -> Option<Span> {
        let is_name = |cell: &Span| {
            (1..=LONGEST_LABEL).contains(&text[*cell].len())
                && text[*cell].trim_start_matches(['(', '"', '“']).starts_with(char::is_alphabetic)
        };
        self.cells.first().copied().filter(is_name)
    }
}

impl Table {
    /// The cells that head a column, from the top.
    pub fn headers(&self, column: usize) -> Vec<Span> {
        let rows = self.rows.iter().take(MOST_HEADER_ROWS).take_while(|row| row.is_header);
        let mut headers = Vec::from_iter(
            rows.filter_map(|row| row.cells.get(column).copied()).filter(|cell| !cell.is_empty()),
        );
        headers.dedup();
        headers
    }

    /// A row's label. One that a row nearby has too comes after that of its group, such as `Cost of sales:`.
    fn labels(&self, row: &Row, text: &str) -> impl Iterator<Item = Span> {
        let (label, at) = (row.label(text), self.rows.element_offset(row).unwrap_or(0));
        let near = &self.rows[at.saturating_sub(NEAR)..self.rows.len().min(at + NEAR)];
        let is_group = |above: &&Row| {
            !above.is_header
                && above.cells.iter().all(|cell| cell.is_empty() || *cell == above.cells[0])
        };
        let is_repeated = |own: Span| {
            near.iter()
                .filter_map(|other| other.cells.first())
                .any(|&other| other != own && text[other] == text[own])
        };
        let group =
            near[..at.min(NEAR)].iter().rfind(is_group).filter(|_| label.is_some_and(is_repeated));
        group.and_then(|group| group.label(text)).into_iter().chain(label)
    }

    /// What a sentence in a cell cannot be read without: its row's label, and its header where that tells columns
    /// apart, as `Myth` does from `Fact`.
    pub fn context(&self, row: &Row, sentence: Span, text: &str) -> Vec<Span> {
        let is_label = |label: &Span| {
            label.end <= sentence.start && !text[*label].ends_with(['.', '?', '!', '。'])
        };
        let mut context = Vec::from_iter(self.labels(row, text).filter(is_label));
        if let Some(column) = row.cells.iter().position(|cell| cell.contains(&sentence.start))
            && row.cells.len() > 1 + usize::from(!context.is_empty())
        {
            context.extend(
                self.headers(column)
                    .into_iter()
                    .filter(|header| text[*header].len() <= LONGEST_LABEL),
            );
        }
        context
    }

    pub(super) fn describe(&self, row: &Row, span: Span, text: &str) -> Option<RowText> {
        let (label, mut line, mut last) =
            (row.label(text), RowText::default(), None::<(Vec<Span>, Span)>);
        self.labels(row, text).for_each(|label| line.push(", ", label, text));
        for (column, &cell) in row.cells.iter().enumerate() {
            // A cell that reaches down from the row above is that row's text, and still a part of this one.
            let is_own = span.start <= cell.start && cell.end <= span.end
                || cell.end <= span.start && text[cell].len() <= LONGEST_LABEL && column < 2;
            if cell.is_empty()
                || !is_own
                || Some(cell) == label
                || last.as_ref().is_some_and(|(_, last)| *last == cell)
            {
                continue;
            }
            let headers = self.headers(column);
            let separator = match &last {
                // Filings give a currency sign, a bracket or a percent sign a column of its own.
                Some((_, last))
                    if text[*last].ends_with(['$', '£', '€', '¥', '('])
                        || text[cell].starts_with(['%', ')']) =>
                {
                    ""
                }
                Some((same, _)) if *same == headers && !headers.is_empty() => " ",
                Some(_) => "; ",
                None if headers.is_empty() => ": ",
                None => ", ",
            };
            let shown = if separator.len() > 1 { &headers[..] } else { &[] };
            for (index, header) in shown.iter().enumerate() {
                let end = header.start + text[*header].floor_char_boundary(LONGEST_LABEL);
                line.push(
                    if index == 0 { separator } else { " " },
                    (header.start..end).into(),
                    text,
                );
            }
            line.push(if shown.is_empty() { separator } else { ": " }, cell, text);
            last = Some((headers, cell));
        }
        let cells =
            line.spans.iter().filter(|cell| span.contains(&cell.start) && Some(**cell) != label);
        (line.spans.len() > 1
            && cells.clone().any(|cell| text[*cell].contains(char::is_alphanumeric)))
        .then_some(line)
    }
}
