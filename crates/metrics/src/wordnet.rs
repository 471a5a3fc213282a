//! Synonyms from a folder of WordNet's database files.

use std::ops::Range;
use std::path::Path;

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
    /// The lemmas of all synsets, end to end, and the synsets of each lemma in lower case.
    lemmas: Vec<Box<str>>,
    synsets: HashMap<Box<str>, Vec<Range<usize>>>,
    /// Irregular forms, and their base forms with spaces between.
    exceptions: HashMap<Box<str>, Box<str>>,
}

impl WordNet {
    /// How to get the folder.
    pub const REMEDY: &str = "give --wordnet the folder of WordNet's data.noun and noun.exc files: \
        /usr/share/wordnet after `apt install wordnet-base`, or NLTK's corpora/wordnet, unzipped";

    /// Reads the `data.*` and `*.exc` files of a folder.
    pub fn open(folder: &Path) -> Result<Self, Error> {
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

    /// The lemmas of every synset of a lower-case word or of its base forms, as NLTK's `synsets`
    /// finds them. They keep their capitals, have `_` between words, and may repeat.
    pub fn synonyms(&self, word: &str) -> Vec<&str> {
        let mut synonyms = Vec::new();
        for (part, (_, inflections)) in self.parts.iter().zip(PARTS) {
            let mut add = |form: &str| {
                for synset in part.synsets.get(form).into_iter().flatten() {
                    synonyms.extend(part.lemmas[synset.clone()].iter().map(|lemma| &**lemma));
                }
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
        synonyms
    }
}

impl Part {
    /// A line is an offset, a file number, a type, a count in hexadecimal, and that many lemmas, each
    /// followed by a number.
    fn add_synset(&mut self, line: &str) -> Option<()> {
        let mut fields = line.split(' ');
        let count = u8::from_str_radix(fields.nth(3)?, 16).ok()?;
        let synset = self.lemmas.len()..self.lemmas.len() + usize::from(count);
        for _ in 0..count {
            // An adjective may carry a marker, as in `galore(ip)`.
            let lemma = fields.next()?.split('(').next()?;
            self.synsets.entry(lemma.to_lowercase().into()).or_default().push(synset.clone());
            self.lemmas.push(lemma.into());
            fields.next()?;
        }
        Some(())
    }
}
