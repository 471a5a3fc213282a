//! Action items: promises, requests and assignments, with who is to act.

use std::ops::Range;

use super::due;
use super::pattern::patterns;
use super::utterance::{Utterance, is_long_talk};
use crate::analysis::Analysis;
use crate::document::BlockKind;
use crate::language::lists::{
    ASSIGNMENTS, GROUP_TASKS, IDLE_VERBS, LOOSE_TASK_VERBS, NEGATIONS, PROMISES, REQUESTS,
    TASK_VERBS, WHOLE_PROMISES, WHOLE_REQUESTS,
};

/// Who is to act.
#[derive(Clone, Copy, PartialEq)]
enum Party {
    Speaker,
    Group,
    Hearer,
}
use Party::{Group, Hearer, Speaker};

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
    let by_party = |(list, party)| patterns(list).iter().map(move |pattern| (pattern, party));
    for (pattern, party) in [(PROMISES, Speaker), (REQUESTS, Hearer), (GROUP_TASKS, Group)]
        .into_iter()
        .flat_map(by_party)
    {
        let asks =
            party == Hearer && !words.is_question() || pattern.steps[0].choices.starts_with("can");
        for opening in words.find(pattern).filter(|_| asks || !words.is_question()) {
            let owner = people.owner(party, words, &opening);
            candidates.push((opening, owner, pattern.confidence));
        }
    }
    for pattern in patterns(ASSIGNMENTS).iter().filter(|_| !words.is_question()) {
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
    let commands = TASK_VERBS.has_english(words.keys[0])
        && !words.words[0].ends_with("ing")
        && !words.words[0].ends_with("ed")
        && words.is(1, "me|us|the|your|it|them");
    candidates.extend(commands.then(|| (0..0, people.hearer(words, &(0..0)), 0.7)));
    let formula = [(WHOLE_REQUESTS, Hearer), (WHOLE_PROMISES, Speaker)]
        .into_iter()
        .flat_map(by_party)
        .find_map(|(pattern, party)| {
            let found = words
                .find(pattern)
                .find(|found| pattern.steps[0].choices != "who" || found.start == 0)?;
            Some((if is_written { 1.2 } else { 0.7 }, people.owner(party, words, &found)))
        });
    let listed = words.is(0, "action|todo")
        || (1..words.words.len())
            .any(|at| words.is(at, "action") && words.is(at + 1, "item|point"));
    if candidates.is_empty() && formula.is_none() && !listed {
        return None;
    }

    let due = due::find(words);
    // A writer who says `I will` means it, whatever the verb.
    let doubt = if is_written { -0.15 } else { -0.7 };
    let weigh = |(opening, owner, confidence): (Range<usize>, Option<String>, f64)| {
        let verb = *words.keys.get(opening.end)?;
        let denied = words.is_in(opening.end, NEGATIONS);
        let stop = words.analysis.language().is_stop_word(&words.words[opening.end]);
        let task = match (TASK_VERBS.has_english(verb), LOOSE_TASK_VERBS.has_english(verb)) {
            _ if denied
                || words.is_irrealis(opening.start) && !words.is(opening.start, "please|let") =>
            {
                None
            }
            (true, loose) => Some(if loose { doubt / 3.0 } else { 0.4 }),
            _ if words.is(opening.end, "have") && due.is_some() => Some(0.0),
            _ if words.is(opening.end, "do|doing") => Some(-0.3),
            _ => (!IDLE_VERBS.has_english(verb) && !stop).then_some(doubt),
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
