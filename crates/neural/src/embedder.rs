//! Vectors for sentences (Reimers and Gurevych 2019), and for each of their tokens.

use std::sync::Arc;

use gistmill_core::Language;
use gistmill_nn::reduce::dot;
use gistmill_nn::vector::add;

use crate::architectures::Task;
use crate::error::Error;
use crate::model::{LoadOptions, Model, batches};
use crate::pool::with_threads;

/// An encoder.
#[derive(Clone)]
pub struct Embedder {
    model: Arc<Model>,
    /// Whether it pools by the first (CLS) token, and not by the mean.
    cls_pooling: bool,
    threads: usize,
}

/// A text's tokens, each with a vector.
#[derive(Debug, Clone, Default)]
pub struct TokenEmbeddings {
    /// Whether each is part of the text, and not a special token.
    pub is_text: Vec<bool>,
    /// Their vectors.
    pub vectors: Vec<Vec<f32>>,
}

impl Embedder {
    /// The model in this folder, or with this name on the hub.
    pub fn load(name: &str, options: LoadOptions) -> Result<Self, Error> {
        let model = Model::load(name, Task::Embed, options)?;
        let cls_pooling =
            model.files.json("1_Pooling/config.json")?["pooling_mode_cls_token"] == true;
        Ok(Self { model, cls_pooling, threads: options.threads })
    }

    /// How many layers it has.
    pub fn depth(&self) -> usize {
        self.model.network.encoder.layers.len()
    }

    /// Refuses a language that it was not trained on.
    pub fn check(&self, language: Language) -> Result<(), Error> {
        self.model.tokenizer.check(language)
    }

    /// Each text's states after `depth` layers.
    pub fn token_embeddings(
        &self,
        texts: &[&str],
        depth: usize,
    ) -> Result<Vec<TokenEmbeddings>, Error> {
        let mut all = vec![TokenEmbeddings::default(); texts.len()];
        self.for_each_chunk(texts, depth, |text, piece| {
            all[text].is_text.extend(piece.is_text);
            all[text].vectors.extend(piece.vectors);
        })?;
        Ok(all)
    }

    /// Calls `keep` with the states after `depth` layers for each text, by its number. A text that is
    /// too long for the model comes in several chunks, and an empty one in none.
    fn for_each_chunk(
        &self,
        texts: &[&str],
        depth: usize,
        mut keep: impl FnMut(usize, TokenEmbeddings) + Send,
    ) -> Result<(), Error> {
        let (tokenizer, mut sequences, mut owners) =
            (&self.model.tokenizer, Vec::new(), Vec::new());
        for (text, tokens) in texts.iter().map(|text| tokenizer.encode(text)).enumerate() {
            for piece in tokens?.chunks(self.model.max_tokens(false)) {
                sequences.push(tokenizer.with_special_tokens(piece, None));
                owners.push((text, tokenizer.prefix_len()..tokenizer.prefix_len() + piece.len()));
            }
        }
        let mut owners = owners.into_iter();
        with_threads(self.threads, || {
            for batch in batches(&sequences) {
                let states = self.model.network.encoder.encode_all(batch, depth, false)?;
                let mut rows = states.values.chunks(states.width).map(<[f32]>::to_vec);
                for (sequence, (text, own)) in batch.iter().zip(&mut owners) {
                    let is_text = (0..sequence.tokens.len()).map(|at| own.contains(&at)).collect();
                    keep(
                        text,
                        TokenEmbeddings {
                            is_text,
                            vectors: rows.by_ref().take(sequence.tokens.len()).collect(),
                        },
                    );
                }
            }
            Ok(())
        })
    }
}

impl TokenEmbeddings {
    /// For each token of the text, its greatest cosine with any token of the other.
    pub fn best_cosines(&self, other: &Self) -> Vec<f32> {
        let length = |vector: &Vec<f32>| dot(vector, vector).sqrt().max(f32::MIN_POSITIVE);
        let lengths: Vec<_> = other.vectors.iter().map(length).collect();
        let own = self.vectors.iter().zip(&self.is_text).filter(|(_, is_text)| **is_text);
        let best = |(vector, _): (&Vec<f32>, _)| {
            let cosines =
                other.vectors.iter().zip(&lengths).map(|(other, size)| dot(vector, other) / size);
            cosines.reduce(f32::max).unwrap_or(0.0) / length(vector)
        };
        own.map(best).collect()
    }
}

impl gistmill_core::embed::Embedder for Embedder {
    fn embed(
        &self,
        texts: &[&str],
        language: Language,
    ) -> Result<Vec<Vec<f32>>, gistmill_core::Error> {
        self.model.tokenizer.check(language)?;
        let mut sums =
            vec![vec![0.0; self.model.network.encoder.embedding.words.width]; texts.len()];
        self.for_each_chunk(texts, self.depth(), |text, TokenEmbeddings { vectors, .. }| {
            let pooled = vectors.iter().take(if self.cls_pooling { 1 } else { usize::MAX });
            pooled.for_each(|vector| add(&mut sums[text], vector));
        })?;
        Ok(sums)
    }
}
