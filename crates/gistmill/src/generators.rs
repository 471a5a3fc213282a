//! The models that write, check, translate and embed, as the options name them.

use std::path::Path;

use gistmill_core::generate::{Generator, Models, Translator};
use gistmill_core::{Diagnostic, Language, Style};
use gistmill_neural::{
    Embedder, EncoderDecoder, Endpoint, LoadOptions, NliModel, Precision, SummarizationPipeline,
    TranslationPipeline, check_before_download,
};
pub use gistmill_neural::{GenerationConfig, Progress, RetryPolicy, report_downloads};

use crate::error::Error;
use crate::methods::Open;
use crate::model::Kind;
use crate::options::{self, Options};
use crate::parallel::thread_count;

const WRITER: &str = "facebook/bart-large-cnn";
const TRANSLATOR: &str = "google-t5/t5-base";
/// What that translates English into.
const TRANSLATES: [&str; 3] = ["de", "fr", "ro"];
const EMBEDDER: &str = "sentence-transformers/all-MiniLM-L6-v2";
const MULTILINGUAL_EMBEDDER: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

impl From<gistmill_neural::Error> for Error {
    fn from(error: gistmill_neural::Error) -> Self {
        Self::Model(error.render(Style::Flag))
    }
}

fn precision(options: &Options) -> Result<Precision, Error> {
    let named = |name: &String| {
        let precision = serde_json::from_value(name.to_lowercase().into());
        precision.map_err(|_| Error::unknown("precision", name, ["int8", "f32"]))
    };
    Ok(options.precision.as_ref().map(named).transpose()?.unwrap_or_default())
}

/// Counting the cores reads files, so this is only for a model that is about to be loaded.
fn loading(options: &Options) -> Result<LoadOptions, Error> {
    let precision = precision(options)?;
    Ok(LoadOptions { precision, threads: thread_count(options.threads).min(1024) })
}

fn endpoint(
    options: &Options,
    model: Option<&str>,
    policy: &RetryPolicy,
) -> Result<Endpoint, Error> {
    let remedy = "`llm` needs a server; give one, as in --endpoint http://localhost:11434/v1";
    let address = options.endpoint.as_deref().ok_or(Error::Options(remedy.into()))?;
    Endpoint::new(address, model, policy.clone()).map_err(|error| Error::Options(error.to_string()))
}

fn model_name(options: &Options) -> Option<&str> {
    options.model.as_deref().and_then(Path::to_str)
}

impl Open for GenerationConfig {
    fn pretrained<'a>(&self, options: &'a Options) -> Option<&'a str> {
        Some(model_name(options).unwrap_or(WRITER))
    }

    fn generator(&self, options: &Options) -> Result<Box<dyn Generator>, Error> {
        #[cfg(feature = "seq2seq")]
        if let Some(folder) = options.model.as_deref().filter(|it| crate::seq2seq::is_folder(it)) {
            return Ok(Box::new(crate::seq2seq::generator(folder, self)?));
        }
        let writer =
            EncoderDecoder::load(model_name(options).unwrap_or(WRITER), loading(options)?)?;
        Ok(Box::new(SummarizationPipeline::new(writer, self)?))
    }

    fn translator(&self, options: &Options, to: Language) -> Result<Box<dyn Translator>, Error> {
        // A model that translates by itself spares the loading of a second.
        let is_free = options.translator.is_none() && options.endpoint.is_none();
        let own = model_name(options)
            .filter(|_| is_free)
            .map(|name| Ok::<_, Error>(EncoderDecoder::load(name, loading(options)?)?));
        match own
            .and_then(Result::ok)
            .map(TranslationPipeline)
            .filter(|own| own.check(Language::ENGLISH, to).is_ok())
        {
            Some(own) => Ok(Box::new(own)),
            None => translator(options, None, to),
        }
    }
}

impl Open for RetryPolicy {
    fn generator(&self, options: &Options) -> Result<Box<dyn Generator>, Error> {
        Ok(Box::new(endpoint(options, model_name(options), self)?))
    }

    fn translator(&self, options: &Options, _: Language) -> Result<Box<dyn Translator>, Error> {
        Ok(Box::new(endpoint(
            options,
            options.translator.as_deref().or(model_name(options)),
            self,
        )?))
    }
}

