//! BLEU (Papineni et al. 2002), as sacrebleu computes it: from 0 to 100, with exponential smoothing.
//!
//! Linear in the texts. An item's value is sentence BLEU, over the orders that the summary has; the
//! aggregate is corpus BLEU, not a mean. Unlike sacrebleu, a summary of punctuation alone scores 0.

use crate::error::Error;
use crate::metric::{Cache, Item, Metric};
use crate::ngrams::Ngrams;
use crate::tokenize::Tokenize;
use crate::vocabulary::{Text, Vocabulary};

const ORDERS: usize = 4;
/// The statistics are each order's matches and total, and then these two.
const REFERENCE_LENGTH: usize = 2 * ORDERS;
const HAS_WORDS: usize = REFERENCE_LENGTH + 1;

/// The BLEU metric.
#[derive(Debug, Clone)]
pub struct Bleu {
    tokenize: Tokenize,
    lowercase: bool,
    signature: String,
}

#[derive(Default)]
struct Tokens {
    vocabulary: Vocabulary,
    texts: Vec<Text>,
    ngrams: Ngrams,
}

impl Bleu {
    /// BLEU with these settings; sacrebleu's own are [`Tokenize::V13a`] and `false`.
    pub fn new(tokenize: Tokenize, lowercase: bool) -> Self {
        let case = if lowercase { "lc" } else { "mixed" };
        let signature = format!("case:{case}|tok:{}|smooth:exp", tokenize.name());
        Self { tokenize, lowercase, signature }
    }

    fn load(&self, item: &Item, Tokens { vocabulary, texts, ngrams }: &mut Tokens) {
        vocabulary.restart();
        ngrams.restart();
        Text::recycle(texts, 1 + item.references.len());
        for (source, text) in item.texts().zip(texts) {
            let lower = self.lowercase.then(|| source.to_lowercase());
            self.tokenize.for_each(lower.as_deref().unwrap_or(source), |token| {
                text.tokens.extend(vocabulary.id(token, |token| Some(token.into())));
            });
        }
    }
}

impl Metric for Bleu {
    fn measure(&self, item: &Item, cache: &mut Cache, out: &mut [f64]) -> Result<(), Error> {
        let Tokens { texts, ngrams, .. } =
            cache.load(&self.signature, |tokens| self.load(item, tokens));
        for (order, out) in (1..=ORDERS).zip(out.chunks_mut(2)) {
            ngrams.set_order(order, texts);
            out[0] = ngrams.hits(1..texts.len()) as f64;
            out[1] = ngrams.total(0) as f64;
        }
        let lengths = texts[1..].iter().map(|text| text.tokens.len());
        let closest =
            lengths.min_by_key(|&length| (length.abs_diff(texts[0].tokens.len()), length));
        out[REFERENCE_LENGTH] = closest.unwrap_or(0) as f64;
        out[HAS_WORDS] = f64::from(item.summary.contains(char::is_alphanumeric));
        Ok(())
    }

    fn signature(&self) -> String {
        self.signature.clone()
    }

    fn width(&self) -> usize {
        HAS_WORDS + 1
    }

    fn value(&self, statistics: &[f64], _: usize) -> f64 {
        bleu(statistics, ORDERS.min(statistics[1] as usize))
    }

    fn aggregate(&self, sums: &[f64], _: f64, _: usize) -> f64 {
        bleu(sums, ORDERS)
    }

    fn max_value(&self) -> f64 {
        100.0
    }
}

fn bleu(statistics: &[f64], orders: usize) -> f64 {
    if statistics[0] == 0.0 || statistics[HAS_WORDS] == 0.0 || statistics[2 * orders - 1] == 0.0 {
        return 0.0;
    }
    let (mut share, mut logarithms) = (1.0, 0.0);
    for order in statistics.chunks(2).take(orders) {
        if order[0] == 0.0 {
            share /= 2.0;
        }
        logarithms += (order[0].max(share) / order[1]).ln();
    }
    let brevity = (1.0 - statistics[REFERENCE_LENGTH] / statistics[1]).min(0.0);
    100.0 * (brevity + logarithms / orders as f64).exp()
}
