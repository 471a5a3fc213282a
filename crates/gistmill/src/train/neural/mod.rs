//! Training a neural summarizer from scratch.
//!
//! Give a [`Training`] its tables and [`run`](Training::run) it. It keeps its folder up to date as it goes, and
//! goes on from what an earlier run left there.

mod curve;
mod folder;

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use folder::Folder;
use gistmill_core::{Language, words};
use serde::{Deserialize, Serialize};

use super::{Example, Row, gather};
use crate::error::Error;
use crate::parallel::map_in_order;
use crate::score::{Item, Output, Scorer, Tally};
use crate::seq2seq::{self, Kind, Model, Options, Pair, Progress, Settings, StopReason, Trainer};

/// More examples than this would slow each validation, and tell little more.
const MOST_VALIDATED: usize = 500;
const MOST_COMPARED: usize = 200;
/// A run that is killed loses about this much at most.
const SAVING: Duration = Duration::from_secs(60);

/// The options that concern the examples and the folder, and not the network.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    /// The share of the texts to validate on, unless others are given; by default 0.05. With 0 it validates
    /// on texts that it learns from.
    pub held_out: Option<f64>,
    /// The texts' language; by default each row's own, or else the one detected.
    pub language: Option<String>,
    /// Whether to start again in a folder that has a run.
    pub overwrite: bool,
}

/// What a table's rows are for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To learn from.
    Train,
    /// To validate on, and to tune ABS+.
    Dev,
}

