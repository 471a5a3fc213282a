//! The plain extract: whole sentences, as the selector chose them.

use serde::{Deserialize, Serialize};

use super::{Composer, Draft, Pipeline};
use crate::analysis::Analysis;
use crate::error::Error;
use crate::summary::Summary;

/// Ranks, selects and orders.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Extract {}

impl Composer for Extract {
    fn compose(&self, analysis: &Analysis, pipeline: &Pipeline) -> Result<Summary, Error> {
        Draft::new(analysis, pipeline)?.extract(None)
    }
}
