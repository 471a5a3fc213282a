//! What the metrics need of any pretrained model.

use gistmill_neural::LoadOptions;

use crate::error::Error;

/// A model's part of a signature.
pub fn signature(name: &str, loading: LoadOptions) -> String {
    format!("{name}|precision:{}", format!("{:?}", loading.precision).to_lowercase())
}

impl From<gistmill_neural::Error> for Error {
    fn from(error: gistmill_neural::Error) -> Self {
        Self::Model(error.to_string().into())
    }
}
