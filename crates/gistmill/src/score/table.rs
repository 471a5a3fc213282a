//! The one table of metrics. Every front end lists and builds them from here.

use gistmill_metrics::extrinsic::{Bm25, Comprehension, Relevance};
use gistmill_metrics::rouge::Variant;
use gistmill_metrics::{Bleu, Meteor, Metric, Pyramid, Rouge, Tokenize, WordNet};

use super::options::{Built, Options};
use crate::error::Error;

type Build = fn(&str, &Options) -> Built;

/// A metric that can be asked for by name.
pub struct NamedMetric {
    /// Its name. In ROUGE's, other numbers may be given too.
    pub name: &'static str,
    /// What it measures.
    pub about: &'static str,
    /// Whether it runs a pretrained model.
    pub is_pretrained: bool,
    parses: bool,
    build: Build,
}

impl NamedMetric {
    /// The one with this name, in any letter case.
    fn named(name: &str) -> Option<&'static Self> {
        METRICS.iter().find(|kind| kind.name.eq_ignore_ascii_case(&name.trim().replace('_', "-")))
    }
}

impl Options {
    /// The names of its metrics that run a pretrained model, which is downloaded if it is not at hand.
    pub fn pretrained(&self) -> impl Iterator<Item = &'static str> {
        let kinds = self.metrics.iter().filter_map(|name| NamedMetric::named(name));
        kinds.filter(|kind| kind.is_pretrained).map(|kind| kind.name)
    }

    /// Whether any of its metrics parses the texts.
    pub(super) fn parses(&self) -> bool {
        self.metrics.iter().filter_map(|name| NamedMetric::named(name)).any(|kind| kind.parses)
    }
}

const fn metric(name: &'static str, build: Build, about: &'static str) -> NamedMetric {
    NamedMetric { name, about, is_pretrained: false, parses: false, build }
}

#[cfg(feature = "syntax")]
const fn parsing(kind: NamedMetric) -> NamedMetric {
    NamedMetric { parses: true, ..kind }
}

#[cfg(feature = "neural")]
const fn pretrained(name: &'static str, build: Build, about: &'static str) -> NamedMetric {
    NamedMetric { is_pretrained: true, ..metric(name, build, about) }
}

/// Every metric; the first four are the default.
#[rustfmt::skip]
pub static METRICS: &[NamedMetric] = &[
    metric("rouge1", rouge, "Shared words"),
    metric("rouge2", rouge, "Shared pairs of adjacent words; and so on to rouge9"),
    metric("rougeL", rouge, "The longest common subsequence of the whole texts"),
    metric("rougeLsum", rouge, "The same, sentence by sentence; the R-L of most papers"),
    metric("rougeW", rouge, "Runs weighted by 1.2, or as in rougeW1.5, as in ROUGE-1.5.5"),
    metric("rougeWlin", rouge, "The same as in the paper, where a perfect copy scores 1"),
    metric("rougeS4", rouge, "Ordered pairs with at most 4 words between; rougeS has no limit"),
    metric("rougeSU4", rouge, "Those and single words but the last, as in ROUGE-1.5.5"),
    metric("rougeSUlin4", rouge, "Those and all single words, as in the paper"),
    metric("bleu", bleu, "N-gram precision, from 0 to 100, as in sacrebleu"),
    metric("meteor", meteor, "Aligned words, stems and synonyms, as in NLTK; needs --wordnet"),
    metric("meteor-stem", meteor, "The same without synonyms"),
    #[cfg(feature = "neural")]
    pretrained("bertscore", super::pretrained::bertscore, "Tokens matched by meaning, as in bert_score; downloads a model"),
    #[cfg(feature = "neural")]
    pretrained("support", super::pretrained::support, "Faithfulness to `documents`, by entailment and wording; downloads a model"),
    metric("pyramid", pyramid, "The weight of a summary's content units, from people's `scus` and `scus_present`"),
    metric("pyramid-modified", pyramid, "The same against a reference of mean size, so as recall"),
    #[cfg(feature = "neural")]
    pretrained("pyramid-auto", super::pretrained::given_pyramid, "People's `scus`, found by entailment and shared words; downloads a model"),
    #[cfg(all(feature = "neural", feature = "syntax"))]
    parsing(pretrained("pyramid-parsed", super::pretrained::parsed_pyramid, "The same with units from the references' parse; downloads a model")),
    metric("relevance", relevance, "How well people tell from the summary whether its source fits a topic"),
    metric("relevance-auto", relevance, "The same with BM25 as the judge of the `query`"),
    metric("comprehension", comprehension, "How many `questions` people answer from the summary"),
    metric("comprehension-auto", comprehension, "The same with a reader that matches words; it can make its own questions"),
    #[cfg(feature = "syntax")]
    parsing(metric("be-hm", super::parsed::basic_elements, "Basic Elements: shared pairs of a head and its modifier")),
    #[cfg(feature = "syntax")]
    parsing(metric("be-hmr", super::parsed::basic_elements, "The same, with their relation")),
    #[cfg(feature = "syntax")]
    parsing(metric("be-hm-equiv", super::parsed::basic_elements, "Pairs, matching equivalent forms such as active and passive")),
    #[cfg(feature = "syntax")]
    parsing(metric("be-hmr-equiv", super::parsed::basic_elements, "Triples, likewise")),
    #[cfg(feature = "syntax")]
    parsing(metric("depeval", super::parsed::depeval, "Shared labelled dependencies")),
    #[cfg(feature = "syntax")]
    parsing(metric("depeval-partial", super::parsed::depeval, "The same, with half marks for the head or the modifier alone")),
    #[cfg(feature = "syntax")]
    parsing(metric("depeval-synonyms", super::parsed::depeval, "Dependencies, matching synonyms; needs --wordnet")),
    #[cfg(feature = "syntax")]
    parsing(metric("depeval-partial-synonyms", super::parsed::depeval, "Half marks and synonyms together; needs --wordnet")),
    #[cfg(feature = "syntax")]
    parsing(metric("grammaticality-proxy", super::parsed::quality, "Sentences without signs of broken form; needs no reference")),
    #[cfg(feature = "syntax")]
    parsing(metric("non-redundancy-proxy", super::parsed::quality, "Word trigrams that are not repeats; needs no reference")),
    #[cfg(feature = "syntax")]
    parsing(metric("referential-clarity-proxy", super::parsed::quality, "Sentences whose pronouns have antecedents; needs no reference")),
    #[cfg(feature = "syntax")]
    parsing(metric("focus-proxy", super::parsed::quality, "Each sentence's likeness to the rest; needs no reference")),
    #[cfg(feature = "syntax")]
    parsing(metric("coherence-proxy", super::parsed::quality, "Sentences that follow on from the one before; needs no reference")),
];

