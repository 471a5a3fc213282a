//! The default learner: what each word is worth, and then each sentence.
//!
//! One network gives each term the chance that a summary uses it, and uses it again. Those chances add up
//! to a sentence's expected overlap with the summary, which a second network corrects by the sentence's
//! features. The selector spends the words' worth as it goes, so a summary covers what is likely. Common
//! words have small learned vectors, stored under their hashes. Linear in the text.
//!
//! Both networks start from the untrained method's beliefs about titles and about a sentence's form, and
//! so keep them where the examples are silent.

mod experience;
mod train;

use experience::Experience;
use foldhash::HashMap;
use gistmill_core::analysis::{Term, TermKey};
use gistmill_core::rank::Worth;
use gistmill_nn::Matrix;
use gistmill_nn::activation::fast_sigmoid;
use gistmill_nn::layers::mlp::{Mlp, Part};
use serde::{Deserialize, Serialize};
pub use train::WordTargets;
pub(crate) use train::labels;

use crate::features::{Feature, Topic, scaled, words};

/// The size of a word's vector.
const D: usize = 4;
/// How many features of a sentence follow from its words' worth.
const DERIVED: usize = 6;

type Vector = [f32; D];
/// A word's vectors: as itself, as one of a sentence's words, and as one of its first two.
type Vectors = [Vector; 3];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Networks {
    experience: Experience,
    vocabulary: Vocabulary,
    /// The columns of the sentence features that describe the whole topic; both networks read them.
    shared: Vec<usize>,
    words: Mlp<16, 2>,
    sentences: Mlp<32, 1>,
}

/// The known words. Entry 0 stands for all others.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<(u64, Vectors)>", into = "Vec<(u64, Vectors)>")]
struct Vocabulary {
    entries: Vec<(u64, Vectors)>,
    index: HashMap<TermKey, u32>,
}

impl From<Vec<(u64, Vectors)>> for Vocabulary {
    fn from(entries: Vec<(u64, Vectors)>) -> Self {
        Self {
            index: entries.iter().zip(0..).map(|((key, _), at)| (TermKey(*key), at)).collect(),
            entries,
        }
    }
}

impl From<Vocabulary> for Vec<(u64, Vectors)> {
    fn from(vocabulary: Vocabulary) -> Self {
        vocabulary.entries
    }
}

impl Vocabulary {
    fn find(&self, terms: &[Term]) -> Vec<u32> {
        terms.iter().map(|term| self.index.get(&term.key).copied().unwrap_or(0)).collect()
    }

    fn vectors(&self, entry: u32) -> &Vectors {
        &self.entries[entry as usize].1
    }
}

/// A topic's words, apart from its text.
struct Words {
    terms: Vec<Term>,
    documents: usize,
    spoken: bool,
    asked: bool,
    /// How well each sentence reads alone, as the untrained method has it.
    forms: Vec<f32>,
    /// The terms of each sentence, without filler, end to end, and where each sentence ends.
    tokens: Vec<u32>,
    ends: Vec<usize>,
}

impl Words {
    fn new(topic: &Topic) -> Self {
        let (analysis, terms) = (topic.analysis(), topic.analysis().terms());
        let (mut tokens, mut ends) =
            (Vec::with_capacity(analysis.token_count()), Vec::with_capacity(analysis.len()));
        for i in 0..analysis.len() {
            let all = analysis.tokens(i).iter().map(|token| token.term.index() as u32);
            if topic.lengths()[i] as usize == all.len() {
                tokens.extend(all);
            } else {
                tokens.extend(all.filter(|&term| !terms[term as usize].filler));
            }
            ends.push(tokens.len());
        }
        let (documents, spoken, asked) =
            (analysis.documents().len(), analysis.is_spoken(), topic.is_asked());
        let forms = topic
            .gist()
            .factors
            .iter()
            .filter(|(name, _)| *name == "form")
            .flat_map(|(_, forms)| forms);
        let forms = forms.map(|&form| form as f32).collect();
        Self { terms: terms.into(), forms, documents, spoken, asked, tokens, ends }
    }

    fn sentence(&self, i: usize) -> &[u32] {
        &self.tokens[i.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[i]]
    }
}

/// The inputs of the first network for one term, but for those of the topic, which follow them.
#[inline(always)]
fn word_parts<'a>(features: &'a [f32], vector: &'a Vector) -> [Part<'a>; 2] {
    [(0, features), (words::COUNT, vector)]
}

/// The log-odds that a summary uses a term, and uses it again, from the first network's outputs.
#[inline]
fn odds([first, again]: [f32; 2], features: &[f32]) -> [f32; 2] {
    [first + features[words::IN_TITLE], again]
}

/// A sentence's overlap with a summary is set against its length plus a constant, as an F-measure would.
fn per_length(hits: f32, words: usize) -> f32 {
    hits / (words as f32 + 8.0)
}

/// What a shared content word, stop word or filler counts for. ROUGE counts all alike, which would
/// reward talk that says nothing.
pub fn weight(term: &Term) -> f32 {
    [1.0, 0.6, 0.0][usize::from(term.stop) + usize::from(term.filler)]
}

/// What the second network reads of the first one's result.
struct Overlaps {
    /// Each sentence's expected overlap for its length.
    expected: Vec<f32>,
    derived: Matrix,
}

