//! The one table of metrics. Every front end lists and builds them from here.

use std::sync::Arc;

use gistmill_metrics::extrinsic::{Bm25, Comprehension, Relevance};
use gistmill_metrics::rouge::Variant;
use gistmill_metrics::{Bleu, Meteor, Metric, Pyramid, Rouge, Tokenize, WordNet};

use super::Options;
use crate::error::Error;

pub(super) type Built = Result<Box<dyn Metric>, Error>;

/// A metric that can be asked for by name.
pub struct Kind {
    /// Its name. In ROUGE's, other numbers may be given too.
    pub name: &'static str,
    /// What it measures.
    pub about: &'static str,
    build: fn(&str, &Options) -> Built,
}

impl Kind {
    /// The one with this name, in any letter case.
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        METRICS.iter().find(|kind| kind.name.eq_ignore_ascii_case(&name.trim().replace('_', "-")))
    }

    /// Whether it runs a pretrained model.
    pub fn is_pretrained(&self) -> bool {
        ["bertscore", "support", "pyramid-auto", "pyramid-parsed"].contains(&self.name)
    }
}

/// Every metric; the first four are the default.
#[rustfmt::skip]
pub static METRICS: &[Kind] = &[
    Kind { name: "rouge1", build: rouge, about: "Shared words" },
    Kind { name: "rouge2", build: rouge, about: "Shared pairs of adjacent words; and so on to rouge9" },
    Kind { name: "rougeL", build: rouge, about: "The longest common subsequence of the whole texts" },
    Kind { name: "rougeLsum", build: rouge, about: "The same, sentence by sentence; the R-L of most papers" },
    Kind { name: "rougeW", build: rouge, about: "Runs weighted by 1.2, or as in rougeW1.5, as in ROUGE-1.5.5" },
    Kind { name: "rougeWlin", build: rouge, about: "The same as in the paper, where a perfect copy scores 1" },
    Kind { name: "rougeS4", build: rouge, about: "Ordered pairs with at most 4 words between; rougeS has no limit" },
    Kind { name: "rougeSU4", build: rouge, about: "Those and single words but the last, as in ROUGE-1.5.5" },
    Kind { name: "rougeSUlin4", build: rouge, about: "Those and all single words, as in the paper" },
    Kind { name: "bleu", build: bleu, about: "N-gram precision, from 0 to 100, as in sacrebleu" },
    Kind { name: "meteor", build: meteor, about: "Aligned words, stems and synonyms, as in NLTK; needs --wordnet" },
    Kind { name: "meteor-stem", build: meteor, about: "The same without synonyms" },
    #[cfg(feature = "neural")]
    Kind { name: "bertscore", build: super::pretrained::bertscore, about: "Tokens matched by meaning, as in bert_score; downloads a model" },
    #[cfg(feature = "neural")]
    Kind { name: "support", build: super::pretrained::support, about: "Faithfulness to `documents`, by entailment and wording; downloads a model" },
    Kind { name: "pyramid", build: pyramid, about: "The weight of a summary's content units, from people's `scus` and `scus_present`" },
    Kind { name: "pyramid-modified", build: pyramid, about: "The same against a reference of mean size, so as recall" },
    #[cfg(feature = "neural")]
    Kind { name: "pyramid-auto", build: super::pretrained::given_pyramid, about: "People's `scus`, found by entailment and shared words; downloads a model" },
    #[cfg(all(feature = "neural", feature = "syntax"))]
    Kind { name: "pyramid-parsed", build: super::pretrained::parsed_pyramid, about: "The same with units from the references' parse; downloads a model" },
    Kind { name: "relevance", build: relevance, about: "How well people tell from the summary whether its source fits a topic" },
    Kind { name: "relevance-auto", build: relevance, about: "The same with BM25 as the judge of the `query`" },
    Kind { name: "comprehension", build: comprehension, about: "How many `questions` people answer from the summary" },
    Kind { name: "comprehension-auto", build: comprehension, about: "The same with a reader that matches words; it can make its own questions" },
    #[cfg(feature = "syntax")]
    Kind { name: "be-hm", build: super::parsed::basic_elements, about: "Basic Elements: shared pairs of a head and its modifier" },
    #[cfg(feature = "syntax")]
    Kind { name: "be-hmr", build: super::parsed::basic_elements, about: "The same, with their relation" },
    #[cfg(feature = "syntax")]
    Kind { name: "be-hm-equiv", build: super::parsed::basic_elements, about: "Pairs, matching equivalent forms such as active and passive" },
    #[cfg(feature = "syntax")]
    Kind { name: "be-hmr-equiv", build: super::parsed::basic_elements, about: "Triples, likewise" },
    #[cfg(feature = "syntax")]
    Kind { name: "depeval", build: super::parsed::depeval, about: "Shared labelled dependencies" },
    #[cfg(feature = "syntax")]
    Kind { name: "depeval-partial", build: super::parsed::depeval, about: "The same, with half marks for the head or the modifier alone" },
    #[cfg(feature = "syntax")]
    Kind { name: "depeval-synonyms", build: super::parsed::depeval, about: "Dependencies, matching synonyms; needs --wordnet" },
    #[cfg(feature = "syntax")]
    Kind { name: "depeval-partial-synonyms", build: super::parsed::depeval, about: "Half marks and synonyms together; needs --wordnet" },
    #[cfg(feature = "syntax")]
    Kind { name: "grammaticality-proxy", build: super::parsed::quality, about: "Sentences without signs of broken form; needs no reference" },
    #[cfg(feature = "syntax")]
    Kind { name: "non-redundancy-proxy", build: super::parsed::quality, about: "Word trigrams that are not repeats; needs no reference" },
    #[cfg(feature = "syntax")]
    Kind { name: "referential-clarity-proxy", build: super::parsed::quality, about: "Sentences whose pronouns have antecedents; needs no reference" },
    #[cfg(feature = "syntax")]
    Kind { name: "focus-proxy", build: super::parsed::quality, about: "Each sentence's likeness to the rest; needs no reference" },
    #[cfg(feature = "syntax")]
    Kind { name: "coherence-proxy", build: super::parsed::quality, about: "Sentences that follow on from the one before; needs no reference" },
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
        Some(folder) => Some(Arc::new(WordNet::open(folder)?)),
        None => {
            let remedy = format!("{}; or use meteor-stem, which has no synonyms", WordNet::REMEDY);
            return Err(Error::Options(format!("meteor needs WordNet; {remedy}")));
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
        return Err(Error::Options(message.into()));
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
        let (name, build) = match (Kind::named(name), Variant::from_name(name)) {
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
