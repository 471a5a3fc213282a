//! The architectures. Each file says what its family's tensors are called, and how they are arranged.

mod bart;
mod bert;
mod plan;
mod t5;

use gistmill_core::Message;
use gistmill_nn::layers::transformer::{Activation, Linear};
use serde_json::Value;

use crate::error::Error;
use crate::hub::Files;
use crate::layers::Stack;
use crate::weights::Loader;

/// What a model is loaded for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Write,
    Classify,
    Embed,
}

/// A model's layers.
pub struct Network {
    pub encoder: Stack,
    pub decoder: Option<Stack>,
    pub head: Head,
    /// The most tokens of a sequence.
    pub window: usize,
}

/// What is made of the last states.
pub enum Head {
    None,
    /// A logit for each token: the map of the state times `scale`, plus `bias` unless that is empty.
    Words {
        map: Linear,
        scale: f32,
        bias: Vec<f32>,
    },
    /// A logit for each class.
    Classes {
        hidden: Linear,
        squash: fn(f32) -> f32,
        map: Linear,
    },
}

type Build = fn(&Config, &Loader, Task) -> Result<Network, Error>;

/// Each `model_type`, with what it can do.
const FAMILIES: &[(&str, Build, &[Task])] = {
    use Task::*;
    &[
        ("bart", bart::build, &[Write, Classify, Embed]),
        ("t5", t5::build, &[Write, Embed]),
        ("bert", bert::build, &[Classify, Embed]),
        ("distilbert", bert::build, &[Classify, Embed]),
        ("roberta", bert::build, &[Classify, Embed]),
        ("xlm-roberta", bert::build, &[Classify, Embed]),
    ]
};

/// A model's config.json.
pub struct Config {
    pub name: String,
    pub json: Value,
    build: Build,
}

impl Config {
    /// Refuses a model that cannot do the task.
    pub fn read(files: &Files, task: Task) -> Result<Self, Error> {
        files.required("config.json")?;
        let (name, json) = (files.name.clone(), files.json("config.json")?);
        let able = FAMILIES.iter().filter(|(.., tasks)| tasks.contains(&task));
        if let Some(&(_, build, _)) =
            able.clone().find(|(family, ..)| json["model_type"] == *family)
        {
            return Ok(Self { name, json, build });
        }
        let purpose = match task {
            Task::Write => "writing",
            Task::Classify => "entailment",
            Task::Embed => "embeddings",
        };
        let problem = format!(
            "its architecture, {}, is not supported for {purpose}; choose a model of type {}",
            json["model_type"],
            able.map(|(family, ..)| *family).collect::<Vec<_>>().join(" or "),
        );
        let problem = match task {
            Task::Write => {
                Message::new(problem + ", or put this one on a server").set("method", "llm")
            }
            _ => problem.into(),
        };
        Err(Error::new(name, problem))
    }

    pub fn build(&self, loader: &Loader, task: Task) -> Result<Network, Error> {
        (self.build)(self, loader, task)
    }

    fn wrong(&self, key: &str) -> Error {
        let problem = format!(
            "`{key}` is {} in its config.json, which is not supported; choose another model",
            self.json[key]
        );
        Error::new(&self.name, problem)
    }

    /// The first of these settings that it has, or else the default.
    fn size(&self, keys: &[&str], default: Option<usize>) -> Result<usize, Error> {
        let Some(key) = keys.iter().find(|&key| !self.json[key].is_null()) else {
            return default.ok_or_else(|| self.wrong(keys[0]));
        };
        let size = self.json[key].as_u64().filter(|size| (1..1 << 20).contains(size));
        size.map(|size| size as usize).ok_or_else(|| self.wrong(key))
    }

    fn activation(&self, key: &str, default: &str) -> Result<Activation, Error> {
        match self.json[key].as_str().unwrap_or(default) {
            "relu" | "gated-relu" => Ok(Activation::Relu),
            "gelu" => Ok(Activation::Gelu),
            "gelu_new" | "gelu_pytorch_tanh" | "gated-gelu" => Ok(Activation::TanhGelu),
            "silu" | "swish" | "gated-silu" => Ok(Activation::Silu),
            _ => Err(self.wrong(key)),
        }
    }

    /// The head for classes, from the maps with these names.
    fn classes(
        &self,
        loader: &Loader,
        width: usize,
        [hidden, last]: [&str; 2],
        squash: fn(f32) -> f32,
    ) -> Result<Head, Error> {
        let (loader, classes) =
            (loader.in_full(), self.json["id2label"].as_object().map_or(2, |labels| labels.len()));
        let map = loader.linear(&[last], width, classes.max(1))?;
        Ok(Head::Classes { hidden: loader.linear(&[hidden], width, width)?, squash, map })
    }
}
