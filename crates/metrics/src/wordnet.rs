//! Synonyms, glosses and hypernyms from a folder of WordNet's database files.
//!
//! A text needs few of its 117,000 synsets, so opening only indexes the lines, and each is parsed when used.

use std::hash::{BuildHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use gistmill_core::Message;

use crate::error::{Error, read_list};

/// Each part of speech's file name, and the inflections that WordNet's `morphy` takes off it.
#[rustfmt::skip]
const PARTS: [(&str, &[(&str, &str)]); 4] = [
    ("noun", &[("s", ""), ("ses", "s"), ("ves", "f"), ("xes", "x"), ("zes", "z"), ("ches", "ch"),
               ("shes", "sh"), ("men", "man"), ("ies", "y")]),
    ("verb", &[("s", ""), ("ies", "y"), ("es", "e"), ("es", ""), ("ed", "e"), ("ed", ""),
               ("ing", "e"), ("ing", "")]),
    ("adj", &[("er", ""), ("est", ""), ("er", "e"), ("est", "e")]),
    ("adv", &[]),
];

/// WordNet's sets of synonyms.
pub struct WordNet {
    parts: Vec<Part>,
    version: String,
}

#[derive(Default)]
struct Part {
    data: String,
    /// Where each synset's line starts, by the offset that it states. Other line ends would move it.
    lines: HashMap<u32, usize>,
    /// The key of each lemma with the offset of each of its synsets, in order.
    senses: Vec<(u64, u32)>,
    /// Irregular forms, and their base forms with spaces between.
    exceptions: HashMap<Box<str>, Box<str>>,
}

/// A line is an offset, a file number, a type, a count in hexadecimal, and that many lemmas, each followed
/// by a number. Then come the pointers, each a symbol and an offset, and a bar and the gloss.
struct Synset<'a> {
    offset: u32,
    lemmas: Vec<&'a str>,
    rest: &'a str,
}

impl<'a> Synset<'a> {
    fn parse(mut rest: &'a str) -> Option<Self> {
        let mut field = || {
            let (field, tail) =
                rest.split_at(rest.bytes().position(|byte| byte == b' ').unwrap_or(rest.len()));
            rest = tail.get(1..).unwrap_or_default();
            Some(field).filter(|field| !field.is_empty())
        };
        let (offset, _, _, count) = (field()?.parse().ok()?, field()?, field()?, field()?);
        // An adjective may carry a marker, as in `galore(ip)`.
        let lemma = |_| field().zip(field())?.0.split('(').next();
        let lemmas = (0..u8::from_str_radix(count, 16).ok()?).map(lemma).collect::<Option<_>>()?;
        Some(Self { offset, lemmas, rest })
    }

    /// Its pointers and its gloss.
    fn halves(&self) -> (&'a str, &'a str) {
        self.rest.split_once(" | ").unwrap_or((self.rest, ""))
    }
}

/// A hash of a word in lower case, which spares the index a copy of each.
fn key(word: &str) -> u64 {
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    word.bytes().for_each(|byte| hasher.write_u8(byte.to_ascii_lowercase()));
    hasher.write_usize(word.len());
    hasher.finish()
}

/// One meaning: a synset's part of speech and offset.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sense(usize, u32);

impl WordNet {
    /// A cause, followed by how to get WordNet's folder.
    pub fn advice(cause: &str) -> Message {
        let advice = "name the folder of WordNet's data.noun and noun.exc files: /usr/share/wordnet \
            after `apt install wordnet-base`, or NLTK's corpora/wordnet, unzipped";
        Message::new(format!("{cause}; {advice}")).option("wordnet")
    }

    /// The `data.*` and `*.exc` files of a folder. Reading them takes far longer than any call that uses
    /// them, so a process keeps the last folder's.
    pub fn open(folder: &Path) -> Result<Arc<Self>, Error> {
        static LAST: Mutex<Option<(PathBuf, Arc<WordNet>)>> = Mutex::new(None);
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        let whole = folder.canonicalize().unwrap_or_else(|_| folder.into());
        match &*last {
            Some((kept, wordnet)) if *kept == whole => Ok(wordnet.clone()),
            _ => Ok(last.insert((whole, Arc::new(Self::read(folder)?))).1.clone()),
        }
    }

