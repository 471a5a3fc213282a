//! Decoding: the scores that the search asks for, for any network.

mod generator;
mod trace;

use gistmill_core::Language;
use gistmill_decode::{EarlyStopping, Hypothesis, SearchConfig, Step};
pub use trace::{OutputWord, Trace, Word};

use crate::error::Error;
use crate::layers::Dropout;
use crate::model::Model;
use crate::networks::{Encoded, ExtractiveWeights, Prefixes, shortlist};
use crate::tensor::Tensor;
use crate::text::{self, END, START, Source, Token, UNKNOWN, is_numeric};

/// What the network did at one step of a search.
pub(crate) struct StepRecord {
    /// The tokens so far, with the start token.
    prefix: Vec<u32>,
    pub attention: Vec<f32>,
    pub p_gen: Option<f32>,
}

/// A model's decoding state for one source.
pub(crate) struct Decoder<'a> {
    model: &'a Model,
    encoded: Encoded<'a>,
    extractive: Option<ExtractiveWeights>,
    /// The words outside the shortlist.
    excluded: Vec<usize>,
    /// The words that are never generated.
    banned: Vec<usize>,
    /// The states of the last pass, and the number of its first step. Every step follows one of those.
    state: Vec<Tensor>,
    first: usize,
    pub records: Vec<StepRecord>,
}

impl<'a> Decoder<'a> {
    pub fn new(
        model: &'a Model,
        source: &'a [&'a Source; 1],
        extractive: Option<ExtractiveWeights>,
    ) -> Self {
        let (config, copies) = (&model.config, &source[0].output_ids);
        let encoded = model.network.body.encode(source, &mut Dropout::none());
        let outputs = config.vocabulary.outputs();
        let listed = shortlist(config.architecture.shortlist, outputs, copies.iter());
        // Numbers are only copied, as the vocabulary has one token for all of them.
        let is_banned = |&id: &u32| {
            [UNKNOWN, START].contains(&id)
                || is_numeric(config.vocabulary.word(id)) && !copies.contains(&id)
        };
        Self {
            model,
            state: encoded.start.clone(),
            encoded: Encoded { covered: config.covered, ..encoded },
            extractive,
            excluded: match listed.len() < outputs {
                true => (0..outputs).filter(|word| listed.binary_search(word).is_err()).collect(),
                false => Vec::new(),
            },
            banned: (0..outputs as u32).filter(is_banned).map(|id| id as usize).collect(),
            first: 0,
            records: Vec::new(),
        }
    }

    /// For each step, the log-probability of every word of the extended vocabulary.
    pub fn probabilities(&mut self, steps: &[Step]) -> Vec<f32> {
        let (Model { config, network, .. }, source) = (self.model, self.encoded.sources[0]);
        let prefix = steps.iter().map(|step| {
            let before = step.parent.map_or(&[][..], |parent| &self.records[parent].prefix);
            [before, &[step.token]].concat()
        });
        let prefix: Vec<_> = prefix.collect();
        let read = |ids: &Vec<u32>| {
            ids.iter().map(|&id| source.input_id(id, &config.vocabulary)).collect()
        };
        let histories: Vec<Vec<u32>> = prefix.iter().map(read).collect();
        let rows = Prefixes {
            source_ids: vec![0; steps.len()],
            histories: histories.iter().map(Vec::as_slice).collect(),
        };
        let parents = steps.iter().map(|step| step.parent.map_or(0, |parent| parent - self.first));
        let state = self.state[..self.encoded.start.len()].iter();
        let state: Vec<_> = state.map(|part| part.select(parents.clone())).collect();
        (self.state, self.first) =
            (network.body.step(&self.encoded, &state, &rows), self.records.len());

        let prediction = network.body.predict(&self.encoded, &self.state, &rows);
        let distributions = network.output.distributions(&prediction.hidden, &self.excluded);
        let mut scores = Vec::new();
        let distributions = distributions.chunks(config.vocabulary.outputs());
        for (at, (prefix, distribution)) in prefix.into_iter().zip(distributions).enumerate() {
            let attention =
                prediction.attention.as_ref().map_or_default(|all| all.matrix().row(at).into());
            let p_gen = prediction.p_gen.as_ref().map(|all| all.values()[at]);
            let record = StepRecord { prefix, attention, p_gen };
            match record.p_gen {
                Some(p_gen) => self.mix(distribution, p_gen, &record.attention, &mut scores),
                None => scores.extend_from_slice(distribution),
            }
            self.records.push(record);
        }
        scores
    }

    /// Adds a row in which words are generated or copied. See's model sums the two probabilities, and
    /// Nallapati's switch takes the likelier.
    fn mix(&self, distribution: &[f32], p_gen: f32, attention: &[f32], scores: &mut Vec<f32>) {
        let (copies, start) = (&self.encoded.sources[0].output_ids, scores.len());
        let shift = p_gen.max(f32::MIN_POSITIVE).ln();
        scores.extend(distribution.iter().map(|score| score + shift));
        scores.extend(copies.iter().map(|_| f32::NEG_INFINITY));
        for (&word, weight) in copies.iter().zip(attention) {
            let (score, copied) = (&mut scores[start + word as usize], (1.0 - p_gen) * weight);
            *score = match self.model.config.architecture.switch {
                true => score.max(copied.ln()),
                false => (score.exp() + copied).ln().max(*score),
            };
        }
    }

    /// The same with ABS+'s features, and without the words that may not be written.
    pub fn scores(&mut self, steps: &[Step]) -> Vec<f32> {
        let mut scores = self.probabilities(steps);
        let width = scores.len() / steps.len();
        for (row, record) in scores.chunks_mut(width).zip(&self.records[self.first..]) {
            if let Some(extractive) = self.extractive {
                extractive.add(&self.encoded.sources[0].output_ids, &record.prefix, row);
            }
            self.banned.iter().for_each(|&word| row[word] = f32::NEG_INFINITY);
        }
        scores
    }
}

