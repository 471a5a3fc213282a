//! Detection, stems and stop words.

use gistmill_core::{Analysis, Document, Language};

#[test]
fn language_is_detected() {
    let cases = [
        ("en", "Go."),
        ("en", "Owls hunt. Foxes dig."),
        ("en", "THE BRIDGE REOPENED ON MONDAY."),
        ("en", "Thanks for your message."),
        ("en", "We met back in high school."),
        ("en", "elderly people won’t like crude jokes"),
        ("en", "SENIOR DELEGATES PESSIMISTIC ON TALKS"),
        ("de", "Die Brücke wurde am Montag nach langen Arbeiten wieder für den Verkehr geöffnet."),
        ("fr", "Le pont a rouvert lundi après de longs travaux, et les habitants sont contents."),
        (
            "es",
            "El puente volvió a abrir el lunes después de las obras, y los vecinos están contentos.",
        ),
        (
            "pt",
            "A ponte reabriu na segunda-feira depois das obras, e os moradores não querem mais esperar.",
        ),
        (
            "it",
            "Il ponte è stato riaperto lunedì dopo i lavori, e gli abitanti della città sono contenti.",
        ),
        (
            "nl",
            "De brug is maandag na lange werkzaamheden weer open, en het verkeer kan er nu over.",
        ),
        ("sv", "Bron öppnade igen på måndagen efter långa arbeten, och det är många som är glada."),
        (
            "pl",
            "Most został ponownie otwarty w poniedziałek po długim remoncie, a mieszkańcy się cieszą.",
        ),
        (
            "ru",
            "Мост снова открыли в понедельник после долгого ремонта, и жители этому очень рады.",
        ),
        ("ar", "أعيد فتح الجسر يوم الاثنين بعد أعمال إصلاح طويلة في المدينة."),
        ("hi", "लंबी मरम्मत के बाद सोमवार को पुल फिर से खोल दिया गया और लोग बहुत खुश हैं।"),
        ("zh", "大桥经过长期维修后于星期一重新开放。"),
        ("ja", "橋は長い工事のあと、月曜日にふたたび開通しました。"),
        ("ko", "다리는 오랜 공사 끝에 월요일에 다시 개통되었다."),
        ("th", "สะพานเปิดใช้งานอีกครั้งในวันจันทร์หลังการซ่อมแซม"),
        (
            "eu",
            "Zubia astelehenean ireki zuten berriro, eta hori oso albiste ona da. Lanak luzeak izan dira, baina \
                herritarrak pozik daude, ez baitute beste bide bat egin behar, eta orain dena errazagoa da.",
        ),
        (
            "ga",
            "Osclaíodh an droichead arís ar an Luan tar éis na hoibre, agus tá muintir na háite an-sásta leis \
                sin mar ní gá dóibh dul ar an mbóthar fada go dtí an baile mór.",
        ),
    ];
    for (code, text) in cases {
        assert_eq!(Language::detect(&[Document::from_sentences([text])]).code(), code, "{text}");
    }
}

#[test]
fn forms_of_a_word_share_a_term_and_stop_words_have_none() {
    let cases = [
        ("en", "The bridges", "a BRIDGE"),
        ("de", "Die Brücken", "eine Bru\u{308}cke"),
        ("fr", "les écoles", "l’école"),
        ("ru", "и мосты", "на мосту"),
        ("ko", "다리가", "다리를"),
        ("zh", "我们的学校", "学校"),
    ];
    for (code, one, other) in cases {
        let documents = [Document::from_sentences([one, other])];
        let analysis = Analysis::new(&documents, Language::from_name(code).unwrap());
        let terms = |i| analysis.counts().columns(i).collect::<Vec<_>>();
        assert!(terms(0).len() == 1 && terms(0) == terms(1), "{code}");
    }
}

#[test]
fn every_snowball_language_can_be_named() {
    let codes = "ar az ca cs da de el en eo es et eu fa fi fr ga hi hu hy id it lt ne nl no pl pt ro ru sr st sv ta tr uk yi";
    for code in codes.split(' ') {
        assert!(
            frostem::Stemmer::try_from_name(code).is_ok() && Language::from_name(code).is_some(),
            "{code}"
        );
    }
    assert_eq!(Language::from_name("PT-br"), Language::from_name("Portuguese"));
}
