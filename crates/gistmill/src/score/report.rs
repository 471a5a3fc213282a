//! Scores with their intervals and tests, as JSON and as tables.

use gistmill_core::Message;
use gistmill_metrics::{Column, Difference, Estimate, Sample};
use serde_json::Value;

use super::tally::SystemTally;
use super::{Tally, TextTable, key};

/// A value, or a dash where there is none.
fn figure(value: f64, decimals: usize) -> String {
    if value.is_nan() { "-".into() } else { format!("{value:.decimals$}") }
}

/// The result of a [`Tally`].
pub struct Report<'a> {
    pub(super) tally: &'a Tally<'a>,
    /// The systems, in the order given.
    pub systems: Vec<System<'a>>,
}

/// One system's figures.
#[derive(Debug, Clone)]
pub struct System<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its value in each of the scorer's columns.
    pub estimates: Vec<Estimate>,
    /// How far it is above the first system in each; empty for the first.
    pub differences: Vec<Difference>,
    /// The mean words in a summary.
    pub words: f64,
    /// The mean lines in a summary.
    pub sentences: f64,
    /// Summaries a second on one thread, where it was run here.
    pub speed: Option<f64>,
    sample: &'a Sample,
}

impl Tally<'_> {
    /// The scores with their intervals and tests, unless no row was scored.
    pub fn report(&self) -> Option<Report<'_>> {
        self.systems.first().filter(|first| !first.sample.is_empty()).map(|_| Report::new(self))
    }
}

impl<'a> Report<'a> {
    fn new(tally: &'a Tally<'a>) -> Self {
        let (suite, resampling) = (&tally.scorer.suite, tally.scorer.resampling);
        let system = |(index, SystemTally { name, sample, words, sentences, seconds }): (
            usize,
            &'a SystemTally,
        )| {
            let (count, first) = (sample.len() as f64, &tally.systems[0].sample);
            System {
                name,
                estimates: resampling.estimate(suite, sample),
                differences: if index > 0 {
                    resampling.compare(suite, first, sample)
                } else {
                    Vec::new()
                },
                words: *words as f64 / count,
                sentences: *sentences as f64 / count,
                speed: (*seconds > 0.0).then(|| count / seconds),
                sample,
            }
        };
        Self { tally, systems: tally.systems.iter().enumerate().map(system).collect() }
    }

    /// The scorer's columns.
    pub fn columns(&self) -> &[Column] {
        self.tally.scorer.columns()
    }

    /// The scorer's signature.
    pub fn signature(&self) -> String {
        self.tally.scorer.signature()
    }

    /// The number of rows that were scored.
    pub fn count(&self) -> usize {
        self.systems[0].sample.len()
    }

    /// One column for each metric: the field of this name where it has one, or else its headline.
    pub fn shown(&self, field: Option<&str>) -> Vec<usize> {
        let columns = self.columns();
        let headlines = (0..columns.len()).filter(|&index| columns[index].primary);
        let chosen = |headline: usize| {
            let is_wanted = |other: &Column| {
                other.metric == columns[headline].metric && Some(other.field) == field
            };
            columns.iter().position(is_wanted).unwrap_or(headline)
        };
        headlines.map(chosen).collect()
    }

    /// Each row's id, with the system's values or why it has none.
    pub(super) fn items(
        &self,
        system: &System<'a>,
    ) -> impl Iterator<Item = (&Value, Result<Vec<f64>, &Message>)> {
        let (mut statistics, suite) = (system.sample.items(), &self.tally.scorer.suite);
        self.tally.rows.iter().filter_map(move |(id, failure)| match failure {
            Some(failure) => Some((id, Err(failure))),
            None => Some((id, Ok(suite.values(statistics.next()?).collect()))),
        })
    }

