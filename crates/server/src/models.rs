//! The models that the operator chose. A request can pick among them, and can neither name another nor
//! cause a download.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gistmill::model::{self, Model};
use gistmill::{Error, Options, Summarizer, methods};
use serde_json::{Value, json};

use crate::Settings;
use crate::error::Refusal;

/// What `--allow` takes, besides the names of metrics.
const ALLOWABLE: [&str; 4] = ["abstractive", "verify", "embeddings", "to"];

enum Kind {
    Ranker(Arc<Model>),
    /// With its method, and what it is called in the folder, on the hub or at the endpoint.
    Generator(&'static str, PathBuf),
}

impl Kind {
    fn method(&self) -> &'static str {
        match self {
            Self::Ranker(model) => model.learner().name(),
            Self::Generator(method, _) => method,
        }
    }
}

pub struct Models {
    named: Vec<(String, Kind)>,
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
        let mut named: Vec<(String, Kind)> = Vec::new();
        for path in &settings.models {
            let named_as = model::Kind::of(path, settings.loading.endpoint.is_some());
            let generator = || Kind::Generator(named_as.method().unwrap_or_default(), path.clone());
            let (name, kind) = match named_as {
                model::Kind::Served => (Some(path.as_os_str()), generator()),
                model::Kind::Generator => (path.file_name(), generator()),
                _ => (path.file_stem(), Kind::Ranker(Arc::new(model::load(path)?))),
            };
            let name = name.unwrap_or_default().to_string_lossy();
            if named.iter().any(|(other, _)| *other == name) {
                return Err(Error::Options(format!(
                    "two models are called `{name}`; rename one file"
                )));
            }
            named.push((name.into(), kind));
        }
        let models = Self { named, settings: settings.clone() };
        let asked = |field: &str, value: Value| {
            serde_json::from_value::<Options>(json!({ field: value })).ok()
        };
        let methods = ["abstractive", "llm"].into_iter().filter(|name| models.allows(name));
        let mut trials: Vec<_> = methods.map(|name| asked("method", name.into())).collect();
        if let Some(Some(first)) = trials.first_mut() {
            first.verify = models.allows("verify");
        }
        trials.extend(models.named.iter().map(|(name, _)| asked("model", name.as_str().into())));
        trials.extend(models.allows("embeddings").then(|| asked("embeddings", true.into())));
        trials.extend(models.allows("to").then(|| asked("to", "de".into())));
        trials
            .into_iter()
            .flatten()
            .try_for_each(|mut options| models.build(&mut options).map(drop))?;
        Ok(models)
    }

    /// Whether the operator allowed this method or option, in so many words or by naming its model.
    fn allows(&self, name: &str) -> bool {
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

    /// The methods and selectors that a request may use, and the models.
    pub fn describe(&self) -> Value {
        let mut all = methods::describe();
        if let Some(methods) = all["methods"].as_array_mut() {
            methods.retain(|method| self.allows(method["name"].as_str().unwrap_or_default()));
        }
        let models =
            self.named.iter().map(|(name, kind)| json!({ "name": name, "method": kind.method() }));
        all["models"] = models.collect();
        all
    }

    /// The summarizer for a request's options, which are left as they were used.
    pub fn summarizer(&self, options: &mut Options) -> Result<Summarizer, Refusal> {
        let wanted = [
            options.method.as_deref().and_then(methods::name_of),
            options.verify.then_some("verify"),
            options.embeddings.then_some("embeddings"),
            options.to.as_ref().map(|_| "to"),
        ];
        match wanted.into_iter().flatten().find(|name| !self.allows(name)) {
            Some("llm") => {
                Err(Refusal::options("`llm` needs a server; start this one with --endpoint URL"))
            }
            Some(name) => Err(Refusal::options(format!(
                "`{name}` needs a pretrained model; start the server with --allow {name}"
            ))),
            None => Ok(self.build(options)?),
        }
    }

    fn build(&self, options: &mut Options) -> Result<Summarizer, Error> {
        let method =
            options.method.as_deref().map(|name| methods::name_of(name).unwrap_or_default());
        let mut kinds = self.named.iter().map(|(_, kind)| kind);
        let chosen = match options.model.take() {
            None => kinds.find(|kind| {
                method
                    .is_none_or(|method| matches!(kind, Kind::Generator(own, _) if *own == method))
            }),
            Some(asked) => {
                let is_asked = |(name, kind): &&(String, Kind)| {
                    Path::new(name) == asked
                        || matches!(kind, Kind::Generator(_, path) if *path == asked && !path.exists())
                };
                let problem =
                    "`model` must be one that the server was started with; /v1/methods lists them";
                Some(&self.named.iter().find(is_asked).ok_or(Error::Options(problem.into()))?.1)
            }
        };
        if let Some(Kind::Generator(own, path)) = chosen {
            if method.is_some_and(|method| method != *own) {
                return Err(Error::Options(format!(
                    "the model's method is `{own}`; leave the method out"
                )));
            }
            (options.method, options.model) = (Some((*own).into()), Some(path.clone()));
        }
        let (own, is_llm) = (
            &self.settings.loading,
            options.method.as_deref().and_then(methods::name_of) == Some("llm"),
        );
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
            Some(Kind::Ranker(model)) => {
                options.wordnet = self.settings.wordnet.clone().filter(|_| model.needs_wordnet());
                Summarizer::with_model(options, model.clone())
            }
            _ => {
                options.method.get_or_insert("auto".into());
                Summarizer::new(options)
            }
        }
    }
}