    fn read(folder: &Path) -> Result<Self, Error> {
        let (mut parts, mut version) = (Vec::new(), None);
        for (name, _) in PARTS {
            let path = folder.join(format!("data.{name}"));
            let (data, mut part) = (read_list(&path, Self::advice)?, Part::default());
            for (index, line) in data.lines().enumerate() {
                // The licence at the top is indented, and names the version.
                if line.is_empty() || line.starts_with(' ') {
                    let named = line
                        .split_once(" Copyright")
                        .and_then(|(start, _)| start.split_once("WordNet "));
                    version = version.or(named.map(|(_, version)| version.to_owned()));
                } else if let Some(Synset { offset, lemmas, .. }) = Synset::parse(line) {
                    part.lines.insert(
                        offset,
                        data.substr_range(line).expect("it is a line of the data").start,
                    );
                    part.senses.extend(lemmas.into_iter().map(|lemma| (key(lemma), offset)));
                } else {
                    let cause = format!("{}: line {} is no synset", path.display(), index + 1);
                    return Err(Error::Settings(Self::advice(&cause)));
                }
            }
            let exceptions = read_list(&folder.join(format!("{name}.exc")), Self::advice)?;
            let pairs = exceptions.lines().filter_map(|line| line.split_once(' '));
            part.exceptions.extend(pairs.map(|(form, bases)| (form.into(), bases.into())));
            part.senses.sort_unstable();
            parts.push(Part { data, ..part });
        }
        Ok(Self { parts, version: version.unwrap_or("unknown".into()) })
    }

    /// The version that its files state, such as `3.0`.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The senses of a lower-case word and of its base forms, as NLTK's `synsets` finds them. They may
    /// repeat.
    pub fn senses(&self, word: &str) -> Vec<Sense> {
        let mut senses = Vec::new();
        for (index, (part, (_, inflections))) in self.parts.iter().zip(PARTS).enumerate() {
            let mut add = |form: &str| {
                let key = key(form);
                let later =
                    part.senses[part.senses.partition_point(|sense| sense.0 < key)..].iter();
                senses.extend(
                    later.take_while(|sense| sense.0 == key).map(|sense| Sense(index, sense.1)),
                );
            };
            add(word);
            match part.exceptions.get(word) {
                Some(bases) => bases.split_whitespace().for_each(add),
                None => inflections
                    .iter()
                    .filter_map(|(old, new)| Some([word.strip_suffix(old)?, new].concat()))
                    .for_each(|base| add(&base)),
            }
        }
        senses
    }

    fn synset(&self, Sense(part, offset): Sense) -> Option<Synset<'_>> {
        let Part { data, lines, .. } = &self.parts[part];
        Synset::parse(data[*lines.get(&offset)?..].lines().next()?)
    }

    /// The lemmas of those senses. They keep their capitals, have `_` between words, and may repeat.
    pub fn synonyms(&self, word: &str) -> Vec<&str> {
        let synsets = self.senses(word).into_iter().filter_map(|sense| self.synset(sense));
        synsets.flat_map(|synset| synset.lemmas).collect()
    }

    /// A sense's definition, without its examples.
    pub fn gloss(&self, sense: Sense) -> &str {
        let gloss = self.synset(sense).map_or_default(|synset| synset.halves().1);
        gloss.split('"').next().unwrap_or_default().trim_end_matches([';', ' '])
    }

    /// What a sense is a kind or an instance of.
    pub fn hypernyms(&self, sense: Sense) -> impl Iterator<Item = Sense> {
        let fields = self.synset(sense).map_or_default(|synset| synset.halves().0).split(' ');
        let pointers =
            fields.clone().zip(fields.skip(1)).filter(|(symbol, _)| symbol.starts_with('@'));
        pointers.filter_map(move |(_, offset)| Some(Sense(sense.0, offset.parse().ok()?)))
    }
}
