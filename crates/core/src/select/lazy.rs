//! Lazy greedy search (Minoux 1978). Where a sentence's gain can only fall as others are taken, an old
//! gain is an upper bound, and most sentences need never be looked at again.

use super::Selection;
pub use super::queue::Queue;

/// A measure of a summary to which each sentence adds less as the summary grows.
pub trait Objective {
    /// What the sentence would add now, or `None` if it is of no use.
    fn gain(&mut self, selection: &Selection, sentence: usize) -> Option<f64>;

    /// Records that it was taken.
    fn take(&mut self, sentence: usize);
}

/// Takes the sentence with the greatest gain until none is left.
pub fn maximize(selection: &mut Selection, objective: &mut impl Objective, mut queue: Queue) {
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
