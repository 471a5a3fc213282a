//! The ranker of `auto`: the built-in model for English, and the untrained method for other languages.

use std::sync::LazyLock;

use gistmill_core::rank::{Context, Gist, Ranking};
use gistmill_core::{Error, Language, Ranker};
use serde::{Deserialize, Serialize};

use crate::model::Model;

static MODEL: LazyLock<Model> = LazyLock::new(|| {
    Model::from_bytes(include_bytes!("../data/auto.model")).expect("the built-in model is whole")
});

/// The default ranker.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Auto {}

impl Ranker for Auto {
    fn rank(&self, context: &Context) -> Result<Ranking, Error> {
        if context.analysis.language() != Language::ENGLISH {
            return Gist::default().rank(context);
        }
        // To choose between the model and the untrained method is this ranker's job, and no news.
        Ok(Ranking { warnings: Vec::new(), ..MODEL.rank(context, None) })
    }

    fn reads_query(&self) -> bool {
        true
    }
}
