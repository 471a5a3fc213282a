//! Transcripts, and what is set aside in every format.

use gistmill_core::BlockKind;
use gistmill_read::text::parse;

use crate::harness::{blocks, content, place};

const STORY: &str = "The dam held through the night.";

#[test]
fn transcript_gives_turns_with_speakers_and_times() {
    let forms = [
        ("Ann Lee: We ship on Friday.\nBo: Agreed.\nAnn Lee: Good.", None),
        ("Ann Lee (Chair): We ship on Friday.\r\n\r\nBo: Agreed.\r\n\r\nAnn Lee: Good.", None),
        (
            "[00:01:05] Ann Lee: We ship on Friday.\n[00:01:09] Bo: Agreed.\n[00:01:12] Ann Lee: Good.",
            Some(65),
        ),
        (
            "Ann Lee  1:05\nWe ship on Friday.\n\nBo  1:09\nAgreed.\n\nAnn Lee  1:12\nGood.",
            Some(65),
        ),
        (
            "0:1:5.0 --> 0:1:8.0\nAnn Lee\nWe ship on Friday.\n\n0:1:9.0 --> 0:1:10.0\nBo\nAgreed.\n\n0:1:12.0 --> 0:1:13.0\nAnn Lee\nGood.",
            Some(65),
        ),
    ];
    for (text, seconds) in forms {
        let document = parse(text);
        let turns = blocks(&document, |kind| kind == BlockKind::Turn);
        assert_eq!(turns, ["We ship on Friday.", "Agreed.", "Good."], "{text}");
        let first = place(&document, "We ship");
        assert_eq!(first.speaker.as_deref(), Some("Ann Lee"));
        assert_eq!(first.time.map(|time| time.0 / 1000), seconds);
        assert_eq!(place(&document, "Agreed").speaker.as_deref(), Some("Bo"));
    }
}

#[test]
fn labels_of_a_manual_or_a_glossary_are_no_speakers() {
    for text in [
        "Note: Keep it dry.\nExample: A shed.\nNote: Keep it cool.",
        "Owl: A bird.\nFox: A mammal.\nEel: A fish.\nAsp: A snake.\nAnt: An insect.",
    ] {
        assert!(blocks(&parse(text), |kind| kind == BlockKind::Turn).is_empty(), "{text}");
    }
}

#[test]
fn dateline_is_set_aside_and_other_openings_stay() {
    for dateline in
        ["LONDON, March 3 (Reuters) - ", "(CNN)", "SAN JOSE, Calif. — ", "Leeds ( KXYZ ) -- "]
    {
        assert_eq!(content(&parse(format!("{dateline}{STORY}"))), [STORY], "{dateline}");
    }
    for text in [
        "Acme (ACM) said it would sell.",
        "NASA — the space agency — agreed.",
        "the world health organization ( who ) agreed .",
    ] {
        assert_eq!(content(&parse(text)), [text]);
    }
}

#[test]
fn page_furniture_is_set_aside_and_prose_like_it_stays() {
    let beside = |block: &str| content(&parse(format!("{STORY}\n\n{block}\n\n{STORY}"))).len();
    for debris in [
        "By Ann Lee and Bo Chan",
        "Figure 2: The dam at dawn.",
        "Crews stack sandbags on Monday. (AP Photo/Ann Lee)",
        "Read more: Why rivers flood",
        "We use cookies to improve this site.",
        "Copyright 2020 The Valley Post. All rights reserved.",
        "Flood defences ........ 12",
        "This e-mail is confidential and intended only for the addressee.",
    ] {
        assert_eq!(beside(debris), 2, "{debris}");
    }
    for prose in [
        "By Monday the river had fallen.",
        "Figure 2 shows the dam at dawn.",
        "The bakery sold cookies to the crews.",
        "Keep this message confidential until Friday.",
        "Copyright law does not cover facts.",
    ] {
        assert_eq!(beside(prose), 3, "{prose}");
    }
}

