//! Natural language inference: whether one text follows from another.

use std::sync::Arc;

use gistmill_core::Language;
use gistmill_core::generate::Entailment;
use gistmill_nn::softmax::exponentiate;

use crate::architectures::Task;
use crate::error::Error;
use crate::layers::Sequence;
use crate::model::{LoadOptions, Model, batches};
use crate::pool::with_threads;

/// The names that models give to the class of entailment.
const ENTAILMENT_LABELS: [&str; 4] = ["entailment", "entails", "supported", "consistent"];
/// And to that of contradiction. A model of two classes has none.
const CONTRADICTION_LABELS: [&str; 3] = ["contradiction", "contradicts", "refuted"];

/// A model's probabilities for a premise and a claim.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct NliScores {
    /// The probability that the claim follows.
    pub entailment: f64,
    /// The probability that the premise contradicts it.
    pub contradiction: f64,
}

/// A model that was trained on inference, such as one for MNLI.
#[derive(Clone)]
pub struct NliModel {
    model: Arc<Model>,
    entailment: usize,
    contradiction: Option<usize>,
    threads: usize,
}

impl NliModel {
    /// The default model.
    pub const DEFAULT: &str = "FacebookAI/roberta-large-mnli";

    /// The model in this folder, or with this name on the hub.
    pub fn load(name: &str, options: LoadOptions) -> Result<Self, Error> {
        let model = Model::load(name, Task::Classify, options)?;
        let labels = model.config.json["id2label"].as_object().cloned().unwrap_or_default();
        let class = |names: &[&str]| {
            let is_it = |label: &str| names.iter().any(|known| known.eq_ignore_ascii_case(label));
            let (class, _) = labels.iter().find(|(_, label)| label.as_str().is_some_and(is_it))?;
            class.parse().ok().filter(|&class| class < labels.len())
        };
        let contradiction = class(&CONTRADICTION_LABELS);
        match class(&ENTAILMENT_LABELS) {
            Some(entailment) => {
                Ok(Self { model, entailment, contradiction, threads: options.threads })
            }
            None => Err(Error::new(
                name,
                "none of its classes is `entailment`; choose a model that was trained on inference",
            )),
        }
    }

    /// What the user called it.
    pub fn name(&self) -> &str {
        &self.model.files.name
    }

    fn probabilities(&self, batch: &[Sequence]) -> Result<Vec<NliScores>, Error> {
        let network = &self.model.network;
        let mut logits = Vec::new();
        if network.decoder.is_none() {
            logits.push(network.logits(network.encoder.encode_all(
                batch,
                network.encoder.layers.len(),
                true,
            )?));
        }
        // BART decodes the pair, shifted by one token, and classifies its last state.
        for pair in batch.iter().filter(|_| network.decoder.is_some()) {
            let mut shifted = pair.tokens.clone();
            shifted.rotate_right(1);
            logits.push(
                network.logits(network.forward(pair, &shifted)?.select_rows([shifted.len() - 1])),
            );
        }
        let rows = logits.iter_mut().flat_map(|rows| rows.values.chunks_mut(rows.width));
        let probability = |row: &mut [f32]| {
            let (_, sum) = exponentiate(row);
            let of = |class: usize| f64::from(row[class] / sum);
            NliScores {
                entailment: of(self.entailment),
                contradiction: self.contradiction.map_or(0.0, of),
            }
        };
        Ok(rows.map(probability).collect())
    }

    /// Classifies each premise and claim. Long ones are split into chunks, and each chunk of a claim
    /// must follow from some chunk of its premise.
    pub fn infer(&self, pairs: &[(&str, &str)]) -> Result<Vec<NliScores>, Error> {
        let (tokenizer, max_tokens) = (&self.model.tokenizer, self.model.max_tokens(true));
        let (mut sequences, mut shapes) = (Vec::new(), Vec::new());
        for (premise, claim) in pairs {
            let (premise, claim) = (tokenizer.encode(premise)?, tokenizer.encode(claim)?);
            let claims = claim.chunks(max_tokens / 2);
            let premises = premise.chunks(max_tokens - claim.len().min(max_tokens / 2));
            shapes.push((claims.len(), premises.len()));
            for claim in claims {
                sequences.extend(
                    premises
                        .clone()
                        .map(|premise| tokenizer.with_special_tokens(premise, Some(claim))),
                );
            }
        }
        let classify = || {
            batches(&sequences)
                .map(|batch| self.probabilities(batch))
                .collect::<Result<Vec<_>, _>>()
        };
        let mut found = with_threads(self.threads, classify)?.into_iter().flatten();
        let combine = |(claims, premises)| {
            let order = |a: &NliScores, b: &NliScores| a.entailment.total_cmp(&b.entailment);
            let best = (0..claims).filter_map(|_| found.by_ref().take(premises).max_by(order));
            best.min_by(order).unwrap_or_default()
        };
        Ok(shapes.into_iter().map(combine).collect())
    }
}

impl Entailment for NliModel {
    fn check(&self, language: Language) -> Result<(), gistmill_core::Error> {
        Ok(self.model.tokenizer.check(language)?)
    }

    fn entails(&self, pairs: &[(&str, &str)]) -> Result<Vec<f64>, gistmill_core::Error> {
        Ok(self.infer(pairs)?.iter().map(|inference| inference.entailment).collect())
    }
}