/// A tokenized text.
pub(crate) struct Input<'a> {
    pub tokens: Vec<Token<'a>>,
    pub source: Source,
    pub language: Language,
}

impl Model {
    /// Its summary of as much of a text as its window holds, with what it attended to and copied.
    pub fn trace(&self, text: &str, language: Language) -> Result<Trace, Error> {
        Ok(crate::pool(1)?.install(|| self.summarize(text, language, None)))
    }

    /// The same in about this many words at most.
    pub(crate) fn summarize(&self, text: &str, language: Language, words: Option<usize>) -> Trace {
        let input = self.tokenize(text, language);
        let (found, records) = self.search(&input, words, self.config.extractive);
        Trace::new(&input, found.first(), &records, &self.config.vocabulary)
    }

    pub(crate) fn tokenize<'a>(&self, text: &'a str, language: Language) -> Input<'a> {
        let mut tokens = text::tokens(text, language, self.config.architecture.source_tokens);
        let first = text::sentences(&tokens).next().map_or(0, <[_]>::len);
        tokens.truncate(self.config.window.max(first));
        let source = Source::new(&tokens, &self.config.vocabulary, &self.config.architecture);
        Input { tokens, source, language }
    }

    /// The best hypotheses, and a record of each step of the search.
    pub(crate) fn search(
        &self,
        input: &Input,
        words: Option<usize>,
        extractive: Option<ExtractiveWeights>,
    ) -> (Vec<Hypothesis>, Vec<StepRecord>) {
        if input.tokens.is_empty() {
            return Default::default();
        }
        let (config, overrides) = (&self.config, self.overrides);
        let max_length = overrides
            .max_length
            .unwrap_or(config.lengths[1].max(overrides.min_length.unwrap_or(0)));
        // Punctuation takes tokens too.
        let max_length =
            words.map_or(max_length, |words| max_length.min(words.saturating_add(words / 4 + 1)));
        let min_length = config.lengths[0].min(input.tokens.len() / 2).min(max_length / 2);
        let config = SearchConfig {
            beams: overrides.beams.unwrap_or(config.beams),
            min_length: 1 + overrides.min_length.unwrap_or(min_length).clamp(1, max_length),
            length_penalty: overrides.length_penalty.unwrap_or(1.0),
            early_stopping: EarlyStopping::Heuristic,
            no_repeat_ngram: overrides.no_repeat_ngram.unwrap_or(config.no_repeat),
            ..SearchConfig::new(START, Some(END), max_length + 2)
        };
        let source = [&input.source];
        let mut decoder = Decoder::new(self, &source, extractive);
        let found = gistmill_decode::search(config, &[]).run(|steps| decoder.scores(steps));
        (found, decoder.records)
    }
}
