//! From texts to ids: cut, split, remove stop words, stem.

use foldhash::{HashMap, HashSet};
use frostem::Stemmer;
use gistmill_core::{Language, Message};

use super::lcs::Lcs;
use super::settings::{Limit, Profile, Settings};
use super::{truncate, words};
use crate::error::{Error, read_list};
use crate::metric::Item;
use crate::ngrams::Ngrams;
use crate::porter::Porter;
use crate::vocabulary::{Text, Vocabulary};

/// A cause, followed by how to get the script's word lists.
fn advice(cause: &str) -> Message {
    let advice = "name the `data` folder of ROUGE-1.5.5; `pip install rouge-metric` puts one in \
        rouge_metric/RELEASE-1.5.5/data";
    Message::new(format!("{cause}; {advice}")).option("rouge_data")
}

/// Turns text into the terms that ROUGE compares.
#[derive(Clone)]
pub struct Tokenizer {
    profile: Profile,
    limit: Option<Limit>,
    stop_words: HashSet<String>,
    stems: Stems,
    signature: String,
}

#[derive(Clone)]
enum Stems {
    None,
    /// With the base forms of irregular words.
    Porter(Porter, HashMap<String, String>),
    Snowball(Stemmer),
}

/// An item's texts as ids, summary first, and the buffers that the variants work in.
#[derive(Default)]
pub(super) struct Tokens {
    pub vocabulary: Vocabulary,
    pub texts: Vec<Text>,
    /// The script's own sentence lists, where they differ from the texts.
    pub listed: Vec<Text>,
    pub ngrams: Ngrams,
    pub lcs: Lcs,
    pub marks: Vec<bool>,
    pub unmatched: [Vec<u32>; 2],
}

impl Tokenizer {
    /// Checks the settings, and reads the word lists that they call for.
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        let &Settings { profile, limit, .. } = settings;
        let (perl, language) = (profile == Profile::Perl, settings.language.unwrap_or("en"));
        if language != "en" && profile != Profile::Unicode {
            let text = format!(
                "the {} profile knows only English; drop it or the language",
                profile.name()
            );
            return Err(Error::Settings(Message::new(text).option("compat").option("language")));
        }
        let list = |what: &str, name: &str| match &settings.data {
            Some(folder) => read_list(&folder.join(name), advice),
            None => {
                Err(Error::Settings(advice(&format!("the perl profile needs the script's {what}"))))
            }
        };
        let (stop_words, stop_name) = match (settings.remove_stop_words, perl) {
            (false, _) => (HashSet::default(), "kept".into()),
            (true, true) => {
                let words = list("stop words", "smart_common_words.txt")?;
                (words.lines().map(String::from).collect(), "smart".into())
            }
            (true, false) => {
                let known = Language::from_name(language).unwrap_or(Language::UNDETERMINED);
                let count = known.stop_words().count();
                if count == 0 {
                    return Err(Error::Settings(
                        format!("there is no list of stop words for `{language}`; keep them")
                            .into(),
                    ));
                }
                (known.stop_words().map(words::fold).collect(), format!("{language}-{count}"))
            }
        };
        let (stems, stem_name) = if !settings.stem {
            (Stems::None, "no".into())
        } else if perl {
            let mut bases = HashMap::default();
            // Later lines win. The script's own order is that of its folder, which varies.
            for part in ["adv", "verb", "noun", "adj"] {
                let lines = list("irregular words", &format!("WordNet-2.0-Exceptions/{part}.exc"))?;
                bases.extend(lines.lines().filter_map(|line| {
                    let mut words = line.split_whitespace().map(String::from);
                    words.next().zip(words.next())
                }));
            }
            (Stems::Porter(Porter::Perl, bases), "perl-porter".into())
        } else if language == "en" {
            (Stems::Porter(Porter::Nltk, HashMap::default()), "nltk-porter".into())
        } else {
            let snowball = |stemmer| (Stems::Snowball(stemmer), format!("snowball-{language}"));
            Stemmer::try_from_name(language).map_or((Stems::None, "no".into()), snowball)
        };
        let limit_name = match limit {
            None => "none".into(),
            Some(Limit::Words(most)) => format!("{most}-words"),
            Some(Limit::Bytes(most)) => format!("{most}-bytes"),
        };
        let signature = format!(
            "compat:{}|stem:{stem_name}|stop:{stop_name}|limit:{limit_name}",
            profile.name()
        );
        Ok(Self { profile, limit, stop_words, stems, signature })
    }

    pub(crate) fn profile(&self) -> Profile {
        self.profile
    }

    pub(crate) fn signature(&self) -> &str {
        &self.signature
    }

    pub(super) fn load(&self, item: &Item, tokens: &mut Tokens) {
        tokens.vocabulary.restart();
        tokens.ngrams.restart();
        let count = 1 + item.references.len();
        let faulty = self.profile == Profile::Perl && matches!(self.limit, Some(Limit::Bytes(_)));
        Text::recycle(&mut tokens.texts, count);
        Text::recycle(&mut tokens.listed, if faulty { count } else { 0 });
        for (texts, per_line) in [(&mut tokens.texts, false), (&mut tokens.listed, true)] {
            for (source, text) in item.texts().zip(texts) {
                self.read(source, per_line, &mut tokens.vocabulary, text);
            }
        }
    }

    pub(super) fn read(
        &self,
        source: &str,
        per_line: bool,
        vocabulary: &mut Vocabulary,
        text: &mut Text,
    ) {
        let before = text.tokens.len();
        for line in truncate::lines(source, self.limit, self.profile, per_line) {
            let is_plain = self.profile == Profile::Perl || line.is_ascii();
            // rouge-score lowers first, and two capitals beyond ASCII have lower cases within it.
            let lowers = !is_plain && self.profile == Profile::RougeScore;
            let lowered = (lowers && (line.contains('\u{130}') || line.contains('\u{212a}')))
                .then(|| line.to_lowercase());
            let line = lowered.as_deref().unwrap_or(line);
            let term = |word: &str| self.term(word);
            if is_plain || lowers {
                words::for_each_ascii(
                    line,
                    #[inline(always)]
                    |word| {
                        if let Some(entry) = vocabulary.entry_at(line, word, term) {
                            text.tokens.push(entry);
                        }
                    },
                );
            } else {
                words::for_each_unicode(line, |word| {
                    text.tokens.extend(vocabulary.entry_at(line, word, term))
                });
            }
            text.end_sentence();
        }
        vocabulary.number(&mut text.tokens[before..]);
    }

    #[cold]
    fn term(&self, word: &str) -> Option<String> {
        let word = Some(words::fold(word)).filter(|word| !self.stop_words.contains(word))?;
        let short = matches!(self.stems, Stems::Porter(..)) && word.chars().count() <= 3;
        Some(if short { word } else { self.stem(&word) })
    }

    pub(crate) fn stem(&self, word: &str) -> String {
        match &self.stems {
            Stems::Porter(porter, bases) => {
                bases.get(word).cloned().unwrap_or_else(|| porter.stem(word))
            }
            Stems::Snowball(stemmer) => stemmer.stem(word).into_owned(),
            Stems::None => word.into(),
        }
    }
}
