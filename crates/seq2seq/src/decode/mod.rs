//! Writing a summary: the scores that the shared search asks for, for any network.

mod generator;
mod trace;

use gistmill_core::Language;
use gistmill_decode::{Hypothesis, Settings, Step, Stopping};
pub use trace::{OutputWord, Trace, Word};

use crate::error::Error;
use crate::layers::Dropout;
use crate::model::Model;
use crate::networks::{Encoded, Extractive, Rows, shortlist};
use crate::tensor::Tensor;
use crate::text::{self, END, START, Source, Token, UNKNOWN, is_numeric};

/// What the network did at one step of a search.
pub(crate) struct Look {
    /// What had been written, from the start.
    written: Vec<u32>,
    pub attention: Vec<f32>,
    pub generate: Option<f32>,
}

/// A search's view of a model and one source.
pub(crate) struct Decoder<'a> {
    model: &'a Model,
    encoded: Encoded<'a>,
    extractive: Option<Extractive>,
    /// The words outside the shortlist.
    left_out: Vec<usize>,
    barred: Vec<usize>,
    /// The states of the last pass, and the number of its first step. Every step follows one of those.
    state: Vec<Tensor>,
    first: usize,
    pub looks: Vec<Look>,
}

impl<'a> Decoder<'a> {
    pub fn new(
        model: &'a Model,
        source: &'a [&'a Source; 1],
        extractive: Option<Extractive>,
    ) -> Self {
        let (card, copies) = (&model.card, &source[0].copies);
        let encoded = model.net.body.encode(source, &mut Dropout::none());
        let outputs = card.vocabulary.outputs();
        let listed = shortlist(card.design.shortlist, outputs, copies.iter());
        // A number is only ever the source's: the vocabulary does not know its digits.
        let is_barred = |&id: &u32| {
            [UNKNOWN, START].contains(&id)
                || is_numeric(card.vocabulary.word(id)) && !copies.contains(&id)
        };
        Self {
            model,
            state: encoded.start.clone(),
            encoded: Encoded { covered: card.covered, ..encoded },
            extractive,
            left_out: match listed.len() < outputs {
                true => (0..outputs).filter(|word| listed.binary_search(word).is_err()).collect(),
                false => Vec::new(),
            },
            barred: (0..outputs as u32).filter(is_barred).map(|id| id as usize).collect(),
            first: 0,
            looks: Vec::new(),
        }
    }

    /// For each step, the log-probability of every word of the extended vocabulary.
    pub fn probabilities(&mut self, steps: &[Step]) -> Vec<f32> {
        let (Model { card, net, .. }, source) = (self.model, self.encoded.sources[0]);
        let written = steps.iter().map(|step| {
            let before = step.after.map_or(&[][..], |after| &self.looks[after].written);
            [before, &[step.token]].concat()
        });
        let written: Vec<_> = written.collect();
        let read =
            |ids: &Vec<u32>| ids.iter().map(|&id| source.read_id(id, &card.vocabulary)).collect();
        let histories: Vec<Vec<u32>> = written.iter().map(read).collect();
        let rows = Rows {
            owners: vec![0; steps.len()],
            histories: histories.iter().map(Vec::as_slice).collect(),
        };
        let parents = steps.iter().map(|step| step.after.map_or(0, |after| after - self.first));
        let state = self.state[..self.encoded.start.len()].iter();
        let state: Vec<_> = state.map(|part| part.select(parents.clone())).collect();
        (self.state, self.first) =
            (net.body.advance(&self.encoded, &state, &rows), self.looks.len());

        let prediction = net.body.predict(&self.encoded, &self.state, &rows);
        let distributions = net.output.distributions(&prediction.hidden, &self.left_out);
        let mut scores = Vec::new();
        let distributions = distributions.chunks(card.vocabulary.outputs());
        for (at, (written, distribution)) in written.into_iter().zip(distributions).enumerate() {
            let attention =
                prediction.attention.as_ref().map_or_default(|all| all.matrix().row(at).into());
            let generate = prediction.generate.as_ref().map(|all| all.values()[at]);
            let look = Look { written, attention, generate };
            match look.generate {
                Some(generate) => self.mix(distribution, generate, &look.attention, &mut scores),
                None => scores.extend_from_slice(distribution),
            }
            self.looks.push(look);
        }
        scores
    }

    /// Adds a row in which words are generated or copied. See's model sums the two ways to a word, and
    /// Nallapati's switch takes the likelier.
    fn mix(&self, distribution: &[f32], generate: f32, attention: &[f32], scores: &mut Vec<f32>) {
        let (copies, start) = (&self.encoded.sources[0].copies, scores.len());
        let shift = generate.max(f32::MIN_POSITIVE).ln();
        scores.extend(distribution.iter().map(|score| score + shift));
        scores.extend(copies.iter().map(|_| f32::NEG_INFINITY));
        for (&word, weight) in copies.iter().zip(attention) {
            let (score, copied) = (&mut scores[start + word as usize], (1.0 - generate) * weight);
            *score = match self.model.card.design.switch {
                true => score.max(copied.ln()),
                false => (score.exp() + copied).ln().max(*score),
            };
        }
    }

    /// The same with ABS+'s features, and without the words that may not be written.
    pub fn scores(&mut self, steps: &[Step]) -> Vec<f32> {
        let mut scores = self.probabilities(steps);
        let width = scores.len() / steps.len();
        for (row, look) in scores.chunks_mut(width).zip(&self.looks[self.first..]) {
            if let Some(extractive) = self.extractive {
                extractive.add(&self.encoded.sources[0].copies, &look.written, row);
            }
            self.barred.iter().for_each(|&word| row[word] = f32::NEG_INFINITY);
        }
        scores
    }
}

