//! Topic signatures (Lin and Hovy 2000): the words that are much commoner here than in a background
//! corpus. A sentence scores the share of its words that belong to the signature.
//!
//! Linear in the text. Without a corpus, English is compared with built-in counts, and any other
//! language with a background in which all of the input's words are equally common.

use serde::{Deserialize, Serialize};

use super::{Context, Ranker, Ranking, tfidf};
use crate::corpus::Counts;
use crate::error::Error;
use crate::language::Language;

/// How the signature's words are chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SignatureTest {
    /// Those whose log-likelihood ratio G² is above `significance`.
    LikelihoodRatio,
    /// The best `terms` by the average mutual information of word and corpus.
    MutualInformation,
    /// The best `terms` by pointwise mutual information, of those that occur three times.
    Pointwise,
}

/// The topic-signature score.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TopicSignature {
    /// How words are chosen.
    pub variant: SignatureTest,
    /// The least G²; 10.83 is p = 0.001.
    #[serde(deserialize_with = "crate::parameter::positive")]
    pub significance: f64,
    /// The signature's size under mutual information.
    pub terms: usize,
}

impl Default for TopicSignature {
    fn default() -> Self {
        Self { variant: SignatureTest::LikelihoodRatio, significance: 10.83, terms: 20 }
    }
}

/// A word's count and the total count, in the input and in the background.
#[derive(Clone, Copy)]
struct Table {
    input: (f64, f64),
    background: (f64, f64),
}

impl Table {
    fn total(self) -> f64 {
        self.input.1 + self.background.1
    }

    fn rate(self) -> f64 {
        (self.input.0 + self.background.0) / self.total()
    }

    /// G² is two-sided, so this is tested apart.
    fn is_commoner_here(self) -> bool {
        self.input.0 * self.background.1 > self.background.0 * self.input.1
    }

    fn likelihood_ratio(self) -> f64 {
        let cell =
            |seen: f64, expected: f64| if seen > 0.0 { seen * (seen / expected).ln() } else { 0.0 };
        let row = |(word, all): (f64, f64)| {
            cell(word, all * self.rate()) + cell(all - word, all * (1.0 - self.rate()))
        };
        2.0 * (row(self.input) + row(self.background))
    }

    fn mutual_information(self) -> f64 {
        self.likelihood_ratio() / (2.0 * self.total())
    }

    fn pointwise(self) -> f64 {
        (self.input.0 / self.input.1 / self.rate()).log2()
    }
}

impl Ranker for TopicSignature {
    fn rank(&self, context: &Context) -> Result<Ranking, Error> {
        let analysis = context.analysis;
        let given = context.corpus.map(|corpus| corpus.counts(analysis.language()));
        let counts = given
            .as_deref()
            .or_else(|| (analysis.language() == Language::ENGLISH).then(Counts::english));
        let background = |term: usize| match counts {
            Some(counts) => {
                (counts.stem(analysis.terms()[term].key).tokens as f64, counts.tokens as f64)
            }
            None => (100.0, 100.0 * analysis.token_count() as f64),
        };
        let strength = |(term, &count): (usize, &f64)| {
            let table = Table {
                input: (count, analysis.token_count() as f64),
                background: background(term),
            };
            let strength = match self.variant {
                _ if !table.is_commoner_here() => None,
                SignatureTest::LikelihoodRatio => {
                    Some(table.likelihood_ratio()).filter(|&g2| g2 > self.significance)
                }
                SignatureTest::MutualInformation => Some(table.mutual_information()),
                SignatureTest::Pointwise => (count >= 3.0).then(|| table.pointwise()),
            };
            Some((term, strength?))
        };
        let mut signature: Vec<_> =
            analysis.term_totals().iter().enumerate().filter_map(strength).collect();
        if self.variant != SignatureTest::LikelihoodRatio {
            signature.sort_by(|a, b| b.1.total_cmp(&a.1));
            signature.truncate(self.terms);
        }
        let mut weights = vec![0.0; analysis.term_count()];
        signature.iter().for_each(|&(term, _)| weights[term] = 1.0);
        let mut ranking = tfidf::mean_weight(context, &weights);
        if counts.is_none() {
            ranking.warnings.push("with no background corpus in this language, the signature is only the most frequent words; give one with --corpus".into());
        }
        Ok(ranking)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statistics_match_the_worked_table() {
        let table = Table { input: (10.0, 1000.0), background: (20.0, 100_000.0) };
        assert!((table.likelihood_ratio() - 54.605).abs() < 5e-4);
        assert!((table.mutual_information() - 2.7032e-4).abs() < 5e-9);
        assert!((table.pointwise() - 5.073).abs() < 5e-4);
    }
}
