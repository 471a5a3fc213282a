//! The models that write, check, translate and embed, as the options name them.

use std::path::Path;

use gistmill_core::Language;
use gistmill_core::generate::{Generator, Models, Translator};
pub use gistmill_neural::{Decoding, Patience, Progress, report_downloads};
use gistmill_neural::{
    Embedder, Endpoint, Judge, Loading, Precision, Summarizing, Translating, Writer,
};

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
        Self::Model(error.to_string())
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
fn loading(options: &Options) -> Result<Loading, Error> {
    let precision = precision(options)?;
    Ok(Loading { precision, threads: thread_count(options.threads).min(1024) })
}

fn endpoint(
    options: &Options,
    model: Option<&str>,
    patience: &Patience,
) -> Result<Endpoint, Error> {
    let remedy = "`llm` needs a server; give one, as in --endpoint http://localhost:11434/v1";
    let address = options.endpoint.as_deref().ok_or(Error::Options(remedy.into()))?;
    Endpoint::new(address, model, patience.clone())
        .map_err(|error| Error::Options(error.to_string()))
}

fn model_name(options: &Options) -> Option<&str> {
    options.model.as_deref().and_then(Path::to_str)
}

impl Open for Decoding {
    fn generator(&self, options: &Options) -> Result<Box<dyn Generator>, Error> {
        #[cfg(feature = "seq2seq")]
        if let Some(folder) = options.model.as_deref().filter(|it| crate::seq2seq::is_folder(it)) {
            return Ok(Box::new(crate::seq2seq::generator(folder, self)?));
        }
        let writer = Writer::load(model_name(options).unwrap_or(WRITER), loading(options)?)?;
        Ok(Box::new(Summarizing::new(writer, self)?))
    }

    fn translator(&self, options: &Options, to: Language) -> Result<Box<dyn Translator>, Error> {
        // A model that translates by itself spares the loading of a second.
        let is_free = options.translator.is_none() && options.endpoint.is_none();
        let own = model_name(options)
            .filter(|_| is_free)
            .map(|name| Ok::<_, Error>(Writer::load(name, loading(options)?)?));
        match own
            .and_then(Result::ok)
            .map(Translating)
            .filter(|own| own.check(Language::ENGLISH, to).is_ok())
        {
            Some(own) => Ok(Box::new(own)),
            None => translator(options, None, to),
        }
    }
}

impl Open for Patience {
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
            Box::new(endpoint(options, name.or(served), &Patience::default())?)
        }
        None if !TRANSLATES.contains(&to.code()) => Box::new(NoTranslator),
        name => Box::new(Translating(Writer::load(name.unwrap_or(TRANSLATOR), loading(options)?)?)),
    })
}

/// Loads what the options and the method ask for. Everything that can be refused without a download is.
pub(crate) fn models(
    options: &Options,
    method: &str,
    open: Option<&dyn Open>,
) -> Result<Models, Error> {
    let to = options::language(options.to.as_deref())?;
    precision(options)?;
    let verifies = options.verify || options.verifier.is_some();
    let wrong = |message: String| Err(Error::Options(message));
    if verifies && open.is_none() {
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
    let mut models = Models {
        generator: open.map(|open| open.generator(options)).transpose()?,
        ..Models::default()
    };
    if let Some(to) = to {
        let served = options.model_of(Kind::Served).and_then(Path::to_str);
        let translator = open
            .map_or_else(|| translator(options, served, to), |open| open.translator(options, to));
        models.translator = Some((translator?, to));
    }
    if verifies {
        let name = options.verifier.as_deref().unwrap_or(Judge::DEFAULT);
        models.verifier = Some(Box::new(Judge::load(name, loading(options)?)?));
    }
    if options.embeddings || options.embedder.is_some() {
        let is_english = options::language(options.language.as_deref())?
            .is_none_or(|own| own == Language::ENGLISH);
        let usual = if is_english { EMBEDDER } else { MULTILINGUAL_EMBEDDER };
        models.embedder = Some(Box::new(Embedder::load(
            options.embedder.as_deref().unwrap_or(usual),
            loading(options)?,
        )?));
    }
    Ok(models)
}