impl Overlaps {
    fn new(words: &Words, worth: &[Worth]) -> Self {
        let n = words.ends.len();
        let mut last_in = vec![usize::MAX; worth.len()];
        let content: Vec<_> = words.terms.iter().map(|term| f32::from(!term.stop)).collect();
        let (mut expected, mut of_content) = (Vec::with_capacity(n), Vec::with_capacity(n));
        for i in 0..n {
            let (mut all, mut telling) = (1e-3, 0.0);
            for term in words.sentence(i).iter().map(|&term| term as usize) {
                let Worth { first, again } = worth[term];
                let repeated = std::mem::replace(&mut last_in[term], i) == i;
                let hit = first * [1.0, again][usize::from(repeated)];
                (all, telling) = (all + hit, telling + hit * content[term]);
            }
            expected.push(per_length(all, words.sentence(i).len()));
            of_content.push(per_length(telling, words.sentence(i).len()));
        }
        let (relative, of_content) = (scaled(expected.clone()), scaled(of_content));
        let around = |before: usize, after: usize| {
            let window = |i: usize| &of_content[i.saturating_sub(before)..n.min(i + after + 1)];
            (0..n)
                .map(|i| (window(i).iter().sum::<f32>() - of_content[i]) / (before + after) as f32)
                .collect()
        };
        let columns: [_; DERIVED] = [
            around(1, 0),
            around(0, 1),
            around(8, 8),
            expected.iter().map(|value| 3.0 * value).collect(),
            relative,
            of_content.clone(),
        ];
        Self { expected, derived: Matrix::from_columns(n, columns.into_iter()) }
    }
}

/// The networks' reading of one topic.
pub struct Reading<'a> {
    networks: &'a Networks,
    words: Words,
    entries: Vec<u32>,
    overlaps: Overlaps,
    pub sentences: Matrix,
    pub worth: Vec<Worth>,
    pub trust: f32,
}

impl Networks {
    fn topic_inputs(&self, sentences: &Matrix) -> Vec<f32> {
        self.shared.iter().map(|&at| sentences.row(0)[at]).collect()
    }

    fn worth(
        &self,
        words: &Words,
        features: &Matrix,
        entries: &[u32],
        sentences: &Matrix,
    ) -> Vec<Worth> {
        let topic = [(words::COUNT + D, &self.topic_inputs(sentences)[..])];
        let (shared, _) = self.words.forward(self.words.biases(), &topic);
        let used = if words.asked { words::COUNT } else { words::GENERAL };
        // In a pass of their own, these look-ups wait for memory side by side.
        let vectors: Vec<_> =
            entries.iter().map(|&entry| self.vocabulary.vectors(entry)[0]).collect();
        let inputs =
            features.rows().zip(&vectors).map(|(row, vector)| word_parts(&row[..used], vector));
        let mut chances = self.words.outputs(&shared, inputs);
        chances
            .iter_mut()
            .zip(features.rows())
            .for_each(|(outputs, row)| *outputs = odds(*outputs, row));
        // And this is vectorized.
        chances.as_flattened_mut().iter_mut().for_each(|odds| *odds = fast_sigmoid(*odds));
        let worth = |([first, again], term): ([f32; 2], &Term)| Worth {
            first: first * weight(term),
            again,
        };
        chances.into_iter().zip(&words.terms).map(worth).collect()
    }

    /// The vectors of a sentence's words, summed and damped, and the sum for its first two.
    fn wording(&self, terms: &[u32], entries: &[u32]) -> [Vector; 2] {
        let sum = |terms: &[u32], role: usize| {
            let vectors =
                terms.iter().map(|&term| &self.vocabulary.vectors(entries[term as usize])[role]);
            vectors.fold([0.0; D], |sum, vector| std::array::from_fn(|at| sum[at] + vector[at]))
        };
        let scale = (terms.len().max(1) as f32).sqrt().recip();
        [sum(terms, 1).map(|sum| sum * scale), sum(&terms[..terms.len().min(2)], 2)]
    }

    /// `None` for a topic that they should have no say in.
    pub fn read(&self, topic: &Topic, features: &[&Feature]) -> Option<Reading<'_>> {
        let words = Words::new(topic);
        let entries = self.vocabulary.find(&words.terms);
        let trust = Some(self.experience.trust(experience::shape(&words, &entries)))
            .filter(|&trust| trust > 0.0)?;
        let (sentences, of_words) = (topic.measure(features), words::measure(topic));
        let worth = self.worth(&words, &of_words, &entries, &sentences);
        let overlaps = Overlaps::new(&words, &worth);
        Some(Reading { networks: self, words, entries, overlaps, sentences, worth, trust })
    }

    pub fn takes(&self, features: usize) -> bool {
        !self.vocabulary.entries.is_empty()
            && self.shared.iter().all(|&at| at < features)
            && self.words.takes(words::COUNT + D + self.shared.len())
            && self.sentences.takes(2 * D + DERIVED + features)
    }
}

fn sentence_parts<'a>(
    wording: &'a [Vector; 2],
    overlaps: &'a Overlaps,
    i: usize,
    row: &'a [f32],
) -> [Part<'a>; 3] {
    [(0, wording.as_flattened()), (2 * D, overlaps.derived.row(i)), (2 * D + DERIVED, row)]
}

impl Reading<'_> {
    /// The score of a sentence with these features.
    pub fn score(&self, i: usize, row: &[f32]) -> f32 {
        let (network, wording) = (
            &self.networks.sentences,
            self.networks.wording(self.words.sentence(i), &self.entries),
        );
        let parts = sentence_parts(&wording, &self.overlaps, i, row);
        let (_, [correction]) = network.forward(network.biases(), &parts);
        self.overlaps.expected[i] * self.words.forms[i] * correction.clamp(-8.0, 8.0).exp()
    }

    /// Each sentence's expected overlap with a summary, for its length.
    pub fn overlaps(&self) -> &[f32] {
        &self.overlaps.expected
    }
}
