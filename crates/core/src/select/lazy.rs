//! Lazy greedy search (Minoux 1978). Where a sentence's gain can only fall as others are taken, an old
//! gain is an upper bound, and most sentences need never be looked at again.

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

/// A measure of a summary to which each sentence adds less as the summary grows.
pub trait Objective {
    /// What the sentence would add now, or `None` if it is of no use.
    fn gain(&mut self, selection: &super::Selection, sentence: usize) -> Option<f64>;

    /// Records that it was taken.
    fn take(&mut self, sentence: usize);
}

/// Takes the sentence with the greatest gain until none is left.
pub fn maximize(
    selection: &mut super::Selection,
    objective: &mut impl Objective,
    mut queue: Queue,
) {
    while !selection.is_full() {
        let gain = |i| if selection.admits(i) { objective.gain(selection, i) } else { None };
        let Some((sentence, gain)) = queue.pop_best(gain) else { break };
        selection.take(sentence, gain);
        objective.take(sentence);
    }
}

/// A queue that looks at each of these sentences at least once.
pub fn unbounded(sentences: impl IntoIterator<Item = usize>) -> Queue {
    Queue::new(sentences.into_iter().map(|sentence| (sentence, f64::INFINITY)))
}
