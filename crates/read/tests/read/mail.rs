//! Messages and mailboxes.

use gistmill_read::Reader;

use crate::harness::{content, place, read, refused};

const DISCLAIMER: &str = "This email is confidential and intended only for the addressee.";

#[test]
fn mailbox_gives_threads_in_order_of_sending_without_their_frames() {
    let message = |from: &str, hour: &str, headers: &str, body: &str| {
        format!(
            "From x Mon Mar  2 09:00:00 2020\nFrom: {from} <x@example.org>\nDate: Mon, 2 Mar 2020 {hour}\n{headers}\n\n{body}\n\n{DISCLAIMER}\n\n"
        )
    };
    let mailbox = [
        message(
            "Bo",
            "09:30:00 -0500",
            "Subject: Re: Changed\nIn-Reply-To: <1@x>",
            "Ann,\n\nWe ship on Friday.\nFrom then on it is yours.\n\nBo Chan\nValley Water\n\nOn Monday, Ann wrote:\n> When do we ship?",
        ),
        message("Cy", "11:00:00 +0000", "Subject: Lunch", "Lunch is at noon."),
        message(
            "=?utf-8?q?Ann=C3=A9?=",
            "10:00:00 +0000",
            "Subject: [dams] Launch\nMessage-ID: <1@x>",
            "Hi all,\n\nWhen do we ship?\n\nThanks,\nAnn",
        ),
    ];
    for mailbox in [mailbox.concat(), mailbox.concat().replace('\n', "\r\n")] {
        let threads = Reader::default().read("a.mbox", mailbox.as_bytes()).unwrap();
        assert_eq!(threads.len(), 2);
        assert_eq!(
            content(&threads[0]).join(" "),
            "When do we ship? We ship on Friday. From then on it is yours."
        );
        assert_eq!(threads[0].date.as_deref(), Some("2020-03-02T10:00:00Z"));
        assert_eq!(
            place(&threads[0], "When do").to_string(),
            "message 3, Anné, 2020-03-02, “Launch”"
        );
        assert_eq!(place(&threads[0], "We ship").date.as_deref(), Some("2020-03-02T14:30:00Z"));
    }
}

#[test]
fn html_reply_loses_its_quotation_and_a_forward_keeps_its_message() {
    let reply = "From: a@example.org\nSubject: Re: Dam\nContent-Type: text/html\n\n\
                 <div>It held.</div><div>On Monday, Bo wrote:</div><blockquote>Did it hold?</blockquote>";
    assert_eq!(content(&read("a.eml", reply)), ["It held."]);
    let forward = "From: a@example.org\nSubject: Fw: Dam\n\nSee below.\n\nFrom: Bo\nSent: Monday\n\nThe dam held<https://example.org/a>.";
    assert_eq!(content(&read("a.eml", forward)), ["See below.", "The dam held."]);
}

#[test]
fn bare_thanks_is_the_message() {
    let mail = "From: a@example.org\n\nThanks!\nAnn\n\nOn Monday, Bo wrote:\n> It held.";
    assert_eq!(content(&read("a.eml", mail)), ["Thanks!"]);
}

#[test]
fn what_cannot_be_read_is_named() {
    refused("a.eml", "The dam held.", "no mail headers");
    refused(
        "a.eml",
        "From: a@example.org\nContent-Type: application/pkcs7-mime\n\nMIAG",
        "encrypted",
    );
    let mail = "From: a@example.org\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nSee the plan.\n--b\n\
                Content-Type: application/pdf; name=plan.pdf\n\nx\n--b--\n";
    assert_eq!(read("a.eml", mail).warnings, ["its attachments were not read: plan.pdf"]);
}

#[test]
fn forward_of_a_forward_is_read() {
    let forward = "Subject: Fwd: Dam\nContent-Type: message/rfc822\n\n".repeat(2);
    assert_eq!(
        content(&read("a.eml", forward + "Subject: Dam\n\nThe dam held.")),
        ["The dam held."]
    );
}

#[test]
fn words_of_a_message_that_look_like_boilerplate_stay() {
    for (text, kept) in [
        ("Hi Bo, approved.\n\nIt held.", "approved"),
        ("It held.\n\nThanks!\nShip it on Friday", "Ship it"),
        ("It held, and the crews all did their\nbest.", "best."),
        ("It held.\n\n------------\nWe ship on Friday.", "We ship"),
    ] {
        let mail = read("a.eml", format!("From: a@example.org\n\n{text}"));
        assert!(content(&mail).concat().contains(kept), "{text}");
    }
}

fn body(headers: &str, text: &str) -> String {
    content(&read("a.eml", format!("From: a@example.org\n{headers}\n\n{text}"))).join(" ")
}

