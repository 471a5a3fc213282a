//! Training a ranker on example summaries.
//!
//! The examples are rows in the shape that [`batch`](crate::batch) takes, with `references`. Give a
//! [`Training`] its tables, [`fit`](Training::fit) it, and [`compare`](Training::compare) the model with
//! `lead` and `auto` on the rows that were held out.

#[cfg(feature = "seq2seq")]
pub mod neural;
mod options;

use std::collections::HashMap;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use gistmill_core::Query;
use gistmill_core::rank::Context;
use gistmill_core::{Analysis, Budget, Language, words};
use gistmill_core::{Diagnostic, Message};
pub use gistmill_learn::features::FEATURES;
use gistmill_learn::{LabelledExample, TrainingConfig};
pub use gistmill_learn::{Labels, Learner};
use gistmill_metrics::rouge::Tokenizer;
use gistmill_read::rows::Record;
pub use options::Options;

use crate::batch::Input;
use crate::error::Error;
use crate::eval::greedy_oracle;
use crate::model::Model;
use crate::parallel::map_in_order;
use crate::score::{self, Item, Output, Scorer, Tally};
use crate::summarizer::Summarizer;

const FEWEST_ROWS: usize = 10;
/// More held-out rows than this would be of more use in training.
const MOST_HELD_OUT: usize = 1000;

/// A row's line or number, and its fields or why it has none.
pub type Example = (usize, Result<Record, Message>);
/// The rows of one data set.
pub type Examples<'a> = &'a mut (dyn Iterator<Item = Result<Example, Error>> + Send);

struct Row {
    input: Input,
    references: Vec<String>,
}

impl Row {
    /// It keeps the references that pass the test.
    fn take(mut record: Record, is_usable: fn(&str) -> bool) -> Result<Self, Message> {
        let mut references = score::take_references(&mut record)?;
        references.retain(|reference| is_usable(reference));
        Ok(Self { input: Input::take(&mut record)?, references })
    }

    /// Its sentences, unless it lacks them or references.
    fn analyze(&self, language: Option<Language>) -> Result<Analysis<'_>, Message> {
        let Self { input, references } = self;
        let language =
            language.or(input.language).unwrap_or_else(|| Language::detect(&input.documents));
        let analysis = Analysis::new(&input.documents, language);
        if references.is_empty() || analysis.is_empty() {
            let missing = if references.is_empty() { "`references`" } else { "text" };
            return Err(format!("it has no {missing}; fill that in, or remove the row").into());
        }
        Ok(analysis)
    }
}

/// Prepares rows side by side and keeps them in order. If some cannot be used, it says how many and why.
fn gather<T: Send>(
    rows: impl Iterator<Item = Result<Example, Error>> + Send,
    threads: usize,
    prepare: impl Fn(Record) -> Result<T, Message> + Sync,
    mut keep: impl FnMut(T) + Send,
) -> Result<Option<String>, Error> {
    let work = |(line, record): Example| {
        record.and_then(&prepare).map_err(|cause| cause.about(format!("line {line}")))
    };
    let (mut count, mut failures) = (0, Vec::new());
    map_in_order(
        rows,
        threads,
        |row| row.map(work),
        |row| {
            count += 1;
            row?.map_or_else(|failure| failures.push(failure), &mut keep);
            Ok::<_, Error>(())
        },
    )?;
    let notice = |first| {
        format!("{} of {count} rows cannot be learned from; the first is {first}", failures.len())
    };
    Ok(failures.first().map(notice))
}

/// The scorer's options for a report on held-out rows.
fn scoring(language: Option<String>, seed: u64) -> score::Options {
    let metrics = ["rouge1", "rouge2", "rougeLsum"].map(String::from).into();
    score::Options { metrics, stem: true, language, seed, ..Default::default() }
}

/// Examples, gathered for one learner.
pub struct Training {
    plan: TrainingConfig,
    summary: crate::Options,
    scorer: Scorer,
    tokenizer: Tokenizer,
    sources: usize,
    labelled: Vec<LabelledExample>,
    split: Split,
}

/// Holds out texts at even steps. Rows that ask different things of one text stay together.
struct Split {
    share: f64,
    texts: HashMap<u64, bool>,
    held_out: Vec<Row>,
}

impl Split {
    fn holds_out(&mut self, row: &Row) -> bool {
        let mut text = DefaultHasher::new();
        row.input.documents.iter().for_each(|document| document.text().hash(&mut text));
        let due = |seen: usize| (seen as f64 * self.share + 1e-9).floor();
        let is_due = due(self.texts.len() + 1) > due(self.texts.len())
            && self.held_out.len() < MOST_HELD_OUT;
        *self.texts.entry(text.finish()).or_insert(is_due)
    }
}

