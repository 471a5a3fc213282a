//! From counts against each reference to one precision, recall and F.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How several references give one score.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MultiReference {
    /// The one with the best F, as rouge-score's `score_multi`.
    Best,
    /// The one with the best recall, as the `-f B` of ROUGE-1.5.5.
    #[serde(alias = "b", alias = "B")]
    BestRecall,
    /// Their counts added up, as the `-f A` of ROUGE-1.5.5.
    #[serde(alias = "a", alias = "A")]
    Pooled,
    /// The mean of their scores.
    Mean,
}

/// What a summary shares with one reference.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Counts {
    pub hits: f64,
    /// What precision and recall divide the hits by.
    pub summary: f64,
    pub reference: f64,
    /// The power that undoes a weighting.
    pub power: f64,
    /// What [`MultiReference::BestRecall`] compares.
    pub rank_key: f64,
}

pub(super) fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

impl Counts {
    pub fn new(hits: usize, summary: usize, reference: usize) -> Self {
        let [hits, summary, reference] = [hits, summary, reference].map(|count| count as f64);
        Self { hits, summary, reference, power: 1.0, rank_key: share(hits, reference) }
    }

    /// For N and S, the script compares references by their printed recall.
    pub fn rounded(self, perl: bool) -> Self {
        if perl { Self { rank_key: five_decimals(self.rank_key), ..self } } else { self }
    }

    pub fn scores(&self, perl: bool) -> [f64; 3] {
        let round = |value| if perl { five_decimals(value) } else { value };
        let [precision, recall] = [self.summary, self.reference].map(|whole| {
            let share = share(self.hits, whole);
            round(if self.power == 1.0 { share } else { share.powf(self.power) })
        });
        [precision, recall, round(share(2.0 * precision * recall, precision + recall))]
    }
}

impl MultiReference {
    pub(crate) fn signature(self, jackknife: bool) -> String {
        let name = match self {
            Self::Best => "best",
            Self::BestRecall => "best-recall",
            Self::Pooled => "pooled",
            Self::Mean => "mean",
        };
        format!("refs:{name}{}", if jackknife { "+jackknife" } else { "" })
    }

    /// Precision, recall and F, from the counts of at least one reference.
    pub(crate) fn combine(self, counts: &[Counts], jackknife: bool, perl: bool) -> [f64; 3] {
        if jackknife && counts.len() > 1 {
            let without = |index| [&counts[..index], &counts[index + 1..]].concat();
            return mean((0..counts.len()).map(|index| self.combine(&without(index), false, perl)));
        }
        let first_best = |rank_key: &dyn Fn(&Counts) -> f64| {
            counts.iter().copied().reduce(|a, b| if rank_key(&b) > rank_key(&a) { b } else { a })
        };
        let chosen = match self {
            Self::Mean => return mean(counts.iter().map(|counts| counts.scores(perl))),
            Self::Best => first_best(&|counts| counts.scores(perl)[2]),
            Self::BestRecall => first_best(&|counts| counts.rank_key),
            Self::Pooled => counts.iter().copied().reduce(|a, b| Counts {
                hits: a.hits + b.hits,
                summary: a.summary + b.summary,
                reference: a.reference + b.reference,
                ..a
            }),
        };
        chosen.map_or([0.0; 3], |counts| counts.scores(perl))
    }
}

fn mean(scores: impl ExactSizeIterator<Item = [f64; 3]>) -> [f64; 3] {
    let count = scores.len() as f64;
    let sums = scores.fold([0.0; 3], |sums, scores| std::array::from_fn(|i| sums[i] + scores[i]));
    sums.map(|sum| share(sum, count))
}

/// The number as `sprintf("%.5f")` rounds it. Scaling by 100,000 would break some ties otherwise.
pub(crate) fn five_decimals(value: f64) -> f64 {
    format!("{value:.5}").parse().unwrap_or(value)
}
