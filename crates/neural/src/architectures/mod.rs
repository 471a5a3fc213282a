//! Each architecture's file says what its tensors are called, and how they are arranged.

mod bart;
mod bert;
mod builder;
mod config;
mod t5;

pub use config::{Config, Task};
use gistmill_core::Message;

use crate::error::Error;
use crate::hub::ModelFiles;
use crate::layers::Network;
use crate::weights::Loader;

type Build = fn(&Config, &Loader, Task) -> Result<Network, Error>;

/// Each `model_type`, with what it can do.
const ARCHITECTURES: &[(&str, Build, &[Task])] = {
    use Task::*;
    &[
        ("bart", bart::build, &[Generate, Classify, Embed]),
        ("t5", t5::build, &[Generate, Embed]),
        ("bert", bert::build, &[Classify, Embed]),
        ("distilbert", bert::build, &[Classify, Embed]),
        ("roberta", bert::build, &[Classify, Embed]),
        ("xlm-roberta", bert::build, &[Classify, Embed]),
    ]
};

/// A model's configuration, and the function that builds it. Refuses a model that cannot do the task.
pub fn resolve(files: &ModelFiles, task: Task) -> Result<(Config, Build), Error> {
    files.required("config.json")?;
    let (name, json) = (files.name.clone(), files.json("config.json")?);
    let able = ARCHITECTURES.iter().filter(|(.., tasks)| tasks.contains(&task));
    if let Some(&(_, build, _)) = able.clone().find(|(family, ..)| json["model_type"] == *family) {
        return Ok((Config { name, json }, build));
    }
    let problem = format!(
        "its architecture, {}, is not supported for {}; choose a model of type {}",
        json["model_type"],
        ["writing", "entailment", "embeddings"][task as usize],
        able.map(|(family, ..)| *family).collect::<Vec<_>>().join(" or "),
    );
    let problem = match task {
        Task::Generate => {
            Message::new(problem + ", or put this one on a server").set("method", "llm")
        }
        _ => problem.into(),
    };
    Err(Error::new(name, problem))
}
