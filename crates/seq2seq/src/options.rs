//! What to train and how: the caller's options, and the presets that fill in the rest.

use std::fmt::Display;
use std::ops::RangeInclusive;

use gistmill_core::Message;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::tensor::Device;

pub(crate) const MAX_BEAMS: usize = 500;
pub(crate) const MAX_SUMMARY_TOKENS: usize = 500;

/// A family of models.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Rush, Chopra and Weston (2015).
    Abs,
    /// Nallapati et al. (2016).
    Seq2seq,
    /// See, Liu and Manning (2017).
    PointerGenerator,
}

impl Kind {
    /// Every one.
    pub const ALL: [Self; 3] = [Self::Abs, Self::Seq2seq, Self::PointerGenerator];

    /// The name of its command.
    pub fn name(self) -> &'static str {
        ["abs", "seq2seq", "pointer-generator"][self as usize]
    }
}

/// A set of defaults.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Preset {
    /// For minutes on a laptop.
    #[default]
    Small,
    /// The paper's sizes and optimizer.
    Paper,
}

/// ABS's encoder.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Encoder {
    /// The mean of its words.
    #[serde(alias = "bow")]
    BagOfWords,
    /// Convolutions and pooling.
    #[serde(alias = "conv")]
    Convolutional,
    /// A mean that is weighted by the last words written.
    Attention,
}

/// An optimization algorithm.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Optimizer {
    /// Stochastic gradient descent.
    Sgd,
    /// Duchi et al. (2011).
    Adagrad,
    /// Zeiler (2012).
    Adadelta,
    /// Kingma and Ba (2015).
    Adam,
}

/// The caller's choices. What is not given comes from the preset.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The defaults of the rest.
    pub preset: Option<Preset>,
    /// ABS's encoder.
    pub encoder: Option<Encoder>,
    /// Whether to make ABS+ of ABS, by tuning its extractive features.
    pub plus: bool,
    /// Whether seq2seq's encoder also reads parts of speech, names, tf and idf.
    pub feature_rich: bool,
    /// Whether seq2seq has the switching generator/pointer.
    pub switch: bool,
    /// Whether seq2seq attends to sentences as well as words.
    pub hierarchical: bool,
    /// The size of the softmax under seq2seq's large-vocabulary trick.
    pub shortlist: Option<usize>,
    /// The length of the pointer-generator's second phase; 0 for no coverage.
    pub coverage_steps: Option<usize>,
    /// The size of a word embedding.
    pub embedding: Option<usize>,
    /// The size of a hidden state.
    pub hidden: Option<usize>,
    /// The maximum size of the vocabulary.
    pub vocabulary: Option<usize>,
    /// How many of its words can be generated without copying.
    pub output_vocabulary: Option<usize>,
    /// Where a source is truncated, in tokens.
    pub source_tokens: Option<usize>,
    /// Where a summary is truncated, in tokens.
    pub summary_tokens: Option<usize>,
    /// The optimizer.
    pub optimizer: Option<Optimizer>,
    /// The learning rate.
    pub rate: Option<f64>,
    /// The batch size.
    pub batch: Option<usize>,
    /// The share of activations to drop.
    pub dropout: Option<f64>,
    /// The seed of every random choice.
    pub seed: u64,
    /// The most minutes, with those of the runs that this one resumes.
    pub minutes: Option<f64>,
    /// The most steps, likewise.
    pub steps: Option<usize>,
    /// The most passes over the data, likewise.
    pub epochs: Option<usize>,
    /// The steps between validations.
    pub validate_every: Option<usize>,
    /// It stops after this many validations in a row without a gain.
    pub patience: Option<usize>,
    /// The beam width for decoding.
    pub beams: Option<usize>,
    /// No n-gram of this size is generated twice; 0 turns this off.
    pub no_repeat: Option<usize>,
    /// `cpu`, `cuda` or `cuda:N`.
    pub device: Option<String>,
}

/// A network's kind and sizes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Architecture {
    pub kind: Kind,
    pub encoder: Encoder,
    pub feature_rich: bool,
    pub switch: bool,
    pub hierarchical: bool,
    pub shortlist: Option<usize>,
    pub embedding: usize,
    pub hidden: usize,
    pub vocabulary: usize,
    pub output_vocabulary: usize,
    pub source_tokens: usize,
    pub summary_tokens: usize,
}

impl Architecture {
    pub fn copies(&self) -> bool {
        self.switch || self.kind == Kind::PointerGenerator
    }
}

/// Options that are checked and complete.
#[derive(Debug, Clone)]
pub struct Settings {
    pub(crate) architecture: Architecture,
    pub(crate) options: Options,
    pub(crate) optimizer: Optimizer,
    pub(crate) rate: f32,
    pub(crate) batch: usize,
    pub(crate) dropout: f32,
    pub(crate) patience: usize,
    pub(crate) coverage_steps: usize,
    pub(crate) beams: usize,
    pub(crate) no_repeat: usize,
    pub(crate) device: Device,
}

