//! The parser, compression and discourse.

use std::path::Path;

use gistmill_core::Language;
pub use gistmill_syntax::{
    Models, Parser, Tree, Triple, Word, compress, conllu, discourse, parser, tokenize,
};

use crate::error::Error;
use crate::model::{self, ModelSource};
use crate::options;
use crate::plan::Plan;

/// The bundled models, with the parser in this file if there is one.
pub fn models(parser: Option<&Path>) -> Result<Models, Error> {
    let parser = parser.map(|path| model::read(path, Parser::from_bytes)).transpose()?;
    Ok(Models { parser, compressor: None })
}

/// The models that a plan names.
pub(crate) fn models_of(plan: &Plan) -> Result<Models, Error> {
    let parser = plan.options.parser.as_deref();
    match &plan.model {
        Some(ModelSource::Parser(path)) => models(parser.or(Some(path))),
        Some(ModelSource::Compressor(path)) => Ok(Models {
            compressor: Some(model::read(path, compress::Compressor::from_bytes)?),
            ..models(parser)?
        }),
        _ => models(parser),
    }
}

/// The language with this name, or else that of a treebank's first sentences.
pub fn language_of(treebank: &[conllu::Sentence], name: Option<&str>) -> Result<Language, Error> {
    let sample = treebank.iter().take(100).map(|sentence| sentence.forms().join(" "));
    Ok(options::language(name)?.unwrap_or_else(|| gistmill_syntax::detect(sample)))
}