/// A text, ready to be summarized.
pub(crate) struct Reading<'a> {
    pub tokens: Vec<Token<'a>>,
    pub source: Source,
    pub language: Language,
}

impl Model {
    /// Its summary of as much of a text as its window holds, with what it attended to and copied.
    pub fn trace(&self, text: &str, language: Language) -> Result<Trace, Error> {
        Ok(crate::pool(1)?.install(|| self.best(text, language, None)))
    }

    /// The same in about this many words at most.
    pub(crate) fn best(&self, text: &str, language: Language, words: Option<usize>) -> Trace {
        let reading = self.read(text, language);
        let (found, looks) = self.search(&reading, words, self.card.extractive);
        Trace::new(&reading, found.first(), &looks, &self.card.vocabulary)
    }

    pub(crate) fn read<'a>(&self, text: &'a str, language: Language) -> Reading<'a> {
        let mut tokens = text::tokens(text, language, self.card.design.source_tokens);
        let first = text::sentences(&tokens).next().map_or(0, <[_]>::len);
        tokens.truncate(self.card.window.max(first));
        let source = Source::new(&tokens, &self.card.vocabulary, &self.card.design);
        Reading { tokens, source, language }
    }

    /// The best summaries, and the looks that their steps name.
    pub(crate) fn search(
        &self,
        reading: &Reading,
        words: Option<usize>,
        extractive: Option<Extractive>,
    ) -> (Vec<Hypothesis>, Vec<Look>) {
        if reading.tokens.is_empty() {
            return Default::default();
        }
        let (card, overrides) = (&self.card, self.overrides);
        let most =
            overrides.max_length.unwrap_or(card.lengths[1].max(overrides.min_length.unwrap_or(0)));
        // Marks are tokens too.
        let most = words.map_or(most, |words| most.min(words.saturating_add(words / 4 + 1)));
        let usual = card.lengths[0].min(reading.tokens.len() / 2).min(most / 2);
        let settings = Settings {
            beams: overrides.beams.unwrap_or(card.beams),
            min_length: 1 + overrides.min_length.unwrap_or(usual).clamp(1, most),
            length_penalty: overrides.length_penalty.unwrap_or(1.0),
            stopping: Stopping::Unlikely,
            no_repeat_ngram: overrides.no_repeat_ngram.unwrap_or(card.no_repeat),
            ..Settings::new(START, Some(END), most + 2)
        };
        let source = [&reading.source];
        let mut decoder = Decoder::new(self, &source, extractive);
        let found = gistmill_decode::search(settings, &[]).run(|steps| decoder.scores(steps));
        (found, decoder.looks)
    }
}
