//! Metrics that run a pretrained model.

mod bertscore;
mod judging;
mod pyramid;
mod support;

pub use bertscore::BertScore;
pub use gistmill_neural::{LoadOptions, NliModel, Precision};
pub use judging::Judging;
pub use pyramid::AutomaticPyramid;
pub use support::Support;

use crate::error::Error;

/// A model's part of a signature.
fn signed(name: &str, loading: LoadOptions) -> String {
    format!("{name}|precision:{}", format!("{:?}", loading.precision).to_lowercase())
}

impl From<gistmill_neural::Error> for Error {
    fn from(error: gistmill_neural::Error) -> Self {
        Self::Model(error.to_string())
    }
}
