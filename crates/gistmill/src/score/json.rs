//! A report as JSON. Its items are written as they are made, since there may be millions.

use gistmill_metrics::{Column, Difference};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::{Report, System, nested};

impl Report<'_> {
    /// The first system's `scores` and `intervals`, with the `signature`.
    pub fn json(&self, per_item: bool) -> impl Serialize {
        Object { report: self, system: Some(&self.systems[0]), listed: false, per_item }
    }

    /// The same for each of `systems`, with its `name` and its `differences` from the first.
    pub fn comparison_json(&self, per_item: bool) -> impl Serialize {
        Object { report: self, system: None, listed: false, per_item }
    }
}

/// One system or all of them. What they share is left out of one that is `listed` among the others.
struct Object<'a> {
    report: &'a Report<'a>,
    system: Option<&'a System<'a>>,
    listed: bool,
    per_item: bool,
}

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (report, mut map) = (self.report, serializer.serialize_map(None)?);
        if let Some(system) = self.system {
            if self.listed {
                map.serialize_entry("name", system.name)?;
            }
            figures(report.columns(), system)
                .try_for_each(|(name, value)| map.serialize_entry(name, &value))?;
            if self.per_item {
                let items = || {
                    report.items(system).map(|(id, values)| Item {
                        columns: report.columns(),
                        id,
                        values,
                    })
                };
                map.serialize_entry("items", &Sequence(items))?;
            }
        } else {
            let systems = || {
                report.systems.iter().map(|system| Object {
                    system: Some(system),
                    listed: true,
                    ..*self
                })
            };
            map.serialize_entry("systems", &Sequence(systems))?;
        }
        if !self.listed {
            map.serialize_entry("count", &report.count())?;
            map.serialize_entry("failed", &report.tally.failures().count())?;
            map.serialize_entry("signature", &report.signature())?;
        }
        map.end()
    }
}

fn figures(columns: &[Column], system: &System) -> impl Iterator<Item = (&'static str, Value)> {
    let difference = |Difference { estimate, p }: &Difference| json!({ "value": estimate.value, "interval": estimate.interval, "p": p });
    let differences = nested(columns, system.differences.iter().map(difference));
    let estimates = || system.estimates.iter();
    let fields = [
        ("scores", Some(nested(columns, estimates().map(|estimate| estimate.value)).into())),
        (
            "intervals",
            Some(nested(columns, estimates().map(|estimate| json!(estimate.interval))).into()),
        ),
        ("differences", (!differences.is_empty()).then(|| differences.into())),
        ("words", Some(system.words.into())),
        ("sentences", Some(system.sentences.into())),
        ("per_second", system.speed.map(Value::from)),
    ];
    fields.into_iter().filter_map(|(name, value)| Some((name, value?)))
}

struct Item<'a> {
    columns: &'a [Column],
    id: &'a Value,
    values: Result<Vec<f64>, &'a str>,
}

impl Serialize for Item<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", self.id)?;
        match &self.values {
            Err(error) => map.serialize_entry("error", error)?,
            Ok(values) => {
                let mut values = &values[..];
                for columns in self.columns.split_inclusive(|column| column.primary) {
                    map.serialize_entry(&columns[0].metric, &Fields(columns, values))?;
                    values = &values[columns.len()..];
                }
            }
        }
        map.end()
    }
}

struct Fields<'a>(&'a [Column], &'a [f64]);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|column| column.field).zip(self.1))
    }
}

struct Sequence<F>(F);

impl<I: Iterator<Item: Serialize>, F: Fn() -> I> Serialize for Sequence<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
