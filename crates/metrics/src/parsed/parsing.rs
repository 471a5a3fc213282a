//! From an item's texts to their trees and triples.

use std::sync::Arc;

use gistmill_syntax::{Language, Models, Tree, Triple, conllu};

use super::units;
use crate::error::Error;
use crate::metric::{Cache, Item};
use crate::study::Unit;

/// How plain text is parsed.
#[derive(Debug, Clone, Default)]
pub struct Parsing {
    /// The caller's parser, if any.
    pub models: Arc<Models>,
    /// The texts' language; by default it is detected for each item.
    pub language: Option<Language>,
}

/// A text's triples, in each of the forms that a metric may want.
#[derive(Default)]
pub(super) struct Elements {
    pub dependencies: Vec<Triple>,
    pub basic: Vec<Triple>,
    pub equivalent: Vec<Triple>,
}

/// The triples of a text whose every line is one.
fn given_triples(text: &str) -> Option<Vec<Triple>> {
    let triple = |line: &str| match line.to_lowercase().split('|').collect::<Vec<_>>()[..] {
        [head, modifier, relation] if !relation.contains(' ') => {
            Some(Triple { head: head.into(), modifier: modifier.into(), relation: relation.into() })
        }
        _ => None,
    };
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(triple).collect()
}

impl Parsing {
    pub(crate) fn signature(&self) -> String {
        let parser =
            self.models.parser.as_ref().unwrap_or_else(|| gistmill_syntax::Parser::english());
        format!("parser:{}-{:08x}", parser.language().code(), parser.checksum())
    }

    /// The trees of text number `index` of an item; the summary is number 0.
    pub(super) fn trees<'a>(
        &'a self,
        item: &Item,
        text: &'a str,
        index: usize,
    ) -> Result<Vec<Tree<'a>>, Error> {
        if !conllu::looks_like(text) {
            let language = self.language.unwrap_or_else(|| gistmill_syntax::detect(item.texts()));
            let parser = self
                .models
                .parser(language)
                .map_err(|error| Error::Item(error.to_string().into()))?;
            return Ok(parser.parse_text(text));
        }
        let name = if index == 0 { "summary".into() } else { format!("reference {index}") };
        let wrong =
            |cause: String| Error::Item(format!("the CoNLL-U of its {name}: {cause}").into());
        let tree = |sentence: conllu::Sentence<'a>| match sentence.parsed {
            true => Ok(sentence.tree),
            false => Err(wrong(format!(
                "line {}: this sentence lacks heads; run it through `gistmill parse`",
                sentence.line
            ))),
        };
        conllu::read(text)
            .map_err(|error| wrong(error.to_string()))?
            .into_iter()
            .map(tree)
            .collect()
    }

    /// The content units of an item's references, each with a weight of 1.
    pub fn units(&self, item: &Item) -> Result<Vec<Unit>, Error> {
        let mut all = Vec::new();
        for (index, text) in item.texts().enumerate().skip(1) {
            let trees = self.trees(item, text, index)?;
            all.extend(trees.iter().flat_map(units::units).map(|text| Unit { text, weight: 1 }));
        }
        Ok(all)
    }

    /// The triples of each of an item's texts, made once for all metrics.
    pub(super) fn elements<'a>(
        &self,
        item: &Item,
        cache: &'a mut Cache,
    ) -> Result<&'a [Elements], Error> {
        let read = |(index, text)| {
            if let Some(given) = given_triples(text) {
                return Ok(Elements {
                    dependencies: given.clone(),
                    basic: given.clone(),
                    equivalent: given,
                });
            }
            let trees = self.trees(item, text, index)?;
            Ok(Elements {
                dependencies: trees.iter().flat_map(Tree::dependencies).collect(),
                basic: trees.iter().flat_map(Tree::triples).collect(),
                equivalent: trees.iter().flat_map(Tree::equivalent_triples).collect(),
            })
        };
        type Entry = Option<Result<Vec<Elements>, Error>>;
        let load = |layer: &mut Entry| *layer = Some(item.texts().enumerate().map(read).collect());
        cache
            .load(&self.signature(), load)
            .as_ref()
            .expect("it was loaded")
            .as_deref()
            .map_err(Clone::clone)
    }
}
