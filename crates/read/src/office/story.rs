//! Word's older formats are one stream of text, in which marks end paragraphs, cells and rows. Whether
//! text stands in a table is known only at its end.

use super::fields::Fields;
use crate::flow::{BlockStyle, Extent, Flow, Grid, Look};

/// Turns that stream into paragraphs and tables.
pub struct Story<'f> {
    flow: &'f mut Flow,
    /// The paragraph or the cell in progress.
    pub current: Flow,
    pub fields: Fields,
    cells: Vec<Flow>,
    table: Option<Grid>,
}

impl<'f> Story<'f> {
    pub fn new(flow: &'f mut Flow) -> Self {
        Self {
            flow,
            current: Flow::default(),
            fields: Fields::default(),
            cells: Vec::new(),
            table: None,
        }
    }

    pub fn write(&mut self, text: &str, look: Look) {
        self.fields.write(text, look, &mut self.current);
    }

    pub fn end_field(&mut self, look: Look) {
        self.fields.end(look, &mut self.current);
    }

    pub fn end_paragraph(&mut self, role: BlockStyle, in_table: bool) {
        self.fields.end_paragraph();
        self.current.end(role);
        if !in_table {
            if !self.cells.is_empty() {
                self.end_row(false);
            }
            if let Some(table) = self.table.take() {
                self.flow.write_table(table, BlockStyle::PROSE);
            }
            self.flow.append(&std::mem::take(&mut self.current).into_unmarked());
        }
    }

    pub fn end_cell(&mut self, role: BlockStyle) {
        self.end_paragraph(role, true);
        self.cells.push(std::mem::take(&mut self.current));
    }

    pub fn end_row(&mut self, is_header: bool) {
        let table = self.table.get_or_insert_default();
        table.start_row(is_header);
        self.cells.drain(..).for_each(|cell| table.push(cell, Extent::ONE));
    }

    pub fn finish(mut self) {
        self.end_paragraph(BlockStyle::PROSE, false);
    }
}
