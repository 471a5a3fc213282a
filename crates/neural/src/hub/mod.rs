//! Finding a model's files: in a folder, in the standard Hugging Face cache, or by download into it.

mod atomic;
mod cache;
mod download;

use std::path::{Path, PathBuf};

pub use atomic::write_atomically;
pub use cache::{assets, hex};
use cache::{is_safe_name, repository};
pub use download::{Progress, report_downloads};
use serde_json::Value;

use crate::error::Error;

const WEIGHTS: &str = "model.safetensors";
const SHARDS: &str = "model.safetensors.index.json";
/// The file that names the newest snapshot in a cache.
const HEAD: &str = "refs/main";

/// A model's folder.
pub struct ModelFiles {
    /// What the user called it.
    pub name: String,
    folder: PathBuf,
}

impl ModelFiles {
    /// The folder with this name, or else the model with it. Only what is missing is downloaded, and the
    /// weights only once `accept` has seen the configuration.
    pub fn find(name: &str, accept: impl Fn(&Self) -> Result<(), Error>) -> Result<Self, Error> {
        let (files, remote) = Self::without_weights(name, accept)?;
        let Some(remote) = remote else { return Ok(files) };
        let cache = repository(name);
        let fetch = |file: &str| remote.fetch(file, &files.folder.join(file), &cache);
        // The weights come last, so a snapshot that has them lacks nothing.
        if !fetch(WEIGHTS)? && fetch(SHARDS)? {
            files.shards()?.iter().try_for_each(|shard| fetch(shard).map(drop))?;
        }
        files.weights()?;
        write_atomically(
            &cache.join(HEAD),
            &cache,
            |_| false,
            |file| Ok(file.write_all(remote.commit.as_bytes())?),
        )?;
        Ok(files)
    }

    /// The same without downloading the weights. If they are missing, it also returns their remote
    /// repository.
    pub fn without_weights(
        name: &str,
        accept: impl Fn(&Self) -> Result<(), Error>,
    ) -> Result<(Self, Option<download::Remote<'_>>), Error> {
        let files = |folder| Self { name: name.into(), folder };
        if Path::new(name).is_dir() {
            let files = files(name.into());
            return accept(&files).map(|()| (files, None));
        }
        if name.split('/').count() > 2 || !name.split('/').all(is_safe_name) {
            let problem = "there is no such folder; give a model's folder, or a name such as \
                           facebook/bart-large-cnn";
            return Err(Error::new(name, problem));
        }
        let cache = repository(name);
        let snapshot = |commit: &str| files(cache.join("snapshots").join(commit));
        let cached =
            std::fs::read_to_string(cache.join(HEAD)).map(|commit| snapshot(commit.trim()));
        if let Some(files) = cached.ok().filter(Self::is_complete) {
            return accept(&files).map(|()| (files, None));
        }
        let remote = download::Remote::open(name)?;
        let files = snapshot(&remote.commit);
        let fetch = |file: &str| remote.fetch(file, &files.folder.join(file), &cache);
        fetch("config.json")?;
        accept(&files)?;
        for file in ["generation_config.json", "1_Pooling/config.json", "tokenizer.json"] {
            fetch(file)?;
        }
        files.required("tokenizer.json")?;
        Ok((files, Some(remote)))
    }

    fn is_complete(&self) -> bool {
        ["config.json", "tokenizer.json"].iter().all(|file| self.required(file).is_ok())
            && self.weights().is_ok()
    }

    /// The path of a file that every model has.
    pub fn required(&self, file: &str) -> Result<PathBuf, Error> {
        Some(self.folder.join(file)).filter(|path| path.is_file()).ok_or_else(|| {
            let problem = format!(
                "it has no {file}; choose another model, or load this one and its tokenizer with \
                 transformers and give the folder that their `save_pretrained` writes"
            );
            Error::new(&self.name, problem)
        })
    }

    /// A file of settings; null if there is none.
    pub fn json(&self, file: &str) -> Result<Value, Error> {
        let Ok(path) = self.required(file) else { return Ok(Value::Null) };
        let bytes = std::fs::read(&path).map_err(|error| Error::unreadable(&path, error))?;
        serde_json::from_slice(&bytes).map_err(|error| Error::unreadable(&path, error))
    }

    fn shards(&self) -> Result<Vec<String>, Error> {
        let index = self.json(SHARDS)?;
        let names = index["weight_map"].as_object().into_iter().flatten();
        let names = names.filter_map(|(_, file)| file.as_str()).filter(|file| is_safe_name(file));
        Ok(Vec::from_iter(std::collections::BTreeSet::from_iter(names.map(String::from))))
    }

    /// The files of its weights.
    pub fn weights(&self) -> Result<Vec<PathBuf>, Error> {
        match (self.required(WEIGHTS), self.shards()?) {
            (Err(_), shards) if !shards.is_empty() => {
                shards.iter().map(|shard| self.required(shard)).collect()
            }
            (single, _) => Ok(vec![single?]),
        }
    }
}
