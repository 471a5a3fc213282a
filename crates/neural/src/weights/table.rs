//! An embedding table that is read from its file row by row. It can be most of a model, and a text
//! needs little of it.

use std::sync::Arc;

use super::tensors::Tensors;
use crate::error::Error;

pub struct EmbeddingTable {
    pub tensors: Arc<Tensors>,
    pub name: String,
    pub rows: usize,
    pub width: usize,
}

impl EmbeddingTable {
    pub fn row(&self, row: usize) -> Result<Vec<f32>, Error> {
        if row >= self.rows {
            let problem = format!(
                "`{}` has no row {row}; give the model's own tokenizer and settings",
                self.name
            );
            return Err(self.tensors.error(problem));
        }
        self.tensors.floats(&self.name, row * self.width..(row + 1) * self.width)
    }
}
