//! The models that the operator chose. A request can pick among them, and can neither name another nor
//! cause a download.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gistmill::model::{self, Model, ModelSource};
use gistmill::{Error, Options, Plan, Summarizer, methods};
use schemars::JsonSchema;
use serde::Serialize;

use crate::error::ApiError;
use crate::settings::Settings;

/// What `--allow` takes, besides the names of metrics.
const ALLOWABLE: [&str; 4] = ["abstractive", "verify", "embeddings", "to"];

fn name_of(method: &str) -> Option<&'static str> {
    methods::find(method).ok().map(|method| method.name)
}

enum Loaded {
    Ranker(Arc<Model>),
    /// With its method, and what it is called in the folder, on the hub or at the endpoint.
    Generator(&'static str, PathBuf),
}

impl Loaded {
    fn method(&self) -> &'static str {
        match self {
            Self::Ranker(model) => model.learner().name(),
            Self::Generator(method, _) => method,
        }
    }
}

/// A model, as `/v1/methods` lists it.
#[derive(Serialize, JsonSchema)]
pub struct ModelEntry<'a> {
    name: &'a str,
    method: &'static str,
}

pub struct Models {
    named: Vec<(String, Loaded)>,
    settings: Settings,
}

impl Models {
    /// Loads them all, so that a wrong name stops the start and no request waits for a download.
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        let allowable =
            ALLOWABLE.into_iter().chain(gistmill::score::METRICS.iter().map(|kind| kind.name));
        if let Some(name) =
            settings.pretrained.iter().find(|name| !allowable.clone().any(|known| known == *name))
        {
            return Err(Error::unknown("thing to allow", name, allowable));
        }
        let mut named: Vec<(String, Loaded)> = Vec::new();
        for path in &settings.models {
            let source = ModelSource::parse(path, settings.loading.endpoint.is_some());
            let generator = || Loaded::Generator(source.method().unwrap_or_default(), path.clone());
            let (name, kind) = match source {
                ModelSource::Served(_) => (Some(path.as_os_str()), generator()),
                ModelSource::Generator(_) => (path.file_name(), generator()),
                _ => (path.file_stem(), Loaded::Ranker(Arc::new(model::load(path)?))),
            };
            let name = name.unwrap_or_default().to_string_lossy();
            if named.iter().any(|(other, _)| *other == name) {
                return Err(Error::options(format!(
                    "two models are called `{name}`; rename one file"
                )));
            }
            named.push((name.into(), kind));
        }
        let models = Self { named, settings: settings.clone() };
        let methods = ["abstractive", "llm"].into_iter().filter(|name| models.allows(name));
        let mut trials: Vec<_> = methods
            .map(|name| Options { method: Some(name.into()), ..Options::default() })
            .collect();
        if let Some(first) = trials.first_mut() {
            first.verify = models.allows("verify");
        }
        trials.extend(
            models
                .named
                .iter()
                .map(|(name, _)| Options { model: Some(name.into()), ..Options::default() }),
        );
        trials.push(Options {
            embeddings: models.allows("embeddings"),
            to: models.allows("to").then(|| "de".into()),
            ..Options::default()
        });
        for options in trials {
            Summarizer::deferred(models.resolve(options)?)?.loaded()?;
        }
        Ok(models)
    }

    /// Whether the operator allowed this method or option, in so many words or by naming its model.
    pub fn allows(&self, name: &str) -> bool {
        let own = &self.settings.loading;
        let is_named = match name {
            "llm" => own.endpoint.is_some(),
            "abstractive" => self.named.iter().any(|(_, kind)| kind.method() == name),
            "verify" => own.verifier.is_some(),
            "embeddings" => own.embedder.is_some(),
            "to" => own.translator.is_some() || own.endpoint.is_some(),
            _ => true,
        };
        is_named || self.settings.pretrained.iter().any(|allowed| allowed == name)
    }

    pub fn entries(&self) -> Vec<ModelEntry<'_>> {
        self.named.iter().map(|(name, kind)| ModelEntry { name, method: kind.method() }).collect()
    }

    /// The plan for a request's options, if the operator allows them.
    pub fn plan(&self, options: Options) -> Result<Plan, ApiError> {
        let wanted = [
            options.method.as_deref().and_then(name_of),
            options.verify.then_some("verify"),
            options.embeddings.then_some("embeddings"),
            options.to.as_ref().map(|_| "to"),
        ];
        match wanted.into_iter().flatten().find(|name| !self.allows(name)) {
            Some("llm") => {
                Err(ApiError::options("`llm` needs a server; start this one with --endpoint URL"))
            }
            Some(name) => Err(ApiError::options(format!(
                "`{name}` needs a pretrained model; start the server with --allow {name}"
            ))),
            None => Ok(self.resolve(options)?),
        }
    }

    /// Puts the operator's models and addresses in place of the names in a request.
    fn resolve(&self, mut options: Options) -> Result<Plan, Error> {
        let method = options.method.as_deref().map(|name| name_of(name).unwrap_or_default());
        let mut kinds = self.named.iter().map(|(_, kind)| kind);
        let chosen = match options.model.take() {
            None => kinds.find(|kind| {
                method.is_none_or(
                    |method| matches!(kind, Loaded::Generator(own, _) if *own == method),
                )
            }),
            Some(asked) => {
                let is_asked = |(name, kind): &&(String, Loaded)| {
                    Path::new(name) == asked
                        || matches!(kind, Loaded::Generator(_, path) if *path == asked && !path.exists())
                };
                let problem =
                    "`model` must be one that the server was started with; /v1/methods lists them";
                Some(&self.named.iter().find(is_asked).ok_or(Error::options(problem))?.1)
            }
        };
        if let Some(Loaded::Generator(own, path)) = chosen {
            if method.is_some_and(|method| method != *own) {
                return Err(Error::options(format!(
                    "the model's method is `{own}`; leave the method out"
                )));
            }
            (options.method, options.model) = (Some((*own).into()), Some(path.clone()));
        }
        let (own, is_llm) =
            (&self.settings.loading, options.method.as_deref().and_then(name_of) == Some("llm"));
        options.verifier = own.verifier.clone().filter(|_| options.verify);
        options.embedder = own.embedder.clone().filter(|_| options.embeddings);
        options.endpoint = own.endpoint.clone().filter(|_| is_llm || options.to.is_some());
        let served = self
            .named
            .iter()
            .find(|(_, kind)| kind.method() == "llm")
            .map(|(name, _)| name.clone());
        options.translator = own.translator.clone().or(served).filter(|_| options.to.is_some());
        (options.precision, options.threads) = (own.precision.clone(), Some(self.settings.threads));
        match chosen {
            Some(Loaded::Ranker(model)) => {
                options.wordnet = self.settings.wordnet.clone().filter(|_| model.needs_wordnet());
                options.resolve_with(model.clone())
            }
            _ => {
                options.method.get_or_insert("auto".into());
                options.resolve()
            }
        }
    }
}
