//! Sentences and interned terms of a set of documents, in flat arrays, made once for every method.

mod lexicon;

use std::cell::OnceCell;
use std::ops::Range;

use lexicon::Lexicon;
pub(crate) use lexicon::normalize;

use crate::document::{BlockKind, Document, Span, trim};
use crate::language::Language;
use crate::sparse::Matrix;
use crate::split::Splitter;
use crate::words::{for_each_word, has_words};

/// A stem or stop word, numbered in order of first appearance within one [`Analysis`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TermId(u32);

impl TermId {
    /// Its column in the analysis's matrices.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One word of a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token {
    /// Its term.
    pub term: TermId,
    /// Whether it opens the sentence or follows punctuation.
    pub after_pause: bool,
}

/// A sentence, as a view of its document.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sentence {
    /// The index of its document.
    pub document: usize,
    /// The index of its block in that document.
    pub block: usize,
    /// How many candidate sentences precede it in that document.
    pub position: usize,
    /// Its place in the document's text.
    pub span: Span,
    tokens: Range<usize>,
}

struct Term<'a> {
    first_form: &'a str,
    stop: bool,
}

/// Everything that rankers and selectors know about the input. One document is a set of one.
pub struct Analysis<'a> {
    documents: &'a [Document],
    language: Language,
    sentences: Vec<Sentence>,
    tokens: Vec<Token>,
    terms: Vec<Term<'a>>,
    title_terms: Vec<TermId>,
    counts: Matrix,
    frequencies: Vec<u32>,
    vectors: OnceCell<Matrix>,
}

impl<'a> Analysis<'a> {
    /// Analyzes the documents' content. Where there is none, what was set aside stands in for it.
    pub fn new(documents: &'a [Document], language: Language) -> Self {
        let content = Self::of_blocks(documents, language, BlockKind::is_content);
        if content.is_empty() { Self::of_blocks(documents, language, |_| true) } else { content }
    }

