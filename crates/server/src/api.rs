//! The answers. Each turns a request's fields into the library's options, and its result into a body.

use std::sync::{Arc, Mutex, PoisonError};

use gistmill::batch::{Input, InputFields, Outcome, RowJson};
use gistmill::fields::{self, Fields, ReadOptions};
use gistmill::methods::Catalog;
use gistmill::score::metrics::pretrained::BertScore;
use gistmill::score::metrics::rouge::Profile;
use gistmill::score::{self, Annotations, Pair, PairFields, Scorer};
use gistmill::{Error, InputOptions, Options, Style, Summarizer, render};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::admission::Admission;
use crate::error::ApiError;
use crate::models::{ModelEntry, Models};
use crate::request::Request;
use crate::response::ApiResponse;
use crate::rows::{self, Row, RowsFields};
use crate::settings::Settings;

/// How many scorers are kept, with their stems and word lists.
const SCORERS: usize = 8;

/// Makes the JSON schema of a type.
pub type SchemaOf = fn(&mut SchemaGenerator) -> Schema;

/// A path that takes a POST.
pub struct Endpoint {
    pub path: &'static str,
    pub about: &'static str,
    /// The types whose fields a request may have.
    pub request: &'static [SchemaOf],
    pub response: SchemaOf,
    pub handler: fn(&Api, Request, &mut Admission) -> Result<ApiResponse, ApiError>,
}

pub static ENDPOINTS: &[Endpoint] = &[
    Endpoint {
        path: "/v1/summarize",
        about: "One summary of a text, or of files",
        request: &[
            InputFields::json_schema,
            Options::json_schema,
            ReadOptions::json_schema,
            OutputFields::json_schema,
        ],
        response: SchemaGenerator::subschema_for::<render::SummaryJson>,
        handler: Api::summarize,
    },
    Endpoint {
        path: "/v1/batch",
        about: "A summary for each row, in order",
        request: &[RowsFields::json_schema, Options::json_schema, OutputFields::json_schema],
        response: SchemaGenerator::subschema_for::<Batch>,
        handler: Api::batch,
    },
    Endpoint {
        path: "/v1/read",
        about: "The extracted text, and its sentences",
        request: &[InputFields::json_schema, ReadOptions::json_schema, ReadFields::json_schema],
        response: SchemaGenerator::subschema_for::<render::DocumentsJson>,
        handler: Api::read,
    },
    Endpoint {
        path: "/v1/graph",
        about: "The sentence graph, with the method's scores",
        request: &[InputFields::json_schema, Options::json_schema, ReadOptions::json_schema],
        response: SchemaGenerator::subschema_for::<gistmill::Graph>,
        handler: Api::graph,
    },
    Endpoint {
        path: "/v1/score",
        about: "Metrics for one summary, or for rows",
        request: &[
            RowsFields::json_schema,
            score::Options::json_schema,
            PairFields::json_schema,
            ScoreFields::json_schema,
        ],
        response: SchemaGenerator::subschema_for::<score::ScoresJson>,
        handler: Api::score,
    },
];

#[derive(Default, Serialize, Deserialize, JsonSchema)]
struct OutputFields {
    /// For one summary, `json` by default. For rows, `text` by default, or `json`, which adds the passages.
    format: Option<Format>,
}

#[derive(PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Format {
    Json,
    Text,
    Markdown,
    Html,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct ReadFields {
    /// The input's language; by default it is detected.
    language: Option<String>,
    /// Whether to include what was set aside.
    all: bool,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct ScoreFields {
    /// Whether to give each row's scores.
    per_item: bool,
}

#[derive(Serialize, JsonSchema)]
struct Batch {
    #[schemars(with = "Vec<RowJson>")]
    rows: Vec<Value>,
}

/// What a request may use.
#[derive(Serialize, JsonSchema)]
pub struct Methods<'a> {
    #[serde(flatten)]
    catalog: Catalog,
    models: Vec<ModelEntry<'a>>,
    metrics: Vec<MetricEntry>,
}

#[derive(Serialize, JsonSchema)]
struct MetricEntry {
    name: &'static str,
    about: &'static str,
}

