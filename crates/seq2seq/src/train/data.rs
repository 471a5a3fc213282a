//! The examples of a run, in batches.

use std::collections::BTreeMap;

use gistmill_core::{Language, Message};
use rayon::prelude::*;

use crate::error::Error;
use crate::model::ModelConfig;
use crate::options::Settings;
use crate::text::{Example, Pair, Vocabulary};

/// Examples are sorted by length within this many batches, so that a batch's texts end at about one step.
const SORTED_BATCHES: usize = 32;

pub struct Dataset {
    pub train: Vec<Example>,
    pub dev: Vec<Example>,
    /// Tells these examples from others.
    pub checksum: u32,
    batch: usize,
    seed: u64,
    /// The number of the current epoch, and its batches.
    epoch: Option<(usize, Vec<Vec<usize>>)>,
}

impl Dataset {
    /// The examples, and the model's configuration, which depends on them.
    pub fn new(
        settings: &Settings,
        train: &[Pair],
        dev: &[Pair],
    ) -> Result<(Self, ModelConfig), Error> {
        let architecture = settings.architecture.clone();
        let languages = languages(train);
        if architecture.feature_rich
            && languages.first().is_some_and(|it| it != Language::ENGLISH.code())
        {
            let problem = "the feature-rich encoder's tagger knows only English; train without it, or \
                           name the language if the texts are English";
            return Err(Error::Data(Message::new(problem).set("language", "en")));
        }
        let vocabulary = Vocabulary::new(train, &architecture);
        let mut checksum = crc32fast::Hasher::new();
        let [train, dev] = [train, dev].map(|pairs| {
            for text in pairs.iter().flat_map(|pair| [&pair.source, &pair.summary]) {
                checksum.update(text.as_bytes());
            }
            let examples =
                pairs.par_iter().filter_map(|pair| Example::new(pair, &vocabulary, &architecture));
            examples.collect::<Vec<_>>()
        });
        if train.is_empty() || dev.is_empty() {
            return Err(Error::Data("no example has both a text and a summary; give some".into()));
        }
        let percentile = |hundredths: usize, length: fn(&Example) -> usize| {
            let mut lengths: Vec<_> = train.iter().map(length).collect();
            *lengths.select_nth_unstable((train.len() - 1) * hundredths / 100).1
        };
        let with_margin = |length: usize| length + length / 4 + 4;
        let [fewest, most] = [5, 100].map(|at| percentile(at, |it| it.targets.len() - 1));
        let config = ModelConfig {
            covered: false,
            extractive: None,
            languages,
            window: with_margin(percentile(99, |it| it.source.words.len()))
                .min(architecture.source_tokens),
            lengths: [fewest, with_margin(most).min(architecture.summary_tokens)],
            beams: settings.beams,
            no_repeat: settings.no_repeat,
            architecture,
            vocabulary,
        };
        let (batch, seed) = (settings.batch, settings.options.seed);
        Ok((Self { train, dev, checksum: checksum.finalize(), batch, seed, epoch: None }, config))
    }

    pub fn steps_per_epoch(&self) -> usize {
        self.train.len().div_ceil(self.batch)
    }

    /// The batch of a step. It follows from the seed and the step alone, so a run resumes exactly.
    pub fn batch(&mut self, step: usize) -> Vec<&Example> {
        let (number, at) = (step / self.steps_per_epoch(), step % self.steps_per_epoch());
        self.epoch.take_if(|epoch| epoch.0 != number);
        let (_, batches) = self.epoch.get_or_insert_with(|| {
            let mut random = fastrand::Rng::with_seed(derive_seed(self.seed, number));
            let mut order: Vec<_> = (0..self.train.len()).collect();
            random.shuffle(&mut order);
            for part in order.chunks_mut(SORTED_BATCHES * self.batch) {
                part.sort_by_key(|&example| self.train[example].source.words.len());
            }
            let mut batches: Vec<_> = order.chunks(self.batch).map(<[_]>::to_vec).collect();
            random.shuffle(&mut batches);
            (number, batches)
        });
        batches[at].iter().map(|&example| &self.train[example]).collect()
    }
}

/// The seed of one epoch or step of a run.
pub fn derive_seed(run: u64, number: usize) -> u64 {
    fastrand::Rng::with_seed(run).u64(..) ^ fastrand::Rng::with_seed(!(number as u64)).u64(..)
}

/// The codes of the languages that a twentieth of the pairs have, commonest first. Fewer are taken for
/// errors of detection.
fn languages(pairs: &[Pair]) -> Vec<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    pairs.iter().for_each(|pair| *counts.entry(pair.language.code()).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().filter(|it| 20 * it.1 >= pairs.len()).collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.into_iter().map(|(code, _)| code.into()).collect()
}
