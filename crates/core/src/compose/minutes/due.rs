//! When something is due, in the speaker's own words.

use crate::language::lists::{
    COUNTS_OF_TIME, MONTHS, NAMED_TIMES, PERIODS, UNITS_OF_TIME, WEEKDAYS,
};

use super::utterance::Utterance;

/// Where a time that starts here ends, and whether it needs a word such as `by` before it.
fn time(words: &Utterance, at: usize) -> Option<(usize, bool)> {
    let number =
        |at: usize| words.words.get(at).is_some_and(|word| word.starts_with(char::is_numeric));
    let digits = |at: usize| (at..at + 3).take_while(|&at| number(at)).count();
    let the = at + usize::from(words.is(at, "the|our"));
    Some(if words.is_in(at, WEEKDAYS) || words.is_in(at, NAMED_TIMES) {
        (at + 1, false)
    } else if words.is(the, "next|this|coming")
        && (words.is_in(the + 1, WEEKDAYS) || words.is_in(the + 1, PERIODS))
    {
        (the + 2, words.is(the + 1, "meeting"))
    } else if words.is(the, "end|start") && words.is(the + 1, "of") {
        let period = (the + 2..the + 5)
            .find(|&at| [PERIODS, WEEKDAYS, MONTHS].iter().any(|&list| words.is_in(at, list)))?;
        (period + 1, true)
    } else if words.is_in(at, MONTHS) {
        (at + 1 + digits(at + 1).min(2), true)
    } else if (number(at) || words.is_in(at, COUNTS_OF_TIME)) && words.is_in(at + 1, UNITS_OF_TIME)
    {
        (at + 2, true)
    } else if number(the) {
        let end = the + digits(the);
        let month = end + usize::from(words.is(end, "of"));
        let dated = end > the + 1
            || ["st", "nd", "rd", "th", "am", "pm"]
                .iter()
                .any(|suffix| words.words[the].ends_with(suffix));
        match () {
            () if words.is_in(month, MONTHS) => (month + 1, true),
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
