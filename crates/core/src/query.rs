//! A query, and how near each sentence stands to it.

use crate::language::lists;
use foldhash::HashSet;

use crate::analysis::{Analysis, TermId, TermKey};
use crate::language::Language;
use crate::words::{for_each_word, for_each_word_in};

/// Of a longer query, only this many of the rarest words count.
const MOST_TERMS: usize = 64;
/// Embeddings with a lesser cosine are of different subjects.
const RELATED: f64 = 0.2;
/// Radii shrink in documents of fewer words than this.
const LONG_TEXT: f64 = 2500.0;

/// A query, in the terms of one analysis.
#[derive(Debug, Clone)]
pub struct Query {
    /// As it was asked.
    pub text: String,
    /// All of its words, in order.
    pub keys: Vec<TermKey>,
    /// Those that name its subject, each once.
    pub subject: Vec<String>,
    /// Those of them that the input has, with their idf.
    pub terms: Vec<(TermId, f64)>,
    /// For each sentence, its BM25 score as a share of the best; with embeddings, half of it is likeness.
    pub relevance: Vec<f64>,
    /// For each sentence, whether the query names its speaker; empty if it names nobody.
    pub by_speaker: Vec<bool>,
    /// For each of its terms, its idf, and the sentences that hold it and how often.
    holders: Vec<(f64, Vec<(usize, f64)>)>,
}

impl Query {
    /// `None` for a query that names no subject, such as `What is the main point of the text?`.
    pub fn new(text: &str, analysis: &Analysis) -> Option<Self> {
        let language = analysis.language();
        let mut words = Vec::new();
        for_each_word(text, |span| words.push(&text[span]));
        let keys: Vec<_> = words.iter().map(|word| TermKey::of(word, language)).collect();
        let subject = subject(&words, &keys, language)?;

        let n = analysis.len() as f64;
        let weigh = |term: TermId| {
            let holders = match analysis.frequencies()[term.index()] {
                0 => (0..analysis.len()).filter(|&i| count(analysis, i, term) > 0.0).count() as f64,
                holders => f64::from(holders),
            };
            (holders > 0.0).then(|| (term, ((n + 1.0) / (holders + 0.5)).ln()))
        };
        let mut terms: Vec<_> =
            subject.iter().filter_map(|&at| analysis.find(keys[at])).filter_map(weigh).collect();
        terms.sort_by(|a, b| b.1.total_cmp(&a.1));
        terms.truncate(MOST_TERMS);

        let by_speaker = by_speaker(analysis, &words);
        let headed = under_headings(analysis, &subject.iter().map(|&at| keys[at]).collect());
        let subject = subject.into_iter().map(|at| words[at].into()).collect();
        let (holders, usual) = (holders(analysis, &terms), analysis.token_count() as f64 / n);
        let holders: Vec<_> = terms.iter().map(|&(_, idf)| idf).zip(holders).collect();
        let mut relevance = vec![0.0; analysis.len()];
        for (idf, holders) in &holders {
            for &(i, count) in holders {
                let length = analysis.tokens(i).len() as f64 / usual;
                relevance[i] += idf * count / (count + 1.2 * (0.7 + 0.3 * length));
            }
        }
        scale_to_best(&mut relevance);
        let mut query =
            Self { text: text.into(), keys, subject, terms, relevance, by_speaker, holders };
        query.add_term(headed);
        Some(query)
    }

    /// Counts its meaning as one more term, which a sentence holds by as much as its cosine stands out.
    pub(crate) fn widen(&mut self, cosines: &[f64]) {
        let best = cosines.iter().copied().fold(0.0, f64::max);
        if best < RELATED {
            return;
        }
        let usual = (cosines.iter().sum::<f64>() / cosines.len() as f64).min(0.9 * best);
        let share = |cosine: &f64| ((cosine - usual) / (best - usual)).max(0.0).powi(2);
        let shares = cosines.iter().map(share).enumerate().filter(|&(_, share)| share > 0.1);
        self.add_term(shares.collect());
    }