fn rouge(name: &str, options: &Options) -> Built {
    let (variant, _) = Variant::from_name(name).expect("the name is one of ROUGE's");
    Ok(Box::new(Rouge::new(variant, &options.rouge()?)?))
}

fn bleu(_: &str, options: &Options) -> Built {
    Ok(Box::new(Bleu::new(options.tokenize.unwrap_or(Tokenize::V13a), options.lowercase)))
}

fn meteor(name: &str, options: &Options) -> Built {
    let wordnet = match &options.wordnet {
        _ if name == "meteor-stem" => None,
        Some(folder) => Some(WordNet::open(folder)?),
        None => {
            let cause = "meteor needs WordNet, unlike meteor-stem, which has no synonyms";
            return Err(gistmill_metrics::Error::Settings(WordNet::advice(cause)).into());
        }
    };
    Ok(Box::new(Meteor::new(options.tokenize.unwrap_or(Tokenize::None), wordnet)))
}

fn pyramid(name: &str, _: &Options) -> Built {
    Ok(Box::new(if name == "pyramid" { Pyramid::Original } else { Pyramid::Modified }))
}

fn relevance(name: &str, options: &Options) -> Built {
    if name == "relevance" {
        return Ok(Box::new(Relevance::People));
    }
    let threshold = options.relevance_threshold.unwrap_or(Bm25::THRESHOLD);
    if !(threshold > 0.0 && threshold <= 2.0) {
        let message =
            "the relevance threshold is above 0 and at most 2; give 1 for all of a topic's words";
        return Err(Error::options(message));
    }
    Ok(Box::new(Relevance::Automatic(Bm25 { threshold, language: options.language()? })))
}

fn comprehension(name: &str, options: &Options) -> Built {
    let automatic = Comprehension::Automatic(options.language()?);
    Ok(Box::new(if name == "comprehension" { Comprehension::People } else { automatic }))
}

/// A metric under its usual name.
type Named = (String, Box<dyn Metric>);

/// The metrics that the options name, each once.
pub(super) fn build(options: &Options) -> Result<Vec<Named>, Error> {
    let mut names: Vec<_> = options.metrics.iter().map(|name| name.trim()).collect();
    if names.is_empty() {
        names.extend(METRICS[..4].iter().map(|kind| kind.name));
    }
    // Every name is checked before any model is downloaded.
    let mut chosen = Vec::<(String, _)>::new();
    for name in names {
        let (name, build) = match (NamedMetric::named(name), Variant::from_name(name)) {
            (Some(kind), _) => (kind.name.into(), kind.build),
            (None, Some((_, name))) => (name, rouge as _),
            _ => return Err(Error::unknown("metric", name, METRICS.iter().map(|kind| kind.name))),
        };
        if chosen.iter().all(|(known, _)| *known != name) {
            chosen.push((name, build));
        }
    }
    chosen
        .into_iter()
        .map(|(name, build)| build(&name, options).map(|metric| (name, metric)))
        .collect()
}
