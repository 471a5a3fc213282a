//! Summaries with people's scores, from the shapes in which such data come.

use gistmill_core::Message;
use gistmill_read::rows::Record;
use serde_json::Value;

use crate::score::{Annotations, Pair, take_summary};

/// One system's summary, and what people made of it.
pub struct Judged {
    pub system: String,
    pub summary: String,
    pub notes: Annotations,
    pub judgements: Vec<(String, f64)>,
}

/// A row's references and documents, and its summaries: those of its `systems`, or else its own.
pub fn take(record: &mut Record) -> Result<(Pair, Vec<Judged>), Message> {
    let mut context = Pair::take_context(record)?;
    context.notes = context.notes.shared();
    let summaries = match record.take("systems") {
        None => vec![judged(record.take_text("system")?.unwrap_or_default(), record)?],
        Some(Value::Object(systems)) => {
            let one = |(name, fields): (String, Value)| {
                let fields =
                    if let Value::Object(fields) = fields { fields } else { Default::default() };
                judged(name.clone(), &mut fields.into())
                    .map_err(|cause| cause.about(format!("system {name}")))
            };
            systems.into_iter().map(one).collect::<Result<_, _>>()?
        }
        Some(_) => {
            return Err("`systems` must be an object, with each system under its name".into());
        }
    };
    Ok((context, summaries))
}

/// The judgements are what `scores` holds, or else every other field that is a number or a list of them.
fn judged(system: String, record: &mut Record) -> Result<Judged, Message> {
    let notes = Annotations::of(record);
    let (summary, judgements) = match record.take("sentences") {
        Some(Value::Array(sentences)) if sentences.iter().all(Value::is_object) => {
            by_sentence(&sentences)
        }
        _ => {
            let summary = take_summary(record)?;
            let fields: Vec<_> = match record.take("scores") {
                Some(Value::Object(scores)) => scores.into_iter().collect(),
                _ => {
                    let names: Vec<_> = record.names().map(String::from).collect();
                    names
                        .into_iter()
                        .filter_map(|name| record.take(&name).map(|value| (name, value)))
                        .collect()
                }
            };
            (
                summary,
                fields
                    .into_iter()
                    .filter_map(|(name, value)| Some((name, mean(&value)?)))
                    .collect(),
            )
        }
    };
    if judgements.is_empty() {
        return Err(r#"it has no human score; add one, as in "scores": {"relevance": 4}"#.into());
    }
    Ok(Judged { system, summary, notes, judgements })
}

/// Sentences with a `text` and lists of votes. A judgement is the share of them that win a majority.
fn by_sentence(sentences: &[Value]) -> (String, Vec<(String, f64)>) {
    let lines: Vec<_> = sentences.iter().filter_map(|sentence| sentence["text"].as_str()).collect();
    let share = |name: &String| {
        let wins = sentences.iter().map(|sentence| Some(f64::from(mean(&sentence[name])? > 0.5)));
        Some((name.clone(), wins.sum::<Option<f64>>()? / sentences.len() as f64))
    };
    let names =
        sentences.first().and_then(Value::as_object).into_iter().flat_map(|fields| fields.keys());
    (lines.join("\n"), names.filter(|name| *name != "text").filter_map(share).collect())
}

fn mean(value: &Value) -> Option<f64> {
    let mean = match value {
        Value::Bool(vote) => f64::from(*vote),
        Value::String(cell) => cell.trim().parse().ok()?,
        Value::Array(values) => values.iter().map(mean).sum::<Option<f64>>()? / values.len() as f64,
        other => other.as_f64()?,
    };
    mean.is_finite().then_some(mean)
}
