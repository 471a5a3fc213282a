//! Options resolved: which method runs, what it needs and what it costs.
//!
//! Resolving reads a trained ranker's file, since that names the method, and loads nothing else. So a front
//! end can refuse a job, or choose where to run it, before any download.

use std::sync::Arc;

use gistmill_core::{Budget, Diagnostic, Genre, Language, Message, Selector};
use gistmill_learn::Trained;

use crate::cost::Cost;
use crate::error::Error;
use crate::methods::{self, ComposerKind, Method, Needs, RankerKind, is_named};
use crate::model::{self, Model, ModelSource};
use crate::options::{self, Options};

/// Everything that a summary's options decide, whatever the input.
pub struct Plan {
    pub(crate) options: Options,
    name: &'static str,
    method: &'static Method,
    needs: Needs,
    parameters: Vec<String>,
    is_exact: bool,
    pub(crate) model: Option<ModelSource>,
    pub(crate) ranker: RankerKind,
    pub(crate) selector: Box<dyn Selector>,
    pub(crate) composer: ComposerKind,
    pub(crate) budget: Budget,
    pub(crate) language: Option<Language>,
    pub(crate) genre: Option<Genre>,
    pub(crate) to: Option<Language>,
    pub(crate) interests: Vec<(String, f64)>,
}

impl Options {
    /// Checks the options and decides what they mean.
    pub fn resolve(&self) -> Result<Plan, Error> {
        let (name, source) = self.method_and_model();
        match &source {
            Some(ModelSource::Ranker(path)) => self.resolve_with(Arc::new(model::load(path)?)),
            Some(ModelSource::Generator(_)) if name != Some("abstractive") => Err(Error::options(
                "the model is a generator, whose method is `abstractive`; leave the method out",
            )),
            _ if let Some(name) = name.filter(|name| methods::is_trained(name)) => {
                let message = format!(
                    "`{name}` needs a model; make one with `gistmill train`, and give its file"
                );
                Err(Error::options(Message::new(message).option("model")))
            }
            _ => Plan::new(self, methods::find(name.unwrap_or("auto"))?, source),
        }
    }

    /// The same with a trained model that is at hand. It takes the place of `auto`'s ranker.
    pub fn resolve_with(&self, model: Arc<Model>) -> Result<Plan, Error> {
        let name = model.learner().name();
        if let Some(asked) = self
            .method
            .as_deref()
            .filter(|asked| !is_named("trained", asked) && !is_named(name, asked))
        {
            return Err(Error::options(format!(
                "the model's method is `{name}`, not `{asked}`; leave the method out"
            )));
        }
        let wordnet = if model.needs_wordnet() { self.wordnet()? } else { None };
        let ranker =
            Trained::new(model, wordnet).map_err(|error| Error::Options(error.message()))?;
        Ok(Plan {
            name,
            ranker: RankerKind::Ready(Box::new(ranker)),
            ..Plan::new(self, methods::find("auto")?, None)?
        })
    }

    /// The method that is given, or else the one that the model or the endpoint implies; and the model.
    pub(crate) fn method_and_model(&self) -> (Option<&str>, Option<ModelSource>) {
        let given = self.method.as_deref().and_then(|name| methods::find(name).ok());
        let source = self.model.as_deref().map(|model| match given.map(|method| method.needs) {
            // To a generator's method, a name such as `t5-small` is no file.
            Some(Needs { network: true, .. }) => ModelSource::Served(model.display().to_string()),
            Some(Needs { generator: true, .. }) => ModelSource::Generator(model.into()),
            _ => ModelSource::parse(model, self.endpoint.is_some()),
        });
        let implied = match &source {
            None => self.endpoint.as_ref().map(|_| "llm"),
            // With `compress`, a compressor shortens another method's sentences.
            Some(ModelSource::Compressor(_)) if self.compress => None,
            Some(source) => source.method(),
        };
        (given.map(|method| method.name).or(self.method.as_deref()).or(implied), source)
    }
}