impl Settings {
    /// Checks the options for this kind of model, and opens the device.
    pub fn new(kind: Kind, options: &Options) -> Result<Self, Error> {
        use {Kind::*, Optimizer::*, Preset::*};
        options.check(kind)?;
        let preset = options.preset.unwrap_or_default();
        let (embedding, hidden, vocabulary, outputs, batch, beams, optimizer) = match (preset, kind)
        {
            (Paper, Abs) => (200, 400, 110_000, 69_000, 64, 100, Sgd),
            (Paper, Seq2seq) => (200, 400, 110_000, 69_000, 50, 5, Adadelta),
            (Paper, PointerGenerator) => (128, 256, 50_000, 50_000, 16, 4, Adagrad),
            (Small, Abs) => (96, 128, 20_000, 8_000, 32, 10, Adam),
            (Small, Seq2seq) if !options.switch => (96, 128, 20_000, 8_000, 32, 5, Adam),
            (Small, _) => (96, 128, 20_000, 2_000, 32, 4, Adam),
        };
        let vocabulary = options.vocabulary.unwrap_or(vocabulary);
        let optimizer = options.optimizer.unwrap_or(optimizer);
        let rate = match optimizer {
            Sgd => 0.1,
            Adagrad => 0.15,
            Adadelta => 1.0,
            Adam => 0.003,
        };
        let is_small = preset == Small;
        Ok(Self {
            architecture: Architecture {
                kind,
                encoder: options.encoder.unwrap_or(Encoder::Attention),
                feature_rich: options.feature_rich,
                switch: options.switch,
                hierarchical: options.hierarchical,
                shortlist: options.shortlist,
                embedding: options.embedding.unwrap_or(embedding),
                hidden: options.hidden.unwrap_or(hidden),
                vocabulary,
                output_vocabulary: options.output_vocabulary.unwrap_or(outputs).min(vocabulary),
                source_tokens: options.source_tokens.unwrap_or(if is_small { 200 } else { 400 }),
                summary_tokens: options.summary_tokens.unwrap_or(100),
            },
            options: options.clone(),
            optimizer,
            rate: options.rate.unwrap_or(rate) as f32,
            batch: options.batch.unwrap_or(batch),
            dropout: options.dropout.unwrap_or(if is_small { 0.2 } else { 0.0 }) as f32,
            patience: options.patience.unwrap_or(4),
            coverage_steps: options.coverage_steps.unwrap_or(match kind {
                PointerGenerator if is_small => 500,
                PointerGenerator => 3000,
                _ => 0,
            }),
            beams: options.beams.unwrap_or(beams),
            no_repeat: options.no_repeat.unwrap_or(if is_small { 3 } else { 0 }),
            device: device(options.device.as_deref().unwrap_or("cpu"))?,
        })
    }
}

impl Options {
    fn check(&self, kind: Kind) -> Result<(), Error> {
        let owned = [
            ("encoder", self.encoder.is_some(), Kind::Abs),
            ("plus", self.plus, Kind::Abs),
            ("feature-rich", self.feature_rich, Kind::Seq2seq),
            ("switch", self.switch, Kind::Seq2seq),
            ("hierarchical", self.hierarchical, Kind::Seq2seq),
            ("shortlist", self.shortlist.is_some(), Kind::Seq2seq),
            ("coverage-steps", self.coverage_steps.is_some(), Kind::PointerGenerator),
        ];
        if let Some((name, _, source_id)) =
            owned.iter().find(|&&(_, given, of)| given && of != kind)
        {
            let (source_id, kind) = (source_id.name(), kind.name());
            return Err(Error::Options(
                format!("`{name}` is an option of {source_id}, not of {kind}").into(),
            ));
        }
        let many = 1_000_000_000;
        check_range("shortlist", self.shortlist, 1..=500_000)?;
        check_range("coverage-steps", self.coverage_steps, 0..=many)?;
        check_range("embedding", self.embedding, 1..=1024)?;
        check_range("hidden", self.hidden, 1..=2048)?;
        check_range("vocabulary", self.vocabulary, 4..=500_000)?;
        check_range("output-vocabulary", self.output_vocabulary, 4..=500_000)?;
        check_range("source-tokens", self.source_tokens, 1..=2000)?;
        check_range("summary-tokens", self.summary_tokens, 1..=MAX_SUMMARY_TOKENS)?;
        check_range("rate", self.rate, 1e-9..=1e38)?;
        check_range("batch", self.batch, 1..=1024)?;
        check_range("dropout", self.dropout, 0.0..=0.9)?;
        check_range("minutes", self.minutes, 0.001..=1e6)?;
        check_range("steps", self.steps, 1..=many)?;
        check_range("epochs", self.epochs, 1..=1_000_000)?;
        check_range("validate-every", self.validate_every, 1..=many)?;
        check_range("patience", self.patience, 1..=many)?;
        check_range("beams", self.beams, 1..=MAX_BEAMS)?;
        check_range("no-repeat", self.no_repeat, 0..=100)
    }
}

pub(crate) fn check_range<T: PartialOrd + Display>(
    name: &str,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Result<(), Error> {
    let (side, limit) = match value {
        Some(value) if value > *range.end() => ("most", range.end()),
        Some(value) if !range.contains(&value) => ("least", range.start()),
        _ => return Ok(()),
    };
    Err(Error::Options(format!("`{name}` must be at {side} {limit}").into()))
}

fn device(name: &str) -> Result<Device, Error> {
    let ordinal = match &*name.to_lowercase() {
        "cpu" => return Ok(Device::Cpu),
        "cuda" => Some(0),
        other => other.strip_prefix("cuda:").and_then(|number| number.parse().ok()),
    };
    let problem = match ordinal {
        None => format!("unknown device `{name}`; choose cpu, cuda or cuda:N").into(),
        #[cfg(not(feature = "cuda"))]
        Some(0_usize..) => {
            let problem = "this gistmill was built without CUDA; build it with the cargo feature `cuda` \
                           where the CUDA toolkit is installed, or train on the CPU";
            Message::new(problem).set("device", "cpu")
        }
        #[cfg(feature = "cuda")]
        Some(ordinal) => match candle_core::Device::new_cuda(ordinal) {
            Ok(device) => return Ok(Device::Gpu(device)),
            Err(error) => {
                let cause = crate::tensor::gpu::first_line(&error);
                Message::new(format!("device `{name}` cannot be used ({cause}); choose another"))
                    .option("device")
            }
        },
    };
    Err(Error::Options(problem))
}
