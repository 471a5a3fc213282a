//! Meta-evaluation: how well metrics agree with people.

mod judged;

use std::collections::{BTreeMap, HashMap};

use gistmill_core::Message;
use gistmill_metrics::Sample;
use gistmill_metrics::correlation::COEFFICIENTS;
use gistmill_read::rows::{Row, Rows};
use serde_json::{Map, Value, json};

use super::{Scorer, TextTable, identify, key, nested};
use crate::error::Error;
use crate::parallel::map_in_order;

/// How each of a scorer's columns correlates with each human judgement.
pub struct Agreement<'a> {
    scorer: &'a Scorer,
    /// For each judgement and level that the data allow.
    pub correlations: Vec<Correlations>,
    /// The number of rows, scored or not.
    pub rows: usize,
    /// The number of summaries that were scored.
    pub summaries: usize,
    /// Why each row that failed did so.
    pub failures: Vec<Message>,
}

/// The agreement with one judgement, at one level.
#[derive(Debug, Clone, PartialEq)]
pub struct Correlations {
    /// What people judged.
    pub judgement: String,
    /// `summary`: across the systems of each input, then averaged. `system`: across the systems'
    /// overall scores. `pooled`: across all summaries.
    pub level: &'static str,
    /// Pearson, Spearman and Kendall for each column; `None` where nothing varies.
    pub coefficients: Vec<[Option<f64>; 3]>,
}

struct Rated {
    input: String,
    system: String,
    statistics: Vec<f64>,
    judgements: Vec<(String, f64)>,
}

/// A human score, and each column's value.
type Point = (f64, Vec<f64>);

impl Scorer {
    /// Scores the judged summaries of the named table, and correlates the scores with the judgements.
    pub fn agreement(
        &self,
        name: &str,
        rows: Rows,
        threads: usize,
    ) -> Result<Agreement<'_>, Error> {
        let (mut rated, mut failures, mut count) = (Vec::new(), Vec::new(), 0);
        let work = |row: Row| {
            let line = row.line;
            self.rate(row).map_err(|cause| cause.about(format!("{name}: line {line}")))
        };
        let mut keep = |row: Result<Vec<Rated>, Message>| {
            count += 1;
            row.map_or_else(|failure| failures.push(failure), |row| rated.extend(row));
        };
        map_in_order(rows, threads, |row| row.map(work), |row| row.map(&mut keep))?;

        let (mut places, mut judgements) = (HashMap::new(), Vec::new());
        for summary in &rated {
            for (name, score) in &summary.judgements {
                let place = *places.entry(name).or_insert_with(|| {
                    judgements.push((name, Vec::new()));
                    judgements.len() - 1
                });
                judgements[place].1.push((*score, summary));
            }
        }
        let correlations =
            judgements.iter().flat_map(|(name, judged)| self.correlate(name, judged)).collect();
        Ok(Agreement { scorer: self, correlations, rows: count, summaries: rated.len(), failures })
    }

    fn rate(&self, row: Row) -> Result<Vec<Rated>, Message> {
        let (id, mut record) = identify(row)?;
        let (mut pair, summaries) = judged::take(&mut record)?;
        let shared = std::mem::take(&mut pair.notes);
        let rate = |judged::Judged { system, summary, notes, judgements }| {
            (pair.summary, pair.notes) = (summary, shared.with(&notes));
            Ok(Rated {
                input: key(&id),
                system,
                statistics: pair.score(self)?.statistics,
                judgements,
            })
        };
        summaries.into_iter().map(rate).collect()
    }

    fn correlate(&self, judgement: &str, judged: &[(f64, &Rated)]) -> Vec<Correlations> {
        let (mut pooled, mut inputs) = (Vec::new(), BTreeMap::<_, Vec<Point>>::new());
        let mut systems = BTreeMap::<_, (f64, Sample)>::new();
        for &(score, rated) in judged {
            let point = (score, self.suite.values(&rated.statistics).collect::<Vec<_>>());
            inputs.entry(&rated.input).or_default().push(point.clone());
            pooled.push(point);
            let (sum, sample) = systems.entry(&rated.system).or_default();
            *sum += score;
            sample.push(&rated.statistics);
        }
        let overall = |(sum, sample): (f64, Sample)| {
            (sum / sample.len() as f64, sample.aggregate(&self.suite))
        };
        let levels = [
            ("summary", inputs.into_values().collect()),
            ("system", vec![systems.into_values().map(overall).collect()]),
            ("pooled", vec![pooled]),
        ];
        let possible =
            levels.into_iter().filter(|(_, groups)| groups.iter().any(|group| group.len() > 1));
        let at_level = |(level, groups): (_, Vec<Vec<Point>>)| {
            let coefficients =
                (0..self.columns().len()).map(|column| mean_coefficients(&groups, column));
            Correlations {
                judgement: judgement.into(),
                level,
                coefficients: coefficients.collect(),
            }
        };
        possible.map(at_level).collect()
    }
}