    /// Adds a term that weighs as much as the others together, and that these sentences hold by a share.
    fn add_term(&mut self, shares: Vec<(usize, f64)>) {
        if shares.is_empty() {
            return;
        }
        shares.iter().for_each(|&(i, share)| self.relevance[i] += share);
        scale_to_best(&mut self.relevance);
        self.holders.push((self.terms.iter().map(|(_, idf)| idf).sum::<f64>().max(1.0), shares));
    }

    /// Whether any sentence has its words, or its meaning.
    pub(crate) fn is_answered(&self) -> bool {
        !self.holders.is_empty()
    }

    /// Whether anything in the input is relevant to it.
    pub fn has_match(&self) -> bool {
        self.is_answered() || !self.by_speaker.is_empty()
    }

    /// The sentence that has its words, if just one does.
    pub fn only_match(&self) -> Option<usize> {
        let mut matches = (0..self.relevance.len()).filter(|&i| self.relevance[i] > 0.0);
        matches.next().filter(|_| matches.next().is_none())
    }

    /// The keys of its terms.
    pub fn term_keys(&self, analysis: &Analysis) -> Vec<TermKey> {
        self.terms.iter().map(|(term, _)| analysis.terms()[term.index()].key).collect()
    }

    /// For each radius in words, how well the text around each sentence matches, as a share of the
    /// best. An answer often stands beside the words of its question, and holds none of them.
    pub fn proximity<const N: usize>(&self, analysis: &Analysis, radii: [f64; N]) -> [Vec<f64>; N] {
        let n = analysis.len();
        // A short text changes its subject sooner.
        let usual = analysis.token_count() as f64 / analysis.documents().len() as f64;
        radii.map(|radius| {
            let radius = radius * (usual / LONG_TEXT).clamp(0.02, 1.0);
            // What is left of a match after the step from a sentence to the one before it.
            let fade = |i: usize| match analysis.sentences()[i].position {
                0 => 0.0,
                _ => {
                    let words = analysis.tokens(i - 1).len() + analysis.tokens(i).len();
                    (words as f64 / (-2.0 * radius)).exp()
                }
            };
            let fades: Vec<_> = (0..n).map(fade).collect();
            let (mut proximity, mut counts, mut before) =
                (vec![0.0; n], vec![0.0; n], vec![0.0; n]);
            for (idf, holders) in &self.holders {
                counts.fill(0.0);
                holders.iter().for_each(|&(i, count)| counts[i] = count.sqrt());
                // Arithmetic on what has faded to almost nothing is very slow.
                let faded = |sum: f64, fade: f64| if sum > 1e-9 { sum * fade } else { 0.0 };
                let mut sum = 0.0;
                for i in 0..n {
                    sum = faded(sum, fades[i]) + counts[i];
                    before[i] = sum;
                }
                sum = 0.0;
                for i in (0..n).rev() {
                    let density = before[i] + sum;
                    proximity[i] += idf * density / (density + 2.0);
                    sum = faded(sum + counts[i], fades[i]);
                }
            }
            scale_to_best(&mut proximity);
            proximity
        })
    }

    /// How much each sentence is relevant to it: by its own words, by those around it, and by its speaker.
    pub fn relevance(&self, analysis: &Analysis) -> Vec<f64> {
        let [near] = self.proximity(analysis, [60.0]);
        let relevance = |i: usize| {
            let other_speaker = self.by_speaker.get(i) == Some(&false);
            let words = 0.01 + 0.7 * self.relevance[i] + 0.3 * near[i] * near[i];
            if other_speaker { 0.4 * words } else { words }
        };
        (0..analysis.len()).map(relevance).collect()
    }
}

/// The places of the distinct words that say what the query is about.
fn subject(words: &[&str], keys: &[TermKey], language: Language) -> Option<Vec<usize>> {
    let is_stop = |at: usize| language.is_stop_word(&language.fold(words[at]));
    let phrased = language == Language::ENGLISH && (0..words.len()).any(is_stop) || words.len() > 2;
    let asks = |at: usize| {
        (phrased || words[at].to_lowercase().starts_with("summari"))
            && lists::ASKING_WORDS.has_english(keys[at])
    };
    let names_text =
        |at: usize| phrased && at > 0 && lists::WORDS_FOR_THE_TEXT.has_english(keys[at]);
    let those = |test: &dyn Fn(usize) -> bool| {
        let mut seen = HashSet::default();
        let kept = (0..words.len()).filter(|&at| test(at) && seen.insert(keys[at]));
        Some(kept.collect::<Vec<_>>()).filter(|kept| !kept.is_empty())
    };
    let named = those(&|at| !is_stop(at) && !asks(at) && !names_text(at));
    if named.is_some() || (0..words.len()).any(asks) {
        return named;
    }
    // `When is the meeting?` and `The Who` have nothing better to go by.
    let is_about = words.last().is_some_and(|word| word.eq_ignore_ascii_case("about"));
    those(&|at| !is_stop(at)).or_else(|| those(&|_| true)).filter(|_| !is_about)
}

