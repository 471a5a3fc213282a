//! Languages: their codes, stems and word lists.

pub mod lists;
mod words;

use std::borrow::Cow;
use std::sync::OnceLock;

use frostem::Stemmer;
pub use lists::WordList;
use unicode_normalization::{UnicodeNormalization, is_nfkc};
use whatlang::Lang;
pub use words::Words;

/// The code, the English name and the detector's name of each language.
#[rustfmt::skip]
static LANGUAGES: &[(&str, &str, Option<Lang>)] = {
    use Lang::*;
    &[
        ("en", "english", Some(Eng)), ("und", "undetermined", None), ("af", "afrikaans", Some(Afr)),
        ("am", "amharic", Some(Amh)), ("ar", "arabic", Some(Ara)), ("az", "azerbaijani", Some(Aze)),
        ("be", "belarusian", Some(Bel)), ("bg", "bulgarian", Some(Bul)), ("bn", "bengali", Some(Ben)),
        ("ca", "catalan", Some(Cat)), ("cs", "czech", Some(Ces)), ("cy", "welsh", Some(Cym)),
        ("da", "danish", Some(Dan)), ("de", "german", Some(Deu)), ("el", "greek", Some(Ell)),
        ("eo", "esperanto", Some(Epo)), ("es", "spanish", Some(Spa)), ("et", "estonian", Some(Est)),
        ("eu", "basque", None), ("fa", "persian", Some(Pes)), ("fi", "finnish", Some(Fin)),
        ("fr", "french", Some(Fra)), ("ga", "irish", None), ("gu", "gujarati", Some(Guj)),
        ("he", "hebrew", Some(Heb)), ("hi", "hindi", Some(Hin)), ("hr", "croatian", Some(Hrv)),
        ("hu", "hungarian", Some(Hun)), ("hy", "armenian", Some(Hye)), ("id", "indonesian", Some(Ind)),
        ("it", "italian", Some(Ita)), ("ja", "japanese", Some(Jpn)), ("ka", "georgian", Some(Kat)),
        ("km", "khmer", Some(Khm)), ("kn", "kannada", Some(Kan)), ("ko", "korean", Some(Kor)),
        ("la", "latin", Some(Lat)), ("lt", "lithuanian", Some(Lit)), ("lv", "latvian", Some(Lav)),
        ("mk", "macedonian", Some(Mkd)), ("ml", "malayalam", Some(Mal)), ("mr", "marathi", Some(Mar)),
        ("my", "burmese", Some(Mya)), ("ne", "nepali", Some(Nep)), ("nl", "dutch", Some(Nld)),
        ("no", "norwegian", Some(Nob)), ("pa", "punjabi", Some(Pan)), ("pl", "polish", Some(Pol)),
        ("pt", "portuguese", Some(Por)), ("ro", "romanian", Some(Ron)), ("ru", "russian", Some(Rus)),
        ("si", "sinhala", Some(Sin)), ("sk", "slovak", Some(Slk)), ("sl", "slovenian", Some(Slv)),
        ("sr", "serbian", Some(Srp)), ("st", "sesotho", None), ("sv", "swedish", Some(Swe)),
        ("ta", "tamil", Some(Tam)), ("te", "telugu", Some(Tel)), ("th", "thai", Some(Tha)),
        ("tl", "tagalog", Some(Tgl)), ("tr", "turkish", Some(Tur)), ("uk", "ukrainian", Some(Ukr)),
        ("ur", "urdu", Some(Urd)), ("uz", "uzbek", Some(Uzb)), ("vi", "vietnamese", Some(Vie)),
        ("yi", "yiddish", Some(Yid)), ("zh", "chinese", Some(Cmn)), ("zu", "zulu", Some(Zul)),
    ]
};

/// A language, which decides stems, stop words and abbreviations.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Language(usize);

impl Language {
    /// English.
    pub const ENGLISH: Self = Self(0);
    /// No particular language: words are neither stemmed nor stopped.
    pub const UNDETERMINED: Self = Self(1);