    /// The first system, with a row for each value.
    pub fn table(&self) -> TextTable {
        let row = |(column, estimate): (&Column, &Estimate)| {
            let ends = estimate.interval.map(|[low, high]| format!("{low:.5} to {high:.5}"));
            vec![
                column.metric.clone(),
                column.field.into(),
                figure(estimate.value, 5),
                ends.unwrap_or_default(),
            ]
        };
        let head =
            ["metric", "", "value", &self.interval_name().unwrap_or_default()].map(String::from);
        let rows = self.columns().iter().zip(&self.systems[0].estimates).map(row);
        self.grid(head.into(), rows, 2)
    }

    /// A row for each system and item.
    pub fn item_table(&self) -> TextTable {
        let several = self.systems.len() > 1;
        let mut head = Vec::from_iter(several.then(|| "system".to_owned()));
        head.push("id".into());
        let labels = head.len();
        head.extend(
            self.columns().iter().map(|column| format!("{}.{}", column.metric, column.field)),
        );
        let rows = self.systems.iter().flat_map(|system| {
            self.items(system).filter_map(move |(id, values)| {
                let id = key(id);
                let values = values.ok()?.into_iter().map(|value| figure(value, 5));
                Some(
                    several
                        .then(|| system.name.into())
                        .into_iter()
                        .chain([id])
                        .chain(values)
                        .collect(),
                )
            })
        });
        self.grid(head, rows, labels)
    }

    /// A row for each system, with one value of each metric out of 100.
    pub fn comparison_table(&self, field: Option<&str>) -> TextTable {
        let (shown, tested) = (self.shown(field), self.interval_name());
        let level = 1.0 - self.tally.scorer.resampling.confidence;
        let timed = self.systems.iter().any(|system| system.speed.is_some());
        let mut head = vec!["system".to_owned()];
        head.extend(shown.iter().map(|&index| self.columns()[index].title() + " "));
        head.extend(
            ["words", "sentences"].into_iter().chain(timed.then_some("rows/s")).map(String::from),
        );
        let row = |system: &System| {
            let cell = |&index: &usize| {
                let (estimate, scale) =
                    (system.estimates[index], 100.0 / self.columns()[index].max_value);
                let margin = estimate
                    .interval
                    .map(|[low, high]| format!(" ±{:.2}", (high - low) / 2.0 * scale));
                let p = system.differences.get(index).and_then(|difference| difference.p);
                let mark = if p.is_some_and(|p| p < level) { '*' } else { ' ' };
                format!("{}{}{mark}", figure(estimate.value * scale, 2), margin.unwrap_or_default())
            };
            let lengths = [system.words, system.sentences].map(|mean| format!("{mean:.1}"));
            let speed =
                system.speed.map(|speed| format!("{speed:.*}", if speed < 10.0 { 2 } else { 0 }));
            let cells = [system.name.to_owned()].into_iter().chain(shown.iter().map(cell));
            cells.chain(lengths).chain(timed.then(|| speed.unwrap_or_default())).collect()
        };
        let mut grid = self.grid(head, self.systems.iter().map(row), 1);
        if let Some(interval) = tested {
            grid.notes[0] += &format!("; ± is half the {interval}");
            if self.systems.len() > 1 {
                let (first, level) = (self.systems[0].name, (level * 1e6).round() / 1e6);
                grid.notes[0] += &format!("; * differs from {first} at p < {level}");
            }
        }
        grid
    }

    /// Such as `95% interval`, if there are any.
    pub(crate) fn interval_name(&self) -> Option<String> {
        let resampling = self.tally.scorer.resampling;
        (resampling.resamples > 0)
            .then(|| format!("{}% interval", (resampling.confidence * 1e6).round() / 1e4))
    }

    fn grid(
        &self,
        head: Vec<String>,
        rows: impl Iterator<Item = Vec<String>>,
        labels: usize,
    ) -> TextTable {
        let mut note = format!("{} row{}", self.count(), if self.count() == 1 { "" } else { "s" });
        if let failed @ 1.. = self.tally.failures().count() {
            note += &format!(", without {failed} that failed");
        }
        TextTable {
            rows: [head].into_iter().chain(rows).collect(),
            labels,
            notes: vec![note],
            signature: self.signature(),
        }
    }
}
