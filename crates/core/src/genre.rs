//! Telling a document's genre from its form and from cue phrases.
//!
//! Nothing is trained. Each genre has a list of cues, which count in the title, in headings or anywhere. A cue
//! counts by the logarithm of its frequency, so that many different cues beat one that is repeated.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::document::{BlockKind, Document, Genre};
use crate::language::{Language, WordList, lists};
use crate::words::for_each_word;

const GENRES: [(Genre, WordList); 19] = [
    (Genre::Contract, lists::GENRE_CONTRACT),
    (Genre::Terms, lists::GENRE_TERMS),
    (Genre::Ruling, lists::GENRE_RULING),
    (Genre::Minutes, lists::GENRE_MINUTES),
    (Genre::Incident, lists::GENRE_INCIDENT),
    (Genre::Design, lists::GENRE_DESIGN),
    (Genre::Proposal, lists::GENRE_PROPOSAL),
    (Genre::Policy, lists::GENRE_POLICY),
    (Genre::Financial, lists::GENRE_FINANCIAL),
    (Genre::Report, lists::GENRE_REPORT),
    (Genre::Paper, lists::GENRE_PAPER),
    (Genre::Manual, lists::GENRE_MANUAL),
    (Genre::Speech, lists::GENRE_SPEECH),
    (Genre::Transcript, lists::GENRE_TRANSCRIPT),
    (Genre::Thread, lists::GENRE_THREAD),
    (Genre::Slides, lists::GENRE_SLIDES),
    (Genre::Article, lists::GENRE_ARTICLE),
    (Genre::Story, lists::GENRE_STORY),
    (Genre::Reviews, lists::GENRE_REVIEWS),
];
/// How many documents are looked at, and how many bytes from the start and the end of each.
const DOCUMENTS: usize = 16;
const HEAD: usize = 30_000;
const TAIL: usize = 6_000;
/// The score that a genre must beat. English prose that has no other is an article.
const BASELINE: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Title,
    Heading,
    Anywhere,
}

type Scores = [f64; GENRES.len()];

/// The genres that a phrase of up to three words is a cue of, and where, by its [`key`]. The start of a phrase has
/// an entry too, so most words take one look-up.
static CUES: LazyLock<HashMap<u64, Vec<(Place, usize)>>> = LazyLock::new(|| {
    let mut cues = HashMap::<_, Vec<_>>::with_capacity_and_hasher(2048, Default::default());
    for (genre, (_, list)) in GENRES.iter().enumerate() {
        for entry in list.in_any_language().iter() {
            let (place, phrase) = match entry.split_once(':') {
                Some(("title", phrase)) => (Place::Title, phrase),
                Some((_, phrase)) => (Place::Heading, phrase),
                None => (Place::Anywhere, *entry),
            };
            let mut start = 0;
            for word in phrase.split(' ') {
                start = key(start, word);
                cues.entry(start).or_default();
            }
            cues.entry(start).or_default().push((place, genre));
        }
    }
    cues
});

