//! A model as bytes. The body of its file is the features' names and the weights, in the postcard encoding.

use gistmill_core::model_format::{FormatError, ModelFormat};

use crate::features;
use crate::learners::Scorer;
use crate::model::Model;

const FORMAT: ModelFormat = ModelFormat { kind: "ranker", version: 1 };

impl Model {
    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let names: Vec<_> = self.features.iter().map(|feature| feature.name).collect();
        let body = postcard::to_vec(&(names, &self.scorer)).expect("a vector takes any value");
        FORMAT.write(&body)
    }

    /// The model in a file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let (names, scorer): (Vec<&str>, Scorer) =
            postcard::from_bytes(FORMAT.read(bytes)?.1).map_err(|_| FormatError::Damaged)?;
        let known = |name: &&str| {
            features::find(name)
                .ok_or_else(|| FormatError::Newer(format!("it has a feature {name:?}")))
        };
        let features = names.iter().map(known).collect::<Result<Vec<_>, _>>()?;
        let fits = match &scorer {
            Scorer::Mlp(ranker) => ranker.has_inputs(features.len()),
            Scorer::Svm(ensemble) => ensemble.has_inputs(features.len()),
            Scorer::Svr(svr) => svr.has_inputs(features.len()),
            Scorer::Crf(crf) => crf.has_inputs(features.len()),
        };
        if fits && (1..=features::FEATURES.len()).contains(&features.len()) {
            Ok(Self { features, scorer })
        } else {
            Err(FormatError::Damaged)
        }
    }
}