impl Training {
    /// Checks the options. Those of the summary give the oracle and the report their budget.
    pub fn new(options: &Options, summary: &crate::Options) -> Result<Self, Error> {
        Summarizer::new(summary)?;
        let scoring = scoring(summary.language.clone(), options.seed);
        Ok(Self {
            plan: options.plan(summary)?,
            summary: summary.clone(),
            scorer: Scorer::new(&scoring)?,
            tokenizer: Tokenizer::new(&scoring.rouge()?)?,
            sources: 0,
            labelled: Vec::new(),
            split: Split {
                share: options.held_out.unwrap_or(0.1),
                texts: HashMap::new(),
                held_out: Vec::new(),
            },
        })
    }

    /// Adds the rows of one data set. If some cannot be used, it says how many and why.
    pub fn add(
        &mut self,
        rows: impl Iterator<Item = Result<Example, Error>> + Send,
        threads: usize,
    ) -> Result<Option<String>, Error> {
        let Self { plan, summary, tokenizer, sources, labelled, split, .. } = self;
        let (budget, language) =
            (summary.budget()?, crate::options::language(summary.language.as_deref())?);
        let prepare = |record: Record| {
            let row = Row::take(record, words::has_words)?;
            let (Row { input, references }, analysis) = (&row, row.analyze(language)?);
            let texts: Vec<_> = references.iter().map(String::as_str).collect();
            let query = input
                .query
                .as_deref()
                .and_then(|query| Query::new(query, &analysis))
                .filter(Query::has_match);
            let context = Context { query: query.as_ref(), ..Context::of(&analysis) };
            let usual = Budget::Sentences(texts[0].lines().count().max(3));
            let oracle = || greedy_oracle(&analysis, &texts, budget.or(usual), tokenizer);
            let example = plan.prepare(&context, &texts, *sources, oracle);
            Ok((example, row))
        };
        let notice =
            gather(rows, threads, prepare, |(example, row)| match split.holds_out(&row) {
                true => split.held_out.push(row),
                false => labelled.push(example),
            })?;
        *sources += 1;
        Ok(notice)
    }

    /// How many rows it will learn from.
    pub fn rows(&self) -> usize {
        self.labelled.len()
    }

    /// What it will learn from, as tab-separated values: a line for each sentence.
    pub fn export(&self) -> String {
        let names: Vec<_> = self.plan.features.iter().map(|feature| feature.name).collect();
        let mut table = format!("topic\tlabel\t{}\n", names.join("\t"));
        for (topic, example) in self.labelled.iter().enumerate() {
            for (row, label) in example.sentences.rows().zip(&example.labels) {
                let cells: Vec<_> = row.iter().map(f32::to_string).collect();
                let _ = writeln!(table, "{topic}\t{label}\t{}", cells.join("\t"));
            }
        }
        table
    }

    /// Trains on the rows so far, which it uses up. `progress` is told the share that is done.
    pub fn fit(&mut self, progress: &mut dyn FnMut(f64)) -> Result<Arc<Model>, Error> {
        let rows = self.labelled.len() + self.split.held_out.len();
        if rows < FEWEST_ROWS {
            return Err(Error::model(format!(
                "{rows} rows are too few to train on; give at least {FEWEST_ROWS} with references, and better some hundreds"
            )));
        }
        let model = self.plan.fit(&mut std::mem::take(&mut self.labelled), progress);
        model.map(Arc::new).map_err(|error| Error::Model(error.message()))
    }

    /// The scores of `lead`, `auto` and the model on the held-out rows. Without a budget, the summaries
    /// are as long as the usual reference.
    pub fn compare(&self, model: &Arc<Model>) -> Result<Tally<'_>, Error> {
        let (rows, mut options) = (&self.split.held_out, self.summary.clone());
        if matches!(options.budget()?, Budget::Automatic) {
            let median = |measure: fn(&str) -> usize| {
                let mut lengths: Vec<_> =
                    rows.iter().map(|row| measure(&row.references[0])).collect();
                lengths.sort_unstable();
                lengths.get(lengths.len() / 2).copied()
            };
            options.sentences = median(|text| text.lines().count()).filter(|&lines| lines <= 4);
            options.words = median(words::count).filter(|_| options.sentences.is_none());
        }
        let named = |method: &str| {
            Summarizer::new(&crate::Options {
                method: Some(method.into()),
                select: None,
                ..options.clone()
            })
        };
        let summarizers =
            [named("lead")?, named("auto")?, Summarizer::with_model(&options, model.clone())?];
        let mut tally = Tally::new(&self.scorer, ["lead", "auto", model.learner().name()]);
        for (number, Row { input, references }) in rows.iter().enumerate() {
            let references: Vec<_> = references.iter().map(String::as_str).collect();
            let output = |summarizer| {
                let summary = input.summarize(summarizer)?.to_string();
                Ok(Output::new(&summary, self.scorer.score(&Item::new(&summary, &references))?))
            };
            let outputs: Result<Vec<_>, Error> = summarizers.iter().map(output).collect();
            tally.add(number.into(), outputs.map_err(Message::from));
        }
        Ok(tally)
    }
}
