//! From tokens to vectors.

use gistmill_nn::Matrix;
use gistmill_nn::layers::transformer::LayerNorm;
use gistmill_nn::vector::{add, scale};

use crate::error::Error;
use crate::weights::EmbeddingTable;

pub struct Embedding {
    pub words: EmbeddingTable,
    /// What a word's vector is multiplied by.
    pub scale: f32,
    /// With the row of the first position.
    pub positions: Option<(EmbeddingTable, usize)>,
    /// For the first and second text of a pair.
    pub token_types: Option<EmbeddingTable>,
    pub norm: Option<LayerNorm>,
}

impl Embedding {
    /// The vectors of tokens, each with its position and type.
    pub fn apply(&self, tokens: impl Iterator<Item = (u32, usize, u8)>) -> Result<Matrix, Error> {
        let mut rows = Matrix::zeros(0, self.words.width);
        for (token, position, token_type) in tokens {
            let mut row = self.words.row(token as usize)?;
            scale(&mut row, self.scale);
            if let Some(token_types) = &self.token_types {
                add(&mut row, &token_types.row(usize::from(token_type).min(token_types.rows - 1))?);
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
