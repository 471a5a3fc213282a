//! Cloze questions (Taylor 1953) from the references: a sentence with one content word left out.
//!
//! They do not depend on the summary, so all systems take the same test.

use foldhash::{HashMap, HashSet};

use super::sliding_window::{MultipleChoice, RADIUS};
use super::words::{Word, terms};

const DISTRACTORS: usize = 3;
/// More gaps than this are thinned evenly, which keeps the cost linear.
const MAX_GAPS: usize = 200;

/// A question for each content word that the source has too. The distractors are words of the source
/// that no reference has, and that are most like the answer in shape and frequency.
pub fn questions(references: &[Word], source: &[Word]) -> Vec<MultipleChoice> {
    let mut counts = HashMap::default();
    for word in source.iter().filter(|word| !word.is_stop) {
        counts.entry(word.key).or_insert((word.shape, 0)).1 += 1;
    }
    let used: HashSet<_> = references.iter().map(|word| word.key).collect();
    let spare = counts.iter().filter(|(key, _)| !used.contains(key));
    let mut spare: Vec<_> = spare.map(|(&key, &kind)| (kind, key)).collect();
    spare.sort_unstable();
    if spare.is_empty() {
        return Vec::new();
    }
    let lines = references.chunk_by(|a, b| a.line == b.line);
    let gaps = lines.flat_map(|line| (0..line.len()).map(move |at| (line, at)));
    let gaps: Vec<_> = gaps.filter(|&(line, at)| counts.contains_key(&line[at].key)).collect();
    let test = |&(line, at): &(&[Word], usize)| {
        let (answer, around) =
            (line[at].key, at.saturating_sub(RADIUS)..line.len().min(at + RADIUS + 1));
        let (shape, count): (_, usize) = counts[&answer];
        let place = spare.partition_point(|&other| other < ((shape, count), answer));
        let mut wrong =
            spare[place.saturating_sub(DISTRACTORS)..spare.len().min(place + DISTRACTORS)].to_vec();
        wrong.sort_by_key(|&((other, times), _)| (other != shape, count.abs_diff(times)));
        let wrong = wrong.iter().take(DISTRACTORS).map(|&(_, key)| key);
        MultipleChoice {
            context: terms(line[around].iter().filter(|word| word.key != answer)),
            choices: [answer].into_iter().chain(wrong).map(|key| vec![key]).collect(),
            answer: 0,
        }
    };
    gaps.iter().step_by(gaps.len().div_ceil(MAX_GAPS).max(1)).map(test).collect()
}
