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
use crate::document::{Block, BlockKind, fold_whitespace};
use crate::error::Error;
use crate::revise::DisfluencyFilter;
use crate::summary::{Heading, Summary};

/// Without a budget, inner headings are left out until no more sections than this remain.
const MOST_SECTIONS: usize = 60;

/// The outline.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Outline {}

/// A heading of unknown level counts as the innermost.
fn depth(heading: &Block) -> u8 {
    if heading.level == 0 { 7 } else { heading.level.min(7) }
}

/// The runs of sentences that stand under one heading of this level or an outer one.
fn sections(analysis: &Analysis, level: u8) -> Vec<(Range<usize>, Option<Heading>)> {
    let mut sections: Vec<(Range<usize>, _)> = Vec::new();
    let mut passed = 0;
    for (i, sentence) in analysis.sentences().iter().enumerate() {
        let document = analysis.document(i);
        let between =
            &document.blocks()[if sentence.position == 0 { 0 } else { passed }..sentence.block];
        passed = sentence.block;
        let heading = between
            .iter()
            .rfind(|block| block.kind == BlockKind::Heading && depth(block) <= level)
            .map(|block| {
                let text = document.text()[block.span].trim_start_matches(['#', ' ']);
                Heading { text: fold_whitespace(text), level: block.level.max(1) }
            });
        match sections.last_mut() {
            Some((range, _)) if heading.is_none() && sentence.position > 0 => range.end += 1,
            _ => {
                let name = document.title.as_ref().or(document.name.as_ref());
                let name = name.filter(|_| analysis.documents().len() > 1);
                let of_document = name.map(|text| Heading { text: text.clone(), level: 1 });
                sections.push((i..i + 1, heading.or(of_document)));
            }
        }
    }
    sections
}

impl Composer for Outline {
    fn compose(&self, analysis: &Analysis, pipeline: &Pipeline) -> Result<Summary, Error> {
        let draft = Draft::new(analysis, pipeline)?;
        let automatic = draft.limit().is_automatic();
        let mut levels = (0..=7).rev().map(|level| sections(analysis, level));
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
