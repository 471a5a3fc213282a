//! The fields of a row that hold people's material and answers, and the [`Study`] that they make.

use gistmill_metrics::{Question, Responses, Study, Unit};
use gistmill_read::rows::Record;
use serde_json::Value;

use crate::fields::Fields;

/// No pyramid is built from more references.
const MOST_WEIGHT: usize = 1_000_000;
/// How many of [`Annotations::FIELDS`], from the first, are about one summary.
const OWN: usize = 5;

/// Those fields as they came. They are read only for a metric that needs them, so a column that happens
/// to have such a name troubles no other.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Annotations(Fields);

impl Annotations {
    /// Their names.
    pub const FIELDS: [&str; 14] = [
        "scus_present",
        "scus_outside",
        "relevant_by_summary",
        "seconds_by_summary",
        "answers_by_summary",
        "scus",
        "reference_count",
        "query",
        "relevant",
        "relevant_by_document",
        "seconds_by_document",
        "questions",
        "answers_by_document",
        "answers_by_nothing",
    ];

    /// Copies them from a row.
    pub fn of(record: &Record) -> Self {
        let is_blank = |value: &Value| value.as_str().is_some_and(|text| text.trim().is_empty());
        let filled =
            record.cells().iter().filter(|(_, value)| !value.is_null() && !is_blank(value));
        let notes = filled.filter_map(|(name, value)| {
            let field = Self::FIELDS.iter().find(|field| record.stands_for(name, field))?;
            Some((field.to_string(), value.clone()))
        });
        Self(notes.collect())
    }

    /// Those that hold for any summary of the same input.
    pub fn shared(mut self) -> Self {
        self.0.retain(|name, _| !Self::FIELDS[..OWN].contains(&&**name));
        self
    }

    /// These, with one summary's own in place of any of the same name.
    pub fn with(&self, own: &Self) -> Self {
        Self(self.0.clone().into_iter().chain(own.0.clone()).collect())
    }

    pub(super) fn study(&self) -> Result<Study, String> {
        let count = |value: &Value| whole(value).filter(|&count| count <= MOST_WEIGHT);
        let questions = self.each(
            "questions",
            "a `question`, two or more `choices`, and an `answer` that is one of them",
            question,
        )?;
        let responses = |version| self.responses(version, &questions);
        Ok(Study {
            units: self.each("scus", "a text, or a `text` and a `weight` of 1 or more", unit)?,
            reference_count: self.one("reference_count", "a whole number", count)?,
            present: self.each("scus_present", "0 or 1, or a list of such votes", majority)?,
            outside: self.one("scus_outside", "a whole number", count)?.unwrap_or(0),
            topic: self.one("query", "a text", text)?,
            relevant: self.one("relevant", "true or false", majority)?,
            by_summary: responses("summary")?,
            by_document: responses("document")?,
            by_nothing: responses("nothing")?,
            questions,
        })
    }

    fn responses(&self, version: &str, questions: &[Question]) -> Result<Responses, String> {
        let name = format!("answers_by_{version}");
        let given = self.each(&name, "", |answers| Some(answers.clone()))?;
        if !given.is_empty() && given.len() != questions.len() {
            let (asked, given) = (questions.len(), given.len());
            return Err(format!(
                "it has {asked} `questions` but {given} `{name}`; give one for each"
            ));
        }
        let answers = given.iter().zip(questions).map(|(answers, question)| {
            let answers = answers.as_array().map_or(std::slice::from_ref(answers), Vec::as_slice);
            let answer = |answer: &Value| match choice(answer, &question.choices) {
                None if answer.is_null() || answer == "" => Ok(None),
                None => Err(format!(
                    "{answer} in `{name}` is not a choice of \"{}\"; give its text, its letter or its \
                     index from 0",
                    question.text
                )),
                chosen => Ok(chosen),
            };
            answers.iter().map(answer).collect()
        });
        let seconds = |value: &Value| number(value).filter(|seconds| (0.0..1e9).contains(seconds));
        Ok(Responses {
            relevant: self.each(&format!("relevant_by_{version}"), "true or false", vote)?,
            seconds: self.each(&format!("seconds_by_{version}"), "a number of seconds", seconds)?,
            answers: answers.collect::<Result<_, _>>()?,
        })
    }

    fn one<T>(
        &self,
        name: &str,
        what: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let read = |value| read(value).ok_or_else(|| format!("`{name}` must be {what}"));
        self.0.get(name).map(read).transpose()
    }

    /// A list, or one value for a list of one. In a cell, a list is JSON or has an entry on each line.
    fn each<T>(
        &self,
        name: &str,
        what: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Vec<T>, String> {
        let values = match self.0.get(name) {
            Some(Value::Array(values)) => values.clone(),
            Some(Value::String(cell)) => serde_json::from_str(cell).unwrap_or_else(|_| {
                cell.lines().filter(|line| !line.trim().is_empty()).map(Value::from).collect()
            }),
            other => other.cloned().into_iter().collect(),
        };
        let read = |(at, value)| {
            read(value).ok_or_else(|| format!("entry {at} of `{name}` is wrong; give {what}"))
        };
        (1..).zip(&values).map(read).collect()
    }
}

/// Their values as JSON, end to end.
impl std::fmt::Display for Annotations {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.values().try_for_each(|value| write!(f, "{value}"))
    }
}

fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().into()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

fn number(value: &Value) -> Option<f64> {
    text(value)?.parse().ok()
}

fn whole(value: &Value) -> Option<usize> {
    number(value)
        .filter(|number| *number >= 0.0 && number.fract() == 0.0)
        .map(|number| number as usize)
}

fn vote(value: &Value) -> Option<bool> {
    match &*text(value)?.to_lowercase() {
        "true" | "yes" | "y" => Some(true),
        "false" | "no" | "n" => Some(false),
        _ => whole(value).filter(|&vote| vote <= 1).map(|vote| vote == 1),
    }
}

fn majority(value: &Value) -> Option<bool> {
    let Value::Array(votes) = value else { return vote(value) };
    let ayes: Option<usize> = votes.iter().map(|value| vote(value).map(usize::from)).sum();
    ayes.filter(|_| !votes.is_empty()).map(|ayes| 2 * ayes > votes.len())
}

fn unit(value: &Value) -> Option<Unit> {
    let weight = value.get("weight").map_or(Some(1), whole)?;
    let text = text(value.get("text").unwrap_or(value))?;
    (1..=MOST_WEIGHT).contains(&weight).then_some(Unit { text, weight })
}

fn question(value: &Value) -> Option<Question> {
    let choices = value["choices"].as_array().filter(|choices| choices.len() > 1)?;
    let choices: Vec<_> = choices.iter().map(text).collect::<Option<_>>()?;
    let answer = choice(&value["answer"], &choices)?;
    Some(Question { text: text(&value["question"])?, choices, answer })
}

/// A choice by its text, or else by its letter or its index from 0.
fn choice(value: &Value, choices: &[String]) -> Option<usize> {
    let given = text(value)?.to_lowercase();
    let placed = match given.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a')),
        _ => whole(value),
    };
    let named = choices.iter().position(|choice| choice.to_lowercase() == given);
    named.or(placed).filter(|&at| at < choices.len())
}
