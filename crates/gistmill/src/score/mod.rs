//! Scoring summaries.
//!
//! ```
//! use gistmill::score::{Item, Options, Scorer};
//!
//! let scorer = Scorer::new(&Options { stem: true, ..Options::default() })?;
//! let scores = scorer.score(&Item::new("Police kill the gunman.", &["Police killed a gunman."]))?;
//!
//! assert_eq!(scores.get("rouge1", "f1"), Some(0.75));
//! # Ok::<(), gistmill::Error>(())
//! ```
//!
//! Keep the [`Scorer`]: it holds the stems that it has made. For many items, gather their scores in a
//! [`Tally`], whose [`Report`] has intervals and paired tests.

mod agreement;
mod cost;
mod files;
mod json;
mod options;
mod pair;
#[cfg(feature = "syntax")]
mod parsed;
#[cfg(feature = "neural")]
mod pretrained;
mod report;
mod study;
mod table;
mod tally;
mod text_table;

pub use agreement::{Agreement, Correlations};
pub use gistmill_metrics as metrics;
use gistmill_metrics::{Column, Needs, Resampling, Suite};
pub use gistmill_metrics::{Item, Study};
pub use json::ScoresJson;
pub use options::{Against, Options};
pub use pair::{Pair, PairFields};
pub(crate) use pair::{identify, key, take_references, take_summary};
pub use report::{Report, System};
use serde_json::{Map, Value};
pub use study::Annotations;
pub use table::{METRICS, NamedMetric};
pub use tally::{Output, Tally};
pub use text_table::TextTable;

use crate::error::Error;

/// Options checked once, for any number of items. It can be shared between threads.
pub struct Scorer {
    suite: Suite,
    resampling: Resampling,
    against: Against,
    is_pretrained: bool,
}

/// One item's scores.
#[derive(Clone)]
pub struct Scores<'a> {
    suite: &'a Suite,
    statistics: Vec<f64>,
}

impl Scorer {
    /// Checks the options, and reads the files that they name.
    pub fn new(options: &Options) -> Result<Self, Error> {
        Ok(Self {
            resampling: options.resampling()?,
            suite: Suite::new(table::build(options)?),
            against: options.against,
            is_pretrained: options.pretrained().next().is_some(),
        })
    }

    /// Scores one item.
    pub fn score(&self, item: &Item) -> Result<Scores<'_>, Error> {
        let statistics = match self.against {
            Against::References => self.suite.measure(item),
            Against::Documents if item.documents.is_empty() => Err(metrics::Error::NoDocuments),
            Against::Documents => {
                let source = item.documents.join("\n");
                let (mut item, references) = (*item, [&*source]);
                item.references = &references;
                self.suite.measure(&item)
            }
        };
        Ok(Scores { suite: &self.suite, statistics: statistics? })
    }

    /// Whether a metric scores what people made of a summary, which a new one cannot have.
    pub fn needs_responses(&self) -> bool {
        self.suite.needs(Needs::Responses)
    }

    /// Whether a metric runs a pretrained model, and so takes far longer than the others.
    pub fn is_pretrained(&self) -> bool {
        self.is_pretrained
    }

    /// What the notes say, if a metric will ask.
    pub(crate) fn study(&self, notes: &Annotations) -> Result<Study, String> {
        let is_needed = self.suite.needs(Needs::Study) || self.needs_responses();
        if is_needed { notes.study() } else { Ok(Study::default()) }
    }

    /// The values that it gives, in order.
    pub fn columns(&self) -> &[Column] {
        self.suite.columns()
    }

    /// Every setting that can change a figure.
    pub fn signature(&self) -> String {
        let against = if self.against == Against::Documents { "against:documents|" } else { "" };
        let (metrics, resampling) = (self.suite.signature(), self.resampling.signature());
        format!("{metrics} {against}{resampling}|gistmill:{}", env!("CARGO_PKG_VERSION"))
    }
}

impl Scores<'_> {
    /// The value of each of the scorer's columns; NaN where a ratio has nothing to count.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.suite.values(&self.statistics)
    }

    /// One value, such as the `f1` of `rouge2` or the `score` of `bleu`.
    pub fn get(&self, metric: &str, field: &str) -> Option<f64> {
        let mut columns = self.suite.columns().iter();
        self.values()
            .nth(columns.position(|column| column.metric == metric && column.field == field)?)
    }

    /// The values by metric and field, as in `{"rouge1": {"precision": 1.0, ...}}`.
    pub fn to_json(&self) -> Map<String, Value> {
        nested(self.suite.columns(), self.values())
    }
}

/// A value for each column, by metric and field.
fn nested(
    columns: &[Column],
    values: impl Iterator<Item = impl Into<Value>>,
) -> Map<String, Value> {
    let mut metrics = Map::new();
    for (column, value) in columns.iter().zip(values) {
        metrics.entry(&column.metric).or_insert(Value::Null)[column.field] = value.into();
    }
    metrics
}
