//! DEPEVAL(summ) (Owczarzak 2009): the labelled dependencies that a summary shares with references.
//!
//! Linear in the texts. The paper's dependencies are those of an LFG parser, with features such as
//! tense among them; ours are the arcs of Universal Dependencies, so its figures do not carry over.

use std::sync::Arc;

use gistmill_syntax::Triple;

use super::overlap::{Element, hits};
use super::parsing::Parsing;
use crate::error::Error;
use crate::metric::{Cache, Item, Metric};
use crate::rouge::{Counts, MultiReference};
use crate::wordnet::WordNet;

/// One variant of DEPEVAL.
#[derive(Clone)]
pub struct DepEval {
    /// How plain text is parsed.
    pub parsing: Parsing,
    /// Whether each dependency counts as two halves: the relation with its head, and with its modifier.
    pub partial: bool,
    /// Where to find synonyms, if they are to match.
    pub wordnet: Option<Arc<WordNet>>,
    /// How several references give one score.
    pub references: MultiReference,
    /// Whether to average over the sets that each leave one reference out.
    pub jackknife: bool,
}

impl DepEval {
    fn elements(&self, dependencies: &[Triple]) -> Vec<Element> {
        let parts: &[[bool; 2]] =
            if self.partial { &[[true, false], [false, true]] } else { &[[true, true]] };
        let word = |counts: bool, word: &String| if counts { word.clone() } else { String::new() };
        let mut elements = Vec::new();
        for Triple { head, modifier, relation } in dependencies {
            elements.extend(
                parts
                    .iter()
                    .map(|part| [word(part[0], head), word(part[1], modifier), relation.clone()]),
            );
        }
        elements
    }
}

impl Metric for DepEval {
    fn measure(&self, item: &Item, cache: &mut Cache, out: &mut [f64]) -> Result<(), Error> {
        let mut texts = self
            .parsing
            .elements(item, cache)?
            .iter()
            .map(|text| self.elements(&text.dependencies));
        let ours = texts.next().unwrap_or_default();
        let counts = texts.map(|theirs| {
            Counts::new(hits(&ours, &theirs, self.wordnet.as_deref()), ours.len(), theirs.len())
        });
        out.copy_from_slice(&self.references.combine(
            &Vec::from_iter(counts),
            self.jackknife,
            false,
        ));
        Ok(())
    }

    fn signature(&self) -> String {
        let wordnet = self.wordnet.as_ref().map_or("no", |wordnet| wordnet.version());
        format!(
            "{}|wordnet:{wordnet}|{}",
            self.parsing.signature(),
            self.references.signature(self.jackknife)
        )
    }

    fn fields(&self) -> &'static [&'static str] {
        &["precision", "recall", "f1"]
    }
}
