//! Basic Elements (Hovy, Lin and Zhou 2005): ROUGE over head-modifier pairs or triples.
//!
//! Linear in the texts. On given triples it is the `-3 HM` and `-3 HMR` of ROUGE-1.5.5. The paper's
//! parser was Minipar, so its figures do not carry over to ours.

use gistmill_syntax::Triple;

use super::overlap::{Element, hits};
use super::parsing::{Elements, Parsing};
use crate::error::Error;
use crate::metric::{Cache, Item, Metric};
use crate::rouge::{Counts, MultiReference, Profile, Settings, Tokenizer};

/// One variant of Basic Elements.
#[derive(Clone)]
pub struct BasicElements {
    /// Whether the relation must match too.
    pub relations: bool,
    /// Whether overlaps that say the same match, such as active and passive.
    pub equivalents: bool,
    parsing: Parsing,
    tokenizer: Tokenizer,
    references: MultiReference,
    jackknife: bool,
}

impl BasicElements {
    /// The variant that matches pairs as they are. Stems and references are as in ROUGE.
    pub fn new(parsing: Parsing, settings: &Settings) -> Result<Self, Error> {
        let tokenizer = Tokenizer::new(&Settings {
            remove_stop_words: false,
            limit: None,
            ..settings.clone()
        })?;
        let (references, jackknife) = (settings.references(), settings.jackknife);
        Ok(Self { relations: false, equivalents: false, parsing, tokenizer, references, jackknife })
    }

    fn elements(&self, text: &Elements) -> Vec<Element> {
        let stems = |words: &str| match words.len() {
            ..=3 => words.into(),
            _ => {
                words.split(' ').map(|word| self.tokenizer.stem(word)).collect::<Vec<_>>().join(" ")
            }
        };
        let element = |Triple { head, modifier, relation }: &Triple| {
            // The script's files give a head that stands alone the modifier and relation `NIL`.
            let counts = if self.relations { relation } else { modifier } != "nil";
            counts.then(|| {
                [
                    stems(head),
                    stems(modifier),
                    if self.relations { relation.clone() } else { String::new() },
                ]
            })
        };
        if self.equivalents { &text.equivalent } else { &text.basic }
            .iter()
            .filter_map(element)
            .collect()
    }
}

impl Metric for BasicElements {
    fn measure(&self, item: &Item, cache: &mut Cache, out: &mut [f64]) -> Result<(), Error> {
        let texts: Vec<_> =
            self.parsing.elements(item, cache)?.iter().map(|text| self.elements(text)).collect();
        let (ours, perl) = (&texts[0], self.resamples_as_perl());
        let counts = |theirs: &Vec<_>| {
            Counts::new(hits(ours, theirs, None), ours.len(), theirs.len()).rounded(perl)
        };
        out.copy_from_slice(&self.references.combine(
            &Vec::from_iter(texts[1..].iter().map(counts)),
            self.jackknife,
            perl,
        ));
        Ok(())
    }

    fn signature(&self) -> String {
        let references = self.references.signature(self.jackknife);
        format!("{}|{}|{references}", self.parsing.signature(), self.tokenizer.signature())
    }

    fn fields(&self) -> &'static [&'static str] {
        &["precision", "recall", "f1"]
    }

    fn resamples_as_perl(&self) -> bool {
        self.tokenizer.profile() == Profile::Perl
    }
}
