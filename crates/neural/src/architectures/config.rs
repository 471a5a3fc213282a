//! A model's `config.json`.

use gistmill_nn::layers::transformer::Activation;
use serde_json::Value;

use crate::error::Error;
use crate::layers::Head;
use crate::weights::Loader;

/// What a model is loaded for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Generate,
    Classify,
    Embed,
}

pub struct Config {
    pub name: String,
    pub json: Value,
}

impl Config {
    pub(super) fn unsupported(&self, key: &str) -> Error {
        let problem = format!(
            "`{key}` is {} in its config.json, which is not supported; choose another model",
            self.json[key]
        );
        Error::new(&self.name, problem)
    }

    /// The first of these settings that it has, or else the default.
    pub(super) fn size(&self, keys: &[&str], default: Option<usize>) -> Result<usize, Error> {
        let Some(key) = keys.iter().find(|&key| !self.json[key].is_null()) else {
            return default.ok_or_else(|| self.unsupported(keys[0]));
        };
        let size = self.json[key].as_u64().filter(|size| (1..1 << 20).contains(size));
        size.map(|size| size as usize).ok_or_else(|| self.unsupported(key))
    }

    pub(super) fn activation(&self, key: &str, default: &str) -> Result<Activation, Error> {
        match self.json[key].as_str().unwrap_or(default) {
            "relu" | "gated-relu" => Ok(Activation::Relu),
            "gelu" => Ok(Activation::Gelu),
            "gelu_new" | "gelu_pytorch_tanh" | "gated-gelu" => Ok(Activation::TanhGelu),
            "silu" | "swish" | "gated-silu" => Ok(Activation::Silu),
            _ => Err(self.unsupported(key)),
        }
    }

    /// The classification head, from the layers with these names.
    pub(super) fn classifier(
        &self,
        loader: &Loader,
        width: usize,
        [hidden, last]: [&str; 2],
        activation: fn(f32) -> f32,
    ) -> Result<Head, Error> {
        let (loader, classes) =
            (loader.in_f32(), self.json["id2label"].as_object().map_or(2, |labels| labels.len()));
        let output = loader.linear(&[last], width, classes.max(1))?;
        Ok(Head::Classifier { hidden: loader.linear(&[hidden], width, width)?, activation, output })
    }
}
