//! Values are precision, recall and F.

use gistmill_core::{Diagnostic, Style};
use gistmill_metrics::rouge::{Limit, MultiReference, Profile, Settings, Tokenizer, Variant};
use gistmill_metrics::{Error, Item};

use crate::{assert_near, rouge_suite, values};

fn rouge(name: &str, settings: &Settings, summary: &str, references: &[&str]) -> Vec<f64> {
    values(&rouge_suite(name, settings), summary, references)
}

fn f1(name: &str, settings: &Settings, summary: &str, reference: &str) -> f64 {
    rouge(name, settings, summary, &[reference])[2]
}

fn perl() -> Settings {
    Settings { profile: Profile::Perl, ..Settings::default() }
}

#[test]
fn perl_profile_gives_the_scripts_five_decimals() {
    let killed = "police killed the gunman";
    for (name, summary, reference, expected) in [
        ("rouge1", "police kill the gunman", killed, [0.75, 0.75]),
        ("rouge2", "police kill the gunman", killed, [0.33333, 0.33333]),
        ("rougeS4", "police kill the gunman", killed, [0.5, 0.5]),
        ("rougeSU4", "police kill the gunman", killed, [0.55556, 0.55556]),
        ("rougeSU4", "gunman the killed police", killed, [0.22222, 0.22222]),
        ("rougeW", "police kill the gunman", killed, [0.67569, 0.51208]),
        ("rougeW", killed, killed, [1.0, 0.75786]),
        ("rougeW2", "a h b k c i d", "a b c d e f g", [0.57143, 0.08163]),
        ("rougeL", "w1 w2 w6 w7 w8\nw1 w3 w8 w9 w5", "w1 w2 w3 w4 w5", [0.4, 0.8]),
    ] {
        assert_eq!(rouge(name, &perl(), summary, &[reference])[..2], expected, "{name}");
    }
}

#[test]
fn papers_forms_reward_runs_and_give_a_copy_max_value() {
    let usual = Settings::default();
    assert_near(
        &rouge("rougeWlin2", &usual, "a b c d h i k", &["a b c d e f g"]),
        &[4.0 / 7.0; 3],
        1e-12,
    );
    assert_near(
        &rouge("rougeWlin2", &usual, "a h b k c i d", &["a b c d e f g"]),
        &[2.0 / 7.0; 3],
        1e-12,
    );
    assert_eq!(["rougeSUlin4", "rougeSU4"].map(|name| f1(name, &usual, "yes", "yes")), [1.0, 0.0]);
}

#[test]
fn several_references_are_combined_as_asked() {
    let references = ["the cat sat on the mat down", "a cat"];
    let with = |how, jackknife| {
        let settings = Settings { references: how, jackknife, ..Settings::default() };
        rouge("rouge1", &settings, "the cat sat", &references)
    };
    assert_near(&with(None, false), &[1.0, 3.0 / 7.0, 0.6], 1e-12);
    assert_near(&with(Some(MultiReference::BestRecall), false), &[1.0 / 3.0, 0.5, 0.4], 1e-12);
    assert_near(&with(Some(MultiReference::Mean), false), &[2.0 / 3.0, 13.0 / 28.0, 0.5], 1e-12);
    assert_eq!(with(None, true), with(Some(MultiReference::Mean), false));
    assert_eq!(rouge("rouge1", &perl(), "the cat sat", &references)[..2], [0.66667, 0.44444]);
}

#[test]
fn only_the_perl_profile_has_the_scripts_faults_of_limits() {
    let text = "aa bb\ncc dd\nee ff";
    let limited = |profile, limit| Settings { profile, limit: Some(limit), ..Settings::default() };
    assert_eq!(
        rouge("rougeLsum", &limited(Profile::Perl, Limit::Bytes(7)), text, &[text])[..2],
        [1.0, 0.5]
    );
    assert_eq!(f1("rougeLsum", &limited(Profile::Unicode, Limit::Bytes(7)), text, text), 1.0);
    let recall =
        |profile| rouge("rouge1", &limited(profile, Limit::Words(2)), " a b c", &["a b d"])[1];
    assert_eq!([Profile::Perl, Profile::Unicode].map(recall), [0.5, 1.0]);
    assert_eq!(
        f1("rouge1", &limited(Profile::Unicode, Limit::Words(3)), "大桥重开了", "大桥重修过"),
        1.0
    );
    assert_eq!(f1("rouge1", &limited(Profile::Unicode, Limit::Bytes(5)), "мост", "море"), 1.0);
}

#[test]
fn swapped_sentences_halve_l_but_not_lsum_and_repeats_are_clipped() {
    let usual = Settings::default();
    assert_eq!(
        ["rougeL", "rougeLsum"].map(|name| f1(name, &usual, "a b\r\nc d", "c d\na b")),
        [0.5, 1.0]
    );
    assert_near(
        &[f1("rouge1", &usual, "red fish red fish", "red fish red fish blue")],
        &[0.889],
        5e-4,
    );
}

