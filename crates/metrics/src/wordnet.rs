//! Synonyms, glosses and hypernyms from a folder of WordNet's database files.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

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
    /// The synsets by their offsets, and those of each lemma in lower case.
    synsets: HashMap<u32, Synset>,
    senses: HashMap<Box<str>, Vec<u32>>,
    /// Irregular forms, and their base forms with spaces between.
    exceptions: HashMap<Box<str>, Box<str>>,
}

struct Synset {
    lemmas: Vec<Box<str>>,
    hypernyms: Vec<u32>,
    gloss: Box<str>,
}

/// One meaning: a synset's part of speech and offset.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sense(usize, u32);

impl WordNet {
    /// How to get the folder.
    pub const REMEDY: &str = "give --wordnet the folder of WordNet's data.noun and noun.exc files: \
        /usr/share/wordnet after `apt install wordnet-base`, or NLTK's corpora/wordnet, unzipped";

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
            let (data, mut part) = (read_list(&path, Self::REMEDY)?, Part::default());
            for (index, line) in data.lines().enumerate() {
                // The licence at the top is indented, and names the version.
                if line.is_empty() || line.starts_with(' ') {
                    let named = line
                        .split_once(" Copyright")
                        .and_then(|(start, _)| start.split_once("WordNet "));
                    version = version.or(named.map(|(_, version)| version.to_owned()));
                } else if part.add_synset(line).is_none() {
                    let place = format!("{}: line {}", path.display(), index + 1);
                    return Err(Error::Settings(format!("{place} is no synset; {}", Self::REMEDY)));
                }
            }
            let exceptions = read_list(&folder.join(format!("{name}.exc")), Self::REMEDY)?;
            let pairs = exceptions.lines().filter_map(|line| line.split_once(' '));
            part.exceptions.extend(pairs.map(|(form, bases)| (form.into(), bases.into())));
            parts.push(part);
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
                senses.extend(
                    part.senses.get(form).into_iter().flatten().map(|&offset| Sense(index, offset)),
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

    fn synset(&self, Sense(part, offset): Sense) -> Option<&Synset> {
        self.parts[part].synsets.get(&offset)
    }

    /// The lemmas of those senses. They keep their capitals, have `_` between words, and may repeat.
    pub fn synonyms(&self, word: &str) -> Vec<&str> {
        let synsets = self.senses(word).into_iter().filter_map(|sense| self.synset(sense));
        synsets.flat_map(|synset| &synset.lemmas).map(|lemma| &**lemma).collect()
    }

    /// A sense's definition, without its examples.
    pub fn gloss(&self, sense: Sense) -> &str {
        self.synset(sense).map_or("", |synset| &synset.gloss)
    }

    /// What a sense is a kind or an instance of.
    pub fn hypernyms(&self, sense: Sense) -> impl Iterator<Item = Sense> {
        self.synset(sense)
            .into_iter()
            .flat_map(|synset| &synset.hypernyms)
            .map(move |&offset| Sense(sense.0, offset))
    }
}

impl Part {
    /// A line is an offset, a file number, a type, a count in hexadecimal, and that many lemmas, each
    /// followed by a number. Then come the pointers, each a symbol and an offset, and a bar and the gloss.
    fn add_synset(&mut self, line: &str) -> Option<()> {
        let (entry, gloss) = line.split_once(" | ").unwrap_or((line, ""));
        let mut fields = entry.split(' ');
        let offset = fields.next()?.parse().ok()?;
        let mut lemmas = Vec::new();
        for _ in 0..u8::from_str_radix(fields.nth(2)?, 16).ok()? {
            // An adjective may carry a marker, as in `galore(ip)`.
            let lemma = fields.next()?.split('(').next()?;
            self.senses.entry(lemma.to_lowercase().into()).or_default().push(offset);
            lemmas.push(lemma.into());
            fields.next()?;
        }
        let pointers =
            fields.clone().zip(fields.skip(1)).filter(|(symbol, _)| symbol.starts_with('@'));
        let hypernyms = pointers.filter_map(|(_, offset)| offset.parse().ok()).collect();
        let gloss = gloss.split('"').next()?.trim_end_matches([';', ' ']).into();
        self.synsets.insert(offset, Synset { lemmas, hypernyms, gloss });
        Some(())
    }
}