/// What stands for the default translator where it is no use, so that it is not downloaded to say so.
struct NoTranslator;

impl Translator for NoTranslator {
    fn check(&self, from: Language, to: Language) -> Result<(), gistmill_core::Error> {
        Err(gistmill_core::Error::Model(format!(
            "{TRANSLATOR} cannot translate {} to {} (it translates English to German, French and Romanian); \
             give --endpoint with a server that can",
            from.name(),
            to.name()
        )))
    }

    fn translate(
        &self,
        _: &[&str],
        from: Language,
        to: Language,
    ) -> Result<Vec<String>, gistmill_core::Error> {
        self.check(from, to).map(|()| Vec::new())
    }
}

/// The endpoint if there is one, and otherwise a local model. `served` is the endpoint's model.
fn translator(
    options: &Options,
    served: Option<&str>,
    to: Language,
) -> Result<Box<dyn Translator>, Error> {
    Ok(match options.translator.as_deref() {
        name if options.endpoint.is_some() => {
            Box::new(endpoint(options, name.or(served), &RetryPolicy::default())?)
        }
        None if !TRANSLATES.contains(&to.code()) => Box::new(NoTranslator),
        name => Box::new(TranslationPipeline(EncoderDecoder::load(
            name.unwrap_or(TRANSLATOR),
            loading(options)?,
        )?)),
    })
}

/// Refuses options that no model could meet, before any is loaded.
pub(crate) fn check(options: &Options, method: &str, generates: bool) -> Result<(), Error> {
    let to = options::language(options.to.as_deref())?;
    precision(options)?;
    let wrong = |message: String| Err(Error::Options(message));
    if verifier(options).is_some() && !generates {
        return wrong(format!(
            "--verify checks generated sentences, and `{method}` makes none; leave it out"
        ));
    }
    if to == Some(Language::UNDETERMINED) || to.is_none() && options.translator.is_some() {
        return wrong("a translator needs a language; give one, as in --to de".into());
    }
    if options.endpoint.is_some() && to.is_none() && method != "llm" {
        return wrong(format!(
            "`{method}` sends nothing to an endpoint; give --method llm, or --to"
        ));
    }
    if method == "llm" || options.endpoint.is_some() {
        endpoint(options, None, &RetryPolicy::default())?;
    }
    Ok(())
}

fn verifier(options: &Options) -> Option<&str> {
    options.verifier.as_deref().or(options.verify.then_some(NliModel::DEFAULT))
}

/// Loads what the options and the method ask for. Where the input's language is known, no model is
/// downloaded before all have accepted it.
pub(crate) fn models(
    options: &Options,
    open: Option<&dyn Open>,
    language: Option<Language>,
) -> Result<Models, Error> {
    let to = options::language(options.to.as_deref())?;
    if let Some(language) = language.filter(|&language| language != Language::ENGLISH) {
        let writer = open.and_then(|open| open.pretrained(options));
        for name in writer.into_iter().chain(verifier(options)).chain(options.embedder.as_deref()) {
            check_before_download(name, language)?;
        }
    }
    let mut models = Models {
        generator: open.map(|open| open.generator(options)).transpose()?,
        ..Models::default()
    };
    if let Some(to) = to {
        let served = options.model_of(Kind::Served).and_then(Path::to_str);
        let is_usual = options.translator.is_none() && options.endpoint.is_none() && open.is_none();
        let translator = match open {
            _ if is_usual && language.is_some_and(|from| from != Language::ENGLISH) => {
                Ok(Box::new(NoTranslator) as _)
            }
            Some(open) => open.translator(options, to),
            None => translator(options, served, to),
        };
        models.translator = Some((translator?, to));
    }
    if let Some(name) = verifier(options) {
        models.verifier = Some(Box::new(NliModel::load(name, loading(options)?)?));
    }
    if options.embeddings || options.embedder.is_some() {
        let is_english = language.is_none_or(|own| own == Language::ENGLISH);
        let usual = if is_english { EMBEDDER } else { MULTILINGUAL_EMBEDDER };
        models.embedder = Some(Box::new(Embedder::load(
            options.embedder.as_deref().unwrap_or(usual),
            loading(options)?,
        )?));
    }
    Ok(models)
}
