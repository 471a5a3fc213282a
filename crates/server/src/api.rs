//! The answers. Each turns a request's fields into the library's options, and its result into a body.

use std::sync::{Arc, Mutex, PoisonError};

use axum::http::header;
use axum::response::{IntoResponse, Response};
use gistmill::batch::{Input, Outcome};
use gistmill::fields::{self, Fields};
use gistmill::score::metrics::pretrained::BertScore;
use gistmill::score::metrics::rouge::Profile;
use gistmill::score::{self, Notes, Pair, Scorer};
use gistmill::{Error, Options, Particulars, Summarizer, render};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Settings;
use crate::error::Refusal;
use crate::models::Models;
use crate::request::Request;
use crate::rows::{self, Row};
use crate::work::Work;

/// How many scorers are kept, with their stems and word lists.
const SCORERS: usize = 8;

/// A body, after its media type.
pub struct Answer(pub &'static str, pub Vec<u8>);

/// A path that takes a POST.
pub struct Endpoint {
    pub path: &'static str,
    pub answer: fn(&Api, Request, &mut Work) -> Result<Answer, Refusal>,
}

pub static ENDPOINTS: &[Endpoint] = &[
    Endpoint { path: "/v1/summarize", answer: Api::summarize },
    Endpoint { path: "/v1/batch", answer: Api::batch },
    Endpoint { path: "/v1/read", answer: Api::read },
    Endpoint { path: "/v1/graph", answer: Api::graph },
    Endpoint { path: "/v1/score", answer: Api::score },
];

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Format {
    Json,
    Text,
    Markdown,
    Html,
}

pub struct Api {
    pub settings: Settings,
    models: Models,
    scorers: Mutex<Vec<(score::Options, Arc<Scorer>)>>,
}

impl Answer {
    pub fn json(value: &impl Serialize) -> Self {
        Self("application/json", serde_json::to_vec(value).unwrap_or_default())
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, self.0), (header::CACHE_CONTROL, "no-store")], self.1)
            .into_response()
    }
}