#[test]
fn paper_has_an_abstract_and_no_bibliography() {
    let paper = parse(format!(
        "On Dams\n\nAnn Lee, Valley University\n\nAbstract\n\nWe study dams.\n\n1 Introduction\n\n{STORY}\n\n\
         References\n\nLee, A. 2019. Rivers. Valley Press.\n\nChan, B. 2001. Floods. Hill Press."
    ));
    assert_eq!(content(&paper), ["We study dams.", STORY]);
    assert_eq!(blocks(&paper, |kind| kind == BlockKind::Abstract), ["We study dams."]);
    let manual = parse("References\n\nA reference borrows a value.");
    assert_eq!(content(&manual), ["A reference borrows a value."]);
}

#[test]
fn mail_body_loses_its_frame_and_history() {
    for tail in [
        "Thanks,\nAnn Lee\nHead of Dams, Valley Water",
        "On 3 March 2020, Bo <bo@example.org> wrote:\n> Did it hold?\n> Tell me.",
        "-----Original Message-----\nFrom: Bo\nSent: Monday\n\nDid it hold?",
        "-- \nAnn Lee\nRivers are roads that move.",
    ] {
        assert_eq!(content(&parse(format!("Hi Bo,\n\n{STORY}\n\n{tail}"))), [STORY], "{tail}");
    }
    let memo = format!("# Memo\n\nTo: Staff\nFrom: Ann\nDate: Monday\n\n{STORY}");
    assert_eq!(content(&parse(memo)), [STORY]);
}

#[test]
fn blocks_stay_in_order_and_hold_every_word() {
    let pieces = [
        "Ann: ",
        "Bo: ",
        "\n",
        "\n",
        "\n\n",
        "\r\n",
        "> ",
        "--",
        "Thanks,",
        "Hi Bo,",
        "From: ",
        "To: ",
        "0:03",
        " ",
        "(AP) — ",
        "Abstract",
        "References",
        "Figure 1: ",
        "The dam held. ",
        "é",
        "『川』。",
        "2006年4月8日。",
        "：",
        "【",
        "】",
        "1. ",
        "©",
        " --> ",
        "On 3 May Bo wrote:",
        "[",
        ")",
        "(",
    ];
    let mut random = fastrand::Rng::with_seed(4);
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    for _ in 0..20_000 {
        let text: String =
            (0..random.usize(..24)).map(|_| random.choice(pieces).unwrap()).collect();
        let document = parse(&*text);
        assert_eq!(document.text(), text);
        assert!(document.blocks().is_sorted_by(|a, b| a.span.end <= b.span.start), "{text:?}");
        assert_eq!(letters(&blocks(&document, |_| true).concat()), letters(&text), "{text:?}");
    }
}

#[test]
fn an_e_book_s_frame_is_set_aside_and_the_works_beside_it_are_not() {
    let (work, licence) =
        (format!("{STORY}\n\n").repeat(1500), "You may copy this file freely.\n\n");
    let framed =
        format!("{licence}*** START OF THE BOOK ***\n\n{work}*** END OF THE BOOK ***\n\n{licence}");
    let works = |text: String| {
        let content = content(&parse(&text));
        (content.iter().filter(|block| *block == STORY).count() / 1500, content.len() % 1500)
    };
    assert_eq!(works(framed.clone()), (1, 0));
    assert_eq!(works(framed.repeat(3)), (3, 0));
    assert_eq!(works(format!("{work}{framed}{work}")).0, 3);
}

fn speakers(name: &str, text: &str) -> String {
    let document = crate::harness::read(name, text);
    let speaker = |word| place(&document, word).speaker.map_or("?".into(), |name| name.to_string());
    ["One.", "Two.", "Three."].map(speaker).join("|")
}

