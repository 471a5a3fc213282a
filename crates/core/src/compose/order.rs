//! The order in which a summary is read.
//!
//! Documents follow their dates, and otherwise the order in which they were given; one without a date
//! stays after the one before it. Each document's passages keep their order. Among documents of one
//! date, a passage may come forward to follow another on the same point.

use std::collections::VecDeque;

use crate::analysis::Analysis;
use crate::cues::needs_context;
use crate::summary::Passage;

/// How much greater a cosine must be to bring a passage forward.
const CLOSER: f64 = 0.2;
/// How many documents ahead are looked at, which keeps ordering linear.
const REACH: usize = 16;

/// Orders passages, each of which comes with its sentence.
pub fn for_reading(analysis: &Analysis, passages: &mut Vec<(usize, Passage)>) {
    passages.sort_by_key(|&(sentence, _)| sentence);
    if passages.first().map(|(_, first)| first.document)
        == passages.last().map(|(_, last)| last.document)
    {
        return;
    }
    let mut date = None;
    let dates = analysis.documents().iter().map(|document| {
        date = document.date.as_deref().or(date);
        date
    });
    let dates: Vec<_> = dates.collect();
    let mut sources: Vec<VecDeque<(usize, Passage)>> = Vec::new();
    for (sentence, passage) in passages.drain(..) {
        match sources.last_mut().filter(|source| source[0].1.document == passage.document) {
            Some(source) => source.push_back((sentence, passage)),
            None => sources.push([(sentence, passage)].into()),
        }
    }
    let date = |source: &VecDeque<(usize, Passage)>| dates[source[0].1.document];
    sources.sort_by_key(date);

    let mut sources = VecDeque::from(sources);
    let mut vector = vec![0.0; analysis.term_count()];
    while let Some(first) = sources.front() {
        let mut next = 0;
        if let Some(&(last, _)) = passages.last() {
            let rivals =
                sources.iter().take(REACH).take_while(|source| date(source) == date(first));
            analysis.vectors().add_row(last, 1.0, &mut vector);
            let pull = |(at, source): (usize, &VecDeque<(usize, Passage)>)| {
                let sentence = source[0].0;
                let cosine = analysis.vectors().dot(sentence, &vector);
                match (sentence == last + 1 && needs_context(analysis, sentence), at) {
                    (true, _) => 2.0,
                    (_, 0) => cosine + CLOSER,
                    _ => cosine,
                }
            };
            let pulls: Vec<_> = rivals.enumerate().map(pull).collect();
            next =
                (0..pulls.len()).rev().max_by(|&a, &b| pulls[a].total_cmp(&pulls[b])).unwrap_or(0);
            analysis.vectors().columns(last).for_each(|term| vector[term] = 0.0);
        }
        passages.extend(sources[next].pop_front());
        if sources[next].is_empty() {
            sources.remove(next);
        }
    }
}