/// The sentences whose heading, or whose table's headers, have words of the subject, each with the share that they
/// have. A title is over everything, and so tells nothing.
fn under_headings(analysis: &Analysis, subject: &HashSet<TermKey>) -> Vec<(usize, f64)> {
    let (mut shares, mut last, mut share) = (Vec::new(), None, 0.0);
    for (i, sentence) in analysis.sentences().iter().enumerate() {
        let document = analysis.document(i);
        let section = analysis.sections(i).find(|section| !section.title.is_empty());
        let table = document.row_at(sentence.span).map(|(table, _)| table);
        let place = (section.map(std::ptr::from_ref), table.map(std::ptr::from_ref));
        if last.replace(place) != Some(place) {
            let title =
                section.filter(|section| !document.is_title(section)).map(|section| section.title);
            let headers = table.into_iter().flat_map(|table| {
                (0..table.rows[0].cells.len()).flat_map(|column| table.headers(column))
            });
            let (text, mut keys) = (document.text(), HashSet::default());
            for span in title.into_iter().chain(headers) {
                for_each_word_in(text, span, |word| {
                    _ = keys.insert(TermKey::of(&text[word], analysis.language()))
                });
            }
            share = keys.intersection(subject).count() as f64 / subject.len() as f64;
        }
        shares.extend((share > 0.0).then_some((i, share)));
    }
    shares
}

fn holders(analysis: &Analysis, terms: &[(TermId, f64)]) -> Vec<Vec<(usize, f64)>> {
    let mut slots = vec![u8::MAX; analysis.term_count()];
    terms.iter().zip(0..).for_each(|((term, _), slot)| slots[term.index()] = slot);
    let mut holders = vec![Vec::new(); terms.len()];
    for i in 0..analysis.len() {
        for token in analysis.tokens(i) {
            let Some(list) = holders.get_mut(usize::from(slots[token.term.index()])) else {
                continue;
            };
            match list.last_mut() {
                Some((last, count)) if *last == i => *count += 1.0,
                _ => list.push((i, 1.0)),
            }
        }
    }
    holders
}

fn count(analysis: &Analysis, sentence: usize, term: TermId) -> f64 {
    analysis.tokens(sentence).iter().filter(|token| token.term == term).count() as f64
}

/// Marks the sentences of the speakers whose names best match the query's words.
fn by_speaker(analysis: &Analysis, words: &[&str]) -> Vec<bool> {
    // A lone letter is a name only as a capital.
    let fold = |word: &str| if word.len() > 1 { word.to_lowercase() } else { word.to_owned() };
    let asked: HashSet<_> = words.iter().map(|word| fold(word)).collect();
    let mut matches = foldhash::HashMap::default();
    let mut matched = |name: &str| {
        *matches.entry(name.to_owned()).or_insert_with(|| {
            let (mut found, mut all) = (0, 0);
            for_each_word(name, |word| {
                found += usize::from(asked.contains(&fold(&name[word])));
                all += 1;
            });
            found as f64 / f64::from(all.max(1))
        })
    };
    let mut last = ("", 0.0);
    let share = |i| {
        let name = analysis.speaker(i).unwrap_or_default();
        if name != last.0 {
            last = (name, matched(name));
        }
        last.1
    };
    let shares: Vec<f64> = (0..analysis.len()).map(share).collect();
    let best = shares.iter().copied().fold(0.0, f64::max);
    if best < 0.5 { Vec::new() } else { shares.iter().map(|&share| share == best).collect() }
}

fn scale_to_best(values: &mut [f64]) {
    let best = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    values.iter_mut().for_each(|value| *value /= best);
}
