//! KL-sum (Haghighi and Vanderwende 2009): take the sentence that brings the summary's distribution of
//! words closest to the input's, while that helps.
//!
//! Nearly linear in the text. The divergence is `ln(length + δV) - Σ p(w) ln(count(w) + δ)` plus a
//! constant; the sum has diminishing returns, so sentences of one length are searched lazily.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::lazy::unbounded;
use super::{Selection, Selector};

/// KL-sum, over stems without stop words.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct KlSum {
    /// δ, which is added to each word's count in the summary. With a much smaller one, no sentence of a
    /// long text lowers the divergence.
    #[serde(deserialize_with = "crate::parameter::positive")]
    pub smoothing: f64,
}

impl Default for KlSum {
    fn default() -> Self {
        Self { smoothing: 1.0 }
    }
}

impl Selector for KlSum {
    fn select(&self, selection: &mut Selection) {
        let rows = selection.analysis().counts();
        let input = super::word_distribution(selection);
        let mut counts = vec![self.smoothing; rows.width()];
        let vocabulary = selection.analysis().frequencies().iter().filter(|&&df| df > 0).count();
        let mut total = self.smoothing * vocabulary as f64;

        let mut by_length = BTreeMap::<usize, Vec<usize>>::new();
        for i in (0..rows.height()).filter(|&i| rows.row(i).len() > 0) {
            by_length
                .entry(rows.row(i).map(|(_, count)| count as usize).sum())
                .or_default()
                .push(i);
        }
        let mut queues: Vec<_> = by_length
            .into_iter()
            .map(|(length, group)| (length as f64, unbounded(group)))
            .collect();
        while !selection.is_full() {
            let matched = |i| {
                let terms =
                    rows.row(i).map(|(term, count)| input[term] * (count / counts[term]).ln_1p());
                selection.admits(i).then(|| terms.sum::<f64>())
            };
            let leaders = queues.iter_mut().filter_map(|(length, queue)| {
                let (sentence, matched) = queue.pop_best(matched)?;
                queue.push(sentence, matched);
                Some((sentence, matched - (*length / total).ln_1p(), *length))
            });
            let best = leaders.max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0)));
            // An empty summary is uniform, which is no standard to meet; and a count must be met.
            let wanted = selection.picks().is_empty() || !selection.limit().is_length();
            let Some((sentence, gain, length)) = best.filter(|best| best.1 > 0.0 || wanted) else {
                break;
            };
            selection.take(sentence, gain);
            rows.add_row(sentence, 1.0, &mut counts);
            total += length;
        }
    }
}
