//! Opinion summaries (Hu and Liu 2004): the aspects that reviews discuss, how many are for and against
//! each, and a sentence for each side. English only.
//!
//! An aspect is a recurring phrase that verdicts are passed on. Each document is a review; in a single
//! document each paragraph or line is. Linear in the text.

mod sentiment;

use std::cell::OnceCell;

use sentiment::Sentiments;
use serde::{Deserialize, Serialize};

use super::phrases::{self, Phrase};
use super::{Composer, Draft, Pipeline};
use crate::analysis::Analysis;
use crate::cues::needs_context;
use crate::document::fold_whitespace;
use crate::error::Error;
use crate::language::Language;
use crate::rank::normalize;
use crate::summary::{Aspect, Summary};

/// The opinion summary.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Opinions {
    /// The most aspects.
    #[serde(deserialize_with = "crate::parameter::between::<_, 1, 100>")]
    pub aspects: usize,
}

impl Default for Opinions {
    fn default() -> Self {
        Self { aspects: 6 }
    }
}

/// What the reviews make of one phrase.
struct Tally<'a> {
    phrase: &'a Phrase,
    /// Each mention's sentence and verdict.
    verdicts: Vec<(usize, f64)>,
    aspect: Aspect,
}

impl<'a> Tally<'a> {
    fn new(analysis: &Analysis, phrase: &'a Phrase, verdicts: Vec<(usize, f64)>) -> Self {
        let review = |i: usize| {
            let sentence = &analysis.sentences()[i];
            if analysis.documents().len() > 1 { sentence.document } else { sentence.block }
        };
        let reviews = verdicts.chunk_by(|a, b| review(a.0) == review(b.0));
        let sums: Vec<f64> =
            reviews.map(|mentions| mentions.iter().map(|(_, verdict)| verdict).sum()).collect();
        let aspect = Aspect {
            name: String::new(),
            mentions: sums.len(),
            in_favour: sums.iter().filter(|&&sum| sum > 0.0).count(),
            against: sums.iter().filter(|&&sum| sum < 0.0).count(),
        };
        Self { phrase, verdicts, aspect }
    }

    fn judged(&self) -> usize {
        self.aspect.in_favour + self.aspect.against
    }
}

impl Opinions {
    /// The most judged phrases that are distinct, each under the longest name that most mentions have.
    fn aspects<'a>(
        &self,
        analysis: &Analysis,
        tallies: &'a [Tally<'a>],
    ) -> Vec<(&'a Tally<'a>, Aspect)> {
        let mut chosen: Vec<(&Tally, Aspect)> = Vec::new();
        let mut taken: Vec<&Phrase> = Vec::new();
        let least = tallies.first().map_or(1, |first| first.judged().min(2));
        for tally in tallies.iter().take_while(|tally| tally.judged() >= least) {
            let shares_a_word =
                |other: &&Phrase| other.terms.iter().any(|term| tally.phrase.terms.contains(term));
            if chosen.len() == self.aspects {
                break;
            } else if taken.iter().any(shares_a_word) {
                continue;
            }
            let longer = tallies
                .iter()
                .map(|other| other.phrase)
                .filter(|other| other.contains(tally.phrase));
            let usual =
                longer.filter(|other| other.mentions.len() * 2 > tally.phrase.mentions.len());
            let name = usual.max_by_key(|phrase| phrase.terms.len()).unwrap_or(tally.phrase);
            taken.push(name);
            let (sentence, span) = name.usual(analysis);
            let name = fold_whitespace(&analysis.document(sentence).text()[span]);
            chosen.push((tally, Aspect { name, ..tally.aspect.clone() }));
        }
        chosen
    }
}

impl Composer for Opinions {
    fn compose(&self, analysis: &Analysis, pipeline: &Pipeline) -> Result<Summary, Error> {
        if analysis.language() != Language::ENGLISH {
            return Err(Error::EnglishOnly {
                method: "opinions",
                language: analysis.language().name(),
            });
        }
        let draft = Draft::new(analysis, pipeline)?;
        let verdicts: Vec<_> = (0..analysis.len()).map(|_| OnceCell::new()).collect();
        let verdicts = |i: usize| verdicts[i].get_or_init(|| Sentiments::of(analysis, i));
        let phrases = phrases::find(analysis, |term| {
            !sentiment::is_sentiment_word(analysis.terms()[term.index()].key)
        });
        let query = draft.query();
        let wanted =
            |i: usize| draft.allows(i) && query.is_none_or(|query| query.relevance[i] > 0.0);
        let tally = |number: usize| {
            let phrase = &phrases[number];
            let fresh = phrase.mentions.iter().filter(|(i, _)| wanted(*i));
            Tally::new(
                analysis,
                phrase,
                fresh.map(|(i, words)| (*i, verdicts(*i).on(words))).collect(),
            )
        };
        let mut tallies: Vec<_> =
            (0..phrases.len()).map(tally).filter(|tally| tally.judged() > 0).collect();
        let asked = |tally: &Tally| {
            let terms = query.iter().flat_map(|query| &query.terms);
            terms.filter(|(term, _)| tally.phrase.terms.contains(term)).count().min(1)
        };
        tallies.sort_by_key(|tally| {
            std::cmp::Reverse((asked(tally), tally.judged(), tally.phrase.whole))
        });
        let aspects = self.aspects(analysis, &tallies);
        if aspects.is_empty() {
            return draft
                .warning(["the text passes no verdicts, so this is a plain summary"])
                .extract(None);
        }

        let (scores, mut used) = (normalize(&draft.ranking().scores), Vec::new());
        let mut lines = Vec::new();
        for (number, (tally, aspect)) in aspects.iter().enumerate() {
            for (sign, count, side) in
                [(1.0, aspect.in_favour, "for"), (-1.0, aspect.against, "against")]
            {
                let merit = |&&(i, verdict): &&(usize, f64)| {
                    let flaws =
                        [verdicts(i).is_mixed(), needs_context(analysis, i), used.contains(&i)];
                    let brevity = 1.0 / (analysis.tokens(i).len().abs_diff(10) + 10) as f64;
                    let merit = verdict.abs() * (0.5 + scores[i]) * brevity;
                    (merit * 0.3_f64.powi(flaws.iter().filter(|&&flaw| flaw).count() as i32))
                        .to_bits()
                };
                let on_side =
                    tally.verdicts.iter().rev().filter(|(_, verdict)| verdict * sign > 0.0);
                if let Some(&(sentence, _)) = on_side.max_by_key(merit).filter(|_| count > 0) {
                    let mut passage = draft.cite(lines.len(), sentence, None);
                    passage.label = Some(format!("{}, {count} {side}", aspect.name));
                    lines.push(((number, std::cmp::Reverse(count)), passage));
                    used.push(sentence);
                }
            }
        }
        // A short budget goes to the views that most reviewers hold.
        lines.sort_by_key(|&((_, count), _)| count);
        let lines = if draft.limit().is_automatic() { lines } else { draft.limit().take(lines) };
        let summary = draft
            .finish(lines, used.first().copied(), |lines| lines.sort_by_key(|&(key, _)| key))?;
        Ok(Summary { aspects: aspects.into_iter().map(|(_, aspect)| aspect).collect(), ..summary })
    }
}
