//! Building the metrics that parse, from their names in the table.

use std::sync::Arc;

use gistmill_metrics::WordNet;
use gistmill_metrics::parsed::{Aspect, BasicElements, DepEval, Parsing, Quality};

use super::options::{Built, Options};
use crate::error::Error;

pub fn parsing(options: &Options) -> Result<Parsing, Error> {
    let models = Arc::new(crate::syntax::models(options.parser.as_deref())?);
    Ok(Parsing { models, language: options.language()? })
}

pub fn basic_elements(name: &str, options: &Options) -> Built {
    let mut metric = BasicElements::new(parsing(options)?, &options.rouge()?)?;
    (metric.relations, metric.equivalents) = (name.contains("hmr"), name.ends_with("equiv"));
    Ok(Box::new(metric))
}

pub fn depeval(name: &str, options: &Options) -> Built {
    let wordnet = match &options.wordnet {
        _ if !name.ends_with("synonyms") => None,
        Some(folder) => Some(WordNet::open(folder)?),
        None => {
            return Err(gistmill_metrics::Error::Settings(WordNet::advice(&format!(
                "{name} needs WordNet"
            )))
            .into());
        }
    };
    let (partial, references) = (name.contains("partial"), options.rouge()?.references());
    Ok(Box::new(DepEval {
        parsing: parsing(options)?,
        partial,
        wordnet,
        references,
        jackknife: options.jackknife,
    }))
}

pub fn quality(name: &str, options: &Options) -> Built {
    let aspect = match name {
        "grammaticality-proxy" => Aspect::Grammaticality,
        "non-redundancy-proxy" => Aspect::NonRedundancy,
        "referential-clarity-proxy" => Aspect::ReferentialClarity,
        "focus-proxy" => Aspect::Focus,
        _ => Aspect::Coherence,
    };
    Ok(Box::new(Quality { aspect, parsing: parsing(options)? }))
}