/// Each coefficient's mean over the groups in which both series vary.
fn mean_coefficients(groups: &[Vec<Point>], column: usize) -> [Option<f64>; 3] {
    COEFFICIENTS.map(|(_, coefficient)| {
        let within = groups.iter().filter_map(|group| {
            let points = group.iter().map(|(score, values)| (score, values[column]));
            let (people, metric): (Vec<_>, Vec<_>) =
                points.filter(|(_, value)| !value.is_nan()).unzip();
            coefficient(&people, &metric)
        });
        let within: Vec<_> = within.collect();
        (!within.is_empty()).then(|| within.iter().sum::<f64>() / within.len() as f64)
    })
}

impl Agreement<'_> {
    /// The `correlations` by judgement, level, metric, field and coefficient, with the `signature`.
    pub fn json(&self) -> Value {
        let named = |values: &[Option<f64>; 3]| {
            Map::from_iter(
                COEFFICIENTS
                    .iter()
                    .zip(values)
                    .map(|((name, _), value)| (name.to_string(), json!(value))),
            )
        };
        let mut correlations = json!({});
        for Correlations { judgement, level, coefficients } in &self.correlations {
            correlations[judgement][level] =
                nested(self.scorer.columns(), coefficients.iter().map(named)).into();
        }
        let (count, failed, signature) =
            (self.summaries, self.failures.len(), self.scorer.signature());
        json!({ "correlations": correlations, "count": count, "failed": failed, "signature": signature })
    }

    /// A row for each judgement and column, with the three coefficients at each level.
    pub fn table(&self) -> TextTable {
        let is_used = |level: &&str| self.correlations.iter().any(|found| found.level == *level);
        let levels: Vec<_> = ["summary", "system", "pooled"].into_iter().filter(is_used).collect();
        let head = ["judgement", "metric"].iter().chain(&levels).map(|name| name.to_string());
        let mut rows = vec![head.collect()];
        for run in self.correlations.chunk_by(|a, b| a.judgement == b.judgement) {
            for (index, column) in self.scorer.columns().iter().enumerate() {
                let cell = |level: &&str| {
                    let found = run.iter().find(|found| found.level == *level);
                    let values = found.map_or([None; 3], |found| found.coefficients[index]);
                    values
                        .map(|value| {
                            value.map_or(format!("{:>6}", "-"), |value| format!("{value:6.3}"))
                        })
                        .join(" ")
                };
                rows.push(
                    [run[0].judgement.clone(), column.title()]
                        .into_iter()
                        .chain(levels.iter().map(cell))
                        .collect(),
                );
            }
        }
        let note =
            format!("{} summaries; each cell is Pearson, Spearman and Kendall", self.summaries);
        TextTable { rows, labels: 2, notes: vec![note], signature: self.scorer.signature() }
    }
}