impl Api {
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let models = Models::new(&settings)?;
        let api = Self { settings, models, scorers: Mutex::default() };
        // So that no request waits for a download.
        let allowed =
            score::Options { metrics: api.settings.pretrained.clone(), ..Default::default() };
        let metrics = allowed.pretrained().map(String::from).collect();
        api.scorer(score::Options { metrics, ..allowed })?;
        Ok(api)
    }

    /// The methods and selectors, the metrics, and the operator's models.
    pub fn methods(&self) -> Value {
        let mut all = self.models.describe();
        all["metrics"] = score::METRICS
            .iter()
            .filter(|kind| !kind.is_pretrained || self.allows(kind.name))
            .map(|kind| json!({ "name": kind.name, "about": kind.about }))
            .collect();
        all
    }

    /// The summarizer that the remaining fields ask for. `model` is a name here, and is never opened.
    fn summarizer(
        &self,
        fields: Fields,
        work: &mut Work,
    ) -> Result<(Summarizer, Options), Refusal> {
        let mut options: Options = fields::parse(fields)?;
        work.spend_on_options(&options)?;
        Ok((self.models.summarizer(&mut options)?, options))
    }

    fn summarize(&self, mut request: Request, work: &mut Work) -> Result<Answer, Refusal> {
        let (format, input) = (request.take("format")?, request.take_input(work)?);
        let (summarizer, options) = self.summarizer(request.fields, work)?;
        work.spend_on_summary(&input, &options)?;
        let (summary, documents) = (&input.summarize(&summarizer)?, &input.documents);
        Ok(match format.unwrap_or(Format::Json) {
            Format::Json => Answer::json(&render::json(summary, documents)),
            Format::Text => Answer("text/plain; charset=utf-8", render::text(summary).into()),
            Format::Markdown => {
                Answer("text/markdown; charset=utf-8", render::markdown(summary, documents).into())
            }
            Format::Html => {
                Answer("text/html; charset=utf-8", render::html(summary, documents).into())
            }
        })
    }

    fn read(&self, mut request: Request, work: &mut Work) -> Result<Answer, Refusal> {
        let (all, input) = (request.take("all")?, request.take_input(work)?);
        let summarizer = Summarizer::new(&Options {
            language: request.take("language")?,
            ..Options::default()
        })?;
        let analysis = summarizer.sentences(&input.documents, all.unwrap_or(false));
        work.spend_on_listing(analysis.len())?;
        Ok(Answer::json(&render::sentences_json(&analysis)))
    }

    fn graph(&self, mut request: Request, work: &mut Work) -> Result<Answer, Refusal> {
        let input = request.take_input(work)?;
        let (summarizer, options) = self.summarizer(request.fields, work)?;
        work.spend_on_summary(&input, &options)?;
        let known = (!input.background.is_empty()).then(|| gistmill::Corpus::new(input.background));
        let own = Particulars {
            known: known.as_ref(),
            cancel: Some(&work.cancel),
            ..Particulars::default()
        };
        Ok(Answer::json(&summarizer.graph(&input.documents, own)?))
    }

    fn batch(&self, mut request: Request, work: &mut Work) -> Result<Answer, Refusal> {
        let format = request.take("format")?.unwrap_or(Format::Text);
        if ![Format::Text, Format::Json].contains(&format) {
            return Err(Refusal::options("the `format` of a row is `text` or `json`"));
        }
        let rows = rows::take(&mut request)?
            .ok_or_else(|| Refusal::input("there are no rows; give `rows`, or a table"))?;
        let (summarizer, options) = self.summarizer(request.fields, work)?;
        let mut answers = Vec::new();
        for row in rows {
            work.spend_row()?;
            let mut row = row?;
            let (id, input) = row.open(Input::take);
            if let Ok(input) = &input {
                work.spend_on(input)?;
                work.spend_on_summary(input, &options)?;
            }
            let result = input.and_then(|input| {
                let input = Input { cancel: Some(work.cancel.clone()), ..input };
                let summary = input.summarize(&summarizer).map_err(|error| error.to_string())?;
                Ok((summary, input.documents))
            });
            let outcome = Outcome {
                id,
                kept: Fields::new(),
                result: result.map_err(|cause| row.blame(cause)),
            };
            answers.push(outcome.to_json(format == Format::Json || options.explain));
        }
        Ok(Answer::json(&Fields::from_iter([("rows".into(), answers.into())])))
    }

    fn score(&self, mut request: Request, work: &mut Work) -> Result<Answer, Refusal> {
        let per_item = request.take("per_item")?.unwrap_or(false);
        let own = request
            .take_record(&[&["summary", "references", "documents"][..], &Notes::FIELDS].concat());
        let rows = match (rows::take(&mut request)?, own.contains_key("summary")) {
            (Some(rows), _) if own.is_empty() => rows,
            (None, true) => Box::new(std::iter::once(Ok(Row::listed(1, own.into())))),
            _ => {
                return Err(Refusal::input(
                    "give one `summary` with its `references`, or else `rows` or a table",
                ));
            }
        };
        let (options, mut pairs) = (fields::parse(request.fields)?, Vec::new());
        let scorer = self.scorer(score::Options::clone(&options))?;
        for row in rows {
            work.spend_row()?;
            let mut row = row?;
            let (id, pair) = row.open(Pair::take);
            pair.iter().try_for_each(|pair| work.spend_on_pair(pair, &options))?;
            pairs.push((id, pair.map_err(|cause| row.blame(cause))));
        }
        let cancel = &work.cancel;
        let tally = scorer.score_pairs(pairs.into_iter().take_while(|_| !cancel.is_raised()), 1);
        match tally.report() {
            Some(report) => Ok(Answer::json(&report.json(per_item))),
            None => Err(Refusal::input(
                tally.failures().next().unwrap_or("there are no rows; give some"),
            )),
        }
    }

    fn allows(&self, metric: &str) -> bool {
        self.settings.pretrained.iter().any(|allowed| allowed == metric)
    }

    /// The scorer for a request's options, with the operator's files and models.
    fn scorer(&self, mut options: score::Options) -> Result<Arc<Scorer>, Error> {
        if let Some(name) = options.pretrained().find(|name| !self.allows(name)) {
            return Err(Error::Options(format!(
                "`{name}` needs a pretrained model; start the server with --allow {name}"
            )));
        }
        // The encoder is named, because by default a request's `language` would choose it.
        options.encoder = Some(BertScore::default_model(None).into());
        options.judge = self.settings.loading.verifier.clone();
        options.threads = Some(self.settings.threads);
        options.wordnet = self.settings.wordnet.clone();
        options.rouge_data =
            self.settings.rouge_data.clone().filter(|_| options.compat == Profile::Perl);
        let kept = || self.scorers.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, scorer)) = kept().iter().find(|(known, _)| *known == options) {
            return Ok(scorer.clone());
        }
        let scorer = Arc::new(Scorer::new(&options)?);
        let mut kept = kept();
        kept.truncate(SCORERS - 1);
        kept.insert(0, (options, scorer.clone()));
        Ok(scorer)
    }
}
