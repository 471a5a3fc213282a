//! Ordinary inputs that other summarizers get wrong.

use gistmill::pipeline::words;
use gistmill::{Document, Error, PassageKind, Summarizer};
use serde_json::json;

use crate::{options, sentence_methods, summary};

#[test]
fn text_with_words_never_gives_an_empty_summary() {
    for text in ["The bridge reopened on Monday.", "It is.", "# Only a heading", "42"] {
        sentence_methods()
            .for_each(|method| assert_eq!(summary(text, json!({ "method": method })), text));
    }
    assert!(matches!(gistmill::summarize(" ... ", &Default::default()), Err(Error::Input(_))));
}

#[test]
fn hard_wrap_is_no_boundary_but_a_list_or_chat_line_is() {
    let all = |text| summary(text, json!({ "method": "lead", "sentences": 9 }));
    assert_eq!(
        all("The council voted to\nclose the pool."),
        "The council voted to close the pool."
    );
    for lines in
        ["milk\neggs\nbrown bread", "are we on for lunch\nyeah noon works\nok see you there"]
    {
        assert_eq!(all(lines), lines);
    }
}

#[test]
fn lower_case_text_has_sentences() {
    assert_eq!(
        summary("the dam held . crews went home .", json!({ "sentences": 5 })),
        "the dam held .\ncrews went home ."
    );
}

#[test]
fn unpunctuated_text_fills_a_word_budget() {
    let text = "so we met the vendor and the date moves ".repeat(150);
    for method in sentence_methods() {
        assert!(
            (1..=30)
                .contains(&words::count(&summary(&text, json!({ "method": method, "words": 30 }))))
        );
    }
}

#[test]
fn repeated_sentence_is_chosen_once() {
    let text = "The dam failed. ".repeat(4) + "Crews arrived.";
    for method in sentence_methods() {
        assert_eq!(
            summary(&text, json!({ "method": method, "sentences": 2 })),
            "The dam failed.\nCrews arrived."
        );
    }
}

#[test]
fn lexrank_finds_the_sentence_that_links_the_others() {
    let text = "Owls hunt. Foxes dig. Owls and foxes share woods.";
    assert_eq!(
        summary(text, json!({ "method": "lexrank", "sentences": 1 })),
        "Owls and foxes share woods."
    );
}

#[test]
fn budget_is_met_with_the_sentences_that_fit() {
    let text = format!(
        "The old dam held. Crews piled sandbags on the dam all Friday night. The {}river rose.",
        "very ".repeat(27)
    );
    assert_eq!(
        summary(&text, json!({ "words": 15 })),
        "The old dam held.\nCrews piled sandbags on the dam all Friday night."
    );
    assert_eq!(summary(&text, json!({ "chars": 17 })), "The old dam held.");
    #[cfg(feature = "tokens")]
    assert_eq!(summary(&text, json!({ "tokens": 5 })), "The old dam held.");
}

#[test]
fn sentence_that_cannot_fit_is_cut_at_a_clause_and_marked() {
    let text = "The dam held through the night, although the well-known river rose 3.5 feet.";
    let cut = gistmill::summarize(text, &options(json!({ "words": 8 }))).unwrap();
    assert_eq!(cut.to_string(), "The dam held through the night…");
    assert_eq!(
        (cut.passages[0].kind, cut.passages[0].span),
        (PassageKind::Truncated, (0..30).into())
    );
    assert_eq!(summary(text, json!({ "words": 3 })), "The dam held…");
    assert_eq!(summary(text, json!({ "chars": 3 })), "Th…");
}

#[test]
fn passages_are_in_source_order() {
    for method in sentence_methods() {
        let lines = summary(
            "She left. She sailed. She landed.",
            json!({ "method": method, "sentences": 3 }),
        );
        assert_eq!(lines, "She left.\nShe sailed.\nShe landed.");
    }
}

#[test]
fn callers_units_stay_whole() {
    let summarizer = Summarizer::new(&options(json!({ "sentences": 9 }))).unwrap();
    let summary =
        summarizer.summarize(&[Document::from_sentences(["Stop. Wait.", "Go."])]).unwrap();
    assert_eq!(summary.to_string(), "Stop. Wait.\nGo.");
}

/// A method that built this graph would need 3 GB; one that counts its edges says so at once.
#[test]
fn word_shared_by_20000_sentences_makes_no_dense_graph() {
    let text: String = (0..20_000)
        .map(|i| format!("The river passed town{i} and mill{} today. ", i % 500))
        .collect();
    for method in sentence_methods().filter(|&method| method != "ilp") {
        assert_eq!(
            summary(&text, json!({ "method": method, "sentences": 3 })).lines().count(),
            3,
            "{method}"
        );
    }
    let thresholded =
        json!({ "method": "lexrank", "set": { "variant": "thresholded" }, "sentences": 3 });
    assert_eq!(summary(&text, thresholded).lines().count(), 3);
    let refusal = gistmill::summarize(
        &text,
        &options(json!({ "method": "textrank", "set": { "weighted": false } })),
    );
    assert!(refusal.unwrap_err().to_string().contains("pairs"));
}

#[test]
fn any_script_gets_a_summary_within_budget() {
    let texts = [
        "大桥经过长期维修后于星期一重新开放。市民很高兴看到大桥开放。维修工程花费了三年时间和大量资金。",
        "橋は長い工事のあと月曜日に開通した。住民は橋の開通を喜んでいる。工事には三年の歳月と多額の費用がかかった。",
        "다리는 오랜 공사 끝에 월요일에 다시 개통되었다. 주민들은 다리가 열려 기뻐했다. 공사에는 삼 년의 시간과 많은 비용이 들었다.",
        "أعيد فتح الجسر يوم الاثنين بعد إصلاح طويل. فرح السكان بفتح الجسر. استغرق الإصلاح ثلاث سنوات وكلف الكثير.",
        "लंबी मरम्मत के बाद सोमवार को पुल खुल गया। पुल खुलने से लोग खुश हैं। मरम्मत में तीन साल लगे।",
        "สะพานเปิดใช้งานอีกครั้งในวันจันทร์หลังการซ่อมแซม ชาวเมืองดีใจที่สะพานเปิดแล้ว การซ่อมแซมใช้เวลาสามปีและใช้เงินจำนวนมาก",
    ];
    for text in texts {
        assert!((4..=14).contains(&words::count(&summary(text, json!({ "words": 14 })))), "{text}");
        let usual = summary(text, json!({}));
        assert!(text.contains(&usual) && usual.len() < text.len() * 2 / 3, "{usual}");
    }
}

#[test]
fn unknown_option_is_rejected() {
    assert!(serde_json::from_value::<gistmill::Options>(json!({ "sentence": 3 })).is_err());
}
