//! Decisions: sentences that say what was settled, as opposed to what still must be.

use super::pattern::{Pattern, pattern};
use super::utterance::{Utterance, is_long_talk};

const SURE_ENOUGH: f64 = 1.15;

const SETTLED: &str = "decided|agreed|resolved|approved|settled|concluded|chose|chosen";
const CHOOSING: &str = "go|going|stick|sticking|use|using|keep|keeping|drop|dropping|skip|scrap|adopt|choose|\
    pick|switch|switching|move|moving|postpone|cancel|delay|leave|stay|launch|ship|hire|freeze";
const MAKING: &str = "have|having|do|make|put|include|take|need|be";

/// Wordings of a decision, and how sure a sign each is.
static WORDINGS: &[(Pattern, f64)] = &[
    (
        pattern(&[
            "we|i|they|team|group|board|committee|council|everyone|everybody",
            "ve|have|has|had|re|are?",
            SETTLED,
        ]),
        2.0,
    ),
    (pattern(&["is|s|was|were|been|are", SETTLED]), 1.6),
    (pattern(&["decision|consensus|conclusion|verdict", "is|was|s"]), 1.8),
    (pattern(&["final", "decision|answer|choice"]), 1.0),
    (pattern(&["let", "s|us", CHOOSING]), 1.4),
    (pattern(&["we", "will|ll|shall", CHOOSING]), 1.4),
    (pattern(&["we", "re|are", "not?", "gonna|going?", "to?", CHOOSING]), 1.4),
    (pattern(&["we", "won", "t"]), 0.8),
    // A proposal is a decision if it is accepted, or is made as a conclusion.
    (pattern(&["we", "should|d", "not?", CHOOSING]), 0.9),
    (pattern(&["we", "should", "not?", MAKING]), 0.7),
    (pattern(&["we", "want", "to?"]), 0.6),
    (pattern(&["it|they", "should|must|has|needs", "to?", "be|have"]), 0.6),
    (pattern(&["so|then", "no"]), 0.7),
    (pattern(&["go|going", "with|for"]), 0.8),
    (pattern(&["we", "will|ll|shall", "not?", MAKING]), 0.7),
    (pattern(&["we|it", "re|are|s|is", "not?", "gonna|going", "to?", MAKING]), 0.7),
    (pattern(&["it", "will|ll", MAKING]), 0.5),
];

/// How sure it is that the sentence states a decision, if sure enough.
pub fn confidence(words: &Utterance) -> Option<f64> {
    if words.is_question() {
        return None;
    }
    let text = words.analysis.document(words.sentence).text();
    let announced = words.is(0, "decision|decided|agreed|resolved|approved")
        && text[words.spans[0].end..].starts_with([':', ',']);
    let stated = |(pattern, confidence): &(Pattern, f64)| {
        let mut real = words.find(pattern).filter(|found| !words.is_irrealis(found.start));
        // `we're going to the shop` and `let's move on` choose nothing.
        let chooses = |found: &std::ops::Range<usize>| match words.words[found.end - 1].as_str() {
            "go" | "going" => words.is(found.end, "with|for|ahead"),
            "move" | "moving" => !words.is(found.end, "on|onto|along"),
            _ => found.end < words.words.len() || pattern.steps.contains(&SETTLED),
        };
        real.find(chooses)
            .map(|found| confidence + if words.is(found.end, "with|for") { 0.6 } else { 0.0 })
    };
    let confidence =
        WORDINGS.iter().filter_map(stated).chain(announced.then_some(2.5)).reduce(f64::max)?;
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
