//! The ranker of `auto`: the product of how much of the topic a sentence holds, how early it stands,
//! and how well it reads alone.
//!
//! Linear in the text. The topic is a centroid in which early sentences and the title count for more.

use serde::{Deserialize, Serialize};

use super::{Context, Ranker, Ranking};
use crate::analysis::Analysis;
use crate::cues;
use crate::error::Error;

/// The default ranker.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Gist {
    /// How much an early place counts; 0 ignores position.
    #[serde(deserialize_with = "crate::parameter::weight")]
    pub position: f64,
}

impl Default for Gist {
    fn default() -> Self {
        Self { position: 1.0 }
    }
}

impl Gist {
    fn earliness(&self, analysis: &Analysis) -> Vec<f64> {
        let early = |position: usize| 1.0 + self.position * 2.0 / (1.0 + position as f64 / 3.0);
        analysis.sentences().iter().map(|sentence| early(sentence.position) / early(0)).collect()
    }
}

fn topicality(analysis: &Analysis, earliness: &[f64]) -> Vec<f64> {
    let counts = analysis.counts();
    let mut weights = vec![0.0; analysis.term_count()];
    for (i, early) in earliness.iter().enumerate() {
        counts.columns(i).for_each(|term| weights[term] += early);
    }
    weights.iter_mut().for_each(|weight| *weight = weight.sqrt());
    analysis.title_terms().iter().for_each(|term| weights[term.index()] *= 1.5);
    let held = |i| {
        counts.columns(i).map(|term| weights[term]).sum::<f64>()
            / (analysis.tokens(i).len() + 15) as f64
    };
    let held: Vec<f64> = (0..analysis.len()).map(held).collect();
    let most = held.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    held.into_iter().map(|held| (held / most).max(1e-3)).collect()
}

fn form(analysis: &Analysis, i: usize) -> f64 {
    let text = analysis.text(i);
    let factor = |holds: bool, factor: f64| if holds { factor } else { 1.0 };
    factor(cues::is_quotation(text), 0.6)
        * factor(text.ends_with(['?', '？']), 0.5)
        * factor(cues::states_purpose(analysis, i), 1.5)
        * (50.0 / analysis.tokens(i).len() as f64).min(1.0)
}

impl Ranker for Gist {
    fn rank(&self, &Context { analysis, .. }: &Context) -> Result<Ranking, Error> {
        let earliness = self.earliness(analysis);
        let topic = topicality(analysis, &earliness);
        let form: Vec<_> = (0..analysis.len()).map(|i| form(analysis, i)).collect();
        let scores = (0..analysis.len()).map(|i| topic[i] * earliness[i] * form[i]).collect();
        let factors = vec![("topic", topic), ("position", earliness), ("form", form)];
        Ok(Ranking { scores, factors, ..Ranking::default() })
    }
}