    /// Every language.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LANGUAGES.len()).map(Self)
    }

    /// The language with this ISO 639-1 code or English name, in any letter case. A region, as in
    /// `pt-BR`, is ignored.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.trim().split(['-', '_']).next()?.to_ascii_lowercase();
        let name = if matches!(&*name, "nb" | "nn") { "no" } else { &name };
        Self::all().find(|language| language.code() == name || language.name() == name)
    }

    /// Its ISO 639-1 code.
    pub fn code(self) -> &'static str {
        LANGUAGES[self.0].0
    }

    /// Its English name, in lower case.
    pub fn name(self) -> &'static str {
        LANGUAGES[self.0].1
    }

    /// The trigram detector's name for it, if that knows it.
    pub(crate) fn whatlang(self) -> Option<Lang> {
        LANGUAGES[self.0].2
    }

    /// Its entries in a list, with those that hold for every language.
    #[inline]
    pub fn words(self, list: WordList) -> &'static Words {
        static WORDS: Cache<Words> = Cache::new();
        WORDS.get(self, list, || {
            Words::new(list.entries(|code| code == self.code().as_bytes() || code == b"und"))
        })
    }

    /// Its standard list of function words, which some languages lack.
    pub fn stop_words(self) -> impl Iterator<Item = &'static str> + Clone {
        self.words(lists::STANDARD_STOP_WORDS).iter().copied()
    }

    /// Whether this lower-case word is a function word.
    pub fn is_stop_word(self, word: &str) -> bool {
        self.words(lists::STANDARD_STOP_WORDS).has(word) || self.words(lists::STOP_WORDS).has(word)
    }

    /// The word in lower case, in one spelling whatever its Unicode form.
    pub fn fold(self, word: &str) -> String {
        if word.is_ascii() {
            return word.to_ascii_lowercase();
        }
        if is_nfkc(word) && !word.contains(['\u{ad}', 'İ']) {
            return word.to_lowercase();
        }
        word.nfkc().filter(|&c| c != '\u{ad}').collect::<String>().replace('İ', "i").to_lowercase()
    }

    /// A function from a lower-case word to its stem.
    pub fn stemmer(self) -> impl for<'a> Fn(&'a str) -> Cow<'a, str> {
        static FOUND: [OnceLock<Option<Stemmer>>; LANGUAGES.len()] =
            [const { OnceLock::new() }; LANGUAGES.len()];
        let snowball = *FOUND[self.0].get_or_init(|| Stemmer::try_from_name(self.code()).ok());
        move |word| match snowball {
            Some(stemmer) => stemmer.stem(word),
            None => {
                let mut stems = self
                    .words(lists::NOUN_PARTICLES)
                    .iter()
                    .filter_map(|particle| word.strip_suffix(particle));
                stems.find(|stem| stem.chars().count() >= 2).unwrap_or(word).into()
            }
        }
    }
}

impl WordList {
    /// Its entries in English, for a method that knows no other language.
    #[inline]
    pub fn english(self) -> &'static Words {
        Language::ENGLISH.words(self)
    }

    /// Its entries in all languages, for a reader, which does not know the language yet.
    #[inline]
    pub fn in_any_language(self) -> &'static Words {
        static WORDS: [OnceLock<Box<Words>>; lists::COUNT] =
            [const { OnceLock::new() }; lists::COUNT];
        WORDS[self.0].get_or_init(|| Words::new(self.entries(|_| true)).into())
    }

    /// Whether any language has this entry, in any letter case.
    pub fn is_in_any_language(self, entry: &str) -> bool {
        let (entry, words) = (entry.trim(), self.in_any_language());
        match entry.is_ascii() {
            true if words.len() < 24 => words.iter().any(|word| word.eq_ignore_ascii_case(entry)),
            _ => entry.len() < 80 && words.has(&entry.to_lowercase()),
        }
    }
}

/// Something that is made of each list in each language, when it is first needed.
pub(crate) struct Cache<T>([OnceLock<Box<[OnceLock<T>]>>; LANGUAGES.len()]);

impl<T> Cache<T> {
    pub const fn new() -> Self {
        Self([const { OnceLock::new() }; LANGUAGES.len()])
    }

    #[inline]
    pub fn get(&self, language: Language, list: WordList, make: impl FnOnce() -> T) -> &T {
        self.0[language.0].get_or_init(|| Vec::from_fn(lists::COUNT, |_| OnceLock::new()).into())
            [list.0]
            .get_or_init(make)
    }
}

impl std::fmt::Debug for Language {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.code())
    }
}
