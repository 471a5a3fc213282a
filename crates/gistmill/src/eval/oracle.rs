//! The greedy oracle (Nallapati et al. 2017): the extract that reads the references.
//!
//! It adds the sentence that most raises ROUGE-1 F plus ROUGE-2 F, until none that fits gains. That
//! is a close ceiling for extractive methods, not a strict one, and gives the labels for training.
//! Unlike PreSumm's it counts repeated n-grams, as ROUGE does.

use gistmill_core::rank::Context;
use gistmill_core::select::Selection;
use gistmill_core::{Analysis, Budget};
use gistmill_metrics::rouge::{Oracle, Tokenizer};

/// The sentences that it takes, in that order; none if none fits and shares a word with a reference.
pub fn greedy_oracle(
    analysis: &Analysis,
    references: &[&str],
    budget: Budget,
    tokenizer: &Tokenizer,
) -> Vec<usize> {
    let sentences = 0..analysis.len();
    let mut oracle =
        Oracle::new(tokenizer, sentences.clone().map(|i| analysis.text(i)), references);
    let ranking = vec![1.0; analysis.len()].into();
    let mut selection = Selection::new(Context::of(analysis), &ranking, budget.limit(analysis));
    let mut score = 0.0;
    while !selection.is_full() {
        let (mut best, before) = (None, score);
        for sentence in sentences.clone() {
            let with = oracle.score_with(sentence);
            if with > score && selection.admits(sentence) {
                (best, score) = (Some(sentence), with);
            }
        }
        let Some(best) = best else { break };
        selection.take(best, score - before);
        oracle.add(best);
    }
    selection.picks().iter().map(|pick| pick.sentence).collect()
}
