//! A priority queue of sentences.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Sentences by their last known gain; ties go to the earlier one.
pub struct Queue(BinaryHeap<(i64, Reverse<usize>)>);

/// Maps a float's bits to an integer of the same order, and back.
fn flip(bits: i64) -> i64 {
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}

fn entry((sentence, gain): (usize, f64)) -> (i64, Reverse<usize>) {
    // Adding 0 turns -0 into 0.
    (flip((gain + 0.0).to_bits() as i64), Reverse(sentence))
}

impl Queue {
    /// A queue of sentences, each with a bound on its gain.
    pub fn new(bounds: impl IntoIterator<Item = (usize, f64)>) -> Self {
        Self(bounds.into_iter().map(entry).collect())
    }

    /// Adds a sentence.
    pub fn push(&mut self, sentence: usize, bound: f64) {
        self.0.push(entry((sentence, bound)));
    }

    /// Removes the sentence with the greatest bound.
    pub fn pop(&mut self) -> Option<(usize, f64)> {
        self.0.pop().map(|(key, Reverse(sentence))| (sentence, f64::from_bits(flip(key) as u64)))
    }

    /// Removes the sentence with the greatest present gain. One whose gain is `None` is dropped for good.
    pub fn pop_best(&mut self, mut gain: impl FnMut(usize) -> Option<f64>) -> Option<(usize, f64)> {
        loop {
            let (sentence, _) = self.pop()?;
            let Some(gain) = gain(sentence) else { continue };
            if self.0.peek().is_none_or(|next| entry((sentence, gain)) >= *next) {
                return Some((sentence, gain));
            }
            self.push(sentence, gain);
        }
    }
}
