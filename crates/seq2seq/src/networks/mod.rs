//! A file for each paper. A network has an encoder, a decoder step and a prediction; training and
//! decoding are written once, on those three.

mod abs;
pub mod extractive;
mod nallapati;
mod pointer_generator;

pub use extractive::ExtractiveWeights;

use crate::layers::{Dropout, Memory, OutputLayer, ParameterStore, Segments};
use crate::options::{Architecture, Kind};
use crate::tensor::Tensor;
use crate::text::{END, Source, UNKNOWN, Vocabulary};

pub trait EncoderDecoder: Send + Sync {
    /// Encodes the sources.
    fn encode<'a>(&self, sources: &'a [&'a Source], dropout: &mut Dropout) -> Encoded<'a>;

    /// One decoder step, on each row's last word. The result is the new state, and then anything else that
    /// [`predict`](Self::predict) needs.
    fn step(&self, _encoded: &Encoded, state: &[Tensor], _rows: &Prefixes) -> Vec<Tensor> {
        state.to_vec()
    }

    /// Predicts the next word of each row. Training calls it once, with the rows of all steps.
    fn predict(&self, encoded: &Encoded, step_outputs: &[Tensor], rows: &Prefixes) -> Prediction;
}

/// The encoder's output for a batch of sources.
pub struct Encoded<'a> {
    pub sources: &'a [&'a Source],
    pub memories: Vec<Memory>,
    /// The decoder's first state, with a row for each source.
    pub start: Vec<Tensor>,
    /// Whether attention uses coverage, in a network that has it.
    pub covered: bool,
}

/// A batch of partial summaries, one in each row.
#[derive(Default)]
pub struct Prefixes<'a> {
    /// The source of each.
    pub source_ids: Vec<usize>,
    /// The ids of what each has so far, from the start.
    pub histories: Vec<&'a [u32]>,
}

impl Prefixes<'_> {
    fn last_words(&self) -> impl Iterator<Item = u32> {
        self.histories.iter().map(|history| history[history.len() - 1])
    }
}

/// For each row, the parts of the next word's distribution.
pub struct Prediction {
    /// The input of the softmax over the vocabulary.
    pub hidden: Tensor,
    /// The weight of each word of the source.
    pub attention: Option<Tensor>,
    /// The probability of generating the word, as against copying it by the attention.
    pub p_gen: Option<Tensor>,
    /// With coverage, the sum of the attention of all earlier steps.
    pub coverage: Option<Tensor>,
}

/// A network with its softmax.
pub struct Network {
    pub body: Box<dyn EncoderDecoder>,
    pub output: OutputLayer,
    pub store: ParameterStore,
}

impl Network {
    pub fn new(
        architecture: &Architecture,
        vocabulary: &Vocabulary,
        mut store: ParameterStore,
    ) -> Self {
        let (words, size) = (vocabulary.size(), architecture.hidden);
        let (body, width): (Box<dyn EncoderDecoder>, _) = match architecture.kind {
            Kind::Abs => {
                let abs = abs::Abs::new(&mut store, architecture, words, vocabulary.outputs());
                (Box::new(abs), size + architecture.embedding)
            }
            Kind::Seq2seq => {
                (Box::new(nallapati::Seq2seq::new(&mut store, architecture, words)), size)
            }
            Kind::PointerGenerator => {
                let network =
                    pointer_generator::PointerGenerator::new(&mut store, architecture, words);
                (Box::new(network), size)
            }
        };
        Self { body, output: OutputLayer::new(&mut store, width, vocabulary.outputs()), store }
    }
}

fn segments(sources: &[&Source]) -> Segments {
    Segments::new(sources.iter().map(|source| source.words.len()))
}

fn words<'a>(sources: &'a [&Source]) -> impl Iterator<Item = u32> + use<'a> {
    sources.iter().flat_map(|source| &source.words).copied()
}

/// The words of a softmax, in order. Under the large-vocabulary trick they are those that are needed, topped
/// up to `size` with the commonest.
pub fn shortlist<'a>(
    size: Option<usize>,
    outputs: usize,
    needed: impl Iterator<Item = &'a u32>,
) -> Vec<usize> {
    let Some(size) = size else { return (0..outputs).collect() };
    let mut chosen = vec![false; outputs];
    for id in needed.chain(&[UNKNOWN, END]).map(|&id| id as usize).filter(|&id| id < outputs) {
        chosen[id] = true;
    }
    let room = size.saturating_sub(chosen.iter().filter(|&&chosen| chosen).count());
    chosen.iter_mut().filter(|chosen| !**chosen).take(room).for_each(|chosen| *chosen = true);
    (0..outputs).filter(|&word| chosen[word]).collect()
}
