//! ABS (Rush, Chopra and Weston 2015): a feed-forward language model that also sees an encoding of the
//! source.
//!
//! Unlike the paper's, it ends a summary by itself, its source embeddings have the size of the others, and
//! their norms are not capped.

use super::{Encoded, Network, Prediction, Rows, spans, words};
use crate::error::Result;
use crate::layers::{Dropout, Embedding, Linear, Memory, Spans, Weights};
use crate::options::{Design, Encoder};
use crate::tensor::Tensor;
use crate::text::{START, Source};

/// C: the last words that it sees.
const CONTEXT: usize = 5;
/// Q: the words on either side that a convolution or the smoothing takes in.
const REACH: usize = 2;
/// L: the rounds of convolution.
const ROUNDS: usize = 3;

pub struct Abs {
    /// E and U.
    language: Context,
    /// F.
    source: Embedding,
    reader: Reader,
}

enum Reader {
    BagOfWords,
    Convolutional(Vec<Linear>),
    /// G and P.
    Attention(Context),
}

/// A map of the last words' embeddings.
struct Context(Embedding, Linear);

impl Context {
    fn apply(&self, rows: &Rows) -> Tensor {
        let ids = rows.histories.iter().flat_map(|history| {
            let back = |back| history.len().checked_sub(back).map_or(START, |at| history[at]);
            (1..=CONTEXT).rev().map(back)
        });
        self.1.apply(&[&self.0.apply(ids, CONTEXT)])
    }
}

impl Abs {
    pub fn new(
        weights: &mut Weights,
        design: &Design,
        words: usize,
        outputs: usize,
    ) -> Result<Self> {
        let size = design.embedding;
        let context = |weights: &mut Weights, name: &str, width| -> Result<_> {
            let embedding = Embedding::new(weights, &format!("{name}.embedding"), outputs, size)?;
            Ok(Context(embedding, Linear::new(weights, name, CONTEXT * size, width)?))
        };
        let reader = match design.encoder {
            Encoder::BagOfWords => Reader::BagOfWords,
            Encoder::Convolutional => {
                let inputs = (2 * REACH + 1) * size;
                let round = |at| Linear::new(weights, &format!("convolution.{at}"), inputs, size);
                Reader::Convolutional((0..ROUNDS).map(round).collect::<Result<_>>()?)
            }
            Encoder::Attention => Reader::Attention(context(weights, "attention", size)?),
        };
        Ok(Self {
            language: context(weights, "language", design.hidden)?,
            source: Embedding::new(weights, "embedding", words, size)?,
            reader,
        })
    }
}

impl Network for Abs {
    fn encode<'a>(&self, sources: &'a [&'a Source], dropout: &mut Dropout) -> Encoded<'a> {
        let (mut x, mut spans) =
            (dropout.apply(self.source.apply(words(sources), 1)), spans(sources));
        let (memories, start) = match &self.reader {
            Reader::BagOfWords => {
                let shares = Tensor::from_fn((spans.count(), spans.longest()), |source, _| {
                    1.0 / spans.of(source).len() as f32
                });
                let owners: Vec<_> = (0..spans.count()).collect();
                (vec![], vec![Memory::new(&x, &spans).weighted_sum(&shares, &owners)])
            }
            Reader::Convolutional(rounds) => {
                for filters in rounds {
                    (x, spans) = pool(&filters.apply(&[&windows(&x, &spans)]), &spans);
                    x = x.tanh();
                }
                while spans.longest() > 1 {
                    (x, spans) = pool(&x, &spans);
                }
                (vec![], vec![x])
            }
            Reader::Attention(_) => (vec![Memory::new(&x, &spans)], vec![]),
        };
        Encoded { sources, memories, start, covered: false }
    }

    fn predict(&self, encoded: &Encoded, advanced: &[Tensor], rows: &Rows) -> Prediction {
        let (encoding, attention) = match &self.reader {
            Reader::Attention(query) => {
                let (source, owners) = (&encoded.memories[0], &rows.owners);
                let attention =
                    source.spans.softmax(&source.dot(&query.apply(rows), owners), owners);
                (source.weighted_sum(&smooth(&attention), owners), Some(attention))
            }
            _ => (advanced[0].clone(), None),
        };
        // One softmax over both is V h + W enc.
        let hidden = Tensor::concat(&[&self.language.apply(rows).tanh(), &encoding]);
        Prediction { hidden, attention, generate: None, coverage: None }
    }
}

/// Each word with its neighbours side by side, and zeros past the ends of its text.
fn windows(x: &Tensor, spans: &Spans) -> Tensor {
    let mut rows = Vec::new();
    for span in spans.iter() {
        let near = span.clone().flat_map(|word| word..=word + 2 * REACH);
        rows.extend(near.map(|at| at.checked_sub(REACH).filter(|at| span.contains(at))));
    }
    x.select_or_zero(rows).reshape((2 * REACH + 1) * x.width)
}

/// The greater of each pair of words. An odd one out is paired with itself.
fn pool(x: &Tensor, spans: &Spans) -> (Tensor, Spans) {
    let half = |offset: usize| {
        let rows = spans.iter().flat_map(|span| {
            span.clone().step_by(2).map(move |word| (word + offset).min(span.end - 1))
        });
        x.select(rows)
    };
    (half(0).maximum(&half(1)), Spans::new(spans.iter().map(|span| span.len().div_ceil(2))))
}

/// The paper averages smoothed embeddings by the attention. Smoothing the attention gives the same sum.
fn smooth(attention: &Tensor) -> Tensor {
    let zeros = Tensor::zeros(attention.height, REACH);
    let padded = Tensor::concat(&[&zeros, attention, &zeros]);
    let shifted = |by| padded.columns(by..by + attention.width);
    (1..=2 * REACH)
        .fold(shifted(0), |sum, by| sum.add(&shifted(by)))
        .affine(1.0 / REACH as f32, 0.0)
}
