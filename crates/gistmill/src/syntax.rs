//! The parser and the compressor: their files, and what the options say of them.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use compress::Compressor;
use discourse::GivenTree;
use gistmill_core::{Analysis, Language, Recipe};
use gistmill_read::Problem;
pub use gistmill_syntax::{
    Models, Parser, Tree, Triple, Word, compress, conllu, discourse, parser, tokenize,
};

use crate::error::Error;
use crate::model;
use crate::options::{self, Options};

/// The most bytes of a treebank or text, once it is unpacked.
const LARGEST: usize = 256 << 20;

/// The bundled models, with the parser in this file if there is one.
pub fn models(parser: Option<&Path>) -> Result<Models, Error> {
    let parser = parser.map(|path| model::read(path, Parser::from_bytes)).transpose()?;
    Ok(Models { parser, compressor: None })
}

/// A stream's bytes, unpacked if its name ends in `.gz`, as a treebank's often does.
pub fn unpack<'a>(name: &str, stream: impl Read + 'a) -> Result<Vec<u8>, Error> {
    let stream: Box<dyn Read + 'a> = match name.to_lowercase().ends_with(".gz") {
        true => Box::new(flate2::read::MultiGzDecoder::new(stream)),
        false => Box::new(stream),
    };
    let mut bytes = Vec::new();
    let read = stream.take(LARGEST as u64 + 1).read_to_end(&mut bytes);
    if read.map_err(|error| Problem::from(error).of(name))? > LARGEST {
        return Err(Error::Model(format!("{name}: it is over {} MB; split it", LARGEST >> 20)));
    }
    Ok(bytes)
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

/// The first bytes of a file, which say what kind of model it is.
fn opening(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    if path.is_file() {
        // Whoever reads the whole file reports what is wrong with it.
        let _ = std::fs::File::open(path).and_then(|file| file.take(32).read_to_end(&mut bytes));
    }
    bytes
}

impl Syntax {
    /// Whether a model's file is a parser's or a compressor's.
    pub fn reads(path: &Path) -> bool {
        let opening = opening(path);
        Parser::opens(&opening) || Compressor::opens(&opening)
    }

    /// Reads the models. The options that come back have the method that a compressor implies.
    pub fn new(options: &Options) -> Result<(Self, Cow<'_, Options>), Error> {
        let model = |opens: fn(&[u8]) -> bool| {
            options.model.as_deref().filter(|path| opens(&opening(path)))
        };
        let compressor =
            model(Compressor::opens).map(|path| model::read(path, Compressor::from_bytes));
        let models = Models {
            compressor: compressor.transpose()?,
            ..models(options.parser.as_deref().or(model(Parser::opens)))?
        };
        let implied =
            match models.compressor.is_some() && options.method.is_none() && !options.compress {
                true => Cow::Owned(Options { method: Some("compress".into()), ..options.clone() }),
                false => Cow::Borrowed(options),
            };
        Ok((
            Self { models, tree: options.tree.clone().map(GivenTree), compress: options.compress },
            implied,
        ))
    }

    /// Refuses what this method would pass over.
    pub fn check(&self, method: &str) -> Result<(), Error> {
        let compresses = ["compress", "headline"].contains(&method);
        Err(Error::Options(
            if self.compress
                && (compresses || ["keyphrases", "snippets", "opinions"].contains(&method))
            {
                format!(
                    "--compress shortens the sentences of an extract, and `{method}` makes none; leave it out"
                )
            } else if self.tree.is_some() && method != "discourse" {
                "only `discourse` reads a tree; give --method discourse".into()
            } else if self.models.compressor.is_some() && !compresses && !self.compress {
                format!("the model is a compressor, which `{method}` does not use; add --compress")
            } else {
                return Ok(());
            },
        ))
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
        let shears = (self.compress && !analysis.is_empty())
            .then(|| self.models.shears(analysis.language()));
        let shears = shears.transpose()?;
        Ok(work(
            &analysis,
            &Recipe { shortener: shears.as_ref().map(|shears| shears as _), ..recipe },
        )?)
    }
}
