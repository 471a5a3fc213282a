//! The parameters of an abstractive summary.

use serde::{Deserialize, Serialize};

use super::input::LongInput;

/// The parameters of [`Abstractive`](super::Abstractive).
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct AbstractiveConfig {
    /// Whether a sentence that its evidence does not support gives way to the closest source sentence.
    pub grounding: bool,
    /// A sentence has no evidence unless that holds this share of its content words.
    #[serde(deserialize_with = "crate::parameter::fraction")]
    pub least_support: f64,
    /// What to do with a text that is longer than the generator reads at once.
    pub long: LongInput,
}

impl Default for AbstractiveConfig {
    fn default() -> Self {
        Self { grounding: true, least_support: 0.5, long: LongInput::Auto }
    }
}
