//! The options of training a ranker, the same in every front end.

use gistmill_learn::features::{FEATURES, Feature, Group};
use gistmill_learn::{Labels, Learner, TrainingConfig};
use serde::{Deserialize, Serialize};

use crate::error::Error;

/// What to train. The budget, language and WordNet folder come from the summary's options.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The kind of model.
    pub learner: Learner,
    /// How sentences are labelled; by default as in the learner's paper. `ranker` has labels of its own.
    pub labels: Option<Labels>,
    /// Features, or groups of them, by name; by default all that suit the learner.
    pub features: Vec<String>,
    /// The price of an error, C, for the SVM and SVR, or the prior's variance for the CRF; by default 1.
    pub cost: Option<f64>,
    /// The share of the texts that is kept from training to report on; by default 0.1.
    pub held_out: Option<f64>,
    /// The seed of every random choice.
    pub seed: u64,
}

impl Options {
    pub(super) fn plan(&self, summary: &crate::Options) -> Result<TrainingConfig, Error> {
        let wrong = |message: &str| Err(Error::options(message));
        if self.learner == Learner::Ranker && (self.labels.is_some() || self.cost.is_some()) {
            return wrong(
                "`ranker` takes no labels or cost; leave them out, or train svm, svr or crf",
            );
        }
        if self.cost.is_some_and(|cost| !(1e-6..=1e6).contains(&cost)) {
            return wrong("a cost is from a millionth to a million; give 1 if in doubt");
        }
        if self.held_out.is_some_and(|share| !(0.0..=0.5).contains(&share)) {
            return wrong("the held-out share is from 0 to 0.5; give 0.1 for a tenth");
        }
        let is_named = |feature: &Feature, name: &str| {
            [feature.name, feature.group.name()]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name.trim()))
        };
        if let Some(name) = self
            .features
            .iter()
            .find(|name| !FEATURES.iter().any(|feature| is_named(feature, name)))
        {
            let groups = [Group::Plain, Group::Topic, Group::Layout, Group::Costly, Group::WordNet]
                .map(Group::name);
            return Err(Error::unknown(
                "feature",
                name,
                groups.into_iter().chain(FEATURES.iter().map(|feature| feature.name)),
            ));
        }
        let wanted = |feature: &&Feature| match &self.features[..] {
            [] if feature.group == Group::WordNet => summary.wordnet.is_some(),
            [] => self.learner.uses_by_default(feature.group),
            names => names.iter().any(|name| is_named(feature, name)),
        };
        Ok(TrainingConfig {
            learner: self.learner,
            features: FEATURES.iter().filter(wanted).collect(),
            labels: self.labels.unwrap_or(self.learner.default_labels()),
            cost: self.cost.unwrap_or(1.0),
            seed: self.seed,
            wordnet: summary.wordnet()?,
        })
    }
}
