//! From the lines of a table to its grid: a cell belongs to the column that it stands in.

use gistmill_core::split::is_punctuated;

use super::lines::Line;
use super::paragraphs::Paragraph;
use crate::flow::{BlockStyle, Cell, Extent, Flow, Grid};

/// A row leaves no more columns empty at a stretch, which keeps the work linear.
const MAX_SKIPPED: usize = 32;

/// Writes each line as a row.
pub fn write(paragraphs: &[Paragraph], flow: &mut Flow) {
    let lines = Vec::from_iter(paragraphs.iter().flat_map(|paragraph| paragraph.lines));
    let (columns, mut grid) = (columns(&lines), Grid::default());
    for line in lines {
        grid.start_row(false);
        for cell in place(line, &columns) {
            // A cell that wraps gives only a piece of its sentence to each line.
            let is_whole = cell.starts_with(char::is_uppercase) && is_punctuated(&cell);
            match &*cell {
                "" => grid.skip(1),
                sentence if is_whole => grid.push(sentence, Extent::ONE),
                _ => grid.push(Cell::Text(cell), Extent::ONE),
            }
        }
    }
    flow.write_table(grid, BlockStyle::PROSE);
}

/// The median ends of each column, in the rows that have the most cells.
fn columns(lines: &[&Line]) -> Vec<(f32, f32)> {
    let count = lines.iter().map(|line| line.cells.count()).max().unwrap_or(0);
    let full = Vec::from_iter(lines.iter().filter(|line| line.cells.count() == count));
    let median =
        |mut ends: Vec<f32>| *ends.select_nth_unstable_by(full.len() / 2, f32::total_cmp).1;
    let column = |at: usize| {
        let (lefts, rights) = full.iter().map(|line| line.cells.0[at]).unzip();
        (median(lefts), median(rights))
    };
    Vec::from_fn(count, column)
}

/// The text of a row in each column, up to the last that has any.
fn place(line: &Line, columns: &[(f32, f32)]) -> Vec<String> {
    let mut row = Vec::<String>::new();
    for (text, &(left, right)) in line.text.split('\t').zip(&line.cells.0) {
        // Below zero, it is their distance.
        let overlap = |at: usize| right.min(columns[at].1) - left.max(columns[at].0);
        let column = if line.cells.count() == columns.len() || row.is_empty() && overlap(0) > 0.0 {
            // A label may run on into the next column.
            row.len()
        } else {
            let later = (row.len().saturating_sub(1)..columns.len()).take(MAX_SKIPPED);
            later.max_by(|&a, &b| overlap(a).total_cmp(&overlap(b))).unwrap_or(0)
        };
        row.resize(column + 1, String::new());
        let cell = &mut row[column];
        cell.extend([if cell.is_empty() { "" } else { " " }, text.trim()]);
    }
    row
}
