//! From examples to a model.

use std::sync::Arc;

use gistmill_core::rank::Context;
use gistmill_metrics::WordNet;
use gistmill_nn::Matrix;

use crate::error::Error;
use crate::features::{Feature, Topic};
use crate::labels::{Labels, Reference};
use crate::learners::{Learner, networks};
use crate::model::Model;

/// What to learn, and how.
pub struct TrainingConfig {
    /// The kind of model.
    pub learner: Learner,
    /// The features on offer. Those that never vary are left out of the model.
    pub features: Vec<&'static Feature>,
    /// The labels, for the learners that take them.
    pub labels: Labels,
    /// The price of an error, C, for the SVM and SVR; the prior's variance for the CRF.
    pub cost: f64,
    /// The seed of every random choice.
    pub seed: u64,
    /// Without it, the features that need it never vary.
    pub wordnet: Option<Arc<WordNet>>,
}

/// One example, as numbers.
pub struct LabelledExample {
    /// The data set that it comes from. The default learner attends to each, whatever its size.
    pub source: usize,
    /// Each sentence's features.
    pub sentences: Matrix,
    /// Each sentence's label.
    pub labels: Vec<f32>,
    /// How many sentences each document has.
    pub(crate) documents: Vec<usize>,
    pub(crate) words: Option<networks::WordTargets>,
}

impl TrainingConfig {
    /// The lesson of one topic. `oracle` gives the sentences that the greedy oracle takes.
    pub fn prepare(
        &self,
        context: &Context,
        references: &[&str],
        source: usize,
        oracle: impl FnOnce() -> Vec<usize>,
    ) -> LabelledExample {
        let (analysis, topic) = (context.analysis, Topic::new(context, self.wordnet.as_deref()));
        let lines = references.iter().map(|text| text.lines().count()).max().unwrap_or(0);
        let references: Vec<_> =
            references.iter().map(|text| Reference::new(text, analysis)).collect();
        let (mut labels, words) = match self.learner {
            Learner::Ranker => (
                networks::labels(&topic, &references),
                Some(networks::WordTargets::new(&topic, &references)),
            ),
            _ => (self.labels.of(analysis, &references, oracle), None),
        };
        if self.learner.classifies() && self.labels != Labels::Oracle {
            // As many sentences are positive as a reference has.
            let mut order: Vec<_> = (0..labels.len()).collect();
            order.sort_by(|&a, &b| labels[b].total_cmp(&labels[a]));
            order
                .into_iter()
                .enumerate()
                .for_each(|(rank, i)| labels[i] = f32::from(rank < lines && labels[i] > 0.0));
        }
        let documents = analysis
            .sentences()
            .chunk_by(|a, b| a.document == b.document)
            .map(<[_]>::len)
            .collect();
        LabelledExample {
            source,
            sentences: topic.measure(&self.features),
            labels,
            documents,
            words,
        }
    }

    /// Trains. `progress` is told the share that is done.
    pub fn fit(
        &self,
        examples: &mut [LabelledExample],
        progress: &mut dyn FnMut(f64),
    ) -> Result<Model, Error> {
        let rows = || examples.iter().flat_map(|example| example.sentences.rows());
        let varies = |&at: &usize| rows().zip(rows().skip(1)).any(|(a, b)| a[at] != b[at]);
        let columns: Vec<_> = (0..self.features.len()).filter(varies).collect();
        let teaches =
            |example: &LabelledExample| example.labels.windows(2).any(|pair| pair[0] != pair[1]);
        if columns.is_empty() || !examples.iter().any(teaches) {
            return Err(Error::NothingToLearn);
        }
        examples
            .iter_mut()
            .for_each(|example| example.sentences = example.sentences.select_columns(&columns));
        let features: Vec<_> = columns.into_iter().map(|at| self.features[at]).collect();
        let scorer = self.learner.fit(self, &features, examples, progress);
        Ok(Model { features, scorer })
    }
}
