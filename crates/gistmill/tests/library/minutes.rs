//! Meetings: speakers, filler, decisions and action items.

use gistmill::{PassageKind, summarize};
use serde_json::json;

use crate::options;

const MEETING: &str = "Maria Lopez: Um, yeah.
Tom: So, um, the the launch date is uh at risk because the payment tests still fail.
Maria Lopez: We have not decided on the price of the premium plan yet.
Priya: Should we postpone the launch?
Maria Lopez: Okay, we've agreed to move the launch to the first week of June.
Tom: I'll fix the payment tests by Friday.
Maria Lopez: Priya, can you send the new schedule to the customers before next Tuesday?
Priya: Sure.
Maria Lopez: Could you also book the demo room?
Tom: Yes, no problem.
Priya: Maria will update the budget sheet tomorrow morning.
Tom: I won't write the release notes this time.
Tom: If we'll need more servers, the bill goes up.
Priya: I'll be honest, the old design looked better.";

#[test]
fn meeting_has_its_decisions_and_who_does_what_by_when() {
    let minutes = summarize(MEETING, &options(json!({}))).unwrap();
    let decisions: Vec<_> = minutes.decisions.iter().map(ToString::to_string).collect();
    assert_eq!(
        decisions,
        ["Maria Lopez: We've agreed to move the launch to the first week of June."]
    );
    let actions: Vec<_> = minutes
        .actions
        .iter()
        .map(|action| {
            (action.passage.location.line, action.owner.as_deref(), action.due.as_deref())
        })
        .collect();
    let expected = [
        (Some(6), Some("Tom"), Some("Friday")),
        (Some(7), Some("Priya"), Some("before next Tuesday")),
        (Some(9), Some("Tom"), None),
        (Some(11), Some("Maria Lopez"), Some("tomorrow morning")),
    ];
    assert_eq!(actions, expected);
}

#[test]
fn gist_names_speakers_and_drops_filler_within_the_budget() {
    let gist = summarize(MEETING, &options(json!({ "query": "risk", "words": 13 }))).unwrap();
    assert_eq!(
        gist.to_string(),
        "Tom: The launch date is at risk because the payment tests still fail."
    );
    let kept: Vec<_> = gist.passages[0].spans.iter().map(|span| &MEETING[span.clone()]).collect();
    assert_eq!(kept, ["the launch date is", "at risk because the payment tests still fail."]);
    assert_eq!(gist.passages[0].kind, PassageKind::Compressed);
}

#[test]
fn words_that_only_look_like_filler_stay() {
    let line = "Ann: The 12 mm bolt is okay, but we had had very very bad luck with it.";
    let gist = summarize(&format!("{line}\nBob: Um.\nAnn: Yeah.\nBob: Okay."), &options(json!({})))
        .unwrap();
    assert_eq!(gist.to_string(), line);
}

#[test]
fn minutes_can_be_asked_of_plain_notes() {
    let notes = "The team reviewed the budget. It was agreed that the office moves in March.\n\n\
                 - Dana to order the new desks by 12 February.\n- Rain will delay the painters.";
    let minutes = summarize(notes, &options(json!({ "method": "minutes" }))).unwrap();
    assert_eq!(minutes.decisions[0].text, "It was agreed that the office moves in March.");
    let [action] = &minutes.actions[..] else { panic!("{:?}", minutes.actions) };
    assert_eq!(
        (action.owner.as_deref(), action.due.as_deref()),
        (Some("Dana"), Some("12 February"))
    );
}
