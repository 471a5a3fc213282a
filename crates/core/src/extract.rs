//! From an analysis to an extractive summary: rank, select, and hold the budget.

use crate::analysis::Analysis;
use crate::budget::{Budget, Limit};
use crate::corpus::Corpus;
use crate::document::fold_whitespace;
use crate::error::Error;
use crate::rank::{Context, Ranker, Ranking};
use crate::select::{Pick, Selection, Selector};
use crate::shorten::{MARK, fitting_start};
use crate::summary::{Explanation, Factor, Passage, PassageKind, Summary};

/// How to make an extract.
#[derive(Clone, Copy)]
pub struct Recipe<'a> {
    /// The method's name, for the record.
    pub name: &'a str,
    /// Scores the sentences.
    pub ranker: &'a dyn Ranker,
    /// Chooses among them.
    pub selector: &'a dyn Selector,
    /// The limit on length.
    pub budget: Budget,
    /// Texts at large, for the rankers that compare with them.
    pub corpus: Option<&'a Corpus>,
    /// Whether each passage says why it was chosen.
    pub explain: bool,
}

/// Summarizes by choosing sentences. Text with words never gives an empty summary.
pub fn extract(analysis: &Analysis, recipe: &Recipe) -> Result<Summary, Error> {
    if analysis.is_empty() {
        return Err(Error::NoWords);
    }
    let mut ranking = recipe.ranker.rank(&Context { analysis, corpus: recipe.corpus })?;
    let limit = recipe.budget.limit(analysis);
    let mut selection = Selection::new(analysis, &ranking.scores, limit);
    recipe.selector.select(&mut selection);
    let best = selection.best();
    let (mut picks, mut warnings) = selection.finish();
    warnings.append(&mut ranking.warnings);

    drop_overflow(analysis, &limit, &mut picks);
    let mut passages = if picks.is_empty() {
        warnings.push("no whole sentence fits the budget, so the best one was cut".into());
        let pick = Pick { sentence: best, gain: 0.0 };
        let mut passages = quote(analysis, &ranking, &[pick], recipe.explain);
        truncate(&mut passages[0], analysis.text(best), &limit)?;
        passages
    } else {
        quote(analysis, &ranking, &picks, recipe.explain)
    };
    passages.sort_by_key(|passage| (passage.document, passage.span.start));
    for run in passages.chunk_by_mut(|a, b| a.document == b.document) {
        let locate = analysis.documents()[run[0].document].locator();
        run.iter_mut().for_each(|passage| passage.location = locate(passage.span.start));
    }
    Ok(Summary { passages, language: analysis.language(), method: recipe.name.into(), warnings })
}

/// Token counts do not quite add up across sentences, so the final text is measured whole.
fn drop_overflow(analysis: &Analysis, limit: &Limit, picks: &mut Vec<Pick>) {
    while limit.separator > 0 && !picks.is_empty() {
        let mut sentences: Vec<_> = picks.iter().map(|pick| pick.sentence).collect();
        sentences.sort_unstable();
        let lines: Vec<_> =
            sentences.into_iter().map(|i| fold_whitespace(analysis.text(i))).collect();
        if limit.measure(&lines.join("\n")) <= limit.length {
            break;
        }
        picks.pop();
    }
}

fn truncate(passage: &mut Passage, sentence: &str, limit: &Limit) -> Result<(), Error> {
    let end = fitting_start(sentence, limit).ok_or(Error::BudgetTooSmall)?;
    passage.text = format!("{}{MARK}", fold_whitespace(&sentence[..end]));
    passage.span.end = passage.span.start + end;
    passage.kind = PassageKind::Truncated;
    Ok(())
}

fn quote(analysis: &Analysis, ranking: &Ranking, picks: &[Pick], explain: bool) -> Vec<Passage> {
    let explainer = explain.then(|| explainer(analysis, ranking));
    let passage = |(order, pick): (usize, &Pick)| {
        let sentence = &analysis.sentences()[pick.sentence];
        Passage {
            text: fold_whitespace(analysis.text(pick.sentence)),
            document: sentence.document,
            span: sentence.span.clone(),
            score: ranking.scores[pick.sentence],
            kind: PassageKind::Verbatim,
            location: Default::default(),
            explanation: explainer.as_ref().map(|explain| explain(order, pick)),
        }
    };
    picks.iter().enumerate().map(passage).collect()
}

fn explainer<'a>(
    analysis: &'a Analysis,
    ranking: &'a Ranking,
) -> impl Fn(usize, &Pick) -> Explanation + 'a {
    const KEY_WORDS: usize = 5;
    let mut descending = ranking.scores.clone();
    descending.sort_by(|a, b| b.total_cmp(a));
    move |order, &Pick { sentence, gain }| {
        let frequencies = analysis.frequencies();
        let mut terms: Vec<_> =
            analysis.counts().columns(sentence).filter(|&term| frequencies[term] > 1).collect();
        terms.sort_by_key(|&term| std::cmp::Reverse(frequencies[term]));
        let factor =
            |(name, values): &(&'static str, Vec<f64>)| Factor { name, value: values[sentence] };
        Explanation {
            rank: descending.partition_point(|&score| score > ranking.scores[sentence]) + 1,
            candidates: analysis.len(),
            pick: order + 1,
            gain,
            factors: ranking.factors.iter().map(factor).collect(),
            key_words: terms
                .iter()
                .take(KEY_WORDS)
                .map(|&term| analysis.form(term).into())
                .collect(),
        }
    }
}
