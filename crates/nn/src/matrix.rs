//! Dense matrices in row-major order.

use serde::{Deserialize, Serialize};

/// A matrix that owns its values. Stored models depend on the order of the fields.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    /// The number of columns.
    pub width: usize,
    /// The rows, end to end.
    pub values: Vec<f32>,
}

impl Matrix {
    /// A matrix of zeros.
    pub fn zeros(height: usize, width: usize) -> Self {
        Self { width, values: vec![0.0; height * width] }
    }

    /// An empty matrix with room for `height` rows.
    pub fn with_capacity(height: usize, width: usize) -> Self {
        Self { width, values: Vec::with_capacity(height * width) }
    }

    /// The matrix with these columns.
    pub fn from_columns(height: usize, columns: impl ExactSizeIterator<Item = Vec<f32>>) -> Self {
        let mut matrix = Self::zeros(height, columns.len());
        for (at, column) in columns.enumerate() {
            matrix.rows_mut().zip(column).for_each(|(row, value)| row[at] = value);
        }
        matrix
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.rows().len()
    }

    /// Appends a row.
    #[inline]
    pub fn push(&mut self, row: &[f32]) {
        self.values.extend_from_slice(row);
    }

    /// One row.
    #[inline]
    pub fn row(&self, at: usize) -> &[f32] {
        row(&self.values, self.width, at)
    }

    /// Each row.
    #[inline]
    pub fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.width.max(1))
    }

    /// Each row, to be changed.
    #[inline]
    pub fn rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, f32> {
        self.values.chunks_exact_mut(self.width.max(1))
    }

    /// These rows, in this order.
    pub fn select_rows(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        let rows = rows.into_iter();
        let mut selected = Self::with_capacity(rows.size_hint().0, self.width);
        rows.for_each(|at| selected.push(self.row(at)));
        selected
    }

    /// These columns, in this order.
    pub fn select_columns(&self, columns: &[usize]) -> Self {
        let mut selected = Self::with_capacity(self.height(), columns.len());
        self.rows().for_each(|row| selected.values.extend(columns.iter().map(|&at| row[at])));
        selected
    }
}

/// One row of a borrowed matrix of this width.
#[inline(always)]
pub fn row(values: &[f32], width: usize, at: usize) -> &[f32] {
    &values[at * width..][..width]
}

/// The same, to be changed.
#[inline(always)]
pub fn row_mut(values: &mut [f32], width: usize, at: usize) -> &mut [f32] {
    &mut values[at * width..][..width]
}
