//! Action items: promises, requests and assignments, with who is to act.

use std::ops::Range;

use super::due;
use super::pattern::{Pattern, pattern};
use super::utterance::{TASKS, Utterance, is_long_talk};
use crate::analysis::{Analysis, WordList};
use crate::document::BlockKind;

/// Of those, the ones that mostly mean something else in talk.
static LOOSE: WordList =
    WordList::new("get put make take find let look talk speak set add call run read bring");
/// Verbs that name no task, even with a date.
static IDLE: WordList = WordList::new(
    "be have see think know say need want like love hope wait start begin stay miss feel leave happen cost rain",
);

/// Who is to act.
#[derive(Clone, Copy, PartialEq)]
enum Party {
    Speaker,
    Group,
    Hearer,
}
use Party::{Group, Hearer, Speaker};

/// What leads up to a task's verb, who is to act, and how sure a sign it is.
static OPENINGS: &[(Pattern, Party, f64)] = &[
    (pattern(&["i", "will|ll|shall", "try?", "to|and?"]), Speaker, 1.2),
    (pattern(&["i", "m|am", "gonna|going|planning|happy", "to?"]), Speaker, 1.0),
    (pattern(&["i", "promise|plan|intend|volunteer|need", "to"]), Speaker, 1.0),
    (pattern(&["i", "can|could"]), Speaker, 1.0),
    (
        pattern(&["i", "will|ll|would|d|should|am|m", "be?", "able|happy|glad|willing", "to"]),
        Speaker,
        1.2,
    ),
    (pattern(&["let", "me"]), Speaker, 0.5),
    (
        pattern(&[
            "can|could|would|will",
            "you|someone|somebody|anyone|anybody|everyone|everybody",
            "please?",
        ]),
        Hearer,
        1.2,
    ),
    (pattern(&["please"]), Hearer, 1.4),
    (pattern(&["feel", "free", "to"]), Hearer, 0.8),
    (pattern(&["like|want|need|ask", "you", "to"]), Hearer, 1.2),
    (pattern(&["you", "will|ll", "be|have|need?", "to?"]), Hearer, 1.0),
    (pattern(&["you", "re|are", "gonna|going", "to?", "be|have?", "to?"]), Hearer, 1.0),
    (pattern(&["you", "need|have|should|must", "to?"]), Hearer, 0.6),
    (pattern(&["we", "will|ll|shall|must", "have|need?", "to?"]), Group, 0.6),
    (pattern(&["we|someone|somebody", "need|needs|should", "to?"]), Group, 0.6),
];
/// Wordings that ask or promise by themselves, whatever follows.
static FORMULAS: &[(Pattern, Party)] = &[
    (pattern(&["let", "me|us", "know"]), Hearer),
    (pattern(&["would|d", "be?", "appreciate|grateful"]), Hearer),
    (pattern(&["if", "you|someone|somebody|anyone", "could|would"]), Hearer),
    (pattern(&["does|do|would|is|are|has", "anyone|anybody|someone|everyone"]), Hearer),
    (pattern(&["any", "volunteers|objections|comments|suggestions|thoughts"]), Hearer),
    (pattern(&["who", "can|will|wants|volunteers"]), Hearer),
    (pattern(&["i", "will|ll|can|should", "be", "there|available|attending"]), Speaker),
];
/// What follows the name of someone who is given a task.
static ASSIGNING: &[Pattern] = &[
    pattern(&["you?", "will|ll|shall|should|must", "be|have?", "to?"]),
    pattern(&["you?", "is|s|are|re", "gonna|going", "to?", "be?"]),
    pattern(&["agreed|offered|promised|volunteered|needs|has|is", "to"]),
    pattern(&["to"]),
];

/// An action item.
pub struct Task {
    pub owner: Option<String>,
    pub due: Option<String>,
    pub confidence: f64,
}

/// The speakers and senders, each with the words of their name.
pub struct People<'a>(Vec<(&'a str, Vec<String>)>);

