//! A network with its configuration and vocabulary.

use gistmill_decode::GenerationConfig;
use gistmill_nn::Matrix;
use serde::{Deserialize, Serialize};

use crate::checkpoint::{self, StateDict, damaged};
use crate::error::Error;
use crate::layers::{Init, ParameterStore};
use crate::networks::{ExtractiveWeights, Network};
use crate::options::{Architecture, Kind, MAX_BEAMS, MAX_SUMMARY_TOKENS, check_range};
use crate::text::Vocabulary;

/// A trained summarizer. It decodes on the CPU, wherever it was trained.
pub struct Model {
    pub(crate) config: ModelConfig,
    pub(crate) network: Network,
    pub(crate) overrides: GenerationConfig,
}

/// All of a model but its weights. The fields' names are part of the stored format.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ModelConfig {
    #[serde(rename = "design")]
    pub architecture: Architecture,
    /// Whether it was trained with coverage.
    pub covered: bool,
    /// ABS+'s weights.
    pub extractive: Option<ExtractiveWeights>,
    /// The codes of its examples' languages.
    pub languages: Vec<String>,
    /// The maximum source length: a little above the 99th percentile of its examples.
    pub window: usize,
    /// The minimum and maximum output length, likewise from its examples.
    pub lengths: [usize; 2],
    pub beams: usize,
    pub no_repeat: usize,
    pub vocabulary: Vocabulary,
}

impl ModelConfig {
    /// A file can have the right checksum and still hold settings that no training gives.
    fn check(&self) -> Result<(), Error> {
        let Architecture { embedding, hidden, source_tokens, .. } = self.architecture;
        let sizes = [embedding, hidden, source_tokens, self.window, self.vocabulary.examples];
        sizes
            .into_iter()
            .try_for_each(|size| check_range("size", Some(size), 1..=u32::MAX as usize))?;
        check_range("beams", Some(self.beams), 1..=MAX_BEAMS)?;
        check_range("length", Some(self.lengths[1]), 1..=MAX_SUMMARY_TOKENS)
    }
}

impl Model {
    pub(crate) fn new(config: ModelConfig, init: Init) -> Result<Self, Error> {
        let store = ParameterStore { init, all: Vec::new(), error: None };
        let network = Network::new(&config.architecture, &config.vocabulary, store);
        match network.store.error {
            Some(error) => Err(error),
            None => Ok(Self { config, network, overrides: GenerationConfig::default() }),
        }
    }

    /// The model in a file's bytes.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        let (config, state_dict): (ModelConfig, _) = checkpoint::read(file)?;
        if !config.vocabulary.is_valid() {
            return Err(damaged("its vocabulary is incomplete"));
        }
        config.check().map_err(|_| damaged("its settings are out of range"))?;
        Self::new(
            ModelConfig { vocabulary: config.vocabulary.indexed(), ..config },
            Init::Stored(state_dict),
        )
    }

    /// Its file. The same model gives the same bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        checkpoint::write(&self.config, self.state_dict())
    }

    pub(crate) fn state_dict(&self) -> StateDict {
        let all = self.network.store.all.iter();
        all.map(|parameter| (parameter.name.clone(), Matrix::clone(parameter.tensor().matrix())))
            .collect()
    }

    /// The same model with other decoding settings, which are not saved.
    pub fn with_config(self, overrides: GenerationConfig) -> Result<Self, Error> {
        check_range("beams", overrides.beams, 1..=MAX_BEAMS)?;
        check_range("min_length", overrides.min_length, 0..=MAX_SUMMARY_TOKENS)?;
        check_range("max_length", overrides.max_length, 1..=MAX_SUMMARY_TOKENS)?;
        check_range("length_penalty", overrides.length_penalty, -10.0..=10.0)?;
        Ok(Self { overrides, ..self })
    }

    /// Its family.
    pub fn kind(&self) -> Kind {
        self.config.architecture.kind
    }

    /// How many weights it has.
    pub fn size(&self) -> usize {
        self.network.store.all.iter().map(|parameter| parameter.shape.0 * parameter.shape.1).sum()
    }

    /// What it is, in a few words.
    pub fn describe(&self) -> String {
        let ModelConfig { architecture, covered, extractive, .. } = &self.config;
        let encoder =
            ["a bag of words", "convolutions", "attention"][architecture.encoder as usize];
        let additions = [
            (architecture.kind == Kind::Abs, encoder),
            (architecture.feature_rich, "rich features"),
            (architecture.switch, "the switching pointer"),
            (architecture.hierarchical, "hierarchical attention"),
            (architecture.shortlist.is_some(), "the large-vocabulary trick"),
            (*covered, "coverage"),
        ];
        let additions: Vec<_> = additions.iter().filter(|it| it.0).map(|it| it.1).collect();
        let name = if extractive.is_some() { "abs+" } else { architecture.kind.name() };
        match additions.is_empty() {
            true => name.into(),
            false => format!("{name} with {}", additions.join(" and ")),
        }
    }
}
