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
