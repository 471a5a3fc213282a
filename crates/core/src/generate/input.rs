//! What a generator reads. A text that fits its window goes in whole; of a longer one, the extractive
//! pipeline chooses what fits, from the whole or from each of several sections.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Generator;
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::compose::{Draft, Pipeline};
use crate::error::Error;
use crate::revise::{DisfluencyFilter, Reviser};
use crate::split::is_punctuated;
use crate::words;

/// Up to this many windows of text make one section.
const SECTION: f64 = 6.0;
/// Unless told, it reads no more sections than this, so that any length takes a bounded time.
const USUAL_SECTIONS: usize = 8;
const MOST_SECTIONS: usize = 500;
/// A model that cannot be told the query writes about all that it reads, so it gets this many words,
const ON_QUERY: usize = 160;
/// and no more than this for each sentence that matches.
const AROUND_MATCH: usize = 70;
/// No token has more bytes than this on average, so a longer text need not be measured.
const TOKEN: usize = 16;

/// What to do with a text that is longer than the window.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LongInput {
    /// Select for a query or a few pages, and otherwise select from each of up to eight sections.
    #[default]
    Auto,
    /// Read one window of the best sentences.
    Select,
    /// Read everything, section by section.
    Sections,
}

/// What is read at one time.
pub struct Part {
    pub text: String,
    pub sentences: Vec<usize>,
}

/// The sentences as one text. Where they are neighbours on a line, it is the source's own text.
fn join(analysis: &Analysis, sentences: &[usize]) -> String {
    if analysis.is_spoken() {
        let lines = sentences.iter().map(|&i| DisfluencyFilter.revise(analysis, i).line());
        return lines.collect::<Vec<_>>().join(" ");
    }
    let mut text = String::new();
    for (at, &i) in sentences.iter().enumerate() {
        let (source, sentence) = (analysis.document(i).text(), &analysis.sentences()[i]);
        let next = analysis.sentences().get(i + 1).filter(|next| next.position > 0);
        let before = if sentence.position == 0 { &source[..sentence.span.start] } else { "" };
        let after = &source[sentence.span.end..next.map_or(source.len(), |next| next.span.start)];
        let goes_on = next.is_none() || sentences.get(at + 1) == Some(&(i + 1));
        text += before.rsplit(['\n', '\r']).next().unwrap_or_default();
        text += analysis.row_text(i).as_ref().map_or(analysis.text(i), |row| &row.text);
        if goes_on && !after.contains(['\n', '\r']) {
            text += after;
        } else if at + 1 < sentences.len() && !is_punctuated(analysis.text(i)) {
            text += ".";
        }
        if next.is_none() || !goes_on || after.contains(['\n', '\r']) {
            text += "\n";
        }
    }
    // Spaces within a line stay as they are, so that a model writes what it does under other tools.
    let lines = text.split(['\n', '\r', '\x0c']).map(str::trim).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ")
}

/// `count` runs of sentences with about as many words each.
fn sections(analysis: &Analysis, count: usize) -> Vec<Range<usize>> {
    let (mut sections, mut words) = (Vec::<Range<usize>>::new(), 0);
    for i in 0..analysis.len() {
        let is_due = words * count >= sections.len() * analysis.token_count();
        match sections.last_mut().filter(|_| !is_due) {
            Some(last) => last.end += 1,
            None => sections.push(i..i + 1),
        }
        words += analysis.tokens(i).len();
    }
    sections
}

struct Reader<'a> {
    draft: &'a Draft<'a>,
    generator: &'a dyn Generator,
}

