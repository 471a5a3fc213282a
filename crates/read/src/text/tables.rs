//! Tables in plain text: cells between bars, tabs or wide gaps.

use gistmill_core::document::{Row, Table, trim};
use gistmill_core::{Block, BlockKind, Span};

use super::line::{Line, Shape};
use crate::structure::tables::{header_rows, is_sentence};

/// The table that these rows and rules make. It adds their blocks, of which sentences are content.
pub fn read(text: &str, lines: &[Line], blocks: &mut Vec<Block>) -> Table {
    let lines = lines.iter().filter(|line| line.shape != Shape::Rule);
    let mut rows: Vec<_> = lines.clone().map(|line| cells(text, line.span)).collect();
    if !lines.clone().any(|line| text[line.span].contains(['|', '\t'])) {
        align(text, &mut rows);
    }
    let texts = |row: &Vec<Span>| row.iter().map(|&cell| &text[cell]).collect();
    let headers = header_rows(&Vec::from_iter(rows.iter().take(8).map(texts)));
    for (line, cells) in lines.zip(&rows) {
        let mut add = |span: Span, kind| {
            if text[span].contains(char::is_alphanumeric) {
                blocks.push(Block::new(trim(text, span), kind));
            }
        };
        let mut start = line.span.start;
        for &cell in cells.iter().filter(|&&cell| is_sentence(&text[cell])) {
            add((start..cell.start).into(), BlockKind::Table);
            add(cell, BlockKind::Paragraph);
            start = cell.end;
        }
        add((start..line.span.end).into(), BlockKind::Table);
    }
    let row = |(index, cells)| Row { is_header: index < headers, cells };
    Table { rows: rows.into_iter().enumerate().map(row).collect() }
}

/// Gaps do not show an empty cell, so the cells of a shorter row go to the columns that they stand in.
fn align(text: &str, rows: &mut [Vec<Span>]) {
    let middle = |cell: &Span| {
        let before = text[..cell.start].chars().rev().take_while(|c| !['\n', '\r'].contains(c));
        2 * before.take(1000).count() + text[*cell].chars().count()
    };
    let widest = rows.iter().max_by_key(|row| row.len());
    let columns: Vec<_> = widest.into_iter().flatten().map(middle).collect();
    for row in rows.iter_mut().filter(|row| row.len() < columns.len()) {
        let mut aligned = Vec::new();
        for (index, cell) in row.iter().enumerate() {
            let (own, free) = (middle(cell), aligned.len()..=columns.len() - (row.len() - index));
            let column = free.min_by_key(|&column| columns[column].abs_diff(own));
            aligned.resize(column.unwrap_or(aligned.len()), (cell.start..cell.start).into());
            aligned.push(*cell);
        }
        *row = aligned;
    }
}

fn cells(text: &str, line: Span) -> Vec<Span> {
    let row = &text[line];
    let separator = ["|", "\t"].into_iter().find(|mark| row.contains(mark)).unwrap_or("  ");
    let cells = row.trim_prefix('|').trim_suffix('|').split(separator);
    let cells = cells.filter(|cell| separator != "  " || !cell.trim().is_empty());
    cells.filter_map(|cell| Some(trim(text, text.substr_range(cell)?))).collect()
}
