//! Gathering the scores of one or more systems on the same rows.

use gistmill_core::Message;
use gistmill_metrics::Sample;
use serde_json::Value;

use super::{Scorer, Scores};

/// Scores so far. A row that fails for one system counts for none, so that they stay paired.
pub struct Tally<'a> {
    pub(super) scorer: &'a Scorer,
    pub(super) systems: Vec<SystemTally>,
    /// Each row's id, and why it failed if it did.
    pub(super) rows: Vec<(Value, Option<Message>)>,
}

#[derive(Default)]
pub(super) struct SystemTally {
    pub name: String,
    pub sample: Sample,
    pub words: usize,
    pub sentences: usize,
    pub seconds: f64,
}

/// What one system made of one row.
pub struct Output<'a> {
    scores: Scores<'a>,
    words: usize,
    sentences: usize,
    seconds: f64,
}

impl<'a> Output<'a> {
    /// A summary with its scores.
    pub fn new(summary: &str, scores: Scores<'a>) -> Self {
        let sentences = summary.lines().filter(|line| !line.trim().is_empty()).count();
        Self { scores, words: gistmill_core::words::count(summary), sentences, seconds: 0.0 }
    }

    /// The same, with the time that it took to make.
    pub(crate) fn made_in(self, time: std::time::Duration) -> Self {
        Self { seconds: time.as_secs_f64(), ..self }
    }
}

impl<'a> Tally<'a> {
    /// An empty tally of the systems with these names. The others are tested against the first.
    pub fn new(scorer: &'a Scorer, systems: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let systems =
            systems.into_iter().map(|name| SystemTally { name: name.into(), ..Default::default() });
        Self { scorer, systems: systems.collect(), rows: Vec::new() }
    }

    /// Adds a row: an output for each system, or why it failed.
    pub fn add(&mut self, id: Value, outputs: Result<Vec<Output>, Message>) {
        if let Ok(outputs) = &outputs {
            assert_eq!(outputs.len(), self.systems.len(), "a row has an output for each system");
            for (system, output) in self.systems.iter_mut().zip(outputs) {
                system.sample.push(&output.scores.statistics);
                system.words += output.words;
                system.sentences += output.sentences;
                system.seconds += output.seconds;
            }
        }
        self.rows.push((id, outputs.err()));
    }

    /// The number of rows, scored or not.
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// Why each row that failed did so.
    pub fn failures(&self) -> impl Iterator<Item = &Message> {
        self.rows.iter().filter_map(|(_, failure)| failure.as_ref())
    }
}
