//! ROUGE (Lin 2004): what a summary shares with references.
//!
//! One engine serves three [`Profile`]s, which differ in their words, stems and rounding. Every
//! variant works on the same ids, so an item is tokenized once for all of them. ROUGE-N is linear in
//! the texts; the others compare pairs of words, and refuse texts past a stated size.

mod lcs;
mod oracle;
mod references;
mod settings;
mod skip;
mod tokenizer;
mod truncate;
mod variant;
mod weighted;
mod words;

pub use oracle::Oracle;
pub use references::MultiReference;
pub(crate) use references::{Counts, five_decimals};
pub use settings::{Limit, Profile, Settings};
pub use tokenizer::Tokenizer;
use tokenizer::Tokens;
pub use variant::{Unigrams, Variant};

use crate::error::Error;
use crate::metric::{Cache, Item, Metric};
use crate::vocabulary::count;

/// The most steps for one summary and reference, which take a few seconds.
const MAX_STEPS: usize = 2_000_000_000;

/// One variant of ROUGE.
#[derive(Clone)]
pub struct Rouge {
    variant: Variant,
    tokenizer: Tokenizer,
    references: MultiReference,
    jackknife: bool,
}

impl Rouge {
    /// Checks the settings, and reads the word lists that they call for.
    pub fn new(variant: Variant, settings: &Settings) -> Result<Self, Error> {
        let perl = settings.profile == Profile::Perl;

        Ok(Self {
            // What the script calls ROUGE-L is the form with sentences.
            variant: if perl && variant == Variant::L { Variant::Lsum } else { variant },
            tokenizer: Tokenizer::new(settings)?,
            references: settings.references(),
            jackknife: settings.jackknife,
        })
    }

    fn is_perl(&self) -> bool {
        self.tokenizer.profile() == Profile::Perl
    }

    fn counts(&self, tokens: &mut Tokens, text: usize) -> Result<Counts, Error> {
        let Tokens { vocabulary, texts, listed, ngrams, lcs, marks, unmatched } = tokens;
        let (summary, reference) = (&texts[0].tokens, &texts[text].tokens);
        // Sentences come from lists that differ from the texts only under the script's byte limit.
        let lists = if listed.is_empty() { &*texts } else { &*listed };
        let (ours, theirs) = (&lists[0], &lists[text]);
        let (m, n, types) = (ours.tokens.len(), theirs.tokens.len(), vocabulary.len());
        let afford = |metric, steps| match steps {
            ..=MAX_STEPS => Ok(()),
            _ => Err(Error::TooLong { metric, summary: m, reference: n }),
        };
        let mut credit = || {
            count(summary, types, &mut unmatched[0]);
            count(reference, types, &mut unmatched[1]);
            let [left, right] = unmatched;
            left.iter_mut().zip(right).for_each(|(left, right)| *left = (*left).min(*right));
        };
        Ok(match self.variant {
            Variant::N(order) => {
                ngrams.set_order(order, texts);
                let hits = ngrams.hits(text..text + 1);
                Counts::new(hits, ngrams.total(0), ngrams.total(text)).rounded(self.is_perl())
            }
            Variant::L => {
                afford("rougeL", lcs::steps(n, m))?;
                Counts::new(lcs.length(reference, summary, types), m, n)
            }
            Variant::Lsum => {
                afford(
                    "rougeLsum",
                    theirs.sentences().map(|range| lcs::steps(range.len(), m)).sum(),
                )?;
                lcs.mark_union(theirs, ours, types, marks);
                credit();
                let hits =
                    lcs::credited(theirs, marks, &mut unmatched[0]).filter(|&hit| hit).count();
                Counts::new(hits, summary.len(), n)
            }
            Variant::W(weight) => {
                afford("rougeW", weighted::steps(n, m))?;
                credit();
                weighted::as_perl(theirs, ours, summary.len(), weight, &mut unmatched[0])
            }
            Variant::WLin(weight) => {
                afford("rougeWlin", weighted::steps(n, m))?;
                weighted::as_paper(reference, summary, weight)
            }
            Variant::S { gap, unigrams } => {
                afford("rougeS", skip::pairs(summary.len().max(reference.len()), gap))?;
                skip::counts(summary, reference, types, gap, unigrams).rounded(self.is_perl())
            }
        })
    }
}

impl Metric for Rouge {
    fn measure(&self, item: &Item, cache: &mut Cache, out: &mut [f64]) -> Result<(), Error> {
        let load = |tokens: &mut Tokens| self.tokenizer.load(item, tokens);
        let tokens = cache.load(self.tokenizer.signature(), load);
        let counts = (1..=item.references.len()).map(|text| self.counts(tokens, text));
        let counts = counts.collect::<Result<Vec<_>, _>>()?;
        out.copy_from_slice(&self.references.combine(&counts, self.jackknife, self.is_perl()));
        Ok(())
    }

    fn signature(&self) -> String {
        format!("{}|{}", self.tokenizer.signature(), self.references.signature(self.jackknife))
    }

    fn fields(&self) -> &'static [&'static str] {
        &["precision", "recall", "f1"]
    }

    fn resamples_as_perl(&self) -> bool {
        self.is_perl()
    }
}