impl Reader<'_> {
    /// These sentences, less those that the reader knows, if they fit.
    fn whole(&self, sentences: impl Iterator<Item = usize>) -> Option<Part> {
        let (analysis, window) = (self.draft.analysis(), self.generator.window());
        let sentences: Vec<_> = sentences.filter(|&i| self.draft.allows(i)).collect();
        let bytes: usize = sentences.iter().map(|&i| analysis.text(i).len()).sum();
        let text = (bytes / TOKEN <= window).then(|| join(analysis, &sentences))?;
        (self.generator.measure(&text) <= window).then_some(Part { text, sentences })
    }

    /// The best sentences of a range that fit the window, up to so many words.
    fn best(&self, range: Range<usize>, words: usize) -> Result<Option<Part>, Error> {
        let (analysis, budget) = (self.draft.analysis(), Budget::Words(words));
        let part = (range.len() < analysis.len()).then(|| analysis.part(range.clone(), ""));
        let draft = match &part {
            Some(part) => {
                Draft::new(part, &Pipeline { budget, explain: false, ..*self.draft.pipeline() })?
            }
            None => self.draft.clone().within(budget.limit(analysis)),
        };
        let picks = draft.select(None).picks;
        let fitting = |count: usize| {
            let mut sentences: Vec<_> =
                picks[..count].iter().map(|pick| range.start + pick.sentence).collect();
            sentences.sort_unstable();
            self.whole(sentences.into_iter())
        };
        let counts: Vec<_> = (1..=picks.len()).collect();
        Ok(fitting(counts.partition_point(|&count| fitting(count).is_some())))
    }
}

/// The parts to write from, which may be none. A summary has room for `wanted` sentences.
pub fn parts(
    draft: &Draft,
    generator: &dyn Generator,
    long: LongInput,
    wanted: usize,
) -> Result<Vec<Part>, Error> {
    let (analysis, reader, all) =
        (draft.analysis(), Reader { draft, generator }, 0..draft.analysis().len());
    let focus = draft.pipeline().focus;
    let is_focused =
        draft.query().is_some() || !focus.interests.is_empty() || focus.liked.is_some();
    let sample: Vec<_> =
        all.clone().step_by(all.len() / 64 + 1).map(|i| analysis.text(i)).collect();
    let sample = sample
        .iter()
        .map(|text| &text[..text.floor_char_boundary(2000)])
        .collect::<Vec<_>>()
        .join(" ");
    let per_word = generator.measure(&sample).max(1) as f64 / words::count(&sample).max(1) as f64;
    let room = generator.window() as f64 / per_word;
    let windows = all.clone().map(|i| words::count(analysis.text(i))).sum::<usize>() as f64 / room;

    let parts = if is_focused && !generator.follows_instructions() && long != LongInput::Sections {
        let relevance =
            draft.query().filter(|query| query.is_answered()).map(|query| &query.relevance);
        let matches = relevance
            .map_or(usize::MAX, |relevance| relevance.iter().filter(|&&share| share > 0.0).count());
        let words =
            ON_QUERY.max(wanted.saturating_mul(30)).min(matches.saturating_mul(AROUND_MATCH));
        vec![reader.best(all, words.min(room as usize))?]
    } else if let Some(whole) = reader.whole(all.clone()) {
        vec![Some(whole)]
    } else {
        let count = match long {
            LongInput::Sections => ((windows * 1.2).ceil() as usize).clamp(2, MOST_SECTIONS),
            LongInput::Auto if !is_focused => {
                ((windows / SECTION).ceil() as usize).min(USUAL_SECTIONS).min(wanted)
            }
            _ => 1,
        };
        // A model that writes a few sentences mostly draws on what it reads first, so more would be wasted.
        let share = if long == LongInput::Auto && count > 2 && !generator.follows_instructions() {
            0.5
        } else {
            1.1
        };
        let part = |range: Range<usize>| match reader.whole(range.clone()) {
            Some(whole) => Ok(Some(whole)),
            None => reader.best(range, (room * share) as usize + 1),
        };
        sections(analysis, count.max(1)).into_iter().map(part).collect::<Result<_, _>>()?
    };
    Ok(parts.into_iter().flatten().filter(|part| !part.sentences.is_empty()).collect())
}
