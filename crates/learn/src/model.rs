//! A trained model, as a ranker.

use std::sync::Arc;

use gistmill_core::Ranker;
use gistmill_core::model_format::FormatError;
use gistmill_core::rank::{Context, Ranking};
use gistmill_metrics::WordNet;
use gistmill_nn::Matrix;

use crate::error::Error;
use crate::features::{Feature, Group, Topic};
use crate::learners::{Learner, Scorer};

const OUT_OF_DOMAIN: &str =
    "the input is unlike the texts that the model was trained on, so `gist` ranked it";

/// A trained model: its features and its weights.
#[derive(Clone)]
pub struct Model {
    pub(crate) features: Vec<&'static Feature>,
    pub(crate) scorer: Scorer,
}

impl Model {
    /// The kind of model.
    pub fn learner(&self) -> Learner {
        match &self.scorer {
            Scorer::Mlp(_) => Learner::Ranker,
            Scorer::Svm(ensemble) if ensemble.size() == 1 => Learner::Svm,
            Scorer::Svm(_) => Learner::SvmEnsemble,
            Scorer::Svr(_) => Learner::Svr,
            Scorer::Crf(_) => Learner::Crf,
        }
    }

    /// The features that it computes.
    pub fn features(&self) -> &[&'static Feature] {
        &self.features
    }

    /// Whether any of them reads WordNet.
    pub fn needs_wordnet(&self) -> bool {
        self.features.iter().any(|feature| feature.group == Group::WordNet)
    }

    /// Whether it was trained with queries.
    pub(crate) fn reads_query(&self) -> bool {
        self.features.iter().any(|feature| feature.name.starts_with("query-"))
    }

    pub(crate) fn rank(&self, context: &Context, wordnet: Option<&WordNet>) -> Ranking {
        let context = &Context { query: context.query.filter(|_| self.reads_query()), ..*context };
        let topic = Topic::new(context, wordnet);
        let by = |sentences: &Matrix, score: &dyn Fn(usize, &[f32]) -> f32| Ranking {
            factors: if context.explain { self.attribute(sentences, score) } else { Vec::new() },
            ..sentences.rows().enumerate().map(|(i, row)| f64::from(score(i, row))).collect()
        };
        let sentences = || topic.extract(&self.features);
        match &self.scorer {
            Scorer::Svm(ensemble) => by(&sentences(), &|_, row| ensemble.score(row)),
            Scorer::Svr(svr) => by(&sentences(), &|_, row| svr.score(row)),
            Scorer::Crf(crf) => {
                let sentences = sentences();
                Ranking {
                    scores: crf.marginals(&sentences, topic.document_lengths()),
                    ..by(&sentences, &|_, row| crf.emission(row))
                }
            }
            Scorer::Mlp(ranker) => {
                let Some(prediction) = ranker.predict(&topic, &self.features) else {
                    return Ranking { warnings: vec![OUT_OF_DOMAIN.into()], ..topic.into_gist() };
                };
                let mut ranking = by(&prediction.sentences, &|i, row| prediction.score(i, row));
                if context.explain {
                    let mean =
                        prediction.overlaps().iter().sum::<f32>() / ranking.scores.len() as f32;
                    let gain =
                        |(score, overlap): (&f64, &f32)| score * f64::from(1.0 - mean / overlap);
                    let gains =
                        ranking.scores.iter().zip(prediction.overlaps()).map(gain).collect();
                    ranking.factors.push(("words", gains));
                }
                blend(
                    Ranking { worth: prediction.worth, ..ranking },
                    topic.gist(),
                    prediction.confidence,
                )
            }
        }
    }

    /// What each score would lose if one feature were at its mean for the topic.
    fn attribute(
        &self,
        sentences: &Matrix,
        score: &dyn Fn(usize, &[f32]) -> f32,
    ) -> Vec<(&'static str, Vec<f64>)> {
        let scores: Vec<_> = sentences.rows().enumerate().map(|(i, row)| score(i, row)).collect();
        let effects = |(at, feature): (usize, &&Feature)| {
            let mean = sentences.rows().map(|row| row[at]).sum::<f32>() / scores.len() as f32;
            let effect = |(i, row): (usize, &[f32])| {
                let mut usual = row.to_vec();
                usual[at] = mean;
                f64::from(scores[i] - score(i, &usual))
            };
            (feature.name, sentences.rows().enumerate().map(effect).collect())
        };
        self.features
            .iter()
            .enumerate()
            .filter(|(_, feature)| feature.group != Group::Topic)
            .map(effects)
            .collect()
    }
}

/// The weighted mean of two rankings, each brought to the scale of the first.
fn blend(mut ranking: Ranking, other: &Ranking, share: f32) -> Ranking {
    if share == 1.0 {
        return ranking;
    }
    let best = |ranking: &Ranking| ranking.scores.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let total =
        |ranking: &Ranking| ranking.worth.iter().map(|worth| worth.first).sum::<f32>().max(1e-30);
    let scales = (best(&ranking) / best(other), total(&ranking) / total(other));
    for (score, other) in ranking.scores.iter_mut().zip(&other.scores) {
        *score += f64::from(1.0 - share) * (other * scales.0 - *score);
    }
    for (worth, other) in ranking.worth.iter_mut().zip(&other.worth) {
        worth.first += (1.0 - share) * (other.first * scales.1 - worth.first);
        worth.again += (1.0 - share) * (other.again - worth.again);
    }
    ranking
}

/// A model, with what its features need.
#[derive(Clone)]
pub struct Trained {
    model: Arc<Model>,
    wordnet: Option<Arc<WordNet>>,
}

impl Trained {
    /// The ranker of this model.
    pub fn new(model: Arc<Model>, wordnet: Option<Arc<WordNet>>) -> Result<Self, Error> {
        if model.needs_wordnet() && wordnet.is_none() {
            return Err(Error::NeedsWordNet);
        }
        Ok(Self { model, wordnet })
    }
}

impl Ranker for Trained {
    fn rank(&self, context: &Context) -> Result<Ranking, gistmill_core::Error> {
        let ranking = self.model.rank(context, self.wordnet.as_deref());
        let worth = ranking.worth.iter().map(|worth| f64::from(worth.first + worth.again));
        // A file can have the right checksum and still hold weights that no training gives.
        match ranking.scores.iter().copied().chain(worth).all(f64::is_finite) {
            true => Ok(ranking),
            false => Err(gistmill_core::Error::Model(FormatError::Damaged.to_string().into())),
        }
    }

    fn reads_query(&self) -> bool {
        self.model.reads_query()
    }
}
