//! A dense table of features.

use serde::{Deserialize, Serialize};

/// Rows of features, end to end.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    width: usize,
    values: Vec<f32>,
}

impl Table {
    pub(crate) fn with_capacity(width: usize, rows: usize) -> Self {
        Self { width, values: Vec::with_capacity(width * rows) }
    }

    pub(crate) fn of_columns(
        height: usize,
        columns: impl ExactSizeIterator<Item = Vec<f32>>,
    ) -> Self {
        let width = columns.len();
        let mut values = vec![0.0; height * width];
        for (at, column) in columns.enumerate() {
            values.chunks_exact_mut(width).zip(column).for_each(|(row, value)| row[at] = value);
        }
        Self { width, values }
    }

    #[inline]
    pub(crate) fn push(&mut self, row: &[f32]) {
        self.values.extend_from_slice(row);
    }

    /// Only these columns.
    pub(crate) fn keep(&mut self, columns: &[usize]) {
        let mut values: Vec<_> =
            self.rows().flat_map(|row| columns.iter().map(|&at| row[at])).collect();
        values.shrink_to_fit();
        *self = Self { width: columns.len(), values };
    }

    /// The number of features.
    pub fn width(&self) -> usize {
        self.width
    }

    /// One row.
    #[inline]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.width..][..self.width]
    }

    /// Each row.
    pub fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.width.max(1))
    }
}
