//! The kinds of summary that are made by compression.

use std::rc::Rc;

use gistmill_core::compose::Draft;
use gistmill_core::revise::{Reviser, Shortener, Speech, Wording};
use gistmill_core::{Analysis, Budget, Composer, Error, Recipe, Summary};
use serde::{Deserialize, Serialize};

use super::Style;
use crate::models::Models;
use crate::repeats::once_each;

/// Every sentence, shortened. With a length to meet, all are cut by one bar, the lowest that fits; if
/// none does, the selector leaves sentences out.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Compress {}

/// The best sentence, cut down to a headline. A budget can only make it shorter.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Headline {}

/// The wordings of a run of sentences, from this one on.
struct Settled(usize, Vec<Wording>);

impl Reviser for Settled {
    fn revise(&self, _: &Analysis, sentence: usize) -> Wording {
        self.1[sentence - self.0].clone()
    }
}

/// The lowest bar from `least` up that fits, to within a thousandth.
fn lowest_threshold(least: f64, fits: impl Fn(f64) -> bool) -> Option<f64> {
    if fits(least) {
        return Some(least);
    }
    let halve = |(low, high): (f64, f64), _| {
        let middle = low.midpoint(high);
        if fits(middle) { (low, middle) } else { (middle, high) }
    };
    fits(1.0).then(|| (0..10).fold((least, 1.0), halve).1)
}

impl Composer for Compress {
    fn is_extract(&self) -> bool {
        false
    }

    fn compose(&self, analysis: &Analysis, recipe: &Recipe) -> Result<Summary, Error> {
        let sentence_compressor = Models::of(analysis).sentence_compressor(analysis.language())?;
        let recipe = Recipe { budget: recipe.budget.or(Budget::Sentences(usize::MAX)), ..*recipe };
        let mut draft = Draft::new(analysis, &recipe)?;
        draft.warnings.extend(sentence_compressor.warning());
        let limit = draft.limit;
        let spoken: Vec<_> = (0..analysis.len()).map(|i| Speech.revise(analysis, i)).collect();
        let texts = spoken.iter().map(|wording| &*wording.text);
        let scored = once_each(texts, |text| {
            analysis.proceed().map(|()| Rc::new(sentence_compressor.score(text, Style::Sentence)))
        });
        let wording = |i: usize, short: Wording| spoken[i].narrowed(short, analysis, i);
        let new: Vec<_> = (0..analysis.len()).filter(|&i| !draft.is_known(i)).collect();
        let (whole, wordings) = if limit.by_length {
            let scored = scored.collect::<Result<Vec<_>, _>>()?;
            let threshold = lowest_threshold(0.0, |threshold| {
                let line = |&i: &usize| {
                    Wording { label: spoken[i].label.clone(), ..scored[i].compress(threshold) }
                        .line()
                };
                limit.measure(&new.iter().map(line).collect::<Vec<_>>().join("\n")) <= limit.length
            });
            if threshold.is_none() {
                draft.warnings.push(
                    "the budget is too small for every sentence, so the best were kept".into(),
                );
            }
            let cut = scored.iter().enumerate().map(|(i, scored)| {
                wording(i, scored.compress(threshold.unwrap_or(scored.default_threshold())))
            });
            (threshold.is_some(), cut.collect())
        } else {
            let cut = scored.enumerate().map(|(i, scored)| {
                scored.map(|scored| wording(i, scored.compress(scored.default_threshold())))
            });
            (new.len() <= limit.sentences, cut.collect::<Result<_, _>>()?)
        };
        let settled = Settled(0, wordings);
        if !whole {
            return draft.extract(Some(&settled));
        }
        let passages =
            new.iter().enumerate().map(|(order, &i)| ((), draft.cite(order, i, Some(&settled))));
        draft.finish(passages.collect(), new.first().copied(), |_| {})
    }
}

impl Composer for Headline {
    fn is_extract(&self) -> bool {
        false
    }

    fn compose(&self, analysis: &Analysis, recipe: &Recipe) -> Result<Summary, Error> {
        let sentence_compressor = Models::of(analysis).sentence_compressor(analysis.language())?;
        let one = Recipe { budget: Budget::Sentences(1), ..*recipe };
        let mut draft = Draft::new(analysis, &one)?;
        draft.warnings.extend(sentence_compressor.warning());
        let (picks, best) = draft.select(None);
        let Some(best) = picks.first().map(|pick| pick.sentence).or(best) else {
            return draft.finish(Vec::<((), _)>::new(), None, |_| {});
        };
        let limit = recipe.budget.or(one.budget).limit(analysis);
        let spoken = Speech.revise(analysis, best);
        let scored = sentence_compressor.score(&spoken.text, Style::Headline);
        let wording = |threshold| spoken.narrowed(scored.compress(threshold), analysis, best);
        let threshold = lowest_threshold(scored.default_threshold(), |threshold| {
            limit.measure(&wording(threshold).line()) <= limit.length
        });
        let passage = threshold.map(|threshold| {
            ((), draft.cite(0, best, Some(&Settled(best, vec![wording(threshold)]))))
        });
        draft.limit = limit;
        draft.finish(passage.into_iter().collect(), Some(best), |_| {})
    }
}
