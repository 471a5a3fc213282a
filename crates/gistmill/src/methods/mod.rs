//! The one table of methods and selectors. Every front end lists and builds them from here.

mod stage;

use std::sync::Arc;

use gistmill_core::generate::{Generator, Translator};
use gistmill_core::{Composer, Language, Ranker, Selector, compose, rank, select};
use gistmill_learn::{Auto, Learner, Linear, Model, Trained};
use serde_json::{Map, Value, json};
pub use stage::Stage;

use crate::error::Error;
use crate::options::Options;

/// A named way to summarize: a ranker, with the selector that suits it, and a kind of summary.
pub struct Method {
    /// Its name, advice and parameters.
    pub ranker: Stage<dyn Ranker>,
    /// The name of its default selector.
    pub selector: &'static str,
    /// What it makes of the ranking.
    pub composer: Stage<dyn Composer>,
    /// What writes, if it is abstractive.
    pub(crate) writer: Option<Stage<dyn Open>>,
}

/// The parameters of a kind of generator, which can load one.
#[cfg_attr(not(feature = "neural"), expect(dead_code, reason = "no method of this build has one"))]
pub(crate) trait Open: Send + Sync {
    /// The model that it would download, if that were not at hand.
    fn pretrained<'a>(&self, _: &'a Options) -> Option<&'a str> {
        None
    }

    fn generator(&self, options: &Options) -> Result<Box<dyn Generator>, Error>;

    /// What translates its summaries.
    fn translator(&self, options: &Options, to: Language) -> Result<Box<dyn Translator>, Error>;
}

impl Method {
    fn defaults(&self) -> Map<String, Value> {
        let written = self.writer.iter().flat_map(Stage::defaults);
        self.ranker.defaults().into_iter().chain(self.composer.defaults()).chain(written).collect()
    }

    /// Whether a model writes its summaries.
    pub fn generates(&self) -> bool {
        self.writer.is_some()
    }

    #[cfg(feature = "neural")]
    const fn writing<O: Open + stage::Parameters>(self) -> Self {
        let writer =
            Stage::<dyn Open>::new::<O>("", "", |values| Ok(Box::new(stage::parse::<O>(values)?)));
        Self { writer: Some(writer), ..self.making::<gistmill_core::generate::Rewrite>() }
    }

    const fn making<C: Composer + stage::Parameters>(self) -> Self {
        Self { composer: composer::<C>(), ..self }
    }
}

