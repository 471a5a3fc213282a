//! Loading a model, and keeping it for the next caller.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use gistmill_core::Language;
use gistmill_decode::Step;
use gistmill_nn::Matrix;
use gistmill_nn::vector::{add, scale};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::families::{Config, Head, Network, Task};
use crate::hub::Files;
use crate::layers::Sequence;
use crate::pool::with_threads;
use crate::tokenizer::Tokenizer;
use crate::weights::{Form, Loader, Tensors, prepared};
use crate::writer::Queue;

/// Text of many kinds, which shows a model's usual activations when it is quantized.
const SAMPLE: &str = include_str!("sample.txt");
/// How many models stay loaded when nobody uses them: a writer, a judge, a translator and an embedder.
const KEPT: usize = 4;
/// About how many tokens share a pass through an encoder.
const PASS: usize = 1024;

/// The numbers that a model computes with.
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
    pub files: Files,
    pub config: Config,
    pub tokenizer: Tokenizer,
    pub network: Network,
    pub queue: Queue,
}

type Key = (String, Task, Precision, Vec<(PathBuf, Option<SystemTime>)>);

impl Model {
    /// The model in this folder, or with this name on the hub.
    pub fn load(name: &str, task: Task, options: LoadOptions) -> Result<Arc<Self>, Error> {
        static LOADED: Mutex<Vec<(Key, Arc<Model>)>> = Mutex::new(Vec::new());
        let files = Files::find(name, |files| Config::read(files, task).map(drop))?;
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
        loaded.truncate(KEPT);
        Ok(model)
    }

    fn read(
        files: Files,
        paths: &[PathBuf],
        task: Task,
        precision: Precision,
    ) -> Result<Self, Error> {
        let (config, tensors) = (Config::read(&files, task)?, Arc::new(Tensors::open(paths)?));
        let network = || {
            let exercise =
                |loader: &Loader| config.build(loader, task)?.exercise(&Tokenizer::read(&files)?);
            let build = |loader: &Loader| config.build(loader, task);
            match precision {
                Precision::F32 => build(&Loader { tensors: &tensors, form: &Form::Full }),
                Precision::Int8 => prepared(paths, &tensors, &format!("{task:?}"), exercise, build),
            }
        };
        let (network, tokenizer) = rayon::join(network, || Tokenizer::read(&files));
        let (network, tokenizer) = (network?, tokenizer?);
        if network.window < 16 {
            return Err(Error::new(
                &files.name,
                "it reads too few tokens to be of use; choose another",
            ));
        }
        Ok(Self { files, config, tokenizer, network, queue: Queue::default() })
    }

    /// Refuses a language that it was not trained on.
    pub fn check(&self, language: Language) -> Result<(), Error> {
        self.tokenizer.check(language)
    }

    /// How many tokens of text fit beside the special ones of a single text, or of a pair.
    pub fn room(&self, pair: bool) -> usize {
        self.network
            .window
            .saturating_sub(self.tokenizer.frame(&[], pair.then_some(&[])).tokens.len())
            .max(2)
    }
}

/// Refuses a language that this model does not know, before its weights would be downloaded. A model that
/// is at hand says so itself, once it is loaded.
pub fn check_before_download(name: &str, language: Language) -> Result<(), Error> {
    match Files::without_weights(name, |_| Ok(()))? {
        (files, Some(_)) => Tokenizer::read(&files)?.check(language),
        _ => Ok(()),
    }
}

/// Sequences in groups that make a good pass.
pub fn passes(mut sequences: &[Sequence]) -> impl Iterator<Item = &[Sequence]> {
    std::iter::from_fn(move || {
        let mut tokens = 0;
        let is_full = |sequence: &Sequence| {
            tokens += sequence.tokens.len();
            tokens >= PASS
        };
        let count = sequences.iter().position(is_full).map_or(sequences.len(), |last| last + 1);
        sequences.split_off(..count).filter(|pass| !pass.is_empty())
    })
}

impl Network {
    /// The decoder's states as it reads `target` for `source`; the encoder's if there is no decoder.
    pub fn follow(&self, source: &Sequence, target: &[u32]) -> Result<Matrix, Error> {
        let encoded = self.encoder.encode(source)?;
        let Some(decoder) = &self.decoder else { return Ok(encoded) };
        let step = |(at, &token): (usize, &u32)| Step { after: at.checked_sub(1), token };
        let steps: Vec<_> = target.iter().enumerate().map(step).collect();
        decoder.decode(&mut [(&mut decoder.read(&encoded), &steps)])
    }

    /// What the head makes of each state.
    pub fn logits(&self, mut states: Matrix) -> Matrix {
        match &self.head {
            Head::None => states,
            Head::Words { map, scale: factor, bias } => {
                scale(&mut states.values, *factor);
                let mut logits = map.apply(&states);
                logits.rows_mut().for_each(|row| add(row, bias));
                logits
            }
            Head::Classes { hidden, squash, map } => {
                let mut hidden = hidden.apply(&states);
                hidden.values.iter_mut().for_each(|value| *value = squash(*value));
                map.apply(&hidden)
            }
        }
    }

    /// Has every linear map see typical inputs.
    fn exercise(&self, tokenizer: &Tokenizer) -> Result<(), Error> {
        let mut tokens = tokenizer.encode(SAMPLE.trim())?;
        tokens.truncate(self.window.saturating_sub(4));
        let source = tokenizer.frame(&tokens, None);
        let target = &source.tokens[..source.tokens.len().div_ceil(2)];
        self.follow(&source, target).map(|states| drop(self.logits(states)))
    }
}
