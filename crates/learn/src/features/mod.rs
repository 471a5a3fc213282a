//! The one table of named sentence features.
//!
//! A feature gives a column of numbers, one for each sentence of a topic: an input with its query.
//! Scores are scaled to 0..1 within the topic, so that a model carries over to another kind of text;
//! shares and flags have that scale already. Stored models name features, so a changed meaning needs a
//! new name.

mod content;
mod position;
mod query;
mod surface;
pub(crate) mod terms;
mod tokenized;
mod wordnet;

use std::cell::OnceCell;

use gistmill_core::rank::{self, Context, Ranking};
use gistmill_core::{Analysis, Ranker};
use gistmill_metrics::WordNet;
use gistmill_nn::Matrix;
pub(crate) use tokenized::TokenizedTopic;

/// What a feature is computed from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    /// The words and their order. These are fast, and ignore capitals and layout.
    Plain,
    /// The whole topic, so it is the same for each sentence.
    Topic,
    /// Capitals and layout.
    Layout,
    /// A comparison that costs more than all plain features together.
    Costly,
    /// WordNet, which a model with such a feature needs.
    WordNet,
}

impl Group {
    /// Its name, which stands for all of its features.
    pub fn name(self) -> &'static str {
        match self {
            Plain => "plain",
            Self::Topic => "topic",
            Layout => "layout",
            Costly => "costly",
            Self::WordNet => "wordnet",
        }
    }
}

/// A named measure of a sentence.
pub struct Feature {
    /// Its name.
    pub name: &'static str,
    /// What it measures.
    pub about: &'static str,
    /// What it is computed from.
    pub group: Group,
    compute: fn(&Topic) -> Vec<f32>,
}

const fn feature(
    name: &'static str,
    group: Group,
    compute: fn(&Topic) -> Vec<f32>,
    about: &'static str,
) -> Feature {
    Feature { name, about, group, compute }
}

use Group::{Costly, Layout, Plain};

/// Every feature.
#[rustfmt::skip]
pub static FEATURES: &[Feature] = &[
    feature("position", Plain, position::position, "1 / its place in its document, or under a heading such as Conclusion"),
    feature("depth", Plain, position::depth, "The logarithm of that place"),
    feature("progress", Plain, position::progress, "How far through its document it stands"),
    feature("ending", Plain, position::ending, "1 / its place from the end"),
    feature("opens-paragraph", Layout, position::opens_paragraph, "Whether it opens a paragraph"),
    feature("opens-section", Layout, position::opens_section, "Whether it follows a heading"),
    feature("in-abstract", Layout, position::in_abstract, "Whether it stands in an abstract"),
    feature("in-list", Layout, position::in_list, "Whether it is an item of a list"),
    feature("speaker-share", Plain, position::speaker_share, "How much of the talk is its speaker's"),
    feature("length", Plain, surface::length, "The logarithm of its number of words"),
    feature("content-share", Plain, surface::content_share, "The share of them that are content words"),
    feature("filler-share", Plain, surface::filler_share, "The share that is filler"),
    feature("numbers", Plain, surface::numbers, "The share that is numbers"),
    feature("pauses", Layout, surface::pauses, "The share that follows punctuation"),
    feature("names", Layout, surface::names, "How many names it has"),
    feature("cue-words", Plain, surface::cue_words, "Whether it says what the text does or finds"),
    feature("quotation", Plain, surface::quotation, "Whether it is quoted speech"),
    feature("question", Plain, surface::question, "Whether it is a question"),
    feature("title", Plain, content::title, "How many of the title's words it has"),
    feature("gist", Plain, content::gist, "The score of the untrained general method"),
    feature("centroid", Plain, content::centroid, "The mean frequency of its words in the input"),
    feature("first-uses", Plain, content::first_uses, "How much the words that it introduces are used later"),
    feature("cohesion", Plain, content::cohesion, "The share of its words that the sentence before has"),
    feature("tfidf-centroid", Costly, content::tfidf_centroid, "The score of the method `centroid`"),
    feature("lexrank", Costly, content::lexrank, "Its LexRank"),
    feature("hits", Costly, content::hits, "Its HITS authority on the backward graph"),
    feature("lsa", Costly, content::lsa, "Its LSA score"),
    feature("before-1", Costly, content::neighbour::<-1>, "Its cosine to the sentence before"),
    feature("before-2", Costly, content::neighbour::<-2>, "Its cosine to the second before"),
    feature("before-3", Costly, content::neighbour::<-3>, "Its cosine to the third before"),
    feature("after-1", Costly, content::neighbour::<1>, "Its cosine to the sentence after"),
    feature("after-2", Costly, content::neighbour::<2>, "Its cosine to the second after"),
    feature("after-3", Costly, content::neighbour::<3>, "Its cosine to the third after"),
    feature("query-bm25", Plain, query::bm25, "Its BM25 score for the query"),
    feature("query-near", Plain, query::near::<0>, "How well the 50 words around it match the query"),
    feature("query-passage", Plain, query::near::<1>, "How well the 300 around it do"),
    feature("query-region", Plain, query::near::<2>, "How well the 1,000 around it do"),
    feature("query-speaker", Plain, query::speaker, "Whether the query names its speaker, or another"),
    feature("query-bigrams", Plain, query::bigrams, "How many of the query's bigrams it has"),
    feature("query-unigrams", Costly, query::unigrams, "How many of the query's content words it has"),
    feature("query-lcs", Costly, query::lcs, "Its longest common subsequence with the query"),
    feature("query-weighted-lcs", Costly, query::weighted_lcs, "The same, with runs weighing more"),
    feature("query-skip-bigrams", Costly, query::skip_bigrams, "The query's word pairs, up to four apart, that it has"),
    #[cfg(feature = "syntax")]
    feature("query-basic-elements", Costly, query::basic_elements, "The query's heads with their modifiers that it has"),
    feature("query-names", Layout, query::names, "How many of the query's names it has"),
    feature("query-gloss", Group::WordNet, wordnet::gloss, "Its words that define the query's"),
    feature("query-similarity", Group::WordNet, wordnet::similarity, "How near in meaning its words are to the query's"),
    feature("size", Group::Topic, position::size, "The logarithm of the usual document's length"),
    feature("spoken", Group::Topic, position::spoken, "Whether the input is a conversation"),
    feature("asked", Group::Topic, query::asked, "Whether there is a query"),
    feature("titled", Group::Topic, content::titled, "Whether there is a title"),
];

