//! Loading a model, and keeping it for the next caller.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use gistmill_core::Language;
use serde::{Deserialize, Serialize};

use crate::architectures::{self, Config, Task};
use crate::batcher::Batcher;
use crate::error::Error;
use crate::hub::ModelFiles;
use crate::layers::{Network, Sequence};
use crate::pool::with_threads;
use crate::tokenizer::Tokenizer;
use crate::weights::{Loader, Mode, Tensors, load_int8};

/// Text of many kinds, on which a model's activations are calibrated for quantization.
const CALIBRATION_TEXT: &str = include_str!("calibration.txt");
/// How many models stay loaded when nobody uses them: a generator, a verifier, a translator and an embedder.
const CACHED_MODELS: usize = 4;
/// About how many tokens make a batch for an encoder.
const BATCH_TOKENS: usize = 1024;

/// The numeric type that a model computes in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Precision {
    /// A quarter of the memory and about twice the speed, for slightly different results.
    #[default]
    Int8,
    /// The model as it was published.
    #[serde(alias = "fp32", alias = "float32")]
    F32,
}

/// How to load and run a model.
#[derive(Debug, Clone, Copy)]
pub struct LoadOptions {
    /// Its precision.
    pub precision: Precision,
    /// How many threads compute.
    pub threads: usize,
}

pub struct Model {
    pub files: ModelFiles,
    pub config: Config,
    pub tokenizer: Tokenizer,
    pub network: Arc<Network>,
    pub batcher: Arc<Batcher>,
}

type Key = (String, Task, Precision, Vec<(PathBuf, Option<SystemTime>)>);

impl Model {
    /// The model in this folder, or with this name on the hub.
    pub fn load(name: &str, task: Task, options: LoadOptions) -> Result<Arc<Self>, Error> {
        static LOADED: Mutex<Vec<(Key, Arc<Model>)>> = Mutex::new(Vec::new());
        let files = ModelFiles::find(name, |files| architectures::resolve(files, task).map(drop))?;
        let paths = files.weights()?;
        let stamp =
            |path: PathBuf| (path.clone(), path.metadata().and_then(|file| file.modified()).ok());
        let settings = ["config.json", "tokenizer.json"].map(|file| files.required(file));
        let stamps =
            paths.iter().cloned().chain(settings.into_iter().flatten()).map(stamp).collect();
        let key = (name.to_owned(), task, options.precision, stamps);
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let model = match loaded.iter().position(|(known, _)| *known == key) {
            Some(at) => loaded.remove(at).1,
            None => Arc::new(with_threads(options.threads, || {
                Self::read(files, &paths, task, options.precision)
            })?),
        };
        loaded.insert(0, (key, model.clone()));
        loaded.truncate(CACHED_MODELS);
        Ok(model)
    }

    fn read(
        files: ModelFiles,
        paths: &[PathBuf],
        task: Task,
        precision: Precision,
    ) -> Result<Self, Error> {
        let (config, build) = architectures::resolve(&files, task)?;
        let tensors = Arc::new(Tensors::open(paths)?);
        let build = |loader: &Loader| build(&config, loader, task);
        let observe = |loader: &Loader| calibrate(&build(loader)?, &Tokenizer::read(&files)?);
        // Part of the cached file's path, so a change would leave users' files unused.
        let key = ["Write", "Classify", "Embed"][task as usize];
        let network = || match precision {
            Precision::F32 => build(&Loader { tensors: &tensors, mode: &Mode::F32 }),
            Precision::Int8 => load_int8(paths, &tensors, key, observe, build),
        };
        let (network, tokenizer) = rayon::join(network, || Tokenizer::read(&files));
        let (network, tokenizer) = (Arc::new(network?), tokenizer?);
        if network.window < 16 {
            return Err(Error::new(
                &files.name,
                "it reads too few tokens to be of use; choose another",
            ));
        }
        let batcher = Arc::new(Batcher::new(&files.name, network.clone()));
        Ok(Self { files, config, tokenizer, network, batcher })
    }

    /// How many tokens of text fit beside the special ones of a single text, or of a pair.
    pub fn max_tokens(&self, pair: bool) -> usize {
        self.network
            .window
            .saturating_sub(
                self.tokenizer.with_special_tokens(&[], pair.then_some(&[])).tokens.len(),
            )
            .max(2)
    }
}

/// Refuses a language that this model does not know, before its weights would be downloaded. A model that
/// is already cached says so itself, once it is loaded.
pub fn check_before_download(name: &str, language: Language) -> Result<(), Error> {
    match ModelFiles::without_weights(name, |_| Ok(()))? {
        (files, Some(_)) => Tokenizer::read(&files)?.check(language),
        _ => Ok(()),
    }
}

/// Splits sequences into batches.
pub fn batches(mut sequences: &[Sequence]) -> impl Iterator<Item = &[Sequence]> {
    std::iter::from_fn(move || {
        let mut tokens = 0;
        let is_full = |sequence: &Sequence| {
            tokens += sequence.tokens.len();
            tokens >= BATCH_TOKENS
        };
        let count = sequences.iter().position(is_full).map_or(sequences.len(), |last| last + 1);
        sequences.split_off(..count).filter(|batch| !batch.is_empty())
    })
}

/// Runs the network once, so that every linear layer observes typical inputs.
fn calibrate(network: &Network, tokenizer: &Tokenizer) -> Result<(), Error> {
    let mut tokens = tokenizer.encode(CALIBRATION_TEXT.trim())?;
    tokens.truncate(network.window.saturating_sub(4));
    let source = tokenizer.with_special_tokens(&tokens, None);
    let target = &source.tokens[..source.tokens.len().div_ceil(2)];
    network.forward(&source, target).map(|states| drop(network.logits(states)))
}
