//! Search snippets: short fragments around the query's matches.
//!
//! The budget, 200 characters unless one is given, is shared among the fragments. Each is the stretch
//! of a sentence that holds the most weight of query words not yet shown, widened by whole words.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Composer, Draft, Pipeline};
use crate::analysis::{Analysis, TermId};
use crate::budget::{Budget, ELLIPSIS, Ledger, Limit};
use crate::document::{Span, fold_whitespace};
use crate::error::Error;
use crate::query::Query;
use crate::summary::{Passage, PassageKind, Summary};

const USUAL_CHARS: usize = 200;
/// Only this many of the most relevant sentences are looked at.
const CANDIDATES: usize = 200;
/// What a word of the query is still worth once a fragment shows it.
const SHOWN: f64 = 0.1;
/// There are only as many fragments as can have about this many words each.
const FEWEST_WORDS: usize = 8;

/// Snippets.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Snippets {
    /// The most fragments.
    #[serde(deserialize_with = "crate::parameter::between::<_, 1, 100>")]
    pub fragments: usize,
}

impl Default for Snippets {
    fn default() -> Self {
        Self { fragments: 3 }
    }
}

/// The weight of the query's words in these tokens, each counted once.
fn weight(
    analysis: &Analysis,
    sentence: usize,
    words: Range<usize>,
    terms: &[(TermId, f64)],
) -> f64 {
    let tokens = &analysis.tokens(sentence)[words];
    terms
        .iter()
        .filter(|(term, _)| tokens.iter().any(|token| token.term == *term))
        .map(|(_, weight)| weight)
        .sum()
}

/// The most relevant sentences, each wording once, with the best-ranked last.
fn candidates(draft: &Draft, query: &Query) -> Vec<usize> {
    let (analysis, scores) = (draft.analysis(), &draft.ranking().scores);
    let relevant = (0..analysis.len()).filter(|&i| query.relevance[i] > 0.0 && draft.allows(i));
    let mut candidates: Vec<_> = relevant.collect();
    candidates.sort_by(|&a, &b| query.relevance[b].total_cmp(&query.relevance[a]));
    let mut seen = foldhash::HashSet::default();
    let is_new = |&i: &usize| seen.insert(analysis.keys(i).collect::<Vec<_>>());
    let mut candidates: Vec<_> = candidates.into_iter().filter(is_new).take(CANDIDATES).collect();
    candidates.sort_by(|&a, &b| scores[a].total_cmp(&scores[b]).then(b.cmp(&a)));
    candidates
}

/// The best stretch of the sentence within this length, if a match fits at all.
fn fragment(
    draft: &Draft,
    terms: &[(TermId, f64)],
    order: usize,
    sentence: usize,
    limit: Limit,
) -> Option<Passage> {
    let (analysis, mut passage) = (draft.analysis(), draft.cite(order, sentence, None));
    let label = passage.label.as_ref().map_or(String::new(), |label| format!("{label}: "));
    let has_room = |text: &str| limit.fits(&format!("{label}{text}"));
    if has_room(&passage.text) {
        return Some(passage);
    }
    let (source, words) = (analysis.document(sentence).text(), analysis.word_spans(sentence));
    let whole = passage.span;
    // `3` of `3.5` would say something else, so a cut falls where no mark joins two words.
    let apart = |at: usize| {
        !matches!(
            &source.as_bytes()[words[at - 1].end..words[at].start],
            [b'!'..=b'~'] | [0xe2, 0x80, 0x99]
        )
    };
    let back = |at: usize| (1..=at).rfind(|&at| apart(at)).unwrap_or(0);
    let on = |at: usize| (at..words.len()).find(|&at| apart(at)).unwrap_or(words.len());
    let span = |at: &Range<usize>| {
        let start = if at.start == 0 { whole.start } else { words[at.start].start };
        Span { start, end: if at.end == words.len() { whole.end } else { words[at.end - 1].end } }
    };
    let text = |at: &Range<usize>| {
        let mark = |cut: bool| if cut { ELLIPSIS.to_string() } else { String::new() };
        mark(at.start > 0) + &fold_whitespace(&source[span(at)]) + &mark(at.end < words.len())
    };
    let fits = |at: &Range<usize>| has_room(&text(at));

    let matches: Vec<_> = (0..words.len())
        .filter(|&at| weight(analysis, sentence, at..at + 1, terms) > 0.0)
        .take(CANDIDATES)
        .collect();
    let core = |first: usize| {
        let stretches = matches[first..].iter().map(|&last| back(matches[first])..on(last + 1));
        stretches.take_while(fits).last()
    };
    let worth = |at: &Range<usize>| weight(analysis, sentence, at.clone(), terms);
    let mut at =
        (0..matches.len()).rev().filter_map(core).max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
    loop {
        let before = at.clone();
        at = Some(at.start..on(at.end + 1).min(words.len())).filter(fits).unwrap_or(at);
        at = Some(back(at.start.saturating_sub(1))..at.end).filter(fits).unwrap_or(at);
        if at == before {
            break;
        }
    }
    passage.spans.clear();
    (passage.text, passage.span, passage.kind) = (text(&at), span(&at), PassageKind::Truncated);
    Some(passage)
}

impl Composer for Snippets {
    fn compose(&self, analysis: &Analysis, pipeline: &Pipeline) -> Result<Summary, Error> {
        let pipeline =
            Pipeline { budget: pipeline.budget.or(Budget::Chars(USUAL_CHARS)), ..*pipeline };
        let draft = Draft::new(analysis, &pipeline)?;
        let Some(query) = draft.query().cloned() else { return draft.extract(None) };
        let (limit, shortest) = (draft.limit(), "around ".repeat(FEWEST_WORDS));
        let (mut candidates, mut terms) = (candidates(&draft, &query), query.terms);
        let Some(&best) = candidates.last() else { return draft.extract(None) };
        let count = self.fragments.min(limit.capacity(&shortest)).clamp(1, candidates.len());
        let (mut ledger, mut passages) = (Ledger::new(limit), Vec::new());
        for others in (0..count).rev() {
            let gain = |&i: &usize| weight(analysis, i, 0..analysis.tokens(i).len(), &terms);
            let sentence = candidates
                .iter()
                .copied()
                .max_by(|a, b| gain(a).total_cmp(&gain(b)))
                .unwrap_or(best);
            candidates.retain(|&i| i != sentence);
            let share = ledger.share(others, &shortest);
            let Some(passage) = fragment(&draft, &terms, passages.len(), sentence, share) else {
                continue;
            };
            let words = analysis.word_spans(sentence).into_iter().zip(analysis.tokens(sentence));
            let shown: Vec<_> = words
                .filter(|(word, _)| passage.span.contains(&word.start))
                .map(|(_, token)| token.term)
                .collect();
            terms
                .iter_mut()
                .filter(|(term, _)| shown.contains(term))
                .for_each(|(_, weight)| *weight *= SHOWN);
            ledger.spend(limit.cost(|| passage.to_string()));
            passages.push((sentence, passage));
        }
        draft.finish(passages, Some(best), |passages| {
            passages.sort_by_key(|&(sentence, _)| sentence)
        })
    }
}
