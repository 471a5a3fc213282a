//! Key phrases: what the text is about, in a few names, the most telling first.
//!
//! A phrase scores by how often it occurs, how rare its words are, how well its sentences rank, and
//! whether the title has it. A budget in sentences counts phrases; the default is ten at most.

use serde::{Deserialize, Serialize};

use super::phrases::{self, Phrase};
use super::{Composer, Draft, Pipeline};
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::corpus::Counts;
use crate::document::fold_whitespace;
use crate::error::Error;
use crate::language::Language;
use crate::rank::normalize;
use crate::summary::Summary;

/// No more phrases are weighed against each other.
const MOST: usize = 1000;

/// Key phrases.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct KeyPhrases {}

fn score(draft: &Draft, scores: &[f64], phrase: &Phrase) -> f64 {
    let analysis = draft.analysis();
    let general = (analysis.language() == Language::ENGLISH).then(Counts::english);
    let rarity = |term: &crate::analysis::TermId| {
        let rarity =
            general.map_or(1.0, |counts| counts.surprise(analysis.terms()[term.index()].key));
        let shared = f64::from(analysis.frequencies()[term.index()]).ln_1p();
        rarity * rarity * shared * if analysis.title_terms().contains(term) { 1.5 } else { 1.0 }
    };
    let words = phrase.terms.iter().map(rarity).sum::<f64>() / (phrase.terms.len() as f64).sqrt();
    let fresh = phrase.mentions.iter().filter(|(sentence, _)| draft.allows(*sentence));
    let uses: f64 = fresh.map(|&(sentence, _)| 0.3 + scores[sentence]).sum();
    let count = phrase.mentions.len() as f64;
    // A run of words that occurs once may be an accident of grammar; one that recurs is a name.
    let form = match (phrase.terms.len(), phrase.mentions.len()) {
        (1, _) => 0.6,
        (_, 1) => 0.7,
        _ => 1.5,
    };
    words * uses.sqrt() * form * ((phrase.whole as f64 + 0.3) / (count + 0.3)).sqrt()
}

impl Composer for KeyPhrases {
    fn compose(&self, analysis: &Analysis, pipeline: &Pipeline) -> Result<Summary, Error> {
        let usual = Budget::Sentences((analysis.token_count() / 20).clamp(3, 10));
        let pipeline = Pipeline { budget: pipeline.budget.or(usual), ..*pipeline };
        let draft = Draft::new(analysis, &pipeline)?;
        let scores = normalize(&draft.ranking().scores);
        let scored = phrases::find(analysis, |_| true)
            .into_iter()
            .map(|phrase| (score(&draft, &scores, &phrase), phrase));
        let mut ranked: Vec<_> = scored.filter(|&(score, _)| score > 0.0).collect();
        if ranked.is_empty() {
            return draft.extract(None);
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.truncate(MOST);

        let mut said = vec![false; analysis.term_count()];
        let is_new = |(_, phrase): &&(f64, Phrase)| {
            let fresh = phrase.terms.iter().filter(|term| !said[term.index()]).count();
            // A phrase that builds on a chosen word must recur, to be more than a use of that word.
            let is_new = fresh == phrase.terms.len()
                || fresh * 2 >= phrase.terms.len() && phrase.mentions.len() > 1;
            phrase.terms.iter().for_each(|term| said[term.index()] |= is_new);
            is_new
        };
        let passage = |(order, (score, phrase)): (usize, &(f64, Phrase))| {
            let (sentence, span) = phrase.usual(analysis);
            let mut passage = draft.cite(order, sentence, None);
            passage.text = fold_whitespace(&analysis.document(sentence).text()[span]);
            (passage.span, passage.score, passage.label) = (span, *score, None);
            ((), passage)
        };
        let passages = draft.limit().take(ranked.iter().filter(is_new).enumerate().map(passage));
        draft.finish(passages, Some(ranked[0].1.mentions[0].0), |_| {})
    }
}
