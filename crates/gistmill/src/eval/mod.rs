//! Running methods on a data set, and comparing them.
//!
//! A data set is a table in the shape that [`batch`](crate::batch) takes, with `references`.

mod chart;
mod oracle;
mod sampling;
mod variants;

use std::collections::HashMap;
use std::time::Instant;

pub use chart::chart;
use gistmill_core::{Analysis, Budget, Language};
use gistmill_core::{Diagnostic, Message};
use gistmill_metrics::rouge::Tokenizer;
use gistmill_read::ErrorKind;
use gistmill_read::rows::{Record, Row, Rows};
pub use oracle::greedy_oracle;
pub use sampling::{Half, Sampling};
pub use variants::{Sweep, Variant};

use crate::batch::Input;
use crate::error::Error;
use crate::parallel::map_in_order;
use crate::score::{self, Annotations, Item, Output, Scorer, Tally, identify, key};
use crate::summarizer::Summarizer;

/// Systems to compare, and how to score them.
pub struct Evaluation {
    scorer: Scorer,
    scoring: score::Options,
    systems: Vec<(String, System)>,
}

enum System {
    Method(Summarizer),
    /// Where no sentence both fits and gains, the summarizer's choice stands in.
    Oracle {
        fallback: Summarizer,
        budget: Budget,
        language: Option<Language>,
        tokenizer: Tokenizer,
    },
    /// Summaries that were made elsewhere, by id, with what people made of them.
    Outputs(HashMap<String, (String, Annotations)>),
}

impl Evaluation {
    /// An evaluation of no system yet.
    pub fn new(scoring: &score::Options) -> Result<Self, Error> {
        Ok(Self { scorer: Scorer::new(scoring)?, scoring: scoring.clone(), systems: Vec::new() })
    }

    /// What it scores with.
    pub fn scorer(&self) -> &Scorer {
        &self.scorer
    }

    /// Adds a variant, with a summarizer that was made from its options.
    pub fn add(&mut self, variant: &Variant, summarizer: Summarizer) -> Result<(), Error> {
        if self.scorer.needs_responses() {
            let message = format!(
                "nobody has judged the summaries that {} will make; give judged ones in place of methods, or \
                 use the metric's automatic form",
                variant.name
            );
            return Err(Error::options(Message::new(message).option("outputs")));
        }
        let system = if variant.oracle {
            System::Oracle {
                fallback: summarizer,
                budget: variant.options.budget()?,
                language: crate::options::language(variant.options.language.as_deref())?,
                tokenizer: Tokenizer::new(&self.scoring.rouge()?)?,
            }
        } else {
            System::Method(summarizer)
        };
        self.systems.push((variant.name.clone(), system));
        Ok(())
    }

    /// Adds a system that was run elsewhere: rows of `id` and `summary` from the named file.
    pub fn add_outputs(&mut self, system: &str, file: &str, rows: Rows) -> Result<(), Error> {
        let mut summaries = HashMap::new();
        for row in rows {
            let row = row?;
            let line = row.line;
            let read = identify(row).and_then(|(id, mut record)| {
                // `batch` writes such a row where it failed.
                if record.take("error").is_some() {
                    return Ok(());
                }
                let output = (score::take_summary(&mut record)?, Annotations::of(&record));
                match summaries.insert(key(&id), output) {
                    Some(_) => {
                        Err(format!("the id {id} is there twice; give each row its own").into())
                    }
                    None => Ok(()),
                }
            });
            read.map_err(|cause| {
                ErrorKind::Malformed(cause.about(format!("line {line}"))).with_name(file)
            })?;
        }
        self.systems.push((system.into(), System::Outputs(summaries)));
        Ok(())
    }

    /// Runs every system on the sampled rows of the named data set.
    pub fn run(
        &self,
        name: &str,
        rows: Rows,
        sampling: &Sampling,
        threads: usize,
    ) -> Result<Tally<'_>, Error> {
        let mut tally = Tally::new(&self.scorer, self.systems.iter().map(|(name, _)| name));
        let work = |row: Row| {
            let (line, number) = (row.line, row.number);
            let (id, outputs) = match identify(row) {
                Ok((id, _)) if sampling.half.is_some_and(|half| half != Half::of(&key(&id))) => {
                    return None;
                }
                Ok((id, mut record)) => {
                    let outputs = self.run_row(&key(&id), &mut record, number);
                    (id, outputs)
                }
                Err(cause) => (number.into(), Err(cause)),
            };
            Some((id, outputs.map_err(|cause| cause.about(format!("{name}: line {line}")))))
        };
        map_in_order(
            sampling.thin(rows),
            threads,
            |row| row.map(work),
            |row| row.map(|row| row.into_iter().for_each(|(id, outputs)| tally.add(id, outputs))),
        )?;
        Ok(tally)
    }

    fn run_row(
        &self,
        id: &str,
        record: &mut Record,
        turn: usize,
    ) -> Result<Vec<Output<'_>>, Message> {
        let references = score::take_references(record)?;
        let references: Vec<_> = references.iter().map(String::as_str).collect();
        let shared = Annotations::of(record).shared();
        let input = Input::take(record)?;
        let documents: Vec<_> = input.documents.iter().map(|document| document.text()).collect();
        // Whoever goes first warms the caches for the rest, so they take turns.
        let first = turn % self.systems.len().max(1);
        let in_turn = self.systems[first..].iter().chain(&self.systems[..first]);
        let outputs = in_turn.map(|(name, system)| {
            let start = Instant::now();
            let summary = system.summarize(id, &input, &references);
            let (time, summary) = (start.elapsed(), summary.map_err(|cause| cause.about(name))?);
            let study = match system {
                System::Outputs(outputs) => self.scorer.study(&shared.with(&outputs[id].1))?,
                _ => self.scorer.study(&shared)?,
            };
            let item =
                Item::new(&summary, &references).with_documents(&documents).with_study(&study);
            let output = Output::new(&summary, self.scorer.score(&item)?);
            Ok(if matches!(system, System::Outputs(_)) { output } else { output.made_in(time) })
        });
        let mut outputs = outputs.collect::<Result<Vec<_>, Message>>()?;
        outputs.rotate_right(first);
        Ok(outputs)
    }
}

impl System {
    fn summarize(&self, id: &str, input: &Input, references: &[&str]) -> Result<String, Message> {
        let summarizer = match self {
            Self::Method(summarizer) => summarizer,
            Self::Outputs(summaries) => {
                let missing = || {
                    format!("it has no summary with the id {id}; give it one for each row").into()
                };
                return summaries.get(id).map(|(summary, _)| summary.clone()).ok_or_else(missing);
            }
            Self::Oracle { fallback, budget, language, tokenizer } => {
                let language = language
                    .or(input.language)
                    .unwrap_or_else(|| Language::detect(&input.documents));
                let analysis = Analysis::new(&input.documents, language);
                let mut chosen = greedy_oracle(&analysis, references, *budget, tokenizer);
                chosen.sort_unstable();
                let lines = chosen.iter().map(|&i| analysis.line(i));
                if !chosen.is_empty() {
                    return Ok(lines.collect::<Vec<_>>().join("\n"));
                }
                fallback
            }
        };
        input
            .summarize(summarizer)
            .map(|summary| summary.to_string())
            .map_err(|error| error.message())
    }
}