impl<'a> People<'a> {
    pub fn of(analysis: &Analysis<'a>) -> Self {
        let mut people: Vec<(&str, Vec<String>)> = Vec::new();
        for name in (0..analysis.len()).filter_map(|i| analysis.speaker(i)) {
            if people.len() < 200 && people.iter().all(|(known, _)| *known != name) {
                let words =
                    name.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 1);
                people.push((name, words.map(str::to_ascii_lowercase).collect()));
            }
        }
        Self(people)
    }

    /// The person whom the words before `end` name, and whether they take part.
    fn named(&self, words: &Utterance, end: usize) -> Option<(String, bool)> {
        let is_name = |at: &usize| {
            let word = words.source(*at..*at + 1);
            word.starts_with(char::is_uppercase)
                && !words.analysis.language().is_stop_word(&words.words[*at])
        };
        let last = end.checked_sub(1)?;
        let in_name = |(_, parts): &&(&str, Vec<String>)| {
            parts.contains(&words.words[last]) && (is_name(&last) || parts.len() == 1)
                || parts.len() > 1
                    && words.words[..end]
                        .windows(parts.len())
                        .rev()
                        .take(2)
                        .any(|said| said == parts)
        };
        let mut people = self.0.iter().filter(in_name);
        if let (Some((name, _)), None) = (people.next(), people.next()) {
            return Some((crate::document::fold_whitespace(name), true));
        }
        let start = (end.saturating_sub(3)..end).rev().take_while(is_name).last()?;
        Some((crate::document::fold_whitespace(words.source(start..end)), false))
    }

    fn owner(&self, party: Party, words: &Utterance, opening: &Range<usize>) -> Option<String> {
        match party {
            Speaker => words.analysis.speaker(words.sentence).map(String::from),
            Hearer => self.hearer(words, opening),
            Group => None,
        }
    }

    /// Whom a request is put to: the one it names, or who agrees to it, or the only other person.
    fn hearer(&self, words: &Utterance, opening: &Range<usize>) -> Option<String> {
        let text = words.analysis.document(words.sentence).text();
        let set_off = |at: usize| {
            at > 0
                && text[words.spans[at - 1].end..words.spans[at].start]
                    .contains([',', ':', '—', '–'])
        };
        let before = (1..=opening.start)
            .rev()
            .filter(|&end| set_off(end))
            .find_map(|end| self.named(words, end));
        let last = words.words.len();
        let named = before.or_else(|| self.named(words, last).filter(|_| set_off(last - 1)));
        let speaker = words.analysis.speaker(words.sentence);
        let other = self
            .0
            .iter()
            .map(|(name, _)| *name)
            .find(|name| self.0.len() == 2 && Some(*name) != speaker);
        named.map(|(name, _)| name).or_else(|| words.accepted_by().or(other).map(String::from))
    }
}

/// The action item that the sentence states, if it does.
pub fn find(words: &Utterance, people: &People) -> Option<Task> {
    let (mut candidates, is_written) =
        (Vec::new(), words.analysis.kind(words.sentence) != BlockKind::Turn);
    for &(ref pattern, party, confidence) in OPENINGS {
        let asks = party == Hearer && !words.is_question() || pattern.steps[0].starts_with("can");
        for opening in words.find(pattern).filter(|_| asks || !words.is_question()) {
            let owner = people.owner(party, words, &opening);
            candidates.push((opening, owner, confidence));
        }
    }
    for pattern in ASSIGNING.iter().filter(|_| !words.is_question()) {
        for opening in words.find(pattern) {
            let Some((name, present)) = people.named(words, opening.start) else { continue };
            // `Ann to book a room` opens a line of notes; elsewhere `to` says little.
            if pattern.steps.len() > 1
                || opening.start <= 3 && !words.has(0..opening.start, "to|for|with|from")
            {
                candidates.push((opening, Some(name), if present { 1.5 } else { 0.7 }));
            }
        }
    }
    // `Send me the figures` asks without a word of asking.
    let commands = TASKS.has(words.keys[0])
        && !words.words[0].ends_with("ing")
        && !words.words[0].ends_with("ed")
        && words.is(1, "me|us|the|your|it|them");
    candidates.extend(commands.then(|| (0..0, people.hearer(words, &(0..0)), 0.7)));
    let formula = FORMULAS.iter().find_map(|&(ref pattern, party)| {
        let found =
            words.find(pattern).find(|found| pattern.steps[0] != "who" || found.start == 0)?;
        Some((if is_written { 1.2 } else { 0.7 }, people.owner(party, words, &found)))
    });
    let listed = words.matches(0, &const { pattern(&["action|todo", "item|point?"]) }).is_some()
        || words.find(&const { pattern(&["action", "item|point"]) }).next().is_some();
    if candidates.is_empty() && formula.is_none() && !listed {
        return None;
    }

    let due = due::find(words);
    // A writer who says `I will` means it, whatever the verb.
    let doubt = if is_written { -0.15 } else { -0.7 };
    let weigh = |(opening, owner, confidence): (Range<usize>, Option<String>, f64)| {
        let verb = *words.keys.get(opening.end)?;
        let denied = words.has(opening.end..opening.end + 1, "not|t|never");
        let stop = words.analysis.language().is_stop_word(&words.words[opening.end]);
        let task = match (TASKS.has(verb), LOOSE.has(verb)) {
            _ if denied
                || words.is_irrealis(opening.start) && !words.is(opening.start, "please|let") =>
            {
                None
            }
            (true, loose) => Some(if loose { doubt / 3.0 } else { 0.4 }),
            _ if words.is(opening.end, "have") && due.is_some() => Some(0.0),
            _ if words.is(opening.end, "do|doing") => Some(-0.3),
            _ => (!IDLE.has(verb) && !stop).then_some(doubt),
        };
        Some((confidence + task?, owner))
    };
    let best = candidates
        .into_iter()
        .rev()
        .filter_map(weigh)
        .chain(formula)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let (confidence, owner) = best.or(listed.then_some((0.0, None)))?;
    let signs = [
        (listed, 2.0),
        (due.is_some(), 1.0),
        (is_long_talk(words.analysis), if words.progress() > 0.88 { 0.3 } else { -1.2 }),
        (words.has(0..usize::MAX, "now|here") && due.is_none(), -0.5),
    ];
    let confidence = confidence
        + signs.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<f64>();
    (confidence >= 1.0).then_some(Task { owner, due, confidence })
}
