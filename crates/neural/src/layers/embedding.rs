//! From tokens to vectors.

use std::sync::Arc;

use gistmill_nn::Matrix;
use gistmill_nn::layers::transformer::LayerNorm;
use gistmill_nn::vector::{add, scale};

use crate::error::Error;
use crate::weights::Tensors;

/// A table of vectors that stays in its file. It can be most of a model, and a text needs little of it.
pub struct Table {
    pub tensors: Arc<Tensors>,
    pub name: String,
    pub rows: usize,
    pub width: usize,
}

impl Table {
    fn row(&self, row: usize) -> Result<Vec<f32>, Error> {
        if row >= self.rows {
            let problem = format!(
                "`{}` has no row {row}; give the model's own tokenizer and settings",
                self.name
            );
            return Err(self.tensors.wrong(problem));
        }
        self.tensors.floats(&self.name, row * self.width..(row + 1) * self.width)
    }
}

pub struct Embedding {
    pub words: Table,
    /// What a word's vector is multiplied by.
    pub scale: f32,
    /// With the row of the first position.
    pub positions: Option<(Table, usize)>,
    /// For the first and second text of a pair.
    pub kinds: Option<Table>,
    pub norm: Option<LayerNorm>,
}

impl Embedding {
    /// The vectors of tokens, each with its position and kind.
    pub fn apply(&self, tokens: impl Iterator<Item = (u32, usize, u8)>) -> Result<Matrix, Error> {
        let mut rows = Matrix::zeros(0, self.words.width);
        for (token, position, kind) in tokens {
            let mut row = self.words.row(token as usize)?;
            scale(&mut row, self.scale);
            if let Some(kinds) = &self.kinds {
                add(&mut row, &kinds.row(usize::from(kind).min(kinds.rows - 1))?);
            }
            if let Some((positions, first)) = &self.positions {
                add(&mut row, &positions.row(first + position)?);
            }
            rows.values.append(&mut row);
        }
        Ok(match &self.norm {
            Some(norm) => norm.apply(rows),
            None => rows,
        })
    }
}
