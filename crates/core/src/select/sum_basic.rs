//! SumBasic (Nenkova and Vanderwende 2005): of the sentences that hold the likeliest word, take the one
//! whose words are likeliest on average, then square the probabilities of those words.
//!
//! Each pick costs the sentences that hold that word.

use serde::{Deserialize, Serialize};

use super::lazy::Queue;
use super::{Selection, Selector};

/// SumBasic, over stems without stop words.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct SumBasic {}

impl Selector for SumBasic {
    fn select(&self, selection: &mut Selection) {
        let rows = selection.analysis().counts();
        let postings = rows.transpose();
        let mut p = super::word_distribution(selection);
        let mut words = Queue::new(p.iter().copied().enumerate());
        while !selection.is_full() {
            let Some((word, _)) = words.pop_best(|word| Some(p[word])) else { break };
            let mean = |i| (i, rows.dot(i, &p) / rows.row(i).map(|(_, count)| count).sum::<f64>());
            let holders = postings.columns(word).filter(|&i| selection.admits(i)).map(mean);
            if let Some((sentence, mean)) =
                holders.reduce(|best, next| if next.1 > best.1 { next } else { best })
            {
                selection.take(sentence, mean);
                rows.columns(sentence).for_each(|word| p[word] *= p[word]);
                words.push(word, p[word]);
            }
        }
    }
}
