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
