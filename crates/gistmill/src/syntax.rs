//! The parser and the compressor: their files, and what the options say of them.

use std::io::Read;
use std::path::Path;

use compress::Compressor;
use discourse::GivenTree;
use gistmill_core::{Analysis, Language, Recipe};
pub use gistmill_syntax::{
    Models, Parser, Tree, Triple, Word, compress, conllu, discourse, parser, tokenize,
};

use crate::error::Error;
use crate::model::{self, Kind};
use crate::options::{self, Options};

/// The bundled models, with the parser in this file if there is one.
pub fn models(parser: Option<&Path>) -> Result<Models, Error> {
    let parser = parser.map(|path| model::read(path, Parser::from_bytes)).transpose()?;
    Ok(Models { parser, compressor: None })
}

/// The language with this name, or else that of a treebank's first sentences.
pub fn language_of(treebank: &[conllu::Sentence], name: Option<&str>) -> Result<Language, Error> {
    let sample = treebank.iter().take(100).map(|sentence| sentence.forms().join(" "));
    Ok(options::language(name)?.unwrap_or_else(|| gistmill_syntax::detect(sample)))
}

/// What the options say of syntax.
pub(crate) struct Syntax {
    models: Models,
    tree: Option<GivenTree>,
    compress: bool,
}

/// The kind of a parser's or a compressor's file, which its first bytes tell.
pub(crate) fn kind(path: &Path) -> Option<Kind> {
    let (file, mut opening) = (path.is_file().then(|| std::fs::File::open(path))?, Vec::new());
    // Whoever reads the whole file reports what is wrong with it.
    file.and_then(|file| file.take(32).read_to_end(&mut opening)).ok()?;
    let parser = Parser::opens(&opening).then_some(Kind::Parser);
    parser.or(Compressor::opens(&opening).then_some(Kind::Compressor))
}

impl Syntax {
    /// Reads the models, and refuses what this method would pass over.
    pub fn new(options: &Options, method: &str) -> Result<Self, Error> {
        let compressor = options.model_of(Kind::Compressor);
        if options.tree.is_some() && method != "discourse" {
            let problem = "only `discourse` reads a tree; give --method discourse";
            return Err(Error::Options(problem.into()));
        }
        if compressor.is_some() && !options.compress && !Kind::COMPRESSING.contains(&method) {
            return Err(Error::Options(format!(
                "the model is a compressor, which `{method}` does not use; add --compress"
            )));
        }
        let compressor = compressor.map(|path| model::read(path, Compressor::from_bytes));
        let models = Models {
            compressor: compressor.transpose()?,
            ..models(options.parser.as_deref().or(options.model_of(Kind::Parser)))?
        };
        Ok(Self { models, tree: options.tree.clone().map(GivenTree), compress: options.compress })
    }

    /// Runs `work` with the models and the input's tree attached, and with the recipe's shortener.
    pub fn equip<T>(
        &self,
        analysis: Analysis,
        recipe: Recipe,
        own_tree: Option<&serde_json::Value>,
        work: impl FnOnce(&Analysis, &Recipe) -> Result<T, gistmill_core::Error>,
    ) -> Result<T, Error> {
        let own_tree = own_tree.cloned().map(GivenTree);
        let mut analysis = analysis.attach(&self.models);
        if let Some(tree) = self.tree.as_ref().or(own_tree.as_ref()) {
            analysis = analysis.attach(tree);
        }
        let sentence_compressor = (self.compress && !analysis.is_empty())
            .then(|| self.models.sentence_compressor(analysis.language()));
        let sentence_compressor = sentence_compressor.transpose()?;
        Ok(work(
            &analysis,
            &Recipe {
                shortener: sentence_compressor
                    .as_ref()
                    .map(|sentence_compressor| sentence_compressor as _),
                ..recipe
            },
        )?)
    }
}