pub struct Api {
    pub settings: Settings,
    models: Models,
    scorers: Mutex<Vec<(score::Options, Arc<Scorer>)>>,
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
    pub fn methods(&self) -> Methods<'_> {
        let mut catalog = gistmill::methods::describe();
        catalog.methods.retain(|method| self.models.allows(method.name));
        let metrics =
            score::METRICS.iter().filter(|kind| !kind.is_pretrained || self.allows(kind.name));
        let metrics =
            metrics.map(|kind| MetricEntry { name: kind.name, about: kind.about }).collect();
        Methods { catalog, models: self.models.entries(), metrics }
    }

    /// The summarizer that the remaining fields ask for. `model` is a name here, and is never opened.
    fn summarizer(
        &self,
        fields: Fields,
        admission: &mut Admission,
    ) -> Result<Summarizer, ApiError> {
        let options: Options = fields::parse(fields)?;
        admission.check_options(&options)?;
        Ok(Summarizer::deferred(self.models.plan(options)?)?.loaded()?)
    }

    fn summarize(
        &self,
        mut request: Request,
        admission: &mut Admission,
    ) -> Result<ApiResponse, ApiError> {
        let (OutputFields { format }, input) =
            (fields::take(&mut request.fields)?, request.take_input(admission)?);
        let summarizer = self.summarizer(request.fields, admission)?;
        admission.admit(input.cost(summarizer.plan()))?;
        let (summary, documents) = (&input.summarize(&summarizer)?, &input.documents);
        Ok(match format.unwrap_or(Format::Json) {
            Format::Json => ApiResponse::json(&render::json(summary, documents)),
            Format::Text => ApiResponse("text/plain; charset=utf-8", render::text(summary).into()),
            Format::Markdown => ApiResponse(
                "text/markdown; charset=utf-8",
                render::markdown(summary, documents).into(),
            ),
            Format::Html => {
                ApiResponse("text/html; charset=utf-8", render::html(summary, documents).into())
            }
        })
    }

    fn read(
        &self,
        mut request: Request,
        admission: &mut Admission,
    ) -> Result<ApiResponse, ApiError> {
        let (ReadFields { language, all }, input) =
            (fields::take(&mut request.fields)?, request.take_input(admission)?);
        let summarizer = Summarizer::new(&Options { language, ..Options::default() })?;
        let analysis = summarizer.sentences(&input.documents, all);
        admission.check_listing(analysis.len())?;
        Ok(ApiResponse::json(&render::sentences_json(&analysis)))
    }

    fn graph(
        &self,
        mut request: Request,
        admission: &mut Admission,
    ) -> Result<ApiResponse, ApiError> {
        let input = request.take_input(admission)?;
        let summarizer = self.summarizer(request.fields, admission)?;
        admission.admit(input.cost(summarizer.plan()))?;
        let known = (!input.background.is_empty()).then(|| gistmill::Corpus::new(input.background));
        let own = InputOptions {
            known: known.as_ref(),
            cancel: Some(&admission.cancel),
            ..InputOptions::default()
        };
        Ok(ApiResponse::json(&summarizer.graph(&input.documents, own)?))
    }

    fn batch(
        &self,
        mut request: Request,
        admission: &mut Admission,
    ) -> Result<ApiResponse, ApiError> {
        let format =
            fields::take::<OutputFields>(&mut request.fields)?.format.unwrap_or(Format::Text);
        if ![Format::Text, Format::Json].contains(&format) {
            return Err(ApiError::options("the `format` of a row is `text` or `json`"));
        }
        let rows = rows::take(&mut request)?
            .ok_or_else(|| ApiError::input("there are no rows; give `rows`, or a table"))?;
        let summarizer = self.summarizer(request.fields, admission)?;
        let (detailed, mut answers) =
            (format == Format::Json || summarizer.plan().options().explain, Vec::new());
        for row in rows {
            admission.count_row()?;
            let mut row = row?;
            let (id, input) = row.open(Input::take);
            if let Ok(input) = &input {
                admission.count_text(input.size())?;
                admission.admit(input.cost(summarizer.plan()))?;
            }
            let result = input.and_then(|input| {
                let input = Input { cancel: Some(admission.cancel.clone()), ..input };
                let summary = input.summarize(&summarizer)?;
                Ok((summary, input.documents))
            });
            let outcome = Outcome {
                id,
                kept: Fields::new(),
                result: result.map_err(|cause| row.locate(cause)),
            };
            answers.push(serde_json::json!(outcome.to_json(detailed, Style::Keyword)));
        }
        Ok(ApiResponse::json(&Batch { rows: answers }))
    }

    fn score(
        &self,
        mut request: Request,
        admission: &mut Admission,
    ) -> Result<ApiResponse, ApiError> {
        let ScoreFields { per_item } = fields::take(&mut request.fields)?;
        let own = request.take_record(
            &[&["summary", "references", "documents"][..], &Annotations::FIELDS].concat(),
        );
        let rows = match (rows::take(&mut request)?, own.contains_key("summary")) {
            (Some(rows), _) if own.is_empty() => rows,
            (None, true) => Box::new(std::iter::once(Ok(Row::listed(1, own.into())))),
            _ => {
                return Err(ApiError::input(
                    "give one `summary` with its `references`, or else `rows` or a table",
                ));
            }
        };
        let (options, mut pairs) = (fields::parse(request.fields)?, Vec::new());
        admission.check_metrics(&options)?;
        let scorer = self.scorer(options.clone())?;
        for row in rows {
            admission.count_row()?;
            let mut row = row?;
            let (id, pair) = row.open(Pair::take);
            if let Ok(pair) = &pair {
                admission.count_text(pair.size())?;
                admission.admit(pair.cost(&options))?;
            }
            pairs.push((id, pair.map_err(|cause| row.locate(cause))));
        }
        let cancel = &admission.cancel;
        let tally = scorer.score_pairs(pairs.into_iter().take_while(|_| !cancel.is_raised()), 1);
        match tally.report() {
            Some(report) => Ok(ApiResponse::json(&report.json(per_item.then_some(Style::Keyword)))),
            None => Err(ApiError::input(
                tally.failures().next().cloned().unwrap_or("there are no rows; give some".into()),
            )),
        }
    }

    fn allows(&self, metric: &str) -> bool {
        self.settings.pretrained.iter().any(|allowed| allowed == metric)
    }

    /// The scorer for a request's options, with the operator's files and models.
    fn scorer(&self, mut options: score::Options) -> Result<Arc<Scorer>, Error> {
        if let Some(name) = options.pretrained().find(|name| !self.allows(name)) {
            return Err(Error::options(format!(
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
