//! Lead: the opening sentences. Of several documents it takes each one's first, then the second.

use serde::{Deserialize, Serialize};

use super::{Context, Ranker, Ranking};
use crate::error::Error;

/// Scores a sentence by the reciprocal of its place in its document.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Lead {}

impl Ranker for Lead {
    fn rank(&self, context: &Context) -> Result<Ranking, Error> {
        let sentences = context.analysis.sentences().iter();
        Ok(sentences.map(|sentence| 1.0 / (1 + sentence.position) as f64).collect())
    }
}
