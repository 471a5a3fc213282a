//! Admission control: the limits on the work of one request.
//!
//! The library says what each summary or score costs. Adding that up beforehand refuses at once what could not
//! be done in time, and moves the rest to its lane.

use gistmill::{Cancel, Cost, Options};

use crate::error::{ApiError, mebibytes};
use crate::lanes;
use crate::settings::Settings;

/// The most for a method's parameter, which keeps the nodes of the exact search to their default.
const MOST_PARAMETER: f64 = 2000.0;
const MOST_BEAMS: f64 = 8.0;
const MOST_METRICS: usize = 32;
/// The most of each part of a [`Cost`], for a whole request.
const MOST_COMPARED: f64 = 1e12;
const MOST_DRAWS: usize = 200_000_000;
const MOST_JUDGED: usize = 20_000;
const MOST_PARSED: usize = 4 << 20;
/// The same for one summary.
const MOST_GENERATOR_INPUT: usize = 200_000;
const MOST_EMBEDDED: usize = 1_000_000;
const MOST_TRANSLATED: usize = 20_000;
/// The most sentences to list, each of which takes a kilobyte while it is written.
const MOST_LISTED: usize = 300_000;

/// What a request has asked for so far.
pub struct Admission<'a> {
    settings: &'a Settings,
    pub cancel: Cancel,
    lane: usize,
    text: usize,
    rows: usize,
    cost: Cost,
}

fn refuse_if(exceeded: bool, message: impl FnOnce() -> String) -> Result<(), ApiError> {
    if exceeded { Err(ApiError::too_much_work(message())) } else { Ok(()) }
}

impl<'a> Admission<'a> {
    pub fn new(settings: &'a Settings, lane: usize, cancel: Cancel) -> Self {
        Self { settings, cancel, lane, text: 0, rows: 0, cost: Cost::default() }
    }

    /// The lane in which the request must start again, if it has outgrown its own.
    pub fn moved(&self) -> Option<usize> {
        let by_size = lanes::of_size(self.text + self.cost.equivalent_bytes());
        Some(if self.cost.uses_model { lanes::MODELS } else { by_size })
            .filter(|&lane| lane > self.lane)
    }

    /// Ends the work here if it needs a slower lane.
    fn check_lane(&self) -> Result<(), ApiError> {
        refuse_if(self.moved().is_some(), String::new)
    }

    /// Counts bytes of text. It also ends a request whose client has gone, or whose time is up.
    pub fn count_text(&mut self, bytes: usize) -> Result<(), ApiError> {
        self.text += bytes;
        refuse_if(self.cancel.is_raised(), || "nobody waits for the answer".into())?;
        refuse_if(self.text > self.settings.max_text, || {
            format!(
                "there is more than {} of text; send less at a time, or start the server with a greater --max-text",
                mebibytes(self.settings.max_text)
            )
        })?;
        self.check_lane()
    }

    pub fn count_row(&mut self) -> Result<(), ApiError> {
        self.rows += 1;
        refuse_if(self.rows > self.settings.max_rows, || {
            format!(
                "there are more than {} rows; send fewer at a time, or start the server with a greater --max-rows",
                self.settings.max_rows
            )
        })
    }

    /// Counts the texts among the options, and checks the parameters.
    pub fn check_options(&mut self, options: &Options) -> Result<(), ApiError> {
        let is_great =
            |value: &serde_json::Value| value.as_f64().is_some_and(|value| value > MOST_PARAMETER);
        if let Some((name, _)) = options.set.iter().find(|(_, value)| is_great(value)) {
            return refuse_if(true, || {
                format!(
                    "the server takes no parameter above {MOST_PARAMETER}; lower `{name}`, or leave it out"
                )
            });
        }
        let is_great = |(name, value): &(&String, &serde_json::Value)| match &*name
            .replace(['-', '_'], "")
            .to_lowercase()
        {
            "beams" => value.as_f64().is_some_and(|beams| beams > MOST_BEAMS),
            name => ["timeout", "retries", "window"].contains(&name),
        };
        if let Some((name, _)) = options.set.iter().find(is_great) {
            return refuse_if(true, || {
                format!(
                    "the server takes up to {MOST_BEAMS} beams, and no setting for its endpoint; leave `{name}` out"
                )
            });
        }
        let texts = options.known.iter().chain(&options.liked).chain(&options.query);
        self.count_text(texts.chain(options.interests.keys()).map(String::len).sum())
    }

    /// Checks the options of scoring.
    pub fn check_metrics(&self, options: &gistmill::score::Options) -> Result<(), ApiError> {
        refuse_if(options.metrics.len() > MOST_METRICS, || {
            "there are too many metrics; ask for fewer".into()
        })
    }

    /// Counts one summary or score.
    pub fn admit(&mut self, cost: Cost) -> Result<(), ApiError> {
        self.cost += cost;
        let is_busy = cost.generator_input > MOST_GENERATOR_INPUT
            || cost.embedded > MOST_EMBEDDED
            || cost.translated > MOST_TRANSLATED
            || self.cost.judged > MOST_JUDGED;
        refuse_if(is_busy, || {
            "this would keep a model busy too long; send less text, or use the command line".into()
        })?;
        refuse_if(self.cost.draws > MOST_DRAWS, || {
            "there are too many metrics or resamples; ask for fewer".into()
        })?;
        refuse_if(self.cost.compared > MOST_COMPARED, || {
            "this would take too long; ask for a shorter summary, send shorter texts, or use the command line".into()
        })?;
        refuse_if(self.cost.parsed > MOST_PARSED, || {
            format!(
                "there is more than {} to parse; send less at a time, or use the command line",
                mebibytes(MOST_PARSED)
            )
        })?;
        self.check_lane()
    }

    /// Counts the listing of sentences.
    pub fn check_listing(&self, sentences: usize) -> Result<(), ApiError> {
        refuse_if(sentences > MOST_LISTED, || {
            format!("there are more than {MOST_LISTED} sentences; send less at a time")
        })
    }
}