/// The hash of a phrase in any letter case, from its last word and the hash of the words before it, or 0.
fn key(before: u64, word: &str) -> u64 {
    let mix = |hash: u64, c: u32| {
        (hash.rotate_left(7) ^ u64::from(c)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    match word.is_ascii() {
        true => word.bytes().map(|byte| byte.to_ascii_lowercase().into()).fold(!before, mix),
        false => word.chars().flat_map(char::to_lowercase).map(u32::from).fold(!before, mix),
    }
}

/// For each genre, the sum of `weight` over the counts of its cues in these texts.
fn tally<'a>(
    texts: impl IntoIterator<Item = &'a str>,
    place: Place,
    weight: fn(f64) -> f64,
) -> Scores {
    let (cues, mut found) = (&*CUES, Vec::new());
    for text in texts {
        // The phrases that end at the last word, by their number of words.
        let mut open = [None; 3];
        for_each_word(text, |word| {
            open = [Some(0), open[0], open[1]].map(|before| {
                let key = key(before?, &text[word]);
                found.extend((!cues.get(&key)?.is_empty()).then_some(key));
                Some(key)
            });
        });
    }
    found.sort_unstable();
    let mut scores = Scores::default();
    for same in found.chunk_by(|a, b| a == b) {
        let genres = cues[&same[0]].iter().filter(|cue| cue.0 == place);
        genres.for_each(|&(_, genre)| scores[genre] += weight(same.len() as f64));
    }
    scores
}

/// What the document's form says for a genre.
fn by_form(document: &Document, genre: Genre) -> f64 {
    let (text, blocks) = (document.text(), document.blocks());
    let last =
        document.recorded(text.len()).map(|(_, location)| location.clone()).unwrap_or_default();
    let is_conversation = || {
        let size = |test: fn(BlockKind) -> bool| {
            blocks.iter().filter(|block| test(block.kind)).map(|block| block.size()).sum::<usize>()
        };
        let mut speakers = blocks.iter().filter_map(|block| document.speaker(block.span.start));
        2 * size(|kind| kind == BlockKind::Turn) > size(BlockKind::is_content)
            && speakers.next().is_some_and(|first| speakers.any(|other| other != first))
    };
    match genre {
        Genre::Thread if last.message.is_some() => 6.0,
        Genre::Transcript => {
            if is_conversation() {
                5.0
            } else {
                -2.0
            }
        }
        Genre::Speech if last.time.is_some() && !is_conversation() => 4.0,
        Genre::Slides if last.page.is_some_and(|pages| pages >= 5 && text.len() < 600 * pages) => {
            9.0
        }
        _ => 0.0,
    }
}

fn scores(document: &Document) -> Scores {
    let text = document.text();
    let start = str::floor_char_boundary;
    let (head, rest) = text.split_at(start(text, HEAD));
    let tail = &rest[rest.ceil_char_boundary(rest.len().saturating_sub(TAIL))..];
    let titles = document.sections().iter().map(|section| &text[section.title]);
    let title =
        tally(document.title().map(|title| &title[..start(title, 200)]), Place::Title, |_| 1.0);
    let opening = tally([&text[..start(text, 240)]], Place::Title, |_| 1.0);
    let headings =
        tally(titles.filter(|title| title.len() < 60).take(200), Place::Heading, |_| 1.0);
    let body = tally([head, tail], Place::Anywhere, |count| count.min(20.0).ln_1p());
    std::array::from_fn(|at| {
        // One telling heading may be chance.
        let headings = if headings[at] > 1.0 { headings[at].sqrt() } else { headings[at] / 2.0 };
        // A speech about money is a speech, however many words of finance it has.
        let body = 10.0 * (body[at] / 20.0).tanh();
        let cues = 3.0 * title[at].min(1.0) + 1.5 * opening[at].min(1.0) + 2.2 * headings + body;
        cues + by_form(document, GENRES[at].0)
    })
}

impl Genre {
    /// The genre of these documents, taken together. One that a document has from its format or its caller decides.
    pub fn detect(documents: &[Document], language: Language) -> Self {
        let sample =
            Vec::from_iter(documents.iter().step_by(documents.len().div_ceil(DOCUMENTS).max(1)));
        let is_prose = language == Language::ENGLISH
            && sample.iter().any(|document| document.text().len() > 300);
        let mut total = Scores::default();
        for document in &sample {
            let scores = match document.genre {
                Some(given) if sample.iter().all(|other| other.genre == Some(given)) => {
                    return given;
                }
                Some(given) => {
                    GENRES.map(|(genre, _)| if genre == given { 4.0 * BASELINE } else { 0.0 })
                }
                None => scores(document),
            };
            total
                .iter_mut()
                .zip(scores)
                .for_each(|(total, score)| *total += score / sample.len() as f64);
        }
        let scored = GENRES.iter().zip(total).map(|(&(genre, _), score)| {
            (genre, if genre == Self::Article && is_prose { score + BASELINE } else { score })
        });
        scored
            .filter(|&(_, score)| score >= BASELINE)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(Self::Other, |(genre, _)| genre)
    }
}
