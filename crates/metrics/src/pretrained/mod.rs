//! Metrics that run a pretrained model.

mod bertscore;
mod entailment;
mod model;
mod pyramid;
mod support;

pub use bertscore::BertScore;
pub use entailment::EntailmentScorer;
pub use gistmill_neural::{LoadOptions, NliModel, Precision};
pub use pyramid::AutomaticPyramid;
pub use support::Support;
