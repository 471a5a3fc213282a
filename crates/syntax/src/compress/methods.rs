//! The kinds of summary that are made by compression.

use std::rc::Rc;

use gistmill_core::compose::Draft;
use gistmill_core::revise::{DisfluencyFilter, Reviser, Revision, Shortener};
use gistmill_core::select::Selected;
use gistmill_core::{Analysis, Budget, Cancel, Composer, Error, Pipeline, Summary};

use super::{SentenceCompressor, Style};
use crate::repeats::once_each;

/// Every sentence, shortened. With a length to meet, all are cut by one bar, the lowest that fits; if
/// none does, the selector leaves sentences out.
#[derive(Debug, Clone, Copy)]
pub struct Compress<'a>(pub SentenceCompressor<'a>);

/// The best sentence, cut down to a headline. A budget can only make it shorter.
#[derive(Debug, Clone, Copy)]
pub struct Headline<'a>(pub SentenceCompressor<'a>);

/// The wordings of a run of sentences, from this one on.
struct Precomputed(usize, Vec<Revision>);

impl Reviser for Precomputed {
    fn revise(&self, _: &Analysis, sentence: usize) -> Revision {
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

impl Composer for Compress<'_> {
    fn compose(&self, analysis: &Analysis, pipeline: &Pipeline) -> Result<Summary, Error> {
        let pipeline =
            Pipeline { budget: pipeline.budget.or(Budget::Sentences(usize::MAX)), ..*pipeline };
        let draft = Draft::new(analysis, &pipeline)?.warning(self.0.warning());
        let limit = draft.limit();
        let spoken: Vec<_> =
            (0..analysis.len()).map(|i| DisfluencyFilter.revise(analysis, i)).collect();
        let texts = spoken.iter().map(|revision| &*revision.text);
        let scored = once_each(texts, |text| {
            Cancel::check(pipeline.cancel).map(|()| Rc::new(self.0.score(text, Style::Sentence)))
        });
        let revision = |i: usize, short: Revision| spoken[i].narrowed(short, analysis, i);
        let new: Vec<_> = (0..analysis.len()).filter(|&i| draft.allows(i)).collect();
        let (whole, revisions) = if limit.is_length() {
            let scored = scored.collect::<Result<Vec<_>, _>>()?;
            let threshold = lowest_threshold(0.0, |threshold| {
                let line = |&i: &usize| {
                    Revision { label: spoken[i].label.clone(), ..scored[i].compress(threshold) }
                        .line()
                };
                limit.fits_lines(new.iter().map(line))
            });
            let cut = scored.iter().enumerate().map(|(i, scored)| {
                revision(i, scored.compress(threshold.unwrap_or(scored.default_threshold())))
            });
            (threshold.is_some(), cut.collect())
        } else {
            let cut = scored.enumerate().map(|(i, scored)| {
                scored.map(|scored| revision(i, scored.compress(scored.default_threshold())))
            });
            (new.len() <= limit.sentences(), cut.collect::<Result<_, _>>()?)
        };
        let precomputed = Precomputed(0, revisions);
        if !whole {
            let warning = "the budget is too small for every sentence, so the best were kept";
            return draft.warning(limit.is_length().then_some(warning)).extract(Some(&precomputed));
        }
        let passages = new
            .iter()
            .enumerate()
            .map(|(order, &i)| ((), draft.cite(order, i, Some(&precomputed))));
        let passages = passages.collect();
        draft.finish(passages, new.first().copied(), |_| {})
    }
}

impl Composer for Headline<'_> {
    fn compose(&self, analysis: &Analysis, pipeline: &Pipeline) -> Result<Summary, Error> {
        let one = Pipeline { budget: Budget::Sentences(1), ..*pipeline };
        let draft = Draft::new(analysis, &one)?.warning(self.0.warning());
        let Selected { picks, best, warnings } = draft.select(None);
        let draft = draft.warning(warnings);
        let Some(best) = picks.first().map(|pick| pick.sentence).or(best) else {
            return draft.finish(Vec::<((), _)>::new(), None, |_| {});
        };
        let limit = pipeline.budget.or(one.budget).limit(analysis);
        let spoken = DisfluencyFilter.revise(analysis, best);
        let scored = self.0.score(&spoken.text, Style::Headline);
        let revision = |threshold| spoken.narrowed(scored.compress(threshold), analysis, best);
        let threshold = lowest_threshold(scored.default_threshold(), |threshold| {
            limit.fits(&revision(threshold).line())
        });
        let passage = threshold.map(|threshold| {
            ((), draft.cite(0, best, Some(&Precomputed(best, vec![revision(threshold)]))))
        });
        draft.within(limit).finish(passage.into_iter().collect(), Some(best), |_| {})
    }
}
