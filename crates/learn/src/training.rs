//! Training: from texts and references to examples, and from those to a model.

use std::sync::Arc;

use gistmill_core::rank::Context;
use gistmill_metrics::WordNet;

use crate::error::Error;
use crate::example::LabelledExample;
use crate::features::{Feature, Topic};
use crate::labels::{Labels, Reference, WordTargets};
use crate::learners::{Learner, mlp};
use crate::model::Model;

/// What to learn, and how.
pub struct TrainingConfig {
    /// The kind of model.
    pub learner: Learner,
    /// The candidate features. Those that never vary are left out of the model.
    pub features: Vec<&'static Feature>,
    /// The labels, for the learners that take them.
    pub labels: Labels,
    /// The penalty C for the SVM and SVR; the prior's variance for the CRF.
    pub cost: f64,
    /// The seed of every random choice.
    pub seed: u64,
    /// Without it, the features that need it never vary.
    pub wordnet: Option<Arc<WordNet>>,
}

impl TrainingConfig {
    /// Computes one topic's features and labels. `oracle` gives the sentences that the greedy oracle takes.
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
            Learner::Ranker => {
                (mlp::labels(&topic, &references), Some(WordTargets::new(&topic, &references)))
            }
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
        let documents = topic.document_lengths().collect();
        LabelledExample {
            source,
            sentences: topic.extract(&self.features),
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
        let has_varied_labels =
            |example: &LabelledExample| example.labels.array_windows().any(|[a, b]| a != b);
        if columns.is_empty() || !examples.iter().any(has_varied_labels) {
            return Err(Error::NothingToLearn);
        }
        examples
            .iter_mut()
            .for_each(|example| example.sentences = example.sentences.select_columns(&columns));
        let features: Vec<_> = columns.into_iter().map(|at| self.features[at]).collect();
        let scorer = self.learner.fit(self.seed, self.cost, &features, examples, progress);
        Ok(Model { features, scorer })
    }
}
