//! An outline: a short summary under each heading.
//!
//! Each section is summarized as an input of its own, with its heading for a title. Without a budget a
//! section gets up to three sentences, and a long document is outlined by its outer headings. With one,
//! every section gets a sentence before any gets two,
//! and the rest goes to sections by their size. Documents without headings are a section each.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Composer, Draft, Pipeline};
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::document::{Document, Section};
use crate::error::Error;
use crate::revise::DisfluencyFilter;
use crate::summary::{Heading, Summary};

/// Without a budget, inner headings are left out until no more sections than this remain.
const MOST_SECTIONS: usize = 60;
/// Deeper levels count as this one.
const DEEPEST: u8 = 7;

/// The outline.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Outline {}

/// The heading of a sentence: that of its innermost section with a title, of this level or an outer one.
fn heading(analysis: &Analysis, sentence: usize, level: u8) -> Option<Heading> {
    let (document, several) = (analysis.document(sentence), analysis.documents().len() > 1);
    let listed = analysis.sections(sentence).filter(|section| is_listed(document, section, level));
    // A title stands over the whole outline already.
    let mut headings = listed
        .enumerate()
        .filter(|&(above, section)| above == 0 || several || !document.is_title(section))
        .map(|(_, section)| Heading {
            text: document.heading(section),
            level: section.level,
            parents: Vec::new(),
        });
    let name = document.title.as_ref().or(document.name.as_ref()).filter(|_| several);
    let own = headings
        .next()
        .or_else(|| Some(Heading { text: name?.clone(), level: 1, parents: Vec::new() }))?;
    let mut parents = Vec::from_iter(headings);
    parents.reverse();
    Some(Heading { parents, ..own })
}

/// A clause with no title is listed under its parent, if there is one to list.
fn is_listed(document: &Document, section: &Section, level: u8) -> bool {
    let is_outermost = || {
        section.parent.is_none_or(|parent| document.is_title(&document.sections()[parent]))
            && !document.text()[section.number].ends_with(')')
    };
    section.level.min(DEEPEST) <= level
        && (section.is_heading || !section.title.is_empty() || is_outermost())
}

/// The runs of sentences that stand under one heading of this level or an outer one.
fn sections(analysis: &Analysis, level: u8) -> Vec<(Range<usize>, Option<Heading>)> {
    let own = |&i: &usize| {
        (
            analysis.sentences()[i].document,
            analysis
                .sections(i)
                .find(|section| is_listed(analysis.document(i), section, level))
                .map(|section| section.span.start),
        )
    };
    let sentences = Vec::from_iter(0..analysis.len());
    let runs = sentences.chunk_by(|a, b| own(a) == own(b));
    runs.map(|run| (run[0]..run[0] + run.len(), heading(analysis, run[0], level))).collect()
}

impl Composer for Outline {
    fn compose(&self, analysis: &Analysis, pipeline: &Pipeline) -> Result<Summary, Error> {
        let draft = Draft::new(analysis, pipeline)?;
        let automatic = draft.limit().is_automatic();
        let mut levels = (0..=DEEPEST).rev().map(|level| sections(analysis, level));
        let mut sections = levels.next().unwrap_or_default();
        while automatic
            && sections.len() > MOST_SECTIONS
            && let Some(outer) = levels.next().filter(|outer| outer.len() > 2)
        {
            sections = outer;
        }
        if sections.len() == 1 {
            return draft
                .warning(["the text has no sections, so this is a plain summary"])
                .extract(DisfluencyFilter::of(analysis));
        }
        let mut ranked = Vec::new();
        for (range, heading) in &sections {
            let part =
                analysis.part(range.clone(), heading.as_ref().map_or("", |heading| &heading.text));
            let most = if automatic {
                1 + usize::from(part.len() > 8) + usize::from(part.len() > 30)
            } else {
                part.len()
            };
            let pipeline = Pipeline { budget: Budget::Sentences(most), ..*pipeline };
            let section = Draft::new(&part, &pipeline)?;
            let merit = range.clone().map(|i| draft.ranking().scores[i]).fold(0.0, f64::max);
            for (order, pick) in section.select(None).picks.into_iter().enumerate() {
                let mut passage = section.quote(order, pick, None);
                passage.heading.clone_from(heading);
                let turn = order as f64 / (part.len() as f64).sqrt();
                ranked.push((turn, merit, range.start + pick.sentence, passage));
            }
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1)));
        let best = ranked.first().map(|&(_, _, sentence, _)| sentence);
        let ranked = ranked.into_iter().map(|(_, _, sentence, passage)| (sentence, passage));
        let passages = if automatic { ranked.collect() } else { draft.limit().take(ranked) };
        draft.finish(passages, best, |passages| passages.sort_by_key(|&(sentence, _)| sentence))
    }
}
