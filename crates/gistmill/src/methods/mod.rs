//! The one table of methods and selectors. Every front end lists and builds them from here.

mod method;
mod stage;

use gistmill_core::{Selector, compose, rank, select};
use gistmill_learn::{Auto, Learner, Linear};
#[cfg(feature = "neural")]
pub(crate) use method::Backend;
use method::method;
pub(crate) use method::{ComposerKind, RankerKind};
pub use method::{Method, Needs};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};
pub(crate) use stage::is_named;
use stage::{Parameters, Stage};

use crate::error::Error;

/// Every method; the first is the default.
#[rustfmt::skip]
pub static METHODS: &[Method] = &[
    method::<Auto>("auto", "coherent", "The default: trained on news, papers, meetings and stories; never repeats itself").extracting::<compose::Adaptive>(),
    #[cfg(feature = "neural")]
    method::<Auto>("abstractive", "coherent", "Fresh words from a local model, checked against the source; downloads 1.6 GB once").generating::<gistmill_neural::GenerationConfig>(),
    #[cfg(feature = "neural")]
    method::<Auto>("llm", "coherent", "The same from the language model at your --endpoint").generating::<gistmill_neural::RetryPolicy>().remote(),
    method::<rank::Gist>("outline", "coherent", "A short summary under each heading; for long documents").extracting::<compose::Outline>().covering_input(),
    method::<Auto>("minutes", "coherent", "The gist, decisions and action items; for notes and mail as plain text").extracting::<compose::Minutes>(),
    method::<rank::Gist>("opinions", "coherent", "What reviews discuss, and how many are for and against").making::<compose::Opinions>(),
    method::<rank::Gist>("keyphrases", "coherent", "What the text is about, in a few names").making::<compose::KeyPhrases>(),
    method::<rank::Gist>("snippets", "coherent", "Fragments around the matches of a --query; for search results").making::<compose::Snippets>().for_query(),
    method::<rank::Gist>("gist", "coherent", "On topic, early and readable alone; what `auto` is without its training").extracting::<compose::Adaptive>(),
    #[cfg(feature = "syntax")]
    method::<rank::Gist>("compress", "coherent", "Every sentence, without its asides and minor clauses").compressing(Stage::fixed(|_| Ok(ComposerKind::Compress))).covering_input(),
    #[cfg(feature = "syntax")]
    method::<rank::Gist>("headline", "coherent", "The best sentence, cut down to a headline; for news").compressing(Stage::fixed(|_| Ok(ComposerKind::Headline))),
    #[cfg(feature = "syntax")]
    method::<rank::Uniform>("discourse", "top", "The nuclei of the rhetorical tree, ours or your --tree; for argued prose").by_discourse(),
    method::<rank::Lead>("lead", "top", "The opening sentences; the baseline for news"),
    method::<rank::Luhn>("luhn", "top", "Dense clusters of frequent words; for technical prose"),
    method::<rank::TfIdf>("tfidf", "top", "Mean tf-idf; for what sets a text apart from a --corpus"),
    method::<rank::TopicSignature>("topic-signature", "mmr", "Words far commoner here than elsewhere; for long texts or many"),
    method::<rank::LexRank>("lexrank", "mmr", "Centrality by cosine, biased by a --query; for several texts on one subject"),
    method::<rank::Manifold>("manifold", "diversity", "A --query's score spread over the graph; for a question to many texts").for_query(),
    method::<rank::Similarity>("similarity", "top", "The cosine to a --query; the baseline for questions").for_query(),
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
pub static SELECTORS: &[NamedSelector] = &[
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

/// A selector that can be asked for by name.
pub struct NamedSelector {
    /// Its name.
    pub name: &'static str,
    /// What it does.
    pub about: &'static str,
    pub(crate) stage: Stage<Box<dyn Selector>>,
}

const fn selector<S: Selector + Parameters>(
    name: &'static str,
    about: &'static str,
) -> NamedSelector {
    NamedSelector {
        name,
        about,
        stage: Stage::new::<S>(|values| Ok(Box::new(S::deserialize(values)?) as _)),
    }
}

/// The method that goes by this name.
pub fn find(name: &str) -> Result<&'static Method, Error> {
    lookup("method", name, METHODS, |method| method.name)
}

pub(crate) fn find_selector(name: &str) -> Result<&'static NamedSelector, Error> {
    lookup("selector", name, SELECTORS, |selector| selector.name)
}

fn lookup<T>(
    what: &str,
    name: &str,
    table: &'static [T],
    name_of: fn(&T) -> &'static str,
) -> Result<&'static T, Error> {
    let found = table.iter().find(|entry| is_named(name_of(entry), name));
    found.ok_or_else(|| Error::unknown(what, name, table.iter().map(name_of)))
}

/// Whether this names the method of a trained model: `trained`, or its learner.
pub(crate) fn is_trained(method: &str) -> bool {
    is_named("trained", method)
        || Learner::ALL.iter().any(|learner| is_named(learner.name(), method))
}

/// The methods and selectors, as front ends list them.
#[derive(Serialize, JsonSchema)]
pub struct Catalog {
    /// Every method; the first is the default.
    pub methods: Vec<CatalogEntry>,
    /// Every selector.
    pub selectors: Vec<CatalogEntry>,
}

/// A method or a selector.
#[derive(Serialize, JsonSchema)]
pub struct CatalogEntry {
    /// Its name.
    pub name: &'static str,
    /// What it does, and when to choose it.
    pub about: &'static str,
    /// Its parameters, with their default values.
    pub parameters: Map<String, Value>,
    /// A method's default selector.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<&'static str>,
    /// What a method needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs: Option<Needs>,
}

/// Lists the tables.
pub fn describe() -> Catalog {
    let method = |method @ &Method { name, about, selector, needs, .. }: &Method| CatalogEntry {
        name,
        about,
        parameters: method.defaults(),
        selector: Some(selector),
        needs: Some(needs),
    };
    let selector = |&NamedSelector { name, about, ref stage }| CatalogEntry {
        name,
        about,
        parameters: stage.defaults(),
        selector: None,
        needs: None,
    };
    Catalog {
        methods: METHODS.iter().map(method).collect(),
        selectors: SELECTORS.iter().map(selector).collect(),
    }
}
