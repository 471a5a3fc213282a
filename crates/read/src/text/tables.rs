//! Tables in plain text: cells between bars, tabs or wide gaps.

use gistmill_core::document::{Row, Table, trim};
use gistmill_core::{Block, BlockKind, Span};

use super::line::{Line, Shape};
use crate::structure::tables::{header_rows, is_sentence};

/// The table that these rows and rules make. It adds their blocks, of which sentences are content.
pub fn read(text: &str, lines: &[Line], blocks: &mut Vec<Block>) -> Table {
    let lines = lines.iter().filter(|line| line.shape != Shape::Rule);
    let rows: Vec<_> = lines.clone().map(|line| cells(text, line.span)).collect();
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

fn cells(text: &str, line: Span) -> Vec<Span> {
    let row = &text[line];
    let separator = ["|", "\t"].into_iter().find(|mark| row.contains(mark)).unwrap_or("  ");
    let cells = row.trim_prefix('|').trim_suffix('|').split(separator);
    let cells = cells.filter(|cell| separator != "  " || !cell.trim().is_empty());
    cells.filter_map(|cell| Some(trim(text, text.substr_range(cell)?))).collect()
}