#[test]
fn chat_is_read_in_any_locale_and_with_any_name() {
    for stamp in [
        "3/4/26, 9:05\u{202f}a.\u{a0}m. - ",
        "[03.04.26, 21:05:09] ",
        "2026/4/3 下午9:05 - ",
        "٣/٤/٢٠٢٦، ٩:٠٥ م - ",
        "3.4.2026 klo 21.05 - ",
        "26. 4. 3. 오후 9:05 - ",
    ] {
        let chat = format!(
            "{stamp}~\u{202f}Ann: One.\n{stamp}+1 555 0100: Two.\n{stamp}Bo left\n{stamp}🌻 mum: Three."
        );
        assert_eq!(speakers("a.txt", &chat), "Ann|+1 555 0100|🌻 mum", "{stamp}");
        assert!(content(&parse(chat)).iter().all(|turn| turn.len() < 8), "{stamp}");
    }
}

#[test]
fn words_of_an_unknown_speaker_are_nobody_s() {
    let irc = "[10:00] <@ann> bo: One.\n[10:01] -!- cy has joined\n[10:02] * cy says Two.\n[10:03] <\x1b[32mbo_\x1b[0m> Three.\n";
    assert_eq!([speakers("a.log", irc), speakers("a.txt", irc)], ["ann|?|bo_"; 2]);
    assert_eq!(
        speakers("a.txt", "Ann: One.\nBo: Yes.\n+1 555 0100: Two.\nAnn: Three.\nBo: No."),
        "Ann|?|Ann"
    );
    let pasted =
        "Ann Lee  [9:01 AM]\nOne.\nbo.ray  9:02 AM\nTwo.\nAnn Lee, [04.05.2026 16:17]\nThree.";
    assert_eq!(speakers("a.txt", pasted), "Ann Lee|bo.ray|Ann Lee");
    let talk = "Ann: One.\n\nTwo.\n\nBo: Yes.\n\nAction: Three.\n\nAnn: No.\n\nBo: Fine.";
    assert_eq!(speakers("a.md", talk), "Ann|Ann|?");
    assert_eq!(speakers("a.md", &format!("# Board minutes\n\n{talk}")), "Ann|?|?");
    assert_eq!(
        speakers("a.md", "- Ann: One.\n- Two.\n- Bo: Three.\n- Ann: No.\n- Bo: Fine."),
        "Ann|?|Bo"
    );
}

#[test]
fn minutes_credit_a_speaker_with_their_own_line_alone() {
    let minutes = "Minutes\n\nApologies: One.\n\nAnn: The gate of the dam must be mended this year.\n\
        Bo: It costs more than the town can pay for. Two.\nThree. It was so resolved.\n\nAnn: No.\nBo: Yes.";
    assert_eq!(speakers("a.txt", minutes), "?|Bo|?");
}

#[test]
fn name_above_an_indented_time_is_a_speaker() {
    let chat = "Ann Lee\n  9:02 AM\nOne.\nbo.ray\n  9:04 AM\nTwo.\n9:05\nThree.";
    assert_eq!(speakers("a.txt", chat), "Ann Lee|bo.ray|bo.ray");
    assert_eq!(content(&parse(chat)), ["One.", "Two.", "Three."]);
}

#[test]
fn title_is_the_document_s_own_name_or_none() {
    for (opening, title) in [
        ("Dam holds", Some("Dam holds")),
        ("Introduction", None),
        (
            "<PAGE> 1\n\nExhibit 10.2\n\nVALLEY WATER\n\nWATER SUPPLY AGREEMENT",
            Some("WATER SUPPLY AGREEMENT"),
        ),
        ("Title\n\nA wall for the pond", Some("A wall for the pond")),
        (
            "UNITED STATES COURT OF APPEALS\n\nNo. 12-345\n\nValley Water, Inc.,\n\nAppellant\n\nv.\n\nHill Farm,\n\nAppellee",
            Some("Valley Water v. Hill Farm"),
        ),
    ] {
        assert_eq!(parse(format!("{opening}\n\n{STORY}")).title(), title, "{opening}");
    }
}