/// The feature with this name.
pub(crate) fn find(name: &str) -> Option<&'static Feature> {
    FEATURES.iter().find(|feature| feature.name == name)
}

/// An input with its query, as in DUC, and the intermediate results that features share.
pub(crate) struct Topic<'a> {
    context: Context<'a>,
    wordnet: Option<&'a WordNet>,
    gist: OnceCell<Ranking>,
    proximity: OnceCell<[Vec<f64>; 3]>,
    /// Each sentence's number of words that are not filler.
    lengths: Vec<f32>,
}

impl<'a> Topic<'a> {
    pub fn new(context: &Context<'a>, wordnet: Option<&'a WordNet>) -> Self {
        let analysis = context.analysis;
        let has_filler = analysis.terms().iter().any(|term| term.filler);
        let length = |i| match analysis.tokens(i) {
            tokens if has_filler => {
                tokens.iter().filter(|token| !analysis.terms()[token.term.index()].filler).count()
            }
            tokens => tokens.len(),
        };
        let lengths = Vec::from_fn(analysis.len(), |i| length(i) as f32);
        Self {
            context: *context,
            wordnet,
            gist: OnceCell::new(),
            proximity: OnceCell::new(),
            lengths,
        }
    }

    /// These features of each sentence.
    pub fn extract(&self, features: &[&Feature]) -> Matrix {
        Matrix::from_columns(
            self.analysis().len(),
            features.iter().map(|feature| (feature.compute)(self)),
        )
    }

    pub fn analysis(&self) -> &'a Analysis<'a> {
        self.context.analysis
    }

    /// How many sentences each document has.
    pub fn document_lengths(&self) -> impl Iterator<Item = usize> {
        self.analysis().sentences().chunk_by(|a, b| a.document == b.document).map(<[_]>::len)
    }

    pub fn has_query(&self) -> bool {
        self.context.query.is_some()
    }

    pub fn lengths(&self) -> &[f32] {
        &self.lengths
    }

    pub fn gist(&self) -> &Ranking {
        self.gist.get_or_init(|| rank::Gist::default().rank(&self.context).unwrap_or_default())
    }

    pub fn into_gist(self) -> Ranking {
        self.gist();
        self.gist.into_inner().unwrap_or_default()
    }

    /// How near each sentence stands to the query, at three radii.
    fn proximity(&self) -> Option<&[Vec<f64>; 3]> {
        let query = self.context.query?;
        Some(self.proximity.get_or_init(|| query.proximity(self.analysis(), [50.0, 300.0, 1000.0])))
    }

    fn per_sentence(&self, value: impl FnMut(usize) -> f32) -> Vec<f32> {
        Vec::from_fn(self.analysis().len(), value)
    }

    fn flags(&self, test: impl Fn(usize) -> bool) -> Vec<f32> {
        self.per_sentence(|i| f32::from(test(i)))
    }

    fn constant(&self, value: f32) -> Vec<f32> {
        vec![value; self.analysis().len()]
    }
}

/// Divides the values by their maximum.
pub(crate) fn max_normalize(mut values: Vec<f32>) -> Vec<f32> {
    let scale = values.iter().copied().fold(1e-30, f32::max).recip();
    gistmill_nn::vector::scale(&mut values, scale);
    values
}
