//! What the spreadsheet formats share: a sheet is a section, and a row's number is its line.

use super::styles::heading;
use crate::flow::{BlockStyle, Cell, Extent, Flow, Grid};

/// The cells of one sheet that show something.
#[derive(Default)]
pub struct Sheet(Vec<(usize, Vec<(usize, Cell)>)>);

impl Sheet {
    /// Adds the cell at a row from 1 and at a column. Cells come in reading order.
    pub fn push(&mut self, row: usize, column: usize, cell: Cell) {
        match self.0.last_mut() {
            _ if matches!(&cell, Cell::Text(text) if text.is_empty()) => {}
            Some((last, cells)) if *last == row => cells.push((column, cell)),
            _ => self.0.push((row, vec![(column, cell)])),
        }
    }

    /// A label that stands alone above a table says more than the sheet's name does.
    fn take_title(&mut self) -> Option<String> {
        let [(_, cells), below @ ..] = &self.0[..] else { return None };
        let [(_, Cell::Text(title))] = &cells[..] else { return None };
        let is_title = title.contains(char::is_alphabetic)
            && !title.ends_with(':')
            && below.iter().any(|(_, cells)| cells.len() > 1);
        let title = is_title.then(|| title.clone())?;
        self.0.remove(0);
        Some(title)
    }

    pub fn write(mut self, name: &str, flow: &mut Flow) {
        // `Sheet1` names nothing, in any language.
        let stem = name.trim_end_matches(char::is_numeric);
        let is_named = stem == name
            || name.len() < 5
            || stem.is_empty()
            || !stem.chars().all(char::is_alphabetic);
        if let Some(&(first, _)) = self.0.first().filter(|_| is_named) {
            let title = self.take_title();
            let name = Some(name).filter(|name| title.as_deref() != Some(name));
            for (text, level) in title.as_deref().into_iter().chain(name).zip(1..) {
                flow.start_line(first);
                flow.write(text);
                flow.end(heading(level));
            }
        }
        // After an empty row, a row of another width begins another table.
        for rows in self.0.chunk_by_mut(|a, b| {
            a.0 + 1 == b.0
                || a.1.len() == b.1.len()
                || a.1.len().min(b.1.len()) * 2 > a.1.len().max(b.1.len()) + 1
        }) {
            let mut columns: Vec<_> =
                rows.iter().flat_map(|row| row.1.iter().map(|cell| cell.0)).collect();
            columns.sort_unstable();
            columns.dedup();
            let mut grid = Grid::default();
            for (number, cells) in rows {
                grid.start_row(false);
                grid.locate_row(*number);
                let mut next = 0;
                for (column, cell) in cells.drain(..) {
                    let at = columns.partition_point(|&other| other < column);
                    grid.skip(at.saturating_sub(next));
                    grid.push(cell, Extent::ONE);
                    next = at + 1;
                }
            }
            flow.write_table(grid, BlockStyle::PROSE);
        }
    }
}
