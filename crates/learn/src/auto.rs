//! The ranker of `auto`: the built-in model for English, and the untrained method for other languages.

use std::sync::LazyLock;

use gistmill_core::Query;
use gistmill_core::rank::{Context, Gist, Priority, Ranking, Reason};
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
        let mut ranking = match context.analysis.language() {
            // To choose between the model and the untrained method is this ranker's job, and no news.
            Language::ENGLISH => Ranking { warnings: Vec::new(), ..MODEL.rank(context, None) },
            _ => Gist::default().rank(context)?,
        };
        // However slight it is, the only sentence with the query's words matters more than its neighbours.
        if let Some(only) = context.query.and_then(Query::only_match) {
            ranking.prioritize(only, Priority::First(Reason::OnlyMatch));
        }
        Ok(ranking)
    }

    fn reads_query(&self) -> bool {
        true
    }
}
