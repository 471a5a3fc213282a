//! SubRip and WebVTT.

use gistmill_core::document::Time;

use crate::harness::{content, place, read, refused};

#[test]
fn cues_join_into_sentences_however_they_are_typed() {
    let clean = "1\n00:00:01,000 --> 00:00:03,000\n[music]\n\n2\n00:01:03,500 --> 00:01:05,000\n<i>The dam held</i>\n\
                 through the night\n\n3\n00:01:05,000 --> 00:01:06,000\n{\\an8}in 1999.\n";
    let variants = [
        clean.to_owned(),
        format!("\u{feff}\n{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace("\n\n", "\n"),
        clean.replace('\n', "\n\n"),
        clean.replace(",", ".").replace("00:0", "0:").replace(" --> ", "-->"),
    ];
    for text in variants {
        let document = read("a.srt", &text);
        assert_eq!(content(&document), ["The dam held through the night in 1999."], "{text:?}");
        assert_eq!(place(&document, "The dam").time, Some(Time(63_500)));
    }
}

#[test]
fn voices_are_speakers_and_notes_and_rolled_lines_are_dropped() {
    let document = read(
        "a.vtt",
        "WEBVTT\nKind: captions\n\nNOTE made by hand\n\nintro\n00:01.000 --> 00:02.000 align:start\n\
         <v.loud Ann Lee>Salt &amp; sand<00:01.500><c> arrived.</c>\n\n00:02.000 --> 00:03.000\n\
         <v Ann Lee>Salt &amp; sand arrived.\n\nNOTE later\nmore\n\nb\n00:03.000 --> 00:04.000\nBO: Is 3 < 4?\n",
    );
    assert_eq!(content(&document), ["Salt & sand arrived.", "Is 3 < 4?"]);
    assert_eq!(place(&document, "Salt").speaker.as_deref(), Some("Ann Lee"));
    assert_eq!(place(&document, "Is 3").speaker.as_deref(), Some("BO"));
}

#[test]
fn text_without_cues_says_so() {
    refused("a.srt", "The dam held.", "--input-format text");
}

#[test]
fn lines_are_joined_by_a_space_unless_their_script_has_none() {
    let cue = "1\n00:00:01,000 --> 00:00:04,000\nThe sign says\n大桥\n开放\nin red.\n";
    assert_eq!(crate::harness::read("a.srt", cue).text().trim(), "The sign says 大桥开放 in red.");
}

fn vtt(cues: &[&str]) -> gistmill_core::Document {
    let cue = |(at, text)| format!("\n00:{at:02}.000 --> 00:{:02}.000\n{text}\n", at + 1);
    read("a.vtt", format!("WEBVTT\n{}", String::from_iter(cues.iter().enumerate().map(cue))))
}

#[test]
fn rolled_words_come_once_and_repeated_speech_twice() {
    for cues in [
        ["The dam held", "The dam held\nall night and", "The dam held\nall night and\nwe left."],
        ["The dam", "The dam held all", "The dam held all night and we left."],
        ["The dam held all", "held all night and", "night and we left."],
    ] {
        assert_eq!(content(&vtt(&cues)), ["The dam held all night and we left."], "{cues:?}");
    }
    assert_eq!(
        content(&vtt(&["We saw that", "that gate was shut."])),
        ["We saw that that gate was shut."]
    );
}

#[test]
fn speaker_is_the_named_one_or_unknown() {
    let speakers = |cues: &[&str]| {
        let document = vtt(cues);
        ["One", "Two", "Three"]
            .map(|word| place(&document, word).speaker.map_or("?".into(), |it| it.to_string()))
            .join("|")
    };
    assert_eq!(speakers(&["<v Ann>One.</v> <v Bo>Two.</v>", "<v.loud Cy>\nThree."]), "Ann|Bo|Cy");
    assert_eq!(speakers(&["<v Ann>One.", "Two.", "<v Ann>Three."]), "Ann|?|Ann");
    assert_eq!(
        speakers(&["Ann Lee: One.", "bo's iPad: Two.", "+1 555 0100: Three.", "Ann Lee: Four."]),
        "Ann Lee|bo's iPad|+1 555 0100"
    );
    assert_eq!(speakers(&["Ann Lee: One.", "Two.", "Ann Lee: Three."]), "Ann Lee|?|Ann Lee");
    assert_eq!(speakers(&["[Ann] One.", "（山田）Two.", "[Music] - Three."]), "Ann|山田|?");
}

#[test]
fn sounds_go_and_speech_beside_them_stays() {
    let cues = [
        "(whispers) It held. (door slams)",
        "[a long\nsilence]",
        "（雨の音）",
        "♪ la la ♪ It fell (or so I think) by <2 or >3 feet.",
    ];
    assert_eq!(
        content(&vtt(&cues)).join(" "),
        "It held. It fell (or so I think) by <2 or >3 feet."
    );
}

#[test]
fn times_within_the_sentences_of_a_plain_transcript_are_taken_out() {
    for text in [
        "[00:01.000 --> 00:04.000]  The dam held\n[00:04.000 --> 00:06.000]  all night. We left.",
        "0:01\nThe dam held\n0:04\nall night. We left.",
        "[0:01] The dam [0:02] held [0:04] all night. We left.",
        "(0:01) The dam held\r\n(0:04) all night. We left.",
    ] {
        let document = read("a.txt", text);
        assert_eq!(content(&document), ["The dam held all night. We left."], "{text}");
        assert_eq!(place(&document, "We left").time, Some(Time(4000)));
    }
    let agenda = "9:00 Welcome\n9:30 talks and coffee";
    assert_eq!(read("a.txt", agenda).text(), agenda);
}
