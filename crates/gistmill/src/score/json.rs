//! A report as JSON. Its items are written as they are made, since there may be millions.

use gistmill_core::{Diagnostic, Message, Style};
use gistmill_metrics::{Column, Difference};
use schemars::JsonSchema;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{Report, System, nested};

/// The scores of one system, or of several.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Scores")]
pub struct ScoresJson<'a> {
    #[serde(flatten)]
    system: Option<SystemJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    systems: Vec<SystemJson<'a>>,
    /// The rows that were scored.
    count: usize,
    /// Those that could not be.
    failed: usize,
    /// Every setting that can change a figure.
    signature: String,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "System")]
struct SystemJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    /// By metric and field, as in `rouge1.f1`.
    scores: Map<String, Value>,
    intervals: Map<String, Value>,
    /// From the first system.
    #[serde(skip_serializing_if = "Map::is_empty")]
    differences: Map<String, Value>,
    words: f64,
    sentences: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    per_second: Option<f64>,
    /// Each row's `id`, with its scores or its `error`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Vec<Map<String, Value>>>")]
    items: Option<Items<'a>>,
}

impl Report<'_> {
    /// The first system's scores. With `items`, each row's too, and its error in that style.
    pub fn json(&self, items: Option<Style>) -> ScoresJson<'_> {
        self.json_of(Some(self.system_json(&self.systems[0], items)), Vec::new())
    }

    /// The same for each system, with its name and its differences from the first.
    pub fn comparison_json(&self, items: Option<Style>) -> ScoresJson<'_> {
        let systems = self.systems.iter().map(|system| SystemJson {
            name: Some(system.name),
            ..self.system_json(system, items)
        });
        self.json_of(None, systems.collect())
    }

    fn json_of<'a>(
        &self,
        system: Option<SystemJson<'a>>,
        systems: Vec<SystemJson<'a>>,
    ) -> ScoresJson<'a> {
        ScoresJson {
            system,
            systems,
            count: self.count(),
            failed: self.tally.failures().count(),
            signature: self.signature(),
        }
    }

    fn system_json<'a>(&'a self, system: &'a System, items: Option<Style>) -> SystemJson<'a> {
        let difference = |Difference { estimate, p }: &Difference| json!({ "value": estimate.value, "interval": estimate.interval, "p": p });
        SystemJson {
            name: None,
            scores: nested(self.columns(), system.estimates.iter().map(|estimate| estimate.value)),
            intervals: nested(
                self.columns(),
                system.estimates.iter().map(|estimate| json!(estimate.interval)),
            ),
            differences: nested(self.columns(), system.differences.iter().map(difference)),
            words: system.words,
            sentences: system.sentences,
            per_second: system.speed,
            items: items.map(|style| Items(self, system, style)),
        }
    }
}

struct Items<'a>(&'a Report<'a>, &'a System<'a>, Style);

impl Serialize for Items<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(report, system, style) = *self;
        let item = |(id, values): (_, Result<_, &Message>)| Item {
            columns: report.columns(),
            id,
            values: values.map_err(|error| error.render(style)),
        };
        serializer.collect_seq(report.items(system).map(item))
    }
}

struct Item<'a> {
    columns: &'a [Column],
    id: &'a Value,
    values: Result<Vec<f64>, String>,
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
