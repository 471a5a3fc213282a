//! Several metrics that are measured together.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use crate::error::Error;
use crate::metric::{Cache, Item, Metric, Needs};

/// Buffers that grew for an item of more bytes than this are not kept.
const LARGE_ITEM: usize = 1 << 18;

/// Named metrics, with the caches that make a call cheap. It can be shared between threads.
pub struct Suite {
    metrics: Vec<(Box<dyn Metric>, Range<usize>)>,
    columns: Vec<Column>,
    idle: Mutex<Vec<Cache>>,
}

/// One of the values that a suite gives, such as the recall of `rouge2`.
#[derive(Debug, Clone, PartialEq)]
pub struct Column {
    /// The metric's name.
    pub metric: String,
    /// The value's name within the metric.
    pub field: &'static str,
    /// Whether it stands for the metric where there is room for only one value.
    pub primary: bool,
    /// The value of a perfect summary.
    pub max_value: f64,
    pub(crate) perl: bool,
    place: (usize, usize),
}

impl Column {
    /// What a table or chart calls it.
    pub fn title(&self) -> String {
        let Self { metric, field, .. } = self;
        if *field == "score" { metric.clone() } else { format!("{metric} {field}") }
    }
}

impl Suite {
    /// A suite of these metrics, under these names.
    pub fn new(named: impl IntoIterator<Item = (String, Box<dyn Metric>)>) -> Self {
        let (mut metrics, mut columns, mut start) = (Vec::new(), Vec::new(), 0);
        for (name, metric) in named {
            let (fields, width) = (metric.fields(), metric.width());
            columns.extend(fields.iter().enumerate().map(|(index, field)| Column {
                metric: name.clone(),
                field,
                primary: index + 1 == fields.len(),
                max_value: metric.max_value(),
                perl: metric.resamples_as_perl(),
                place: (metrics.len(), index),
            }));
            metrics.push((metric, start..start + width));
            start += width;
        }
        Self { metrics, columns, idle: Mutex::default() }
    }

    /// Its values, in order.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// Whether some metric needs this.
    pub fn needs(&self, needs: Needs) -> bool {
        self.metrics.iter().any(|(metric, _)| metric.needs() == needs)
    }

    /// The item's statistics: those of each metric, end to end.
    pub fn measure(&self, item: &Item) -> Result<Vec<f64>, Error> {
        if item.references.is_empty() && self.needs(Needs::References) {
            return Err(Error::NoReferences);
        }
        if item.documents.is_empty() && self.needs(Needs::Documents) {
            return Err(Error::NoDocuments);
        }
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut cache = idle().pop().unwrap_or_default();
        cache.expire();
        let mut statistics = vec![0.0; self.metrics.last().map_or(0, |(_, range)| range.end)];
        for (metric, range) in &self.metrics {
            metric.measure(item, &mut cache, &mut statistics[range.clone()])?;
        }
        if item.texts().map(str::len).sum::<usize>() <= LARGE_ITEM {
            idle().push(cache);
        }
        Ok(statistics)
    }

    /// Each column's value for one item.
    pub fn values(&self, statistics: &[f64]) -> impl Iterator<Item = f64> {
        self.each(statistics, |metric, statistics, field| metric.value(statistics, field))
    }

    /// Each column's value for many items, from the sums of their statistics.
    pub fn aggregate(&self, sums: &[f64], items: f64) -> impl Iterator<Item = f64> {
        self.each(sums, move |metric, sums, field| metric.aggregate(sums, items, field))
    }

    fn each(
        &self,
        statistics: &[f64],
        value: impl Fn(&dyn Metric, &[f64], usize) -> f64,
    ) -> impl Iterator<Item = f64> {
        self.columns.iter().map(move |&Column { place: (metric, field), .. }| {
            let (metric, range) = &self.metrics[metric];
            value(&**metric, &statistics[range.clone()], field)
        })
    }

    /// The names and settings of its metrics. Neighbours with the same settings share an entry.
    pub fn signature(&self) -> String {
        let signed =
            |column: &Column| (column.metric.clone(), self.metrics[column.place.0].0.signature());
        let metrics: Vec<_> =
            self.columns.iter().filter(|column| column.primary).map(signed).collect();
        let entries = metrics.chunk_by(|a, b| a.1 == b.1).map(|run| {
            let names: Vec<_> = run.iter().map(|(name, _)| name.as_str()).collect();
            format!("{}|{}", names.join(","), run[0].1)
        });
        entries.collect::<Vec<_>>().join(" ")
    }
}
