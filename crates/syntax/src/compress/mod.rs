//! Sentence compression by pruning the parse (after Filippova and Altun 2013).
//!
//! A network gives each word its chance of staying. The compression is the subtree whose words' chances
//! most exceed a bar, among those that the guards allow. Linear in the sentence.

mod cues;
mod features;
mod guards;
mod methods;
mod network;
mod punctuation;
mod train;

use std::sync::LazyLock;

use gistmill_core::document::fold_whitespace;
use gistmill_core::model_format::{FormatError, ModelFormat};
use gistmill_core::revise::{Revision, Shortener};
use gistmill_core::{Language, Span};
use guards::{Guards, Orphan};
pub use methods::{Compress, Headline};
use network::Network;
use punctuation::Layout;
pub use train::{Example, Trainer};

use crate::model::file;
use crate::parser::Parser;
use crate::tree::Tree;

const FORMAT: ModelFormat = ModelFormat { kind: "compressor", version: 1 };

/// The usual bar for a sentence, and that for a headline of which the network is sure.
const SENTENCE_BAR: f64 = 0.3;
const HEADLINE_BAR: f32 = 0.54;

/// In a summary: how far a word's worth to it takes the place of its chance, and the bar for the blend.
const WORTH_SHARE: f32 = 0.85;
const WORTH_BAR: f64 = 0.78;

/// What a compression is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// A sentence of a summary. Only asides and minor phrases go, and every attribution stays.
    Sentence,
    /// A headline. Any modifier may go, and so may a routine attribution and the final stop.
    Headline,
}

/// The model of which words a compression keeps.
#[derive(Debug, Clone)]
pub struct Compressor {
    network: Network,
}

impl Compressor {
    /// The bundled model, trained on English news.
    pub fn english() -> &'static Self {
        static FILE: &[u8] = include_bytes!("../../models/english.compressor");
        static MODEL: LazyLock<Compressor> = LazyLock::new(|| Compressor {
            network: FORMAT
                .read_unchecked(FILE)
                .and_then(|(_, body)| file::borrowed(body))
                .and_then(Network::of)
                .expect("the bundled compressor is in this format"),
        });
        &MODEL
    }

    /// Whether a file that opens with these bytes is a compressor's.
    pub fn opens(file: &[u8]) -> bool {
        FORMAT.opens(file)
    }

    /// The compressor in a model's file.
    pub fn from_bytes(file: &[u8]) -> Result<Self, FormatError> {
        Ok(Self { network: Network::of(file::copied(FORMAT.read(file)?.1)?)? })
    }

    /// Its model's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.write(&file::join(&self.network.sections().each_ref().map(|section| &**section)))
    }
}

/// A parser and a compressor, which together shorten sentences.
#[derive(Debug, Clone, Copy)]
pub struct SentenceCompressor<'a> {
    /// The parser for the text's language.
    pub parser: &'a Parser,
    /// The model that scores each word.
    pub compressor: &'a Compressor,
}

impl Shortener for SentenceCompressor<'_> {
    fn shorten(&self, sentence: &str, worth: &[(Span, f32)]) -> Revision {
        self.score(sentence, Style::Sentence).compress_for(worth)
    }

    fn warning(&self) -> Option<String> {
        let warning =
            "only asides were cut, since we know the negations and hedges of English alone";
        (self.parser.language() != Language::ENGLISH).then(|| warning.into())
    }
}

impl<'a> SentenceCompressor<'a> {
    /// Parses and scores a sentence, which can then be cut to any length.
    pub fn score(self, sentence: &'a str, style: Style) -> ScoredSentence<'a> {
        let Self { parser, compressor } = self;
        let tree = parser.parse(sentence);
        let layout = Layout::new(&tree);
        let (chances, guards);
        if parser.language() == Language::ENGLISH {
            chances = compressor.network.chances(&tree, &features::of(&tree));
            guards = Guards::new(&tree, &layout, &chances, style);
        } else {
            // The network knows only English. Every aside is then as unlikely as the next.
            (chances, guards) = (vec![0.1; tree.len()], Guards::asides_only(&tree, &layout));
        }
        ScoredSentence { sentence, tree, layout, chances, guards, style }
    }
}

/// A sentence with what each of its words is worth.
pub struct ScoredSentence<'a> {
    sentence: &'a str,
    tree: Tree<'a>,
    layout: Layout,
    chances: Vec<f32>,
    guards: Guards,
    style: Style,
}