#[test]
fn default_profile_scores_every_script() {
    let (usual, google) =
        (Settings::default(), Settings { profile: Profile::RougeScore, ..Settings::default() });
    for (summary, reference, expected) in [
        ("Мост снова открыт", "мост снова открыт!", 1.0),
        ("大桥重开", "大桥关闭", 0.5),
        ("पुल खुला", "पुल बंद", 0.5),
        ("다리가 열렸다", "다리가 닫혔다", 0.5),
        ("الجسر مفتوح", "الجسر مغلق", 0.5),
        ("สะพานเปิด", "สะพานปิด", 0.5),
    ] {
        assert_eq!(f1("rouge1", &usual, summary, reference), expected, "{summary}");
        assert_eq!(f1("rouge1", &google, summary, reference), 0.0);
    }
    assert_eq!(f1("rouge1", &usual, "Cafe\u{301} ＡＢ İki", "café ab iki"), 1.0);
    assert_eq!(f1("rouge2", &google, "Café U.S. don't 3.5", "caf u s don t 3 5"), 1.0);
}

#[test]
fn stems_and_stop_words_follow_the_language() {
    let of = |language| Settings {
        stem: true,
        remove_stop_words: true,
        language,
        ..Settings::default()
    };
    assert_eq!(f1("rouge2", &of(None), "The bridges are reopening", "bridge reopened"), 1.0);
    assert_eq!(f1("rouge1", &of(Some("ru")), "мосты и дороги", "моста дорога"), 1.0);
}

#[test]
fn perl_profile_takes_its_lists_from_the_folder_or_refuses() {
    let folder = tempfile::tempdir().unwrap();
    let lists = folder.path().join("WordNet-2.0-Exceptions");
    let settings = Settings { stem: true, data: Some(folder.path().into()), ..perl() };
    let refusal = |settings: &Settings| Tokenizer::new(settings).err().unwrap().render(Style::Flag);
    assert!(refusal(&Settings { data: None, ..settings.clone() }).contains("--rouge-data"));
    std::fs::create_dir(&lists).unwrap();
    for (part, lines) in [
        ("adv", "best well"),
        ("verb", "went go\ngoes go"),
        ("noun", "children child"),
        ("adj", "best good"),
    ] {
        assert!(refusal(&settings).contains(&format!("{part}.exc")));
        std::fs::write(lists.join(format!("{part}.exc")), lines).unwrap();
    }
    assert_eq!(
        f1("rouge1", &settings, "the best children went home", "the good child goes home"),
        1.0
    );

    let settings = Settings { remove_stop_words: true, ..settings };
    assert!(refusal(&settings).contains("smart_common_words.txt"));
    std::fs::write(folder.path().join("smart_common_words.txt"), "reuters\n").unwrap();
    assert_eq!(f1("rouge2", &settings, "oil Reuters rose", "oil rose"), 1.0);
}

#[test]
fn texts_without_words_score_zero() {
    for name in
        ["rouge1", "rouge3", "rougeL", "rougeLsum", "rougeW", "rougeWlin", "rougeS", "rougeSU4"]
    {
        for settings in [Settings::default(), perl()] {
            for (summary, reference) in [("", "a b"), ("?! …", "a b ?!"), ("a b", "\n"), ("", "")]
            {
                assert_eq!(rouge(name, &settings, summary, &[reference]), [0.0; 3], "{name}");
            }
        }
    }
}

#[test]
fn long_texts_are_scored_or_refused_at_once() {
    let text = |step: usize| {
        Vec::from_iter((0..50_000).step_by(step).map(|i| format!("w{}", i % 999))).join(" ")
    };
    let (whole, half) = (text(1), text(2));
    for name in ["rougeL", "rougeLsum"] {
        assert_eq!(rouge(name, &Settings::default(), &half, &[&whole])[..2], [1.0, 0.5]);
    }
    let refusal =
        rouge_suite("rougeW", &Settings::default()).measure(&Item::new(&whole, &[&whole]));
    assert_eq!(
        refusal,
        Err(Error::TooLong { metric: "rougeW", summary: 50_000, reference: 50_000 })
    );
}

#[test]
fn names_are_read_in_any_usual_spelling() {
    for (name, usual) in [
        ("ROUGE-1", "rouge1"),
        ("rouge_lsum", "rougeLsum"),
        ("ROUGE-W-1.2", "rougeW1.2"),
        ("ROUGE-SU*", "rougeSU"),
    ] {
        assert_eq!(Variant::from_name(name).unwrap().1, usual);
    }
    assert_eq!(
        ["rouge", "rouge0", "rougeW9", "rougeL2", "rouge٣"].map(Variant::from_name),
        [const { None }; 5]
    );
}
