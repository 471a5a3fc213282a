//! A network with all that it takes to use it.

use candle_core::Device;
use gistmill_core::Language;
use gistmill_core::generate::{Brief, Generator, Writing};
use gistmill_decode::GenerationConfig;
use serde::{Deserialize, Serialize};

use crate::checkpoint::{self, Arrays, damaged};
use crate::error::{Error, first_line};
use crate::extractive::Extractive;
use crate::layers::{Array, Backend, Origin, Weights};
use crate::networks::Net;
use crate::options::{Design, Kind, LONGEST_SUMMARY, MOST_BEAMS, within};
use crate::text::{self, Vocabulary};

/// A trained summarizer. It writes on the CPU, wherever it was trained.
pub struct Model {
    pub(crate) card: Card,
    pub(crate) net: Net,
    pub(crate) overrides: GenerationConfig,
}

/// All of a model but its weights.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Card {
    pub design: Design,
    /// Whether it was trained with coverage.
    pub covered: bool,
    /// ABS+'s weights.
    pub extractive: Option<Extractive>,
    /// The codes of its examples' languages.
    pub languages: Vec<String>,
    /// The tokens that it reads well: somewhat more than nearly all of its examples had.
    pub window: usize,
    /// The fewest and most tokens that it writes, likewise from its examples.
    pub lengths: [usize; 2],
    pub beams: usize,
    pub no_repeat: usize,
    pub vocabulary: Vocabulary,
}

impl Card {
    /// A file can have the right checksum and still hold settings that no training gives.
    fn check(&self) -> Result<(), Error> {
        let Design { embedding, hidden, source_tokens, .. } = self.design;
        let sizes = [embedding, hidden, source_tokens, self.window, self.vocabulary.examples];
        sizes.into_iter().try_for_each(|size| within("size", Some(size), 1..=u32::MAX as usize))?;
        within("beams", Some(self.beams), 1..=MOST_BEAMS)?;
        within("length", Some(self.lengths[1]), 1..=LONGEST_SUMMARY)
    }
}

impl Model {
    pub(crate) fn new(card: Card, backend: Backend, origin: Origin) -> candle_core::Result<Self> {
        let weights = Weights { backend, origin, all: Vec::new() };
        let net = Net::new(&card.design, &card.vocabulary, weights)?;
        Ok(Self { card, net, overrides: GenerationConfig::default() })
    }

    pub(crate) fn with_weights(card: Card, arrays: Arrays) -> Result<Self, Error> {
        Self::new(card, Backend::on(Device::Cpu), Origin::Stored(arrays))
            .map_err(|error| damaged(first_line(&error)))
    }

    /// The model in a file's bytes.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        let (card, arrays): (Card, _) = checkpoint::read(file)?;
        if !card.vocabulary.is_sound() {
            return Err(damaged("its vocabulary is not whole"));
        }
        card.check().map_err(|_| damaged("its settings are out of range"))?;
        Self::with_weights(Card { vocabulary: card.vocabulary.indexed(), ..card }, arrays)
    }

    /// Its file. The same model gives the same bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        checkpoint::write(&self.card, self.arrays()?)
    }

    pub(crate) fn arrays(&self) -> candle_core::Result<Arrays> {
        let all = self.net.weights.all.iter();
        all.map(|parameter| Ok((parameter.name.clone(), Array::of(&parameter.tensor)?))).collect()
    }

    /// The same model, writing in another way. That is no part of its file.
    pub fn with_config(self, overrides: GenerationConfig) -> Result<Self, Error> {
        within("beams", overrides.beams, 1..=MOST_BEAMS)?;
        within("min_length", overrides.min_length, 0..=LONGEST_SUMMARY)?;
        within("max_length", overrides.max_length, 1..=LONGEST_SUMMARY)?;
        within("length_penalty", overrides.length_penalty, -10.0..=10.0)?;
        Ok(Self { overrides, ..self })
    }

    /// Its family.
    pub fn kind(&self) -> Kind {
        self.card.design.kind
    }

    /// How many weights it has.
    pub fn size(&self) -> usize {
        self.net.weights.all.iter().map(|parameter| parameter.tensor.elem_count()).sum()
    }

    /// What it is, in a few words.
    pub fn describe(&self) -> String {
        let Card { design, covered, extractive, .. } = &self.card;
        let encoder = ["a bag of words", "convolutions", "attention"][design.encoder as usize];
        let additions = [
            (design.kind == Kind::Abs, encoder),
            (design.feature_rich, "rich features"),
            (design.switch, "the switching pointer"),
            (design.hierarchical, "hierarchical attention"),
            (design.shortlist.is_some(), "the large-vocabulary trick"),
            (*covered, "coverage"),
        ];
        let additions: Vec<_> = additions.iter().filter(|it| it.0).map(|it| it.1).collect();
        let name = if extractive.is_some() { "abs+" } else { design.kind.name() };
        match additions.is_empty() {
            true => name.into(),
            false => format!("{name} with {}", additions.join(" and ")),
        }
    }

    fn language(&self) -> Language {
        let first = self.card.languages.first().and_then(|code| Language::from_name(code));
        first.unwrap_or(Language::UNDETERMINED)
    }
}

impl Generator for Model {
    fn window(&self) -> usize {
        self.card.window
    }

    /// A sentence counts for no more than the window, as the model can still make something of a long one.
    fn measure(&self, text: &str) -> usize {
        let tokens = text::tokens(text, self.language(), usize::MAX);
        text::sentences(&tokens).map(|sentence| sentence.len().min(self.card.window)).sum()
    }

    fn check(&self, language: Language) -> Result<(), gistmill_core::Error> {
        let is_known = self.card.languages.iter().any(|code| code == language.code());
        if is_known || [language, self.language()].contains(&Language::UNDETERMINED) {
            return Ok(());
        }
        Err(gistmill_core::Error::Model(format!(
            "this text's language is {}, and the model was trained on {}; train one on examples in \
             that language, or give --language {} if the text is in the model's",
            language.name(),
            self.language().name(),
            self.language().code()
        )))
    }

    fn write(&self, briefs: &[Brief]) -> Result<Vec<Writing>, gistmill_core::Error> {
        let writing = |brief: &Brief| {
            let trace = self.best(brief.text, brief.language, brief.length.words)?;
            Ok(Writing { text: trace.to_string(), ended: trace.ended })
        };
        // A step is too small to share, and callers work on several texts at once.
        let written =
            crate::pool(1).and_then(|pool| pool.install(|| briefs.iter().map(writing).collect()));
        written.map_err(|error: Error| gistmill_core::Error::Model(error.to_string()))
    }
}
