//! A table of figures, as aligned text or as Markdown.

use crate::render::{escape_markdown, printable};

/// A longer cell does not widen its column.
const WIDEST: usize = 100;

/// Cells under a head, with notes below. The first `labels` columns are names; the rest are figures.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextTable {
    /// The head, then each row.
    pub rows: Vec<Vec<String>>,
    /// How many columns are names.
    pub labels: usize,
    /// Lines that say how to read it.
    pub notes: Vec<String>,
    /// The settings that made it.
    pub signature: String,
}

impl TextTable {
    /// Columns aligned with spaces.
    pub fn text(&self) -> String {
        let clean = |cell: &String| printable(cell).replace(['\n', '\t'], " ");
        let rows: Vec<Vec<_>> =
            self.rows.iter().map(|row| row.iter().map(clean).collect()).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let widths: Vec<_> =
            (0..rows[0].len()).filter_map(width).map(|width| width.min(WIDEST)).collect();
        let mut out = String::new();
        for row in &rows {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
                if column < self.labels {
                    format!("{cell:width$}")
                } else {
                    format!("{cell:>width$}")
                }
            });
            out += cells.collect::<Vec<_>>().join("  ").trim_end();
            out.push('\n');
        }
        let notes: String = self.notes.iter().map(|note| clean(note) + "\n").collect();
        format!("{out}\n{notes}signature: {}\n", self.signature)
    }

    /// A Markdown table.
    pub fn markdown(&self) -> String {
        let line = |row: &Vec<String>| {
            let cells = row.iter().enumerate().map(|(column, cell)| {
                if column < self.labels {
                    escape_markdown(cell)
                } else {
                    cell.trim().replace('*', "\\*")
                }
            });
            format!("| {} |\n", cells.collect::<Vec<_>>().join(" | "))
        };
        let rule = "|---".repeat(self.labels) + &"|--:".repeat(self.rows[0].len() - self.labels);
        let body: String = self.rows[1..].iter().map(line).collect();
        let notes: String = self.notes.iter().map(|note| escape_markdown(note) + "\n").collect();
        format!("{}{rule}|\n{body}\n{notes}Signature: `{}`\n", line(&self.rows[0]), self.signature)
    }
}
