//! The network that gives each word its chance of staying.
//!
//! A word's features are embedded and summed, an LSTM reads the sentence each way, and a hidden layer
//! joins what they make of the word and of its head. Only the commonest features have embeddings.

mod learner;
mod lstm;

use std::array::from_fn;

use gistmill_core::model_format::FormatError;
use gistmill_nn::activation::{Activations, Pade};
use gistmill_nn::layers::dense::Dense;
pub use learner::Learner;
use lstm::{Lstm, Step, Vector, WIDTH};

use super::features::Features;
use crate::model::Key;
use crate::model::file::Section;
use crate::tree::Tree;

/// A word and its head, each as it was embedded and as it was read each way.
const JOINED: usize = 6 * WIDTH;
/// A stored embedding is this many times its value.
const SCALE: f32 = 128.0;

/// The layers above the embeddings.
#[derive(Debug, Clone)]
struct Layers {
    lstms: [Lstm; 2],
    hidden: Dense<WIDTH>,
    /// Whether a word stays: if its head goes, if its head stays, and without knowing which.
    output: Dense<3>,
}

/// Both readings of a sentence; the second is from its end.
struct BiLstmStates<'a> {
    words: &'a [Vector],
    steps: [Vec<Step>; 2],
}

impl Layers {
    fn read<'a>(&self, words: &'a [Vector]) -> BiLstmStates<'a> {
        BiLstmStates {
            words,
            steps: [
                lstm::forward(&self.lstms[0], words.iter()),
                lstm::forward(&self.lstms[1], words.iter().rev()),
            ],
        }
    }

    /// A word's input to the hidden layer, that layer, and the three chances.
    fn judge(
        &self,
        BiLstmStates { words, steps }: &BiLstmStates,
        word: usize,
        head: Option<usize>,
    ) -> ([f32; JOINED], Vector, [f32; 3]) {
        let view = |i: usize| [words[i], steps[0][i].output, steps[1][words.len() - 1 - i].output];
        let views = [view(word), head.map_or([[0.0; WIDTH]; 3], view)];
        let joined = from_fn(|i| views.as_flattened().as_flattened()[i]);
        let hidden = self.hidden.forward(&joined).map(|unit| unit.max(0.0));
        (joined, hidden, self.output.forward(&hidden).map(Pade::sigmoid))
    }
}

/// Which features have embeddings. A key picks four rows, each of which has 16 bits of its own key.
#[derive(Debug, Clone)]
struct Index(Section);

impl Index {
    fn place(&self, key: Key) -> (usize, [u8; 2]) {
        (
            (((key >> 32) * (self.0.len() as u64 / 8)) >> 32) as usize,
            ((key >> 16) as u16).max(1).to_le_bytes(),
        )
    }

    fn row(&self, key: Key) -> Option<usize> {
        let (group, check) = self.place(key);
        let checks = self.0.as_chunks::<8>().0[group].as_chunks().0;
        checks.iter().position(|&own| own == check).map(|row| 4 * group + row)
    }
}

/// The trained network, whose embeddings are read in place.
#[derive(Debug, Clone)]
pub struct Network {
    index: Index,
    embeddings: Section,
    layers: Layers,
}

fn take<const N: usize>(numbers: &mut &[f32], inputs: usize) -> Result<Dense<N>, FormatError> {
    Ok(Dense(
        numbers.split_off(..(inputs + 1) * N).ok_or(FormatError::Damaged)?.as_chunks().0.to_vec(),
    ))
}

impl Network {
    pub fn of([index, embeddings, layers]: [Section; 3]) -> Result<Self, FormatError> {
        if index.len() < 8 || embeddings.len() != index.len() / 2 * WIDTH {
            return Err(FormatError::Damaged);
        }
        let numbers: Vec<_> =
            layers.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(FormatError::Damaged);
        }
        let numbers = &mut &numbers[..];
        let lstms = [take(numbers, 2 * WIDTH)?, take(numbers, 2 * WIDTH)?];
        let layers =
            Layers { lstms, hidden: take(numbers, JOINED)?, output: take(numbers, WIDTH)? };
        Ok(Self { index: Index(index), embeddings, layers })
    }

    pub fn sections(&self) -> [Section; 3] {
        let Layers { lstms: [forward, backward], hidden, output } = &self.layers;
        let numbers = [
            forward.0.as_flattened(),
            backward.0.as_flattened(),
            hidden.0.as_flattened(),
            output.0.as_flattened(),
        ];
        [
            self.index.0.clone(),
            self.embeddings.clone(),
            numbers.concat().into_iter().flat_map(f32::to_le_bytes).collect(),
        ]
    }

    /// Each word's chance of staying: the mean of its own, and of that which its head's implies.
    pub fn chances(&self, tree: &Tree, features: &[Features]) -> Vec<f32> {
        let embeddings = self.embeddings.as_chunks::<WIDTH>().0;
        let embed = |keys: &Features| {
            let mut sums = [0_i16; WIDTH];
            for row in keys.iter().filter_map(|&key| self.index.row(key)) {
                sums.iter_mut()
                    .zip(embeddings[row])
                    .for_each(|(sum, weight)| *sum += i16::from(weight as i8));
            }
            sums.map(|sum| f32::from(sum.max(0)) / SCALE)
        };
        let words: Vec<_> = features.iter().map(embed).collect();
        let (reading, mut chances) = (self.layers.read(&words), vec![0.0; tree.len()]);
        for i in tree.top_down() {
            let (_, _, [alone, with_head, own]) = self.layers.judge(&reading, i, tree[i].head);
            let head = tree[i].head.map_or(1.0, |head| chances[head]);
            chances[i] = own.midpoint(head * with_head + (1.0 - head) * alone);
        }
        chances
    }
}
