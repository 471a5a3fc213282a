//! What the models see of a token, and the lexicon of the parts of speech that each word has had.

use foldhash::HashMap;

use crate::model::{Key, Table, hash, mix};
use crate::tokenize::{UNKNOWN, normalize};

/// The universal parts of speech.
pub const UPOS: [&str; 17] = [
    "NOUN", "PROPN", "PRON", "VERB", "AUX", "ADJ", "ADV", "ADP", "SCONJ", "CCONJ", "PART", "DET",
    "NUM", "PUNCT", "SYM", "INTJ", "X",
];

/// A token's features. The default stands for what is beyond the sentence's ends.
#[derive(Debug, Clone, Copy, Default)]
pub struct Token {
    /// Its normal form; 0 if the lexicon lacks it.
    pub word: Key,
    /// Its pattern of capitals, digits and marks.
    pub shape: Key,
    /// Its last one to five bytes, and its first one to three.
    pub suffixes: [Key; 5],
    pub prefixes: [Key; 3],
    /// The parts of speech that the lexicon has for it, and the commonest of them.
    pub classes: Key,
    pub usual: Key,
    /// Those of the words that it may be an inflection of, or that may be inflections of it.
    pub stem: Key,
    pub inflected: Key,
    /// How much of its sentence is capitalized, which says what a capital means.
    pub casing: u8,
    /// Its tag, from 1; that tag's part of speech, from 1; and the part of speech of a close second.
    pub tag: u8,
    pub upos: u8,
    pub rival: u8,
}

/// A lexicon of these words, each with its part of speech. An entry's weight says whether that part of
/// speech is usual, occasional or rare for the word.
pub fn lexicon<'a>(words: impl Iterator<Item = (&'a str, u8)>) -> Table {
    let mut counts: HashMap<Key, [u32; UPOS.len()]> = HashMap::default();
    words.for_each(|(form, upos)| {
        counts.entry(hash(normalize(form))).or_default()[usize::from(upos)] += 1
    });
    let mut entries = Vec::new();
    for (key, counts) in counts {
        let most = counts.into_iter().max().unwrap_or(0);
        let seen = (0..).zip(counts).filter(|&(_, count)| count > 0 && count * 50 >= most);
        entries.extend(seen.map(|(upos, count)| {
            (key, upos, i8::from(count == most) + i8::from(count == most && most > 2))
        }));
    }
    Table::new(entries)
}

fn classes(lexicon: &Table, key: Key) -> Key {
    lexicon.entries(key).fold(0, |set, (upos, _)| set | 1 << (upos % 32))
}

fn shape(form: &str) -> Key {
    let kind = |c: char| match c {
        _ if c.is_uppercase() => 'A',
        _ if c.is_alphabetic() => 'a',
        _ if c.is_numeric() || c == '#' => '0',
        _ => c,
    };
    // A run counts as one or as several.
    let step = |(key, last, run), kind| match (kind == last, run) {
        (true, true) => (key, kind, true),
        (same, _) => (mix(key, kind as u64), kind, same),
    };
    form.chars().map(kind).fold((1, ' ', false), step).0
}

/// The tokens of a sentence, not yet tagged.
pub fn tokens(forms: &[&str], lexicon: &Table) -> Vec<Token> {
    let count = |test: fn(char) -> bool| forms.iter().filter(|form| form.starts_with(test)).count();
    let (upper, lower) = (count(char::is_uppercase), count(char::is_lowercase));
    let casing = u8::from(upper > 0) + u8::from(upper > lower) + u8::from(lower == 0);
    let token = |&form: &&str| {
        // Any made-up word will do for one that a corpus has hidden.
        let form = if form == UNKNOWN { "kovan" } else { form };
        let normal = normalize(form);
        let (bytes, key) = (normal.as_bytes(), hash(&normal));
        let own = classes(lexicon, key);
        let with = |key: Key, ending: &str| {
            classes(lexicon, ending.bytes().fold(key, |key, byte| mix(key, byte.into())))
        };
        // A stem is the word less up to three bytes, perhaps with the commonest final letter.
        let stem = (1..=3).filter(|cut| bytes.len() > cut + 2).find_map(|cut| {
            let (stem, ending) = bytes.split_at(bytes.len() - cut);
            let found = Some(with(hash(stem), ""))
                .filter(|&set| set != 0)
                .unwrap_or_else(|| with(hash(stem), "e"));
            (found != 0).then(|| mix(hash(ending), found))
        });
        let bare = hash(normal.strip_suffix('e').unwrap_or(&normal));
        let usual = lexicon.entries(key).max_by_key(|&(_, weight)| weight);
        Token {
            word: if own == 0 { 0 } else { key },
            shape: shape(form),
            suffixes: std::array::from_fn(|n| hash(&bytes[bytes.len().saturating_sub(n + 1)..])),
            prefixes: std::array::from_fn(|n| hash(&bytes[..bytes.len().min(n + 1)])),
            classes: own + (1 << 32),
            usual: usual.map_or(1, |(upos, weight)| mix(u64::from(upos) + 2, weight as u64)),
            stem: stem.unwrap_or(0),
            inflected: mix(
                with(key, "s"),
                u64::from(with(bare, "ed") | with(bare, "ing") != 0)
                    + 2 * u64::from(with(key, "ly") != 0),
            ),
            casing,
            ..Token::default()
        }
    };
    forms.iter().map(token).collect()
}

const NOTHING: Token = Token {
    word: 1,
    shape: 0,
    suffixes: [0; 5],
    prefixes: [0; 3],
    classes: 0,
    usual: 0,
    stem: 0,
    inflected: 0,
    casing: 0,
    tag: 0,
    upos: 0,
    rival: 0,
};

/// The token at this place, which may be outside the sentence.
#[inline]
pub fn at(tokens: &[Token], place: usize) -> &Token {
    tokens.get(place).unwrap_or(&NOTHING)
}

/// The index in [`UPOS`] of a part of speech.
pub fn upos_index(upos: &str) -> Option<u8> {
    (0..).zip(UPOS).find(|(_, known)| *known == upos).map(|(index, _)| index)
}
