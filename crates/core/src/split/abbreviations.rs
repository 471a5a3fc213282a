//! Words whose dot need not end a sentence.

use std::borrow::Cow;
use std::sync::LazyLock;

use foldhash::HashMap;

use crate::language::Language;

/// Where an abbreviation stands in a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Abbreviation {
    /// Before the word that it belongs to, as `Dr.` does, so never last.
    Leading,
    /// Before a number, as `No.` does; elsewhere it is an ordinary word.
    BeforeNumber,
    /// Anywhere, as `etc.` does: the next word decides.
    Trailing,
}
use Abbreviation::{BeforeNumber, Leading, Trailing};

/// The language (none for all), the kind and the words.
const LISTS: &[(&str, Abbreviation, &str)] = &[
    ("", Leading, "mr mrs dr prof e.g i.e vs cf viz"),
    ("", BeforeNumber, "no nos nr vol vols pp fig figs art op tel eq eqs ch sec tab ca"),
    ("", Trailing, "etc inc ltd corp jr sr st ph.d m.sc b.sc"),
    (
        "en",
        Leading,
        "messrs mme mlle gov govs sens rep reps lt sgt capt cpl pvt adm maj brig cmdr supt \
        insp det rev hon pres mt eg ie approx esp incl excl asst assoc atty fr ste v",
    ),
    (
        "en",
        BeforeNumber,
        "mar sat sun wed para sect chap ref refs ext pt rs est ver ed col min max",
    ),
    (
        "en",
        Trailing,
        "ms sen gen col al co bros dept univ assn ave blvd rd hwy ft sq oz lb lbs hr hrs mins \
        yr yrs mos jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thur thurs fri calif \
        fla ariz colo conn tenn mich minn okla wis ala neb nev va ga ky md vt govt intl misc esq eds ibid \
        resp appt apt mfg",
    ),
    (
        "de",
        Leading,
        "bzw ca vgl sog ggf evtl inkl exkl bspw insb zzgl geb gest hl hr fr dipl ing med z.b d.h \
        engl lat franz griech ital span russ dt ehem eigtl bzgl gem lt",
    ),
    (
        "de",
        Trailing,
        "usw mio mrd jh jhd chr str abs bd abb aufl hrsg jan feb apr aug sep sept okt nov dez \
        co ff std min tsd kap anm",
    ),
    ("fr", Leading, "mm mme mlle me mgr pr ste av apr env ex bd"),
    ("fr", Trailing, "j.-c janv févr avr juil sept oct nov déc éd hab cie chap al"),
    ("es", Leading, "sr sra srta sres dra lic ing gral dña sta sto av avda ej aprox"),
    ("es", Trailing, "ud uds ee uu ee.uu pág págs núm cía dpto cap ed hab al"),
    ("pt", Leading, "sr sra srta dra eng exmo exma av sta sto ex"),
    ("pt", Trailing, "pág núm ltda cia séc"),
    ("it", Leading, "sig sigg dott avv ing on arch geom rag es"),
    ("it", Trailing, "ecc pag sec"),
    ("nl", Leading, "dhr mevr mw drs ir ing bijv bv o.a ca zgn resp"),
    ("nl", Trailing, "enz blz"),
    ("sv", Leading, "t.ex bl.a dvs ca kl resp"),
    ("da", Leading, "f.eks bl.a dvs ca kl hr"),
    ("no", Leading, "f.eks bl.a dvs ca kl"),
    ("fi", Leading, "esim mm ns ks"),
    ("pl", Leading, "np tzw tj ul im św inż mgr ok m.in gen ks"),
    ("pl", Trailing, "itd itp tys godz"),
    ("cs", Leading, "např tzv tj mj ing mgr sv resp"),
    ("tr", Leading, "doç av sn örn yrd"),
    (
        "ru",
        Leading,
        "им ул проф акад св см ср напр англ нем фр лат греч исп итал укр яп кит род ок ст пос \
        оз т.е т.к т.н",
    ),
    (
        "ru",
        Trailing,
        "гг вв др пр тыс млн млрд руб коп стр рис табл обл кв чел мин сек ед экз шт ум мас",
    ),
    ("uk", Trailing, "рр ім вул тис млн млрд грн див ін ст"),
    ("hi", Leading, "डॉ प्रो श्री"),
];

/// Languages that write an ordinal as a number and a dot.
const DOTTED_ORDINALS: [&str; 14] =
    ["de", "da", "no", "fi", "et", "cs", "sk", "sl", "hr", "sr", "hu", "lv", "tr", "eu"];

/// What kind of abbreviation the word before a dot is, if any.
pub fn classify(word: &str, language: Language, cased: bool) -> Option<Abbreviation> {
    static TABLE: LazyLock<HashMap<(&str, &str), Abbreviation>> = LazyLock::new(|| {
        let entries = |&(code, kind, words): &(_, _, &'static str)| {
            words.split_whitespace().map(move |word| ((code, word), kind))
        };
        LISTS.iter().flat_map(entries).collect()
    });
    // The part after a hyphen or slash counts: `ex-Gov.`, `and/or etc.`
    let word =
        word.rsplit(['-', '/', '—', '(']).next().filter(|part| part.len() > 1).unwrap_or(word);
    if word.len() > 12 {
        return None;
    }
    let is_lower = word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    let lower = if is_lower { Cow::Borrowed(word) } else { word.to_lowercase().into() };
    let code = language.code();
    if let Some(&kind) = TABLE.get(&(code, &*lower)).or_else(|| TABLE.get(&("", &*lower))) {
        // `REP` is an acronym, not a title.
        let acronym =
            cased && kind == Leading && word.len() > 2 && !word.contains(char::is_lowercase);
        return Some(if acronym || word == "V" { Trailing } else { kind });
    }
    let short = |part: &str| {
        (1..=2).contains(&part.chars().count())
            && part.chars().all(|c| c.is_alphabetic() && !crate::words::is_unspaced(c))
    };
    let initials = word.split('.').all(short) && (word.contains('.') || word.chars().count() == 1);
    let ordinal = word.len() <= 2 && word.parse::<u8>().is_ok()
        || word.len() <= 4 && !word.is_empty() && word.bytes().all(|byte| b"IVX".contains(&byte));
    let hangul = word.starts_with(|c| ('가'..='힣').contains(&c));
    (initials && !hangul || ordinal && DOTTED_ORDINALS.contains(&code)).then_some(Trailing)
}
