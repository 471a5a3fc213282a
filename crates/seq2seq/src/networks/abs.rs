//! ABS (Rush, Chopra and Weston 2015): a feed-forward language model that also sees an encoding of the
//! source.
//!
//! Unlike the paper's, it ends a summary by itself, its source embeddings have the size of the others, and
//! their norms are not capped.

use super::{Encoded, EncoderDecoder, Prediction, Prefixes, segments, words};
use crate::layers::{Dropout, Embedding, Linear, Memory, ParameterStore, Segments};
use crate::options::{Architecture, Encoder};
use crate::tensor::Tensor;
use crate::text::{START, Source};

/// C: how many previous words it sees.
const CONTEXT: usize = 5;
/// Q: the words on either side that a convolution or the smoothing covers.
const RADIUS: usize = 2;
/// L: the layers of convolution.
const LAYERS: usize = 3;

pub struct Abs {
    /// E and U.
    language: Context,
    /// F.
    source: Embedding,
    encoder: SourceEncoder,
}

enum SourceEncoder {
    BagOfWords,
    Convolutional(Vec<Linear>),
    /// G and P.
    Attention(Context),
}

/// A linear layer over the previous words' embeddings.
struct Context(Embedding, Linear);

impl Context {
    fn apply(&self, rows: &Prefixes) -> Tensor {
        let ids = rows.histories.iter().flat_map(|history| {
            let back = |back| history.len().checked_sub(back).map_or(START, |at| history[at]);
            (1..=CONTEXT).rev().map(back)
        });
        self.1.apply(&[&self.0.apply(ids, CONTEXT)])
    }
}

impl Abs {
    pub fn new(
        store: &mut ParameterStore,
        architecture: &Architecture,
        words: usize,
        outputs: usize,
    ) -> Self {
        let size = architecture.embedding;
        let context = |store: &mut ParameterStore, name: &str, width| {
            let embedding = Embedding::new(store, &format!("{name}.embedding"), outputs, size);
            Context(embedding, Linear::new(store, name, CONTEXT * size, width))
        };
        let encoder = match architecture.encoder {
            Encoder::BagOfWords => SourceEncoder::BagOfWords,
            Encoder::Convolutional => {
                let inputs = (2 * RADIUS + 1) * size;
                let layer = |at| Linear::new(store, &format!("convolution.{at}"), inputs, size);
                SourceEncoder::Convolutional((0..LAYERS).map(layer).collect())
            }
            Encoder::Attention => SourceEncoder::Attention(context(store, "attention", size)),
        };
        Self {
            language: context(store, "language", architecture.hidden),
            source: Embedding::new(store, "embedding", words, size),
            encoder,
        }
    }
}

impl EncoderDecoder for Abs {
    fn encode<'a>(&self, sources: &'a [&'a Source], dropout: &mut Dropout) -> Encoded<'a> {
        let (mut x, mut segments) =
            (dropout.apply(self.source.apply(words(sources), 1)), segments(sources));
        let (memories, start) = match &self.encoder {
            SourceEncoder::BagOfWords => {
                let shares =
                    Tensor::from_fn((segments.count(), segments.longest()), |source, _| {
                        1.0 / segments.of(source).len() as f32
                    });
                let source_ids: Vec<_> = (0..segments.count()).collect();
                (vec![], vec![Memory::new(&x, &segments).weighted_sum(&shares, &source_ids)])
            }
            SourceEncoder::Convolutional(layers) => {
                for filters in layers {
                    (x, segments) = max_pool(&filters.apply(&[&windows(&x, &segments)]), &segments);
                    x = x.tanh();
                }
                while segments.longest() > 1 {
                    (x, segments) = max_pool(&x, &segments);
                }
                (vec![], vec![x])
            }
            SourceEncoder::Attention(_) => (vec![Memory::new(&x, &segments)], vec![]),
        };
        Encoded { sources, memories, start, covered: false }
    }

    fn predict(&self, encoded: &Encoded, step_outputs: &[Tensor], rows: &Prefixes) -> Prediction {
        let (encoding, attention) = match &self.encoder {
            SourceEncoder::Attention(query) => {
                let (source, source_ids) = (&encoded.memories[0], &rows.source_ids);
                let attention = source
                    .segments
                    .softmax(&source.dot(&query.apply(rows), source_ids), source_ids);
                (source.weighted_sum(&smooth(&attention), source_ids), Some(attention))
            }
            _ => (step_outputs[0].clone(), None),
        };
        // One softmax over both is V h + W enc.
        let hidden = Tensor::concat(&[&self.language.apply(rows).tanh(), &encoding]);
        Prediction { hidden, attention, p_gen: None, coverage: None }
    }
}

/// Each word with its neighbours side by side, and zeros past the ends of its text.
fn windows(x: &Tensor, segments: &Segments) -> Tensor {
    let mut rows = Vec::new();
    for span in segments.iter() {
        let near = span.clone().flat_map(|word| word..=word + 2 * RADIUS);
        rows.extend(near.map(|at| at.checked_sub(RADIUS).filter(|at| span.contains(at))));
    }
    x.select_or_zero(rows).reshape((2 * RADIUS + 1) * x.width)
}

/// Max pooling over pairs of words. An odd one out is paired with itself.
fn max_pool(x: &Tensor, segments: &Segments) -> (Tensor, Segments) {
    let half = |offset: usize| {
        let rows = segments.iter().flat_map(|span| {
            span.clone().step_by(2).map(move |word| (word + offset).min(span.end - 1))
        });
        x.select(rows)
    };
    (half(0).maximum(&half(1)), Segments::new(segments.iter().map(|span| span.len().div_ceil(2))))
}

/// The paper averages smoothed embeddings by the attention. Smoothing the attention gives the same sum.
fn smooth(attention: &Tensor) -> Tensor {
    let zeros = Tensor::zeros(attention.height, RADIUS);
    let padded = Tensor::concat(&[&zeros, attention, &zeros]);
    let shifted = |by| padded.columns(by..by + attention.width);
    (1..=2 * RADIUS)
        .fold(shifted(0), |sum, by| sum.add(&shifted(by)))
        .affine(1.0 / RADIUS as f32, 0.0)
}
