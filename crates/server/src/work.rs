//! The bounds on the work of one request.
//!
//! Whatever makes a request slow is counted beforehand: its text, and the few things that multiply the time
//! of each byte. That refuses at once what could not be done in time, and moves the rest to its lane.

use gistmill::batch::Input;
use gistmill::score::{Against, Pair};
use gistmill::{Cancel, Options};

use crate::Settings;
use crate::error::{Refusal, mebibytes};
use crate::lanes;

/// The most for a method's parameter, which keeps the nodes of the exact search to their default.
const MOST_PARAMETER: f64 = 2000.0;
/// The most bytes of text times bytes of what it is compared with. Greedy selectors weigh each sentence
/// anew after each pick, and some metrics compare each word of a summary with each of a reference.
const MOST_COMPARED: f64 = 1e12;
/// The most rows times resamples times metrics.
const MOST_DRAWS: usize = 200_000_000;
const MOST_METRICS: usize = 32;
/// How many words the automatic reader weighs wherever it finds a word of a question's choices.
const WINDOW: f64 = 30.0;
/// For one summary: the most bytes that a generator may read section by section, that may be embedded and
/// that may be translated, and the most beams.
const MOST_READ: f64 = 200_000.0;
const MOST_EMBEDDED: f64 = 1_000_000.0;
const MOST_TRANSLATED: f64 = 20_000.0;
const MOST_BEAMS: f64 = 8.0;
/// The most words that the metrics' models may encode or judge. A sentence of one word costs as much as a
/// whole one, since it brings its evidence, so marks count too.
const MOST_JUDGED: usize = 20_000;
/// The most bytes that may be parsed, and how many times as long a byte then takes, as it can for `ilp`.
const MOST_PARSED: usize = 4 << 20;
const SLOW: usize = 32;
/// The most sentences to list, each of which takes a kilobyte while it is written.
const MOST_LISTED: usize = 300_000;

pub struct Work<'a> {
    settings: &'a Settings,
    pub cancel: Cancel,
    /// The lane that it is in, and the one that it is found to need.
    lane: usize,
    needs: usize,
    text: usize,
    slow: usize,
    parsed: usize,
    rows: usize,
    compared: f64,
    judged: usize,
}

fn refuse_if(exceeded: bool, message: impl FnOnce() -> String) -> Result<(), Refusal> {
    if exceeded { Err(Refusal::too_much_work(message())) } else { Ok(()) }
}

/// About how many words a model reads for a text.
fn load(text: &str) -> usize {
    text.len() / 6 + 4 * text.matches(|c: char| c != ' ' && !c.is_alphanumeric()).count()
}

fn size(input: &Input) -> usize {
    let documents = input.documents.iter().chain(&input.background);
    documents.map(|document| document.text().len()).sum::<usize>()
        + input.query.as_ref().map_or(0, String::len)
}

impl<'a> Work<'a> {
    pub fn new(settings: &'a Settings, lane: usize, cancel: Cancel) -> Self {
        let (text, slow, parsed, rows, compared, judged) = Default::default();
        Self { settings, cancel, lane, needs: lane, text, slow, parsed, rows, compared, judged }
    }

    /// The lane in which the request must start again, if it has outgrown its own.
    pub fn moved(&self) -> Option<usize> {
        (self.needs > self.lane).then_some(self.needs)
    }

    /// Ends the work here if it needs at least this lane, or a slower one for its size.
    fn stay(&mut self, least: usize) -> Result<(), Refusal> {
        self.needs = least.max(lanes::of_size(self.text + self.slow * SLOW));
        refuse_if(self.moved().is_some(), String::new)
    }

    fn spend_on_parsing(&mut self, bytes: usize) -> Result<(), Refusal> {
        (self.parsed, self.slow) = (self.parsed + bytes, self.slow + bytes);
        refuse_if(self.parsed > MOST_PARSED, || {
            format!(
                "there is more than {} to parse; send less at a time, or use the command line",
                mebibytes(MOST_PARSED)
            )
        })
    }

    /// Counts bytes of text. It also ends a request whose client has gone, or whose time is up.
    pub fn spend(&mut self, bytes: usize) -> Result<(), Refusal> {
        self.text += bytes;
        refuse_if(self.cancel.is_raised(), || "nobody waits for the answer".into())?;
        refuse_if(self.text > self.settings.max_text, || {
            format!(
                "there is more than {} of text; send less at a time, or start the server with a greater --max-text",
                mebibytes(self.settings.max_text)
            )
        })?;
        self.stay(0)
    }

