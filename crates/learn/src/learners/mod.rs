//! The kinds of model. There is a file for each.

mod crf;
pub(crate) mod mlp;
mod svm;
mod svr;

use gistmill_nn::Matrix;
use serde::{Deserialize, Serialize};

use crate::example::LabelledExample;
use crate::features::{Feature, Group};
use crate::labels::Labels;

/// The SVM and SVR see about this many sentences at most, which bounds their memory.
const MAX_ROWS: usize = 200_000;

/// A kind of model.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Learner {
    /// Two small networks: one learns which words a summary uses, the other which sentences.
    #[default]
    Ranker,
    /// Four SVMs, each without a quarter of the topics.
    SvmEnsemble,
    /// One SVM.
    Svm,
    /// Support vector regression.
    Svr,
    /// A linear-chain CRF.
    Crf,
}

/// What a model has learned. Stored models depend on the order of these variants.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Scorer {
    Mlp(mlp::MlpRanker),
    Svm(svm::Ensemble),
    Svr(svr::Svr),
    Crf(crf::Crf),
}

impl Learner {
    /// Every learner.
    pub const ALL: [Self; 5] = [Self::Ranker, Self::SvmEnsemble, Self::Svm, Self::Svr, Self::Crf];

    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ranker => "ranker",
            Self::SvmEnsemble => "svm-ensemble",
            Self::Svm => "svm",
            Self::Svr => "svr",
            Self::Crf => "crf",
        }
    }

    /// Whether it uses features of this group, unless told otherwise.
    pub fn uses_by_default(self, group: Group) -> bool {
        match group {
            Group::Plain | Group::Layout => true,
            Group::Topic => self == Self::Ranker,
            _ => self != Self::Ranker,
        }
    }

    /// The labels of its paper.
    pub fn default_labels(self) -> Labels {
        if self == Self::Svr { Labels::Average } else { Labels::Oracle }
    }

    pub(crate) fn classifies(self) -> bool {
        matches!(self, Self::SvmEnsemble | Self::Svm | Self::Crf)
    }

    pub(crate) fn fit(
        self,
        seed: u64,
        cost: f64,
        features: &[&Feature],
        examples: &[LabelledExample],
        progress: &mut dyn FnMut(f64),
    ) -> Scorer {
        let (rng, penalty) = (&mut fastrand::Rng::with_seed(seed), cost as f32);
        match self {
            Self::Ranker => Scorer::Mlp(mlp::MlpRanker::fit(features, examples, rng, progress)),
            Self::SvmEnsemble | Self::Svm => {
                let models = if self == Self::Svm { 1 } else { 4 };
                let samples = subsample(examples, rng);
                Scorer::Svm(svm::Ensemble::fit(&samples, models, penalty, rng, progress))
            }
            Self::Svr => {
                Scorer::Svr(svr::Svr::fit(&subsample(examples, rng), penalty, rng, progress))
            }
            Self::Crf => Scorer::Crf(crf::Crf::fit(examples, cost, progress)),
        }
    }
}

/// One labelled sentence.
struct Sample<'a> {
    topic: usize,
    row: &'a [f32],
    label: f32,
}

/// All sentences, or a random sample that favours the few that are labelled 1.
fn subsample<'a>(examples: &'a [LabelledExample], rng: &mut fastrand::Rng) -> Vec<Sample<'a>> {
    let labels = || examples.iter().flat_map(|example| &example.labels);
    let positive = labels().filter(|&&label| label == 1.0).count();
    let shares = [labels().count(), 3 * positive].map(|count| MAX_ROWS as f64 / count as f64);
    let samples = examples.iter().enumerate().flat_map(|(topic, example)| {
        example.sentences.rows().zip(&example.labels).map(move |(row, &label)| Sample {
            topic,
            row,
            label,
        })
    });
    samples
        .filter(|sample| {
            rng.f64() < if sample.label == 1.0 { shares[0].max(shares[1]) } else { shares[0] }
        })
        .collect()
}

/// The samples' rows after a feature map.
fn map_samples(samples: &[Sample], map: impl Fn(&[f32]) -> Vec<f32>) -> Matrix {
    let mut table = Matrix::with_capacity(samples.len(), map(samples[0].row).len());
    samples.iter().for_each(|sample| table.push(&map(sample.row)));
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROBES: [[f32; 2]; 3] = [[0.1, 0.2], [0.9, 0.4], [0.5, 0.9]];

    fn rows() -> Vec<[f32; 2]> {
        (0..16).map(|i| [(i * 7 % 10) as f32 / 10.0, (i * i % 7) as f32 / 7.0]).collect()
    }

    fn samples<'a>(rows: &'a [[f32; 2]], label: impl Fn(usize) -> f32) -> Vec<Sample<'a>> {
        rows.iter()
            .enumerate()
            .map(|(topic, row)| Sample { topic, row, label: label(topic) })
            .collect()
    }

    fn assert_near(actual: [f32; 3], expected: [f32; 3]) {
        assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 5e-3), "{actual:?}");
    }

    /// The values are those of `SVC(kernel="poly", degree=2, gamma=1, coef0=1, class_weight="balanced")`.
    #[test]
    fn svm_has_the_decision_values_of_scikit_learn() {
        let (rows, rng) = (rows(), &mut fastrand::Rng::with_seed(0));
        let samples =
            samples(&rows, |i| f32::from(rows[i][0] + rows[i][1] > 0.905 && i != 4 || i == 0));
        let svm = svm::Ensemble::fit(&samples, 1, 1.0, rng, &mut |_| {});
        assert_near(PROBES.map(|row| svm.score(&row)), [-0.3041, 0.4317, 2.3418]);
    }

    /// The values are those of `SVR()` on the standardized targets.
    #[test]
    fn svr_has_the_predictions_of_scikit_learn() {
        let (rows, rng) = (rows(), &mut fastrand::Rng::with_seed(0));
        let samples = samples(&rows, |i| (i * 5 % 8) as f32 / 8.0 * 0.3 + rows[i][0]);
        let svr = svr::Svr::fit(&samples, 1.0, rng, &mut |_| {});
        assert_near(PROBES.map(|row| svr.score(&row)), [-0.9390, 0.8282, -0.1513]);
    }
}
