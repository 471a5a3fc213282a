//! A network with all that it takes to use it.

use gistmill_decode::GenerationConfig;
use gistmill_nn::Matrix;
use serde::{Deserialize, Serialize};

use crate::checkpoint::{self, Arrays, damaged};
use crate::error::Error;
use crate::layers::{Init, Weights};
use crate::networks::{Extractive, Net};
use crate::options::{Design, Kind, LONGEST_SUMMARY, MOST_BEAMS, within};
use crate::text::Vocabulary;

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
    pub(crate) fn new(card: Card, init: Init) -> Result<Self, Error> {
        let weights = Weights { init, all: Vec::new() };
        let net = Net::new(&card.design, &card.vocabulary, weights)?;
        Ok(Self { card, net, overrides: GenerationConfig::default() })
    }

    /// The model in a file's bytes.
    pub fn from_bytes(file: &[u8]) -> Result<Self, Error> {
        let (card, arrays): (Card, _) = checkpoint::read(file)?;
        if !card.vocabulary.is_sound() {
            return Err(damaged("its vocabulary is not whole"));
        }
        card.check().map_err(|_| damaged("its settings are out of range"))?;
        Self::new(Card { vocabulary: card.vocabulary.indexed(), ..card }, Init::Stored(arrays))
    }

    /// Its file. The same model gives the same bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        checkpoint::write(&self.card, self.arrays())
    }

    pub(crate) fn arrays(&self) -> Arrays {
        let all = self.net.weights.all.iter();
        all.map(|parameter| (parameter.name.clone(), Matrix::clone(parameter.tensor().matrix())))
            .collect()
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
        self.net.weights.all.iter().map(|parameter| parameter.shape.0 * parameter.shape.1).sum()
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
}