/// Every method; the first is the default.
#[rustfmt::skip]
pub static METHODS: &[Method] = &[
    method::<Auto>("auto", "coherent", "The default: trained on news, papers, meetings and stories; never repeats itself").making::<compose::Adaptive>(),
    #[cfg(feature = "neural")]
    method::<Auto>("abstractive", "coherent", "Fresh words from a local model, checked against the source; downloads 1.6 GB once").writing::<crate::generators::GenerationConfig>(),
    #[cfg(feature = "neural")]
    method::<Auto>("llm", "coherent", "The same from the language model at your --endpoint").writing::<crate::generators::RetryPolicy>(),
    method::<rank::Gist>("outline", "coherent", "A short summary under each heading; for long documents").making::<compose::Outline>(),
    method::<Auto>("minutes", "coherent", "The gist, decisions and action items; for notes and mail as plain text").making::<compose::Minutes>(),
    method::<rank::Gist>("opinions", "coherent", "What reviews discuss, and how many are for and against").making::<compose::Opinions>(),
    method::<rank::Gist>("keyphrases", "coherent", "What the text is about, in a few names").making::<compose::KeyPhrases>(),
    method::<rank::Gist>("snippets", "coherent", "Fragments around the matches of a --query; for search results").making::<compose::Snippets>(),
    method::<rank::Gist>("gist", "coherent", "On topic, early and readable alone; what `auto` is without its training").making::<compose::Adaptive>(),
    #[cfg(feature = "syntax")]
    method::<rank::Gist>("compress", "coherent", "Every sentence, without its asides and minor clauses").making::<crate::syntax::compress::Compress>(),
    #[cfg(feature = "syntax")]
    method::<rank::Gist>("headline", "coherent", "The best sentence, cut down to a headline; for news").making::<crate::syntax::compress::Headline>(),
    #[cfg(feature = "syntax")]
    method::<crate::syntax::discourse::Discourse>("discourse", "top", "The nuclei of the rhetorical tree, ours or your --tree; for argued prose"),
    method::<rank::Lead>("lead", "top", "The opening sentences; the baseline for news"),
    method::<rank::Luhn>("luhn", "top", "Dense clusters of frequent words; for technical prose"),
    method::<rank::TfIdf>("tfidf", "top", "Mean tf-idf; for what sets a text apart from a --corpus"),
    method::<rank::TopicSignature>("topic-signature", "mmr", "Words far commoner here than elsewhere; for long texts or many"),
    method::<rank::LexRank>("lexrank", "mmr", "Centrality by cosine, biased by a --query; for several texts on one subject"),
    method::<rank::Manifold>("manifold", "diversity", "A --query's score spread over the graph; for a question to many texts"),
    method::<rank::Similarity>("similarity", "top", "The cosine to a --query; the baseline for questions"),
    method::<rank::TextRank>("textrank", "top", "Centrality by shared words; for one text, whatever its order"),
    method::<rank::PacSum>("pacsum", "top", "Centrality that favours what is said first; for news"),
    method::<rank::Centroid>("centroid", "mmr", "Likeness to the whole; for clusters of articles"),
    method::<rank::Lsa>("lsa", "mmr", "Weight in the main latent topics; for texts with several themes"),
    method::<Linear>("linear", "coherent", "Five features with weights that you set; the baseline for trained models"),
    method::<rank::Centroid>("mmr", "mmr", "The centroid score less likeness to what is chosen; for repetitive input"),
    method::<rank::Uniform>("coverage", "coverage", "The most shared word pairs in the budget; for many documents"),
    method::<rank::Uniform>("ilp", "ilp", "The same, solved exactly; for research, at some cost in time"),
    method::<rank::Uniform>("submodular", "submodular", "Coverage with diversity; for many documents"),
    method::<rank::Uniform>("kl-sum", "kl-sum", "The input's own mix of words; for many documents"),
    method::<rank::Uniform>("sumbasic", "sumbasic", "The likeliest words, each once; a simple baseline"),
];

/// Every selector. Each works with each method.
#[rustfmt::skip]
pub static SELECTORS: &[Stage<dyn Selector>] = &[
    selector::<select::Coherent>("coherent", "High scores, without repeats, fragments or loose references"),
    selector::<select::Top>("top", "The highest scores that fit"),
    selector::<select::Mmr>("mmr", "Score less likeness to what is chosen"),
    selector::<select::Diversity>("diversity", "Each pick lowers its neighbours in the manifold graph"),
    selector::<select::Coverage>("coverage", "Concept coverage, greedily"),
    selector::<select::ExactCoverage>("ilp", "Concept coverage, by integer programming"),
    selector::<select::Submodular>("submodular", "Saturating coverage plus a reward for each cluster"),
    selector::<select::KlSum>("kl-sum", "The least divergence from the input's words"),
    selector::<select::SumBasic>("sumbasic", "The likeliest words, discounted once used"),
    selector::<select::GreedyCentroid>("centroid", "The summary whose vector is nearest the centroid"),
];

/// The `methods` and `selectors`, each with its `name`, `about` and default `parameters`; a method also
/// names its `selector`.
pub fn describe() -> Value {
    let method = |method: &Method| {
        let Stage { name, about, .. } = method.ranker;
        json!({ "name": name, "about": about, "parameters": method.defaults(), "selector": method.selector })
    };
    let selector = |stage: &Stage<_>| json!({ "name": stage.name, "about": stage.about, "parameters": stage.defaults() });
    let (methods, selectors): (Value, Value) =
        (METHODS.iter().map(method).collect(), SELECTORS.iter().map(selector).collect());
    json!({ "methods": methods, "selectors": selectors })
}

const fn method<R: Ranker + stage::Parameters>(
    name: &'static str,
    selector: &'static str,
    about: &'static str,
) -> Method {
    Method {
        ranker: Stage::new::<R>(name, about, |values| Ok(Box::new(stage::parse::<R>(values)?))),
        selector,
        composer: composer::<compose::Extract>(),
        writer: None,
    }
}

