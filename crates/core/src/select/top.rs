//! The highest scores that fit.

use serde::{Deserialize, Serialize};

use super::{Selection, Selector};

/// Takes sentences by falling score, passing over those that no longer fit.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Top {}

impl Selector for Top {
    fn select(&self, selection: &mut Selection) {
        selection.take_by_score();
    }
}
