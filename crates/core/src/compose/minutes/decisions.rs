//! Decisions: sentences that say what was settled, as opposed to what still must be.

use super::pattern::{Pattern, patterns};
use super::utterance::{Utterance, is_long_talk};
use crate::language::lists;

const SURE_ENOUGH: f64 = 1.15;

/// How sure it is that the sentence states a decision, if sure enough.
pub fn confidence(words: &Utterance) -> Option<f64> {
    if words.is_question() {
        return None;
    }
    let text = words.analysis.document(words.sentence).text();
    let announced = words.is(0, "decision|decided|agreed|resolved|approved")
        && text[words.spans[0].end..].starts_with([':', ',']);
    let stated = |pattern: &Pattern| {
        let mut real = words.find(pattern).filter(|found| !words.is_irrealis(found.start));
        // `we're going to the shop` and `let's move on` choose nothing.
        let chooses = |found: &std::ops::Range<usize>| match words.words[found.end - 1].as_str() {
            "go" | "going" => words.is(found.end, "with|for|ahead"),
            "move" | "moving" => !words.is(found.end, "on|onto|along"),
            _ => {
                found.end < words.words.len()
                    || pattern.steps.iter().any(|step| step.choices.starts_with("decided"))
            }
        };
        real.find(chooses).map(|found| {
            pattern.confidence + if words.is(found.end, "with|for") { 0.6 } else { 0.0 }
        })
    };
    let confidence = patterns(lists::DECISIONS)
        .iter()
        .filter_map(stated)
        .chain(announced.then_some(2.5))
        .reduce(f64::max)?;
    let signs = [
        (words.is(0, "so|then|right|alright"), 0.3),
        (words.accepted_by().is_some(), 0.3),
        (is_long_talk(words.analysis), if words.progress() > 0.6 { 0.3 } else { -0.1 }),
        (words.has(0..usize::MAX, "maybe|perhaps|might|probably|if"), -0.6),
    ];
    let confidence = confidence
        + signs.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<f64>();
    (confidence >= SURE_ENOUGH).then_some(confidence)
}