const fn composer<C: Composer + stage::Parameters>() -> Stage<dyn Composer> {
    Stage::new::<C>("", "", |values| Ok(Box::new(stage::parse::<C>(values)?)))
}

const fn selector<S: Selector + stage::Parameters>(
    name: &'static str,
    about: &'static str,
) -> Stage<dyn Selector> {
    Stage::new::<S>(name, about, |values| Ok(Box::new(stage::parse::<S>(values)?)))
}

/// A method with its selector and parameters settled.
pub(crate) struct Configured {
    pub name: &'static str,
    pub ranker: Box<dyn Ranker>,
    pub selector: Box<dyn Selector>,
    pub composer: Box<dyn Composer>,
    pub writer: Option<Box<dyn Open>>,
}

/// The method that goes by this name, as the table spells it.
pub fn name_of(method: &str) -> Option<&'static str> {
    METHODS.iter().map(|method| method.ranker.name).find(|known| is_named(known, method))
}

/// Whether the options' method is one in which a model writes.
pub(crate) fn generates(options: &Options) -> bool {
    let is_asked = |method: &Method| {
        options.method_asked().is_some_and(|name| is_named(method.ranker.name, name))
    };
    METHODS.iter().any(|method| method.generates() && is_asked(method))
}

/// Whether this names the method of a trained model: `trained`, or its learner.
pub(crate) fn needs_model(method: &str) -> bool {
    is_named("trained", method)
        || Learner::ALL.iter().any(|learner| is_named(learner.name(), method))
}

impl Configured {
    /// A model takes the place of `auto`'s ranker.
    pub fn new(options: &Options, model: Option<Arc<Model>>) -> Result<Self, Error> {
        let wrong = |message| Err(Error::Options(message));
        match (
            if model.is_some() { options.method.as_deref() } else { options.method_asked() },
            model,
        ) {
            (Some(name), None) if needs_model(name) => wrong(format!(
                "`{name}` needs a model; make one with `gistmill train`, and give it with --model"
            )),
            (name, None) => Self::named(name.unwrap_or("auto"), options),
            (Some(name), Some(model))
                if !is_named("trained", name) && !is_named(model.learner().name(), name) =>
            {
                wrong(format!(
                    "the model's method is `{}`, not `{name}`; leave the method out",
                    model.learner().name()
                ))
            }
            (_, Some(model)) => {
                let name = model.learner().name();
                let wordnet = if model.needs_wordnet() { options.wordnet()? } else { None };
                let ranker = Trained::new(model, wordnet).map_err(|error| {
                    Error::Options(gistmill_core::Diagnostic::render(
                        &error,
                        gistmill_core::Style::Flag,
                    ))
                })?;
                Ok(Self { name, ranker: Box::new(ranker), ..Self::named("auto", options)? })
            }
        }
    }

    fn named(name: &str, options: &Options) -> Result<Self, Error> {
        let method = find("method", name, METHODS, |method| method.ranker.name)?;
        let selector = find(
            "selector",
            options.select.as_deref().unwrap_or(method.selector),
            SELECTORS,
            |stage| stage.name,
        )?;
        let known = [method.defaults(), selector.defaults()];
        let known = || known.iter().flat_map(|defaults| defaults.keys().map(String::as_str));
        if let Some(name) =
            options.set.keys().find(|name| !known().any(|known| is_named(known, name)))
        {
            let what = format!("parameter (of {} with {})", method.ranker.name, selector.name);
            return Err(Error::unknown(&what, name, known()));
        }
        Ok(Self {
            name: method.ranker.name,
            ranker: method.ranker.build(&options.set)?,
            selector: selector.build(&options.set)?,
            composer: method.composer.build(&options.set)?,
            writer: method.writer.as_ref().map(|stage| stage.build(&options.set)).transpose()?,
        })
    }
}

fn find<T>(
    what: &str,
    name: &str,
    table: &'static [T],
    name_of: fn(&T) -> &'static str,
) -> Result<&'static T, Error> {
    let found = table.iter().find(|entry| is_named(name_of(entry), name));
    found.ok_or_else(|| Error::unknown(what, name, table.iter().map(name_of)))
}

/// Names match in any letter case, with or without their hyphens.
fn is_named(known: &str, name: &str) -> bool {
    let letters = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
    letters(known) == letters(name)
}
