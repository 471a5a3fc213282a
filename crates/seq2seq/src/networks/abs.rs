//! ABS (Rush, Chopra and Weston 2015): a feed-forward language model that also sees an encoding of the
//! source.
//!
//! Unlike the paper's, it ends a summary by itself, its source embeddings have the size of the others, and
//! their norms are not capped.

use candle_core::{Result, Tensor};

use super::{Encoded, Network, Prediction, Rows, spans, words};
use crate::layers::{
    Dropout, Embedding, Linear, Memory, Spans, Weights, select, select_or_zero, tabulate,
};
use crate::options::{Design, Encoder};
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
    fused: bool,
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
    fn apply(&self, rows: &Rows) -> Result<Tensor> {
        let ids = rows.histories.iter().flat_map(|history| {
            let back = |back| history.len().checked_sub(back).map_or(START, |at| history[at]);
            (1..=CONTEXT).rev().map(back)
        });
        self.1.apply(&[&self.0.apply(ids, CONTEXT)?])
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
            fused: weights.backend.fused,
        })
    }
}

impl Network for Abs {
    fn encode<'a>(&self, sources: &'a [&'a Source], dropout: &mut Dropout) -> Result<Encoded<'a>> {
        let (mut x, mut spans) =
            (dropout.apply(self.source.apply(words(sources), 1)?)?, spans(sources));
        let (memories, start) = match &self.reader {
            Reader::BagOfWords => {
                let shares =
                    tabulate((spans.count(), spans.longest()), x.device(), |source, _| {
                        1.0 / spans.of(source).len() as f32
                    })?;
                let owners: Vec<_> = (0..spans.count()).collect();
                (vec![], vec![Memory::new(&x, &spans, self.fused)?.weigh(&shares, &owners)?])
            }
            Reader::Convolutional(rounds) => {
                for filters in rounds {
                    (x, spans) = pool(&filters.apply(&[&windows(&x, &spans)?])?, &spans)?;
                    x = x.tanh()?;
                }
                while spans.longest() > 1 {
                    (x, spans) = pool(&x, &spans)?;
                }
                (vec![], vec![x])
            }
            Reader::Attention(_) => (vec![Memory::new(&x, &spans, self.fused)?], vec![]),
        };
        Ok(Encoded { sources, memories, start, covered: false })
    }

    fn predict(&self, encoded: &Encoded, advanced: &[Tensor], rows: &Rows) -> Result<Prediction> {
        let (encoding, attention) = match &self.reader {
            Reader::Attention(query) => {
                let (source, owners) = (&encoded.memories[0], &rows.owners);
                let attention =
                    source.spans.softmax(&source.dot(&query.apply(rows)?, owners)?, owners)?;
                (source.weigh(&smooth(&attention)?, owners)?, Some(attention))
            }
            _ => (advanced[0].clone(), None),
        };
        // One softmax over both is V h + W enc.
        let hidden = Tensor::cat(&[self.language.apply(rows)?.tanh()?, encoding], 1)?;
        Ok(Prediction { hidden, attention, generate: None, coverage: None })
    }
}

/// Each word with its neighbours side by side, and zeros past the ends of its text.
fn windows(x: &Tensor, spans: &Spans) -> Result<Tensor> {
    let mut rows = Vec::new();
    for span in spans.iter() {
        let near = span.clone().flat_map(|word| word..=word + 2 * REACH);
        rows.extend(near.map(|at| at.checked_sub(REACH).filter(|at| span.contains(at))));
    }
    select_or_zero(x, rows)?.reshape((x.dim(0)?, ()))
}

/// The greater of each pair of words. An odd one out is paired with itself.
fn pool(x: &Tensor, spans: &Spans) -> Result<(Tensor, Spans)> {
    let half = |offset: usize| {
        let rows = spans.iter().flat_map(|span| {
            span.clone().step_by(2).map(move |word| (word + offset).min(span.end - 1))
        });
        select(x, rows)
    };
    Ok((half(0)?.maximum(&half(1)?)?, Spans::new(spans.iter().map(|span| span.len().div_ceil(2)))))
}

/// The paper averages smoothed embeddings by the attention. Smoothing the attention gives the same sum.
fn smooth(attention: &Tensor) -> Result<Tensor> {
    let (padded, words) = (attention.pad_with_zeros(1, REACH, REACH)?, attention.dim(1)?);
    let shifted = |by| padded.narrow(1, by, words)?.contiguous();
    (1..=2 * REACH).try_fold(shifted(0)?, |sum, by| sum + shifted(by)?)? / REACH as f64
}
