//! A file for each paper. A network says how to start, how to take in a word and what to predict; training
//! and decoding are written once, on those three.

mod abs;
pub mod extractive;
mod nallapati;
mod pointer_generator;

pub use extractive::Extractive;

use crate::error::Result;
use crate::layers::{Dropout, Memory, Output, Spans, Weights};
use crate::options::{Design, Kind};
use crate::tensor::Tensor;
use crate::text::{END, Source, UNKNOWN, Vocabulary};

pub trait Network: Send + Sync {
    /// Reads the sources.
    fn encode<'a>(&self, sources: &'a [&'a Source], dropout: &mut Dropout) -> Encoded<'a>;

    /// Takes in each row's last word. The result is the new state, and then anything else that
    /// [`predict`](Self::predict) needs.
    fn advance(&self, _encoded: &Encoded, state: &[Tensor], _rows: &Rows) -> Vec<Tensor> {
        state.to_vec()
    }

    /// What comes next in each row. Training calls it once, with the rows of all steps.
    fn predict(&self, encoded: &Encoded, advanced: &[Tensor], rows: &Rows) -> Prediction;
}

/// A batch of sources, once read.
pub struct Encoded<'a> {
    pub sources: &'a [&'a Source],
    pub memories: Vec<Memory>,
    /// The decoder's first state, with a row for each source.
    pub start: Vec<Tensor>,
    /// Whether attention heeds coverage, in a network that has it.
    pub covered: bool,
}

/// Summaries in the making.
#[derive(Default)]
pub struct Rows<'a> {
    /// The source of each.
    pub owners: Vec<usize>,
    /// The ids of what each has so far, from the start.
    pub histories: Vec<&'a [u32]>,
}

impl Rows<'_> {
    fn last_words(&self) -> impl Iterator<Item = u32> {
        self.histories.iter().map(|history| history[history.len() - 1])
    }
}

/// For each row, all that decides its next word.
pub struct Prediction {
    /// The input of the softmax over the vocabulary.
    pub hidden: Tensor,
    /// The weight of each word of the source.
    pub attention: Option<Tensor>,
    /// The probability of generating the word, as against copying it by the attention.
    pub generate: Option<Tensor>,
    /// If it counts, the attention of all the steps before.
    pub coverage: Option<Tensor>,
}

/// A network with its softmax.
pub struct Net {
    pub body: Box<dyn Network>,
    pub output: Output,
    pub weights: Weights,
}

impl Net {
    pub fn new(design: &Design, vocabulary: &Vocabulary, mut weights: Weights) -> Result<Self> {
        let (words, size) = (vocabulary.size(), design.hidden);
        let (body, width): (Box<dyn Network>, _) = match design.kind {
            Kind::Abs => {
                let abs = abs::Abs::new(&mut weights, design, words, vocabulary.outputs())?;
                (Box::new(abs), size + design.embedding)
            }
            Kind::Seq2seq => {
                (Box::new(nallapati::Seq2seq::new(&mut weights, design, words)?), size)
            }
            Kind::PointerGenerator => {
                let network =
                    pointer_generator::PointerGenerator::new(&mut weights, design, words)?;
                (Box::new(network), size)
            }
        };
        Ok(Self { body, output: Output::new(&mut weights, width, vocabulary.outputs())?, weights })
    }
}

fn spans(sources: &[&Source]) -> Spans {
    Spans::new(sources.iter().map(|source| source.words.len()))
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