    pub fn spend_on(&mut self, input: &Input) -> Result<(), Refusal> {
        self.spend(size(input))
    }

    pub fn spend_row(&mut self) -> Result<(), Refusal> {
        self.rows += 1;
        refuse_if(self.rows > self.settings.max_rows, || {
            format!(
                "there are more than {} rows; send fewer at a time, or start the server with a greater --max-rows",
                self.settings.max_rows
            )
        })
    }

    /// Counts the texts among the options, and checks the parameters.
    pub fn spend_on_options(&mut self, options: &Options) -> Result<(), Refusal> {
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
        self.spend(texts.chain(options.interests.keys()).map(String::len).sum())
    }

    /// Counts the making of one summary.
    pub fn spend_on_summary(&mut self, input: &Input, options: &Options) -> Result<(), Refusal> {
        let size = size(input) as f64;
        let lengths = [
            (options.sentences, 120.0),
            (options.words, 6.0),
            (options.tokens, 4.0),
            (options.chars, 1.0),
        ];
        let asked = lengths.iter().find_map(|&(count, bytes)| Some(count? as f64 * bytes));
        let asked = asked.or(options.ratio.map(|ratio| ratio * size)).unwrap_or_default();
        let by_sections = options.set.values().any(|value| value == "sections");
        let method = options.method.as_deref().and_then(gistmill::methods::name_of);
        let written =
            if matches!(method, Some("outline" | "compress")) { size } else { asked.min(size) };
        refuse_if(
            by_sections && size > MOST_READ
                || options.embeddings && size > MOST_EMBEDDED
                || options.to.is_some() && written > MOST_TRANSLATED,
            || {
                "this would keep a model busy too long; send less text, or use the command line"
                    .into()
            },
        )?;
        let queries = options.query.iter().chain(&input.query).chain(options.interests.keys());
        let reader: usize = queries.map(String::len).sum();
        self.compare(
            size * (asked.min(size) + reader as f64),
            "ask for a shorter summary, or send less text",
        )?;
        let selector = options.select.as_deref().unwrap_or_default();
        if options.compress || matches!(method, Some("compress" | "discourse")) {
            self.spend_on_parsing(size as usize)?;
        } else if method == Some("ilp") || selector.eq_ignore_ascii_case("ilp") {
            self.slow += size as usize;
        }
        self.stay(if options.are_slow() { lanes::MODELS } else { 0 })
    }

    /// Counts the scoring of one summary.
    pub fn spend_on_pair(
        &mut self,
        pair: &Pair,
        options: &gistmill::score::Options,
    ) -> Result<(), Refusal> {
        let others: usize = pair.references.iter().chain(&pair.documents).map(String::len).sum();
        let notes = pair.notes.to_string();
        self.spend(pair.summary.len() + notes.len() + others)?;
        let compared =
            if options.against == Against::Documents { &pair.documents } else { &pair.references };
        for metric in options.pretrained() {
            self.judged += match metric {
                "support" => load(&pair.summary),
                "pyramid-auto" => load(&notes),
                _ => compared.iter().chain([&pair.summary]).map(|text| load(text)).sum(),
            };
        }
        refuse_if(self.judged > MOST_JUDGED, || {
            "this would keep a model busy too long; send less text, or use the command line".into()
        })?;
        let metrics = options.metrics.len().max(4);
        refuse_if(
            metrics > MOST_METRICS
                || self.rows * metrics * options.resamples.unwrap_or(1000) > MOST_DRAWS,
            || "there are too many metrics or resamples; ask for fewer".into(),
        )?;
        let asked = notes.len() as f64 * (pair.summary.len() + others) as f64 * WINDOW;
        self.compare(
            (pair.summary.len() * metrics) as f64 * others as f64 + asked,
            "send shorter texts",
        )?;
        let size = pair.summary.len() + compared.iter().map(String::len).sum::<usize>();
        self.spend_on_parsing(if options.parses() { size } else { 0 })?;
        self.stay(if options.pretrained().next().is_some() { lanes::MODELS } else { 0 })
    }

    /// Counts the listing of sentences.
    pub fn spend_on_listing(&self, sentences: usize) -> Result<(), Refusal> {
        refuse_if(sentences > MOST_LISTED, || {
            format!("there are more than {MOST_LISTED} sentences; send less at a time")
        })
    }

    fn compare(&mut self, amount: f64, remedy: &str) -> Result<(), Refusal> {
        self.compared += amount;
        refuse_if(self.compared > MOST_COMPARED, || {
            format!("this would take too long; {remedy}, or use the command line")
        })
    }
}