    /// Analyzes the blocks of the wanted kinds.
    pub fn of_blocks(
        documents: &'a [Document],
        language: Language,
        wanted: impl Fn(BlockKind) -> bool,
    ) -> Self {
        let bytes: usize = documents.iter().map(|document| document.text().len()).sum();
        let mut sentences = Vec::with_capacity(bytes / 100);
        let mut tokens = Vec::with_capacity(bytes / 5);
        let mut terms = Vec::with_capacity((bytes / 8).min(4096));
        let mut title_terms = Vec::new();
        Lexicon::with(language, |lexicon| {
            let mut intern = |text: &'a str, word: Span| {
                lexicon.term(text, word.start, word.end, |stop| {
                    terms.push(Term { first_form: &text[word.clone()], stop });
                })
            };
            for (index, document) in documents.iter().enumerate() {
                let (text, first) = (document.text(), sentences.len());
                for_each_sentence(document, language, &wanted, |block, span| {
                    let (start, mut last_end) = (tokens.len(), usize::MAX);
                    for_each_word(&text[span.clone()], |word| {
                        let word = span.start + word.start..span.start + word.end;
                        let after_pause = is_pause(text.as_bytes().get(last_end..word.start));
                        last_end = word.end;
                        tokens.push(Token { term: intern(text, word), after_pause });
                    });
                    let (position, tokens) = (sentences.len() - first, start..tokens.len());
                    sentences.push(Sentence { document: index, block, position, span, tokens });
                });
                if let Some(title) = document.title() {
                    for_each_word(title, |word| title_terms.push(intern(title, word)));
                }
            }
        });
        let content = |sentence: &Sentence| {
            let words = tokens[sentence.tokens.clone()].iter().map(|token| token.term.index());
            words.filter(|&term| !terms[term].stop)
        };
        let counts = Matrix::of_counts(terms.len(), sentences.iter().map(content));
        let frequencies = counts.column_counts();
        let vectors = OnceCell::new();
        Self {
            documents,
            language,
            sentences,
            tokens,
            terms,
            title_terms,
            counts,
            frequencies,
            vectors,
        }
    }

    /// The documents.
    pub fn documents(&self) -> &'a [Document] {
        self.documents
    }

    /// The language that decided stems and stop words.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The candidate sentences of all documents, in source order. Methods name one by its index here.
    pub fn sentences(&self) -> &[Sentence] {
        &self.sentences
    }

    /// The number of sentences.
    pub fn len(&self) -> usize {
        self.sentences.len()
    }

    /// Whether the documents hold no word.
    pub fn is_empty(&self) -> bool {
        self.sentences.is_empty()
    }

    /// A sentence as it stands in its document.
    pub fn text(&self, sentence: usize) -> &'a str {
        let sentence = &self.sentences[sentence];
        &self.documents[sentence.document].text()[sentence.span.clone()]
    }

    /// The kind of block that a sentence stands in.
    pub fn kind(&self, sentence: usize) -> BlockKind {
        let sentence = &self.sentences[sentence];
        self.documents[sentence.document].blocks()[sentence.block].kind
    }

    /// A sentence's words, stop words included.
    pub fn tokens(&self, sentence: usize) -> &[Token] {
        &self.tokens[self.sentences[sentence].tokens.clone()]
    }

    /// The number of words in all sentences.
    pub fn token_count(&self) -> usize {
        self.tokens.len()
    }

    /// How often each term occurs; 0 for a stop word.
    pub fn term_totals(&self) -> Vec<f64> {
        self.counts.sum_rows(|_| 1.0)
    }

    /// The number of distinct terms.
    pub fn term_count(&self) -> usize {
        self.terms.len()
    }

    /// Whether the term is a stop word.
    pub fn is_stop(&self, term: TermId) -> bool {
        self.terms[term.index()].stop
    }

    /// A column's term as it was first written.
    pub fn form(&self, term: usize) -> &'a str {
        self.terms[term].first_form
    }

    /// A column's stem, which names it outside this analysis.
    pub fn stem(&self, term: usize) -> String {
        normalize(self.form(term), self.language).0
    }

    /// The words of the documents' titles.
    pub fn title_terms(&self) -> &[TermId] {
        &self.title_terms
    }

    /// Sentences by terms: how often each holds each, without stop words.
    pub fn counts(&self) -> &Matrix {
        &self.counts
    }

    /// For each term, the number of sentences that hold it; 0 for a stop word.
    pub fn frequencies(&self) -> &[u32] {
        &self.frequencies
    }

    /// Each term's ln(n / df), with sentences as the documents.
    pub fn idf(&self) -> Vec<f64> {
        let n = self.len() as f64;
        // Most terms share a few low frequencies, and a logarithm costs more than a look-up.
        let common: [f64; 8] =
            std::array::from_fn(|df| if df == 0 { 0.0 } else { (n / df as f64).ln() });
        let idf = |&df: &u32| {
            common.get(df as usize).copied().unwrap_or_else(|| (n / f64::from(df)).ln())
        };
        self.frequencies.iter().map(idf).collect()
    }

    /// The sentences' tf-idf vectors at unit length, whose products are cosines.
    pub fn vectors(&self) -> &Matrix {
        self.vectors.get_or_init(|| self.counts.scale_columns(&self.idf()).with_unit_rows())
    }
}

/// Calls `visit` with the block and span of each sentence in the wanted blocks.
fn for_each_sentence(
    document: &Document,
    language: Language,
    wanted: impl Fn(BlockKind) -> bool,
    mut visit: impl FnMut(usize, Span),
) {
    let text = document.text();
    let splitter = Splitter::new(text, language);
    for (index, block) in
        document.blocks().iter().enumerate().filter(|(_, block)| wanted(block.kind))
    {
        if block.kind != BlockKind::Sentence {
            splitter.split(text, block.span.clone(), |span| visit(index, span));
        } else if has_words(&text[block.span.clone()]) {
            visit(index, trim(text, block.span.clone()));
        }
    }
}

/// Whether what stands between two words parts them; there is no gap before the first word.
#[inline]
fn is_pause(gap: Option<&[u8]>) -> bool {
    match gap {
        Some([] | [b' ' | b'-' | b'\''] | [0xe2, 0x80, 0x99] | [0xc2, 0xa0]) => false,
        Some(gap) => !gap.iter().all(u8::is_ascii_whitespace),
        None => true,
    }
}