#[test]
fn sentences_without_small_letters_are_no_signature() {
    for lines in [
        ["大坝没有倒。", "明天开始修理。"],
        ["댐은 무너지지 않았습니다.", "내일 수리를 시작합니다."],
        ["السد لم ينهر.", "تبدأ الإصلاحات غدا."],
        ["बांध नहीं टूटा।", "मरम्मत कल शुरू होगी।"],
        ["เขื่อนไม่พัง", "พรุ่งนี้เริ่มซ่อม"],
        ["THE DAM HELD.", "DO NOT OPEN THE GATE."],
    ] {
        assert_eq!(body("Subject: x", &lines.join("\n\n")), lines.join(" "));
    }
    assert_eq!(body("Subject: x", "大坝没有倒。\n\n王明\n电话 010-5550-1234"), "大坝没有倒。");
}

#[test]
fn quoted_headers_open_the_history_of_a_reply_and_the_text_of_a_forward() {
    let known = "Från: Bo\nSkickat: måndag\nÄmne: Damm";
    let unlisted = "Saatja: Bo <bo@example.org>\nSaadetud: 2. mai 2026 10:15\nTeema: Tamm";
    for headers in [known, unlisted] {
        let text = format!("It held.\n\n{headers}\n\nIs the gate shut?");
        for subject in ["SV: Dam", "Re: Fwd: Dam", "Dam\nIn-Reply-To: <1@x>"] {
            assert_eq!(body(&format!("Subject: {subject}"), &text), "It held.", "{subject}");
        }
        for subject in ["VB: Dam", "[EXT] FW: Re: Dam", "转发：Dam", "Dam (fwd)", "[Fwd: Dam]"] {
            let forward = body(&format!("Subject: {subject}\nReferences: <1@x>"), &text);
            assert_eq!(forward, "It held. Is the gate shut?", "{subject}");
        }
    }
    assert!(
        body("Subject: Re: Trip", "We go.\n\nFrom: York\nTo: Hull\n\nBring boots.")
            .ends_with("Bring boots.")
    );
}

#[test]
fn prefix_with_two_meanings_follows_the_language_of_the_quoted_headers() {
    let mail = |sender| {
        body(
            "Subject: VS: Dam",
            &format!("Yes.\n\n{sender}: Bo <bo@example.org>\nSubject: Dam\n\nOld."),
        )
    };
    assert_eq!([mail("Lähettäjä"), mail("Fra")], ["Yes.", "Yes. Old."]);
    assert!(
        body("Subject: Re: Course", "Come.\n\nDate: 3 May\nSubject: First aid\n\nBring boots.")
            .ends_with("boots.")
    );
}

#[test]
fn mail_with_no_mark_of_a_reply_is_judged_by_its_text() {
    let history = "\n\nFrom: Bo\nSent: Monday\nSubject: Dam\n\nThe gate is shut.";
    assert_eq!(body("Subject: Gate", &format!("I agree.{history}")), "I agree.");
    assert_eq!(
        body("Subject: Gate", &format!("See below.{history}")),
        "See below. The gate is shut."
    );
    assert_eq!(body("Subject: Ed: Dam", &format!("Vaata.{history}")), "Vaata. The gate is shut.");
    assert_eq!(
        body("Subject: Dam", &"I agree.\n\n> Is it so?\n\n".repeat(3)),
        ["I agree."; 3].join(" ")
    );
}

#[test]
fn own_words_stay_after_a_rule_and_behind_a_mark_of_quotation() {
    for rule in ["--", "__________", "**********"] {
        let text = format!("It held.\n{rule}\nPlease write to dam@example.org by Friday.");
        assert_eq!(
            body("Subject: Dam", &text),
            "It held. Please write to dam@example.org by Friday."
        );
    }
    assert_eq!(
        body("Subject: Dam", "It held.\n\n__________\nDams mailing list\nhttps://a.example/dams"),
        "It held."
    );
    assert_eq!(
        body("Subject: Dam", "The rule is clear.\n\n> No boat may\n> pass."),
        "The rule is clear. No boat may pass."
    );
    assert_eq!(
        body("Content-Type: text/html", "<p>It held.<blockquote>No boat may pass.</blockquote>"),
        "It held. No boat may pass."
    );
    assert_eq!(
        body("Subject: Re: Dam", "The river rose by\n> 3 metres today.\n\n> Did it?"),
        "The river rose by > 3 metres today."
    );
}

#[test]
fn flowed_lines_join_and_a_stub_gives_way_to_html() {
    let flowed = "Content-Type: text/plain; format=flowed; DelSp=Yes";
    assert_eq!(
        body(flowed, "The wall cost 45 \n00 pounds  \nin all."),
        "The wall cost 4500 pounds in all."
    );
    let story = "The dam held through the night, and the crews went home at dawn.";
    for stub in ["", "Open this in a browser."] {
        let parts = format!("--b\n\n{stub}\n--b\nContent-Type: text/html\n\n<p>{story}\n--b--\n");
        assert_eq!(body("Content-Type: multipart/alternative; boundary=b", &parts), story);
    }
}
