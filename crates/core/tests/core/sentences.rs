//! Sentence splitting. In each case `|` marks the boundaries.

use gistmill_core::Language;
use gistmill_core::split::Splitter;
use gistmill_core::words;

fn split<'a>(text: &'a str, language: &str) -> Vec<&'a str> {
    let mut sentences = Vec::new();
    let splitter = Splitter::new(text, Language::from_name(language).unwrap());
    splitter.split(text, 0..text.len(), |span| sentences.push(&text[span]));
    sentences
}

#[track_caller]
fn check(language: &str, cases: &[&str]) {
    for case in cases {
        let expected: Vec<_> = case.split('|').map(str::trim).collect();
        assert_eq!(split(&case.replace('|', ""), language), expected);
    }
}

#[test]
fn abbreviations_end_a_sentence_only_before_a_new_one() {
    check(
        "en",
        &[
            "Dr. Lee met Mr. J. R. Cole at 5 p.m. on Jan. 3.| They spoke.",
            "She moved to the U.S.| Her son joined the U.S. Army.",
            "See Fig. 2 and No. 7, e.g. The Mill.| He said no.| Nobody came.",
            "Acme Inc. lost $3.5 million.| Smith et al. (2020) agree.",
            "They sell pens, ink, etc.| The shop is small.",
            "1. Open the valve.| Wait.",
        ],
    );
    check("de", &["Am 3. Mai kam Dr. Weber, d.h. zu spät.| Es regnete."]);
    check("ru", &["В 1990 г. А. С. Иванов жил на ул. Мира.| Он уехал."]);
}

#[test]
fn quotations_keep_their_marks() {
    check(
        "en",
        &[
            "\"Is it safe?\" she asked.| \"It is.| Go on.\"| He went.",
            "He said “Stop!” and left.| (Nobody did.)| The end came.",
            "A stray \" mark is here.| The next is apart.| So is this.",
            "\"Why?\" Mary asked.| It rained.[12]| Then it froze.",
            "`` we won . ''| he left .",
        ],
    );
    check("fr", &["Il a dit : « Je pars. »| Elle est restée."]);
}

#[test]
fn missing_space_is_a_boundary_but_an_address_is_not() {
    check(
        "en",
        &[
            "The dam held.|Crews went home.|Really?|Yes.",
            "See example.com or mail a.Smith@example.com about System.Text and v2.1.",
        ],
    );
}

#[test]
fn text_without_case_splits_at_its_marks() {
    check(
        "en",
        &[
            "the dam held .| crews went home .",
            "the dam held.| mr. lee of the u.s. army went home.| it rained.",
            "THE DAM HELD.| MR. LEE OF THE U.S. ARMY WENT HOME.| IT RAINED.",
        ],
    );
}

#[test]
fn other_scripts_have_their_own_marks() {
    check("zh", &["桥重新开放了。|他说：“很好！”|你来吗？"]);
    check("ja", &["橋が開通した。|「よかった。」と彼は言った。|本当か?|そうだ。"]);
    check("hi", &["पुल खुल गया।| लोग खुश हैं।"]);
    check("ar", &["هل فتح الجسر؟| نعم، فتح اليوم.| الناس سعداء."]);
    check("ko", &["다리가 열렸다.| 사람들이 기뻐했다."]);
}

#[test]
fn unpunctuated_text_is_divided_where_a_thought_begins() {
    let text = "so we met the vendor and the date moves ".repeat(150);
    let units = split(&text, "en");
    assert!(
        units.iter().all(|unit| unit.starts_with("so we") && words::count(unit) <= 40),
        "{units:?}"
    );
}

#[test]
fn no_word_is_lost_or_moved_whatever_the_marks() {
    const PIECES: [&str; 22] = [
        "Dam", "held", "U.S", "Dr", "3", " ", " ", " ", "\n", ".", ".", "...", "?", "\"", "”",
        "''", ")", "[1]", "。", "橋", "é", ",",
    ];
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..3000 {
        let text: String =
            (0..rng.usize(..40).pow(2) / 4).map(|_| PIECES[rng.usize(..PIECES.len())]).collect();
        let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
        let sentences = split(&text, "en");
        assert_eq!(letters(&sentences.concat()), letters(&text), "{text:?}");
        assert!(sentences.iter().all(|s| words::has_words(s) && s.trim() == *s), "{text:?}");
    }
}

#[test]
fn citations_and_abbreviations_of_other_languages_stay_in_their_sentence() {
    check(
        "en",
        &[
            "See Ames v. Birch Co., 88 F. Supp. 3d 12 (9th Cir. 2004), and Fed. R. Evid. 702.| The rule holds.",
            "It is anticipated by Kerr et al. (EP 1234567) alone.| Rates were cut by the Fed.| Markets rose.",
            "It was published in Proc. Natl. Acad. Sci. 112 last year.| He moved to Mass.| Winter came.",
        ],
    );
    check("nl", &["De brug kost 12 mld. Japanse yen, excl. Belgische accijns.| Dat is veel."]);
    check("de", &["Zum 250. Geburtstag kam niemand.| Es waren 250.| Die Feier fiel aus."]);
    check("tr", &["Köprü yıkıldı (bkz. Şekil 4) ve onarıldı.| Yol açıldı."]);
    check("lt", &["Tiltas sugriuvo (žr. Priedas 2) pernai.| Kelias atidarytas."]);
}