/// What a run tells its caller.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// It is about to take its first step, or to go on from those of an earlier run.
    Began(&'a Trainer),
    /// It took a step.
    Stepped(&'a Trainer),
    /// It took a step, validated and saved.
    Validated(&'a Trainer),
    /// It is about to tune ABS+.
    Tuning,
}

/// What a run made.
pub struct Outcome {
    /// The model that is in the folder.
    pub model: Model,
    /// How far it came.
    pub progress: Progress,
    /// Why it stopped.
    pub stop_reason: StopReason,
    /// The mean of ROUGE-1 and ROUGE-2 on the validation examples, before and after ABS+ was tuned.
    pub tuned: Option<[f64; 2]>,
}

/// Examples, gathered for one run.
pub struct Training {
    settings: Settings,
    plus: bool,
    setup: Setup,
    language: Option<Language>,
    scorer: Scorer,
    train: Vec<Pair>,
    dev: Option<Vec<Pair>>,
}

impl Training {
    /// Checks the options.
    pub fn new(kind: Kind, options: &Options, setup: &Setup) -> Result<Self, Error> {
        if setup.held_out.is_some_and(|share| !(0.0..=0.5).contains(&share)) {
            return Err(Error::options("`held-out` must be from 0 to 0.5"));
        }
        Ok(Self {
            settings: Settings::new(kind, options)?,
            plus: options.plus,
            setup: setup.clone(),
            language: crate::options::language(setup.language.as_deref())?,
            scorer: Scorer::new(&super::scoring(setup.language.clone(), options.seed))?,
            train: Vec::new(),
            dev: None,
        })
    }

    /// Adds the rows of one data set, with an example for each reference. If some cannot be used, it says how
    /// many and why.
    pub fn add(
        &mut self,
        purpose: Purpose,
        rows: impl Iterator<Item = Result<Example, Error>> + Send,
        threads: usize,
    ) -> Result<Option<String>, Error> {
        let prepare = |record| {
            // A reference needs no letters: a corpus may write a number as `##`.
            let row = Row::take(record, |reference| !reference.trim().is_empty())?;
            let analysis = row.analyze(self.language)?;
            let (source, language) = (seq2seq::content(&analysis), analysis.language());
            let pair = |summary: &String| Pair {
                source: source.clone(),
                summary: summary.clone(),
                language,
            };
            Ok(Vec::from_iter(row.references.iter().map(pair)))
        };
        let pairs = match purpose {
            Purpose::Train => &mut self.train,
            Purpose::Dev => self.dev.get_or_insert_default(),
        };
        gather(rows, threads, prepare, |found| pairs.extend(found))
    }

    /// Settles the validation examples. They are those whose texts hash lowest, so they come from all over
    /// a sorted file, and the examples of one text stay together.
    fn hold_out(&mut self) -> Result<(), Error> {
        let hash = |pair: &Pair| crc32fast::hash(pair.source.as_bytes());
        let lowest = |pairs: &[Pair], count: usize| {
            let mut order: Vec<_> = pairs.iter().map(hash).zip(pairs).collect();
            order.sort_by_key(|&(hash, _)| hash);
            Vec::from_iter(order.into_iter().take(count.min(MOST_VALIDATED)).map(|it| it.1.clone()))
        };
        let (count, share) = (self.train.len(), self.setup.held_out.unwrap_or(0.05));
        let dev = match &self.dev {
            Some(dev) => lowest(dev, dev.len()),
            None if share == 0.0 => lowest(&self.train, count),
            None => {
                let dev = lowest(&self.train, (count as f64 * share).ceil() as usize);
                let bar = dev.last().map(hash);
                self.train.retain(|pair| Some(hash(pair)) > bar);
                dev
            }
        };
        let lack = match (self.train.is_empty(), dev.is_empty()) {
            (true, _) => {
                "there are too few usable rows to train on; give some thousands with `references`"
            }
            (_, true) => "no row of the validation data can be used; give others, or leave it out",
            _ => "",
        };
        self.dev = Some(dev);
        if lack.is_empty() { Ok(()) } else { Err(Error::Model(lack.into())) }
    }

    /// Trains to the end. If `observe` breaks, it saves and stops with an error.
    pub fn run(
        &mut self,
        out: &Path,
        threads: usize,
        observe: &mut dyn FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Outcome, Error> {
        self.hold_out()?;
        let (folder, dev) = (Folder::open(out)?, self.dev.as_deref().unwrap_or_default());
        let mut trainer =
            Trainer::new(&self.settings, &std::mem::take(&mut self.train), dev, threads)?;
        if !self.setup.overwrite {
            folder.resume(&mut trainer)?;
        }
        let (mut flow, mut saved) = (observe(Event::Began(&trainer)), Instant::now());
        let stop_reason = loop {
            if flow.is_break() {
                folder.save(&trainer)?;
                return Err(Error::Model(
                    "the training was interrupted; run it again to go on".into(),
                ));
            }
            if let Some(stop_reason) = trainer.stop_reason() {
                break stop_reason;
            }
            let validated = trainer.advance().map_err(|error| folder.failure(error))?;
            if validated || saved.elapsed() > SAVING {
                folder.save(&trainer)?;
                saved = Instant::now();
            }
            flow = observe(if validated {
                Event::Validated(&trainer)
            } else {
                Event::Stepped(&trainer)
            });
        };
        let (mut model, mut tuned) = (trainer.model()?, None);
        if self.plus && observe(Event::Tuning).is_continue() {
            let metric = |pair: &Pair, summary: &str| {
                let scores = self.scorer.score(&Item::new(summary, &[&pair.summary])).ok();
                let f1 = |name| scores.as_ref().and_then(|it| it.get(name, "f1")).unwrap_or(0.0);
                (f1("rouge1") + f1("rouge2")) / 2.0
            };
            tuned = Some(model.tune(dev, &metric, threads)?);
        }
        folder.publish(&model, trainer.progress())?;
        Ok(Outcome { model, progress: trainer.progress().clone(), stop_reason, tuned })
    }

    /// After a run, the scores on some of the validation examples of the model, and of as many of each text's
    /// first words as the usual reference has.
    pub fn compare(&self, model: &Model, threads: usize) -> Result<Tally<'_>, Error> {
        let pairs = Vec::from_iter(self.dev.iter().flatten().take(MOST_COMPARED));
        let mut lengths: Vec<_> = pairs.iter().map(|pair| words::count(&pair.summary)).collect();
        lengths.sort_unstable();
        let usual = lengths.get(lengths.len() / 2).copied().unwrap_or(1);
        let mut tally =
            Tally::new(&self.scorer, [&format!("first {usual} words"), model.kind().name()]);
        let work = |pair: &&Pair| {
            let lead = Vec::from_iter(pair.source.split_whitespace().take(usual)).join(" ");
            let output = |summary: String| {
                let scores = self.scorer.score(&Item::new(&summary, &[&pair.summary]))?;
                Ok::<_, Error>(Output::new(&summary, scores))
            };
            Ok(vec![output(lead)?, output(model.trace(&pair.source, pair.language)?.to_string())?])
        };
        map_in_order(pairs.iter(), threads, work, |outputs: Result<_, Error>| {
            tally.add(tally.rows().into(), outputs.map_err(Into::into));
            Ok::<_, Error>(())
        })?;
        Ok(tally)
    }
}