impl Plan {
    fn new(
        options: &Options,
        method: &'static Method,
        model: Option<ModelSource>,
    ) -> Result<Self, Error> {
        let selector =
            methods::find_selector(options.select.as_deref().unwrap_or(method.selector))?;
        let parameters = method.defaults().into_iter().chain(selector.stage.defaults());
        let to = options::language(options.to.as_deref())?;
        let plan = Self {
            name: method.name,
            method,
            needs: Needs {
                parser: method.needs.parser && options.tree.is_none() || options.compress,
                compressor: method.needs.compressor || options.compress,
                encoder: options.embeddings || options.embedder.is_some(),
                verifier: options.verify || options.verifier.is_some(),
                translator: to.is_some(),
                network: method.needs.network || to.is_some() && options.endpoint.is_some(),
                ..method.needs
            },
            parameters: parameters.map(|(name, _)| name).collect(),
            is_exact: selector.name == "ilp",
            model,
            ranker: method.ranker.build(&options.set)?,
            selector: selector.stage.build(&options.set)?,
            composer: method.composer.build(&options.set)?,
            budget: options.budget()?,
            language: options::language(options.language.as_deref())?,
            genre: options.genre()?,
            to,
            interests: options.interests()?,
            options: options.clone(),
        };
        if let Some(name) = options.set.keys().find(|name| !plan.has_parameter(name)) {
            let what = format!("parameter (of {} with {})", method.name, selector.name);
            return Err(Error::unknown(&what, name, plan.parameters.iter().map(String::as_str)));
        }
        plan.conflict().map_or(Ok(plan), |message| Err(Error::Options(message)))
    }

    /// What is wrong with an option that the method would pass over, or that this build cannot meet.
    fn conflict(&self) -> Option<Message> {
        let Self { options, name, needs, to, .. } = self;
        Some(
            if !cfg!(feature = "syntax")
                && (needs.parser || options.tree.is_some() || options.parser.is_some())
            {
                "this build has no parser; build it with the cargo feature `syntax`".into()
            } else if !cfg!(feature = "neural") && needs.is_slow() {
                "this build has no pretrained models; build it with the cargo feature `neural`"
                    .into()
            } else if options.compress && !self.method.is_extract {
                Message::new(format!("compression shortens the sentences of an extract, and `{name}` makes none; leave it out")).option("compress")
            } else if options.tree.is_some() && *name != "discourse" {
                Message::new("only `discourse` reads a tree; choose that method")
                    .set("method", "discourse")
            } else if matches!(self.model, Some(ModelSource::Compressor(_))) && !needs.compressor {
                Message::new(format!(
                    "the model is a compressor, which `{name}` does not use; ask for compression"
                ))
                .option("compress")
            } else if needs.verifier && !needs.generator {
                Message::new(format!(
                    "verification checks generated sentences, and `{name}` makes none; leave it out"
                ))
                .option("verify")
            } else if *to == Some(Language::UNDETERMINED)
                || to.is_none() && options.translator.is_some()
            {
                Message::new("a translator needs a language; give one").set("to", "de")
            } else if options.endpoint.is_some() && !needs.network {
                Message::new(format!("`{name}` sends nothing to an endpoint; ask for a written summary or a translation")).set("method", "llm").option("to")
            } else if options.endpoint.is_none() && needs.network {
                Message::new(format!("`{name}` needs a server; give its address"))
                    .set("endpoint", "http://localhost:11434/v1")
            } else {
                return None;
            },
        )
    }

    /// The name of the method that runs.
    pub fn method(&self) -> &'static str {
        self.name
    }

    /// What it needs.
    pub fn needs(&self) -> Needs {
        self.needs
    }

    /// The options that it was made of.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Whether its method or selector has this parameter.
    pub fn has_parameter(&self, name: &str) -> bool {
        self.parameters.iter().any(|known| is_named(known, name))
    }

    /// The cost of one summary of this many bytes, with the query that comes with them.
    pub fn cost(&self, bytes: usize, query: Option<&str>) -> Cost {
        let asked = bytes.min(match self.budget {
            Budget::Automatic => 0,
            Budget::Sentences(count) => count.saturating_mul(120),
            Budget::Words(count) => count.saturating_mul(6),
            Budget::Tokens(count, _) => count.saturating_mul(4),
            Budget::Chars(count) => count,
            Budget::Ratio(share) => (share * bytes as f64) as usize,
        });
        let phrases = self.interests.iter().map(|(phrase, _)| &**phrase);
        let focus: usize =
            phrases.chain(self.options.query.as_deref()).chain(query).map(str::len).sum();
        let only_if = |condition, bytes| if condition { bytes } else { 0 };
        Cost {
            // A headline is made of one sentence.
            parsed: only_if(
                self.needs.parser && (self.method.is_extract || self.method.covers_input),
                bytes,
            ),
            searched: only_if(self.is_exact, bytes),
            compared: bytes as f64 * (asked + focus) as f64,
            generator_input: match &self.composer {
                #[cfg(feature = "neural")]
                ComposerKind::Abstractive(rewrite, _)
                    if rewrite.long == gistmill_core::generate::LongInput::Sections =>
                {
                    bytes
                }
                _ => 0,
            },
            embedded: only_if(self.needs.encoder, bytes),
            translated: only_if(
                self.needs.translator,
                if self.method.covers_input { bytes } else { asked },
            ),
            uses_model: self.needs.is_slow(),
            ..Cost::default()
        }
    }
}