impl ScoredSentence<'_> {
    /// The bar to cut at when there is no length to meet. A headline's is lower where the network is
    /// unsure, which raises the overlap that it can expect with the best choice.
    pub fn default_threshold(&self) -> f64 {
        if self.style == Style::Sentence {
            return SENTENCE_BAR;
        }
        let words = || (0..self.tree.len()).filter(|&i| self.layout.is_word(i));
        let expected: f32 = words().map(|i| self.chances[i]).sum();
        let stays = self.choose(HEADLINE_BAR * 0.75);
        let kept = || words().filter(|&i| stays[i]).map(|i| self.chances[i]);
        let overlap = 2.0 * kept().sum::<f32>() / (kept().count() as f32 + expected).max(1.0);
        f64::from(HEADLINE_BAR * overlap).max(SENTENCE_BAR / 2.0)
    }

    /// The compression that keeps the phrases whose words are, on average, likelier than `threshold` to stay:
    /// from all of them at 0, to the least that is allowed at 1. Its spans index the sentence.
    pub fn compress(&self, threshold: f64) -> Revision {
        let mut stays = self.choose(threshold as f32);
        self.layout.punctuate(&self.tree, &mut stays);
        let last = stays.iter().rposition(|&stays| stays).filter(|_| self.style == Style::Headline);
        if let Some(last) = last.filter(|&last| stays[..last].contains(&true)) {
            stays[last] = self.tree[last].form != ".";
        }
        self.write(&stays)
    }

    /// The compression for a summary, to which the words at these places are worth this much, as multiples
    /// of their mean. An aside that speaks of the text's subject stays, and one that does not goes.
    pub(crate) fn compress_for(mut self, worth: &[(Span, f32)]) -> Revision {
        for (word, chance) in self.tree.iter().zip(&mut self.chances) {
            let own = worth.get(worth.partition_point(|(span, _)| span.end <= word.start));
            *chance += WORTH_SHARE * (own.map_or(1.0, |own| own.1) - *chance);
        }
        self.compress(WORTH_BAR)
    }

    /// The allowed choice of words whose chances most exceed the bar.
    fn choose(&self, threshold: f32) -> Vec<bool> {
        let Self { tree, layout, guards, .. } = self;
        let order = tree.top_down();
        // The best that can be made of each word's phrase, without the word and with it.
        let worth = |i| [0.0, if layout.is_word(i) { self.chances[i] - threshold } else { 0.0 }];
        let mut gains: Vec<_> = (0..tree.len()).map(worth).collect();
        // However short a headline must be, it keeps its likeliest verb.
        let verbs = (0..tree.len()).rev().filter(|&i| matches!(tree[i].upos, "VERB" | "AUX"));
        let verb = verbs.max_by(|&a, &b| self.chances[a].total_cmp(&self.chances[b]));
        if let Some(verb) = verb.filter(|_| self.style == Style::Headline) {
            gains[verb][1] += tree.len() as f32;
            // If that verb has no subject, a noun at the root is likely to be it.
            let clause = tree[verb].head.filter(|_| tree[verb].upos == "AUX").unwrap_or(verb);
            if tree.dependent(clause, &["nsubj", "expl"]).is_none()
                && matches!(tree[order[0]].upos, "NOUN" | "PROPN")
            {
                gains[order[0]][1] += tree.len() as f32;
            }
        }
        let allowed =
            |[without, with]: [f32; 2], i: usize, head_stays: bool| match guards.orphans[i] {
                _ if head_stays && guards.bound[i] => [f32::MIN, with],
                Orphan::Goes if !head_stays => [without, f32::MIN],
                Orphan::AllGo if !head_stays => [0.0, f32::MIN],
                _ => [without, with],
            };
        for (i, head) in order.iter().rev().filter_map(|&i| Some((i, tree[i].head?))) {
            for head_stays in [false, true] {
                let [without, with] = allowed(gains[i], i, head_stays);
                gains[head][usize::from(head_stays)] += without.max(with);
            }
        }
        let follow = |root_stays: bool| {
            let (mut stays, mut gone) = (vec![root_stays; tree.len()], vec![false; tree.len()]);
            for (i, head) in order.iter().filter_map(|&i| Some((i, tree[i].head?))) {
                gone[i] = gone[head] || !stays[head] && guards.orphans[i] == Orphan::AllGo;
                let [without, with] = allowed(gains[i], i, stays[head]);
                stays[i] = !gone[i] && with >= without;
            }
            stays
        };
        // The main clause may go only if another verb is left.
        let has_verb = |stays: &Vec<bool>| {
            tree.iter()
                .zip(stays)
                .any(|(word, &stays)| stays && matches!(word.upos, "VERB" | "AUX"))
        };
        let without_root =
            order.first().filter(|&&root| gains[root][0] > gains[root][1]).map(|_| follow(false));
        let mut stays = without_root.filter(has_verb).unwrap_or_else(|| follow(true));
        // A clause that has lost what it was joined to loses its conjunction.
        if let Some(first) = (0..tree.len()).find(|&i| stays[i] && layout.is_word(i)) {
            let above = tree[first].head.and_then(|clause| tree[clause].head);
            stays[first] = !(matches!(tree[first].role(), "mark" | "cc")
                && above.is_some_and(|above| !stays[above]));
        }
        // Nor may it end on a word that only leads to another.
        if let Some(last) = (0..tree.len()).rfind(|&i| stays[i] && layout.is_word(i)) {
            let leads = matches!(tree[last].role(), "cop" | "aux" | "det" | "case" | "mark" | "cc");
            if let Some(head) = tree[last].head.filter(|&head| leads && head > last) {
                stays[last..=head].fill(true);
            }
        }
        if !(0..tree.len()).any(|i| stays[i] && layout.is_word(i)) {
            stays.fill(true);
        }
        self.mend(&mut stays);
        stays
    }

    /// Restores what the tree does not know to belong together: the parts of a written word, and the
    /// word that `a` or `an` was chosen for.
    fn mend(&self, stays: &mut [bool]) {
        let Self { tree, layout, .. } = self;
        let places: Vec<_> = (0..tree.len()).collect();
        for whole in places.chunk_by(|&a, &b| layout.is_joined(a, b)) {
            if whole.iter().any(|&i| stays[i] && layout.is_word(i)) {
                whole.iter().for_each(|&i| stays[i] = true);
            }
        }
        let kept: Vec<_> = places.into_iter().filter(|&i| stays[i] && layout.is_word(i)).collect();
        for pair in kept.windows(2).filter(|pair| tree[pair[0]].is(&["a", "an"])) {
            let next = tree[pair[1]].form;
            let doubtful = next.starts_with(|c: char| "uUhH".contains(c) || c.is_numeric())
                || next.chars().take(2).all(char::is_uppercase);
            if doubtful
                || next.starts_with(|c| "aeioAEIO".contains(c)) != (tree[pair[0]].form.len() == 2)
            {
                stays[pair[0]..pair[1]].fill(true);
            }
        }
    }

    fn write(&self, stays: &[bool]) -> Revision {
        let (mut spans, mut text) = (Vec::<Span>::new(), String::new());
        for (i, word) in self.tree.iter().enumerate().filter(|&(i, _)| stays[i]) {
            match spans.last_mut() {
                Some(last) if stays[i - 1] => last.end = word.span().end,
                _ => spans.push(word.span()),
            }
        }
        let mut last_end = 0;
        for span in &spans {
            let spaced = self.sentence[..span.start].ends_with(char::is_whitespace);
            let after_opener = text.ends_with(['(', '[', '“', '‘', '"', '\''])
                && !self.sentence[last_end..].starts_with([' ', ',', '.']);
            let is_word = self.sentence[span.start..].starts_with(char::is_alphanumeric);
            text.extend((!text.is_empty() && (spaced || is_word) && !after_opener).then_some(' '));
            text += &fold_whitespace(&self.sentence[*span]);
            last_end = span.end;
        }
        // A sentence that opened with a capital still does, unless its new first word is like `iPhone`.
        let first_letter = |text: &str| text.char_indices().find(|(_, c)| c.is_alphanumeric());
        if let (Some((_, was)), Some((at, _))) = (first_letter(self.sentence), first_letter(&text))
            && was.is_uppercase()
            && !text[at..].split(' ').next().is_some_and(|word| word.contains(char::is_uppercase))
        {
            text.get_mut(at..=at).into_iter().for_each(str::make_ascii_uppercase);
        }
        if stays.iter().all(|&stays| stays) {
            spans.clear();
        }
        Revision { text, spans, label: None }
    }
}
