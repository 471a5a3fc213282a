//! Why a sentence was chosen.

use crate::analysis::Analysis;
use crate::rank::Ranking;
use crate::select::Pick;
use crate::summary::{Explanation, Factor};

const KEY_WORDS: usize = 5;
/// Of more factors than this, only the strongest are given.
const FACTORS: usize = 6;

/// Explains picks from one ranking.
pub struct Explainer {
    descending: Vec<f64>,
}

impl Explainer {
    pub fn new(ranking: &Ranking) -> Self {
        let mut descending = ranking.scores.clone();
        descending.sort_by(|a, b| b.total_cmp(a));
        Self { descending }
    }

    pub fn explain(
        &self,
        analysis: &Analysis,
        ranking: &Ranking,
        order: usize,
        pick: Pick,
    ) -> Explanation {
        let (Pick { sentence, gain }, frequencies) = (pick, analysis.frequencies());
        let mut terms: Vec<_> =
            analysis.counts().columns(sentence).filter(|&term| frequencies[term] > 1).collect();
        terms.sort_by_key(|&term| std::cmp::Reverse(frequencies[term]));
        let factor =
            |(name, values): &(&'static str, Vec<f64>)| Factor { name, value: values[sentence] };
        let mut factors: Vec<_> = ranking.factors.iter().map(factor).collect();
        if factors.len() > FACTORS {
            factors.sort_by(|a, b| b.value.abs().total_cmp(&a.value.abs()));
            factors.truncate(FACTORS);
        }
        Explanation {
            rank: self.descending.partition_point(|&score| score > ranking.scores[sentence]) + 1,
            candidates: analysis.len(),
            pick: order + 1,
            gain,
            factors,
            key_words: terms
                .iter()
                .take(KEY_WORDS)
                .map(|&term| analysis.form(term).into())
                .collect(),
        }
    }
}
