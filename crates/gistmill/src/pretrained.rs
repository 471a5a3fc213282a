//! Loading the models that write, check, translate and embed.

use gistmill_core::generate::{Generator, Translator};
use gistmill_core::{Diagnostic, Language, Message};
use gistmill_neural::{
    Embedder, EncoderDecoder, Endpoint, LoadOptions, NliModel, Precision, RetryPolicy,
    SummarizationPipeline, TranslationPipeline, check_before_download,
};
pub use gistmill_neural::{Progress, report_downloads};

use crate::error::Error;
use crate::methods::{Backend, ComposerKind};
use crate::model::ModelSource;
use crate::options::Options;
use crate::parallel::thread_count;
use crate::plan::Plan;
use crate::resources::Resources;

const GENERATOR: &str = "facebook/bart-large-cnn";
const TRANSLATOR: &str = "google-t5/t5-base";
/// What that translates English into.
const TRANSLATES: [&str; 3] = ["de", "fr", "ro"];
const EMBEDDER: &str = "sentence-transformers/all-MiniLM-L6-v2";
const MULTILINGUAL_EMBEDDER: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

impl From<gistmill_neural::Error> for Error {
    fn from(error: gistmill_neural::Error) -> Self {
        Self::Model(error.message())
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

/// The user's endpoint, asked for this model or else for the one that the option `model` names.
fn endpoint(plan: &Plan, model: Option<&str>) -> Result<Endpoint, Error> {
    let policy = match &plan.composer {
        ComposerKind::Abstractive(_, Backend::Endpoint(policy)) => policy.clone(),
        _ => RetryPolicy::default(),
    };
    let model = model.or(match &plan.model {
        Some(ModelSource::Served(name)) => Some(name),
        _ => None,
    });
    let address = plan.options.endpoint.as_deref().unwrap_or_default();
    Endpoint::new(address, model, policy).map_err(|error| Error::Options(error.message()))
}

/// The folder or name of the local generator that the user chose.
fn own_generator(plan: &Plan) -> Option<&str> {
    match &plan.model {
        Some(ModelSource::Generator(path)) => path.to_str(),
        _ => None,
    }
}

fn generator(plan: &Plan) -> Result<Option<Box<dyn Generator>>, Error> {
    let ComposerKind::Abstractive(_, backend) = &plan.composer else { return Ok(None) };
    let name = own_generator(plan).unwrap_or(GENERATOR);
    Ok(Some(match backend {
        Backend::Endpoint(_) => Box::new(endpoint(plan, None)?),
        #[cfg(feature = "seq2seq")]
        Backend::Local(config)
            if let Some(ModelSource::Generator(folder)) = &plan.model
                && crate::seq2seq::is_folder(folder) =>
        {
            Box::new(crate::seq2seq::load(folder)?.with_config(*config)?)
        }
        Backend::Local(config) => Box::new(SummarizationPipeline::new(
            EncoderDecoder::load(name, loading(&plan.options)?)?,
            config,
        )?),
    }))
}

/// Stands for the default translator where it is no use, so that it is not downloaded to say so.
struct NoTranslator;

impl Translator for NoTranslator {
    fn check(&self, from: Language, to: Language) -> Result<(), gistmill_core::Error> {
        let message = format!(
            "{TRANSLATOR} cannot translate {} to {} (it translates English to German, French and Romanian); \
             give a server that can",
            from.name(),
            to.name()
        );
        Err(gistmill_core::Error::Model(Message::new(message).option("endpoint")))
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

fn translator(plan: &Plan, is_english: bool, to: Language) -> Result<Box<dyn Translator>, Error> {
    let local = |name| {
        Ok::<_, Error>(TranslationPipeline(EncoderDecoder::load(name, loading(&plan.options)?)?))
    };
    Ok(match plan.options.translator.as_deref() {
        name if plan.needs().network => Box::new(endpoint(plan, name)?),
        Some(name) => Box::new(local(name)?),
        // A generator that translates by itself spares the download of a second model.
        None if let Some(Ok(own)) = own_generator(plan).map(local)
            && own.check(Language::ENGLISH, to).is_ok() =>
        {
            Box::new(own)
        }
        None if is_english && TRANSLATES.contains(&to.code()) => Box::new(local(TRANSLATOR)?),
        None => Box::new(NoTranslator),
    })
}

/// Refuses a wrong precision or address, before any input is read.
pub(crate) fn check(plan: &Plan) -> Result<(), Error> {
    precision(&plan.options)?;
    plan.needs().network.then(|| endpoint(plan, None)).transpose().map(drop)
}

/// Loads what the plan needs. Where the input's language is known, no model is downloaded before all have
/// accepted it.
pub(crate) fn load(plan: &Plan, language: Option<Language>) -> Result<Resources, Error> {
    let (options, needs) = (&plan.options, plan.needs());
    let foreign = language.filter(|&language| language != Language::ENGLISH);
    let verifier = needs.verifier.then(|| options.verifier.as_deref().unwrap_or(NliModel::DEFAULT));
    if let Some(language) = foreign {
        let is_local = matches!(plan.composer, ComposerKind::Abstractive(_, Backend::Local(_)));
        let generator = is_local.then(|| own_generator(plan).unwrap_or(GENERATOR));
        for name in generator.into_iter().chain(verifier).chain(options.embedder.as_deref()) {
            check_before_download(name, language)?;
        }
    }
    let mut resources = Resources {
        generator: generator(plan)?,
        translator: plan.to.map(|to| translator(plan, foreign.is_none(), to)).transpose()?,
        ..Resources::default()
    };
    if let Some(name) = verifier {
        resources.verifier = Some(Box::new(NliModel::load(name, loading(options)?)?));
    }
    if needs.encoder {
        let default = if foreign.is_none() { EMBEDDER } else { MULTILINGUAL_EMBEDDER };
        resources.embedder = Some(Box::new(Embedder::load(
            options.embedder.as_deref().unwrap_or(default),
            loading(options)?,
        )?));
    }
    Ok(resources)
}
