//! When something is due, in the speaker's own words.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::pattern::pattern;
use super::utterance::Utterance;

const DAYS: &str = "monday|tuesday|wednesday|thursday|friday|saturday|sunday";
const MONTHS: &str = "january|february|march|april|may|june|july|august|september|october|november|\
    december|jan|feb|mar|apr|jun|jul|aug|sep|sept|oct|nov|dec";
const NAMED: &str = "today|tonight|tomorrow|eod|eow|cob|asap|noon|midnight";
const PERIODS: &str =
    "day|week|weekend|month|quarter|year|sprint|morning|afternoon|evening|meeting";
const COUNTS: &str = "a|an|one|two|three|four|five|six|ten|thirty|few|couple";
const UNITS: &str = "hour|hours|day|days|week|weeks|month|months";

/// Where a time that starts here ends, and whether it needs a word such as `by` before it.
fn time(words: &Utterance, at: usize) -> Option<(usize, bool)> {
    let number =
        |at: usize| words.words.get(at).is_some_and(|word| word.starts_with(char::is_numeric));
    static OPENERS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let lists = [DAYS, MONTHS, NAMED, COUNTS, "the|our|next|this|coming|end|start"];
        lists.iter().flat_map(|list| list.split('|')).collect()
    });
    if !number(at) && !OPENERS.contains(words.words.get(at)?.as_str()) {
        return None;
    }
    let digits = |at: usize| (at..at + 3).take_while(|&at| number(at)).count();
    let the = at + usize::from(words.is(at, "the|our"));
    Some(if words.is(at, DAYS) || words.is(at, NAMED) {
        (at + 1, false)
    } else if words.is(the, "next|this|coming")
        && (words.is(the + 1, DAYS) || words.is(the + 1, PERIODS))
    {
        (the + 2, words.is(the + 1, "meeting"))
    } else if words.matches(at, &const { pattern(&["the?", "end|start", "of"]) }).is_some() {
        let period = (the + 2..the + 5)
            .find(|&at| [PERIODS, DAYS, MONTHS].iter().any(|list| words.is(at, list)))?;
        (period + 1, true)
    } else if words.is(at, MONTHS) {
        (at + 1 + digits(at + 1).min(2), true)
    } else if (number(at) || words.is(at, COUNTS)) && words.is(at + 1, UNITS) {
        (at + 2, true)
    } else if number(the) {
        let end = the + digits(the);
        let month = end + usize::from(words.is(end, "of"));
        let dated = end > the + 1
            || ["st", "nd", "rd", "th", "am", "pm"]
                .iter()
                .any(|suffix| words.words[the].ends_with(suffix));
        match () {
            () if words.is(month, MONTHS) => (month + 1, true),
            () if words.is(end, "am|pm") => (end + 1, true),
            () => (dated.then_some(end)?, true),
        }
    } else {
        return None;
    })
}

/// The sentence's deadline. One after `by` or `before` is preferred to a mere time.
pub fn find(words: &Utterance) -> Option<String> {
    let at_time = |at: usize| {
        let (mut end, needs_lead) = time(words, at)?;
        let lead = |choices| at > 0 && words.is(at - 1, choices);
        let firm = lead("by|before|until|till|due|within");
        // `Monday's figures` and `last Monday` are no deadlines.
        if needs_lead && !firm && !lead("on|in|at|for")
            || lead("last|from|since|of")
            || words.is(end, "s")
        {
            return None;
        }
        while let Some((next, _)) = time(words, end + usize::from(words.is(end, "at"))) {
            end = next;
        }
        end += usize::from(words.is(end, "morning|afternoon|evening|night"));
        let start = at - usize::from(lead("before|within|in"));
        Some((firm, words.source(start..end)))
    };
    let times: Vec<_> = (0..words.words.len()).filter_map(at_time).collect();
    let due = times.iter().find(|(firm, _)| *firm).or(times.first())?;
    Some(crate::document::fold_whitespace(due.1))
}
