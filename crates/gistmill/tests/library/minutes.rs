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
    let kept: Vec<_> = gist.passages[0].spans.iter().map(|span| &MEETING[*span]).collect();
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

#[test]
fn mail_asks_in_set_phrases() {
    let mail = "It would help if you could share the slides. Does anyone have a spare projector? \
                Did you see the game? The woman who will chair the talk is ill.";
    let minutes = summarize(mail, &options(json!({ "method": "minutes" }))).unwrap();
    let asked: Vec<_> = minutes.actions.iter().map(|action| &action.passage.text[..11]).collect();
    assert_eq!(asked, ["It would he", "Does anyone"]);
}

#[cfg(feature = "documents")]
#[test]
fn mail_thread_is_summarized_by_its_decision() {
    let message = |(number, (sender, body)): (usize, (&str, &str))| {
        format!(
            "From x Mon Mar  2 10:00:00 2026\nFrom: {sender} <x@example.org>\nSubject: {}Workshop venue\n\
             Date: Mon, 2 Mar 2026 1{number}:00:00 +0000\nMessage-ID: <{number}@x>\nReferences: <0@x>\n\n{body}\n\n\
             This email is confidential and intended solely for the addressee.\n\n",
            if number > 0 { "Re: " } else { "" }
        )
    };
    let thread = [
        (
            "Ann Lee",
            "We need a venue for the spring workshop. The library hall seats only forty people.",
        ),
        (
            "Bob Ray",
            "The workshop has 85 registrations so far.\n\n> We need a venue for the spring workshop.",
        ),
        ("Ann Lee", "Then let's go with the harbour hotel. I will sign the contract by Thursday."),
    ];
    let mbox: String = thread.into_iter().enumerate().map(message).collect();
    let documents = gistmill::read::Reader::default().read("thread.mbox", mbox.as_bytes()).unwrap();
    let summary =
        gistmill::Summarizer::new(&options(json!({}))).unwrap().summarize(&documents).unwrap();
    assert_eq!(
        summary.to_string(),
        "We need a venue for the spring workshop.\nThen let's go with the harbour hotel."
    );
    assert_eq!(summary.actions[0].owner.as_deref(), Some("Ann Lee"));
}

#[test]
fn decision_is_announced_after_any_marks() {
    for marks in ["", "“", "✅✅✅ "] {
        let text = format!("The roof leaks. {marks}Decided: the launch is in June.");
        let minutes =
            gistmill::summarize(&text, &options(json!({ "method": "minutes", "language": "en" })));
        assert_eq!(minutes.unwrap().decisions.len(), 1, "{marks}");
    }
}
