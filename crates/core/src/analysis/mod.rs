//! Sentences and interned terms of a set of documents, in flat arrays, made once for every method.

mod depth;
mod lexicon;
mod sentence_type;
mod term;

use std::cell::OnceCell;
use std::ops::Range;

use depth::Depths;
use foldhash::HashMap;
use lexicon::Lexicon;
pub use sentence_type::SentenceType;
pub(crate) use term::normalize;
pub use term::{Term, TermId, TermKey, Token};

use crate::document::{BlockKind, Document, Role, RowText, Section, Span, fold_whitespace, trim};
use crate::language::Language;
use crate::sparse::Matrix;
use crate::split::Splitter;
use crate::words::{for_each_word, for_each_word_in, has_words};

/// A sentence, as a view of its document.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sentence {
    /// The index of its document.
    pub document: usize,
    /// The index of its block in that document.
    pub block: usize,
    /// How many candidate sentences precede it in that document.
    pub position: usize,
    /// How deep a reader finds it: its position, or less under a heading such as `Conclusion`.
    pub depth: usize,
    /// Its place in the document's text.
    pub span: Span,
    tokens: Range<usize>,
}

/// Everything that rankers and selectors know about the input. One document is a set of one.
pub struct Analysis<'a> {
    documents: &'a [Document],
    language: Language,
    sentences: Vec<Sentence>,
    tokens: Vec<Token>,
    terms: Vec<Term>,
    title_terms: Vec<TermId>,
    counts: Matrix,
    frequencies: Vec<u32>,
    vectors: OnceCell<Matrix>,
    forms: OnceCell<Vec<(usize, Span)>>,
    by_key: OnceCell<HashMap<TermKey, TermId>>,
    sentence_types: OnceCell<Vec<SentenceType>>,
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
        let mut titles = 0..0;
        let terms = Lexicon::with(language, |lexicon| {
            let mut words = Vec::with_capacity(64);
            let mut read =
                |text: &str, span: Span| {
                    let (start, mut last_end) = (tokens.len(), usize::MAX);
                    for_each_word_in(text, span, |word| {
                        let after_pause = is_pause(text.as_bytes().get(last_end..word.start));
                        last_end = word.end;
                        words.push((
                            if after_pause { with_brackets(text, word) } else { word },
                            after_pause,
                        ));
                    });
                    // In a loop of their own, the look-ups wait for memory side by side.
                    tokens.extend(words.drain(..).map(|(word, after_pause)| Token {
                        after_pause,
                        ..lexicon.token(text, word)
                    }));
                    start..tokens.len()
                };
            for (index, document) in documents.iter().enumerate() {
                let (first, mut depths) = (sentences.len(), Depths::new(document));
                for_each_sentence(document, language, &wanted, |block, span| {
                    let position = sentences.len() - first;
                    let tokens = read(document.text(), span);
                    let depth = depths.next(span.start).min(position);
                    sentences.push(Sentence {
                        document: index,
                        block,
                        position,
                        depth,
                        span,
                        tokens,
                    });
                });
            }
            titles = read("", (0..0).into());
            for title in documents.iter().filter_map(Document::title) {
                titles.end = read(title, (0..title.len()).into()).end;
            }
            lexicon.number(&mut tokens)
        });
        let title_terms = tokens.drain(titles).map(|token| token.term).collect();
        Self::assemble(documents, language, sentences, tokens, terms, title_terms)
    }

    fn assemble(
        documents: &'a [Document],
        language: Language,
        sentences: Vec<Sentence>,
        tokens: Vec<Token>,
        terms: Vec<Term>,
        title_terms: Vec<TermId>,
    ) -> Self {
        let words = |sentence: &Sentence| {
            tokens[sentence.tokens.clone()].iter().map(|token| token.term.index())
        };
        let counts =
            Matrix::of_counts(terms.len(), sentences.iter().map(words), |term| !terms[term].stop);
        let frequencies = counts.column_counts();
        let (vectors, forms, by_key, sentence_types) = Default::default();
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
            forms,
            by_key,
            sentence_types,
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
        &self.documents[sentence.document].text()[sentence.span]
    }

    /// The same on one line, as it reads by itself: a row of a table comes with its headers.
    pub fn line(&self, sentence: usize) -> String {
        self.row_text(sentence).map_or_else(|| fold_whitespace(self.text(sentence)), |row| row.text)
    }

    /// That line with its sources, if the sentence is a row.
    pub fn row_text(&self, sentence: usize) -> Option<RowText> {
        (self.kind(sentence) == BlockKind::Table)
            .then(|| self.document(sentence).row_text(self.sentences[sentence].span))?
    }

    /// The kind of block that a sentence stands in.
    pub fn kind(&self, sentence: usize) -> BlockKind {
        let sentence = &self.sentences[sentence];
        self.documents[sentence.document].blocks()[sentence.block].kind
    }

    /// The role of that block.
    pub fn role(&self, sentence: usize) -> Role {
        self.document(sentence).roles()[self.sentences[sentence].block]
    }

    /// The sections that hold a sentence, from the innermost outwards.
    pub fn sections(&self, sentence: usize) -> impl Iterator<Item = &'a Section> + use<'a> {
        self.document(sentence).sections_at(self.sentences[sentence].span.start)
    }

    /// Who says or sends a sentence.
    pub fn speaker(&self, sentence: usize) -> Option<&'a str> {
        self.document(sentence).speaker(self.sentences[sentence].span.start)
    }

    /// Whether most sentences are turns of a conversation.
    pub fn is_spoken(&self) -> bool {
        self.mostly(|i| self.kind(i) == BlockKind::Turn)
    }

    /// Whether most sentences pass the test, to judge by a sample.
    pub fn mostly(&self, test: impl Fn(usize) -> bool) -> bool {
        let sample = (0..self.len()).step_by(self.len() / 16 + 1);
        sample.clone().filter(|&i| test(i)).count() * 2 > sample.len()
    }

    /// These sentences as an input of their own, with this title.
    pub fn part(&self, range: Range<usize>, title: &str) -> Self {
        let (mut numbers, mut terms) = (HashMap::default(), Vec::new());
        let (mut sentences, mut tokens) = (Vec::<Sentence>::new(), Vec::new());
        for i in range {
            let (sentence, start) = (&self.sentences[i], tokens.len());
            for token in self.tokens(i) {
                let number = numbers.entry(token.term).or_insert_with(|| {
                    terms.push(self.terms[token.term.index()]);
                    TermId(terms.len() as u32 - 1)
                });
                tokens.push(Token { term: *number, ..*token });
            }
            let previous = sentences.last().filter(|last| last.document == sentence.document);
            let position = previous.map_or(0, |last| last.position + 1);
            sentences.push(Sentence {
                position,
                depth: position,
                tokens: start..tokens.len(),
                ..sentence.clone()
            });
        }
        let mut title_terms = Vec::new();
        for_each_word(title, |word| {
            let term = self.find(TermKey::of(&title[word], self.language));
            title_terms.extend(term.and_then(|term| numbers.get(&term)));
        });
        Self::assemble(self.documents, self.language, sentences, tokens, terms, title_terms)
    }

    /// A sentence's words, stop words included.
    #[inline]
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

    /// The terms, by their columns.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The term with this key, if the input has it.
    pub fn find(&self, key: TermKey) -> Option<TermId> {
        let by_key =
            || self.terms.iter().zip(0..).map(|(term, id)| (term.key, TermId(id))).collect();
        self.by_key.get_or_init(by_key).get(&key).copied()
    }

    /// The keys of a sentence's words.
    pub fn keys(&self, sentence: usize) -> impl ExactSizeIterator<Item = TermKey> + Clone + '_ {
        self.tokens(sentence).iter().map(|token| self.terms[token.term.index()].key)
    }

    /// Where each of a sentence's [`tokens`](Self::tokens) stands in its document.
    pub fn word_spans(&self, sentence: usize) -> Vec<Span> {
        let (text, mut spans) = (self.document(sentence).text(), Vec::new());
        for_each_word_in(text, self.sentences[sentence].span, |word| spans.push(word));
        spans
    }

    /// The document that a sentence stands in.
    pub fn document(&self, sentence: usize) -> &'a Document {
        &self.documents[self.sentences[sentence].document]
    }

    /// A column's term as a sentence first wrote it; empty if only a title has it.
    pub fn form(&self, term: usize) -> &'a str {
        let forms = || {
            let mut forms = vec![(0, Span::default()); self.terms.len()];
            for sentence in (0..self.len()).rev() {
                let words = self.tokens(sentence).iter().zip(self.word_spans(sentence));
                for (token, span) in words.rev() {
                    forms[token.term.index()] = (self.sentences[sentence].document, span);
                }
            }
            forms
        };
        let (document, span) = self.forms.get_or_init(forms)[term];
        &self.documents[document].text()[span]
    }

    /// Each sentence's type.
    pub fn sentence_types(&self) -> &[SentenceType] {
        self.sentence_types
            .get_or_init(|| (0..self.len()).map(|i| SentenceType::of(self, i)).collect())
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
    for (index, block) in document.blocks().iter().enumerate() {
        // A row of data is content, and is never split.
        let is_row = block.kind == BlockKind::Table && document.row_text(block.span).is_some();
        if !wanted(if is_row { BlockKind::Sentence } else { block.kind }) {
            continue;
        }
        if block.kind != BlockKind::Sentence && !is_row {
            splitter.split(text, block.span, |span| visit(index, span));
        } else if has_words(&text[block.span]) {
            visit(index, trim(text, block.span));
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

/// A word with the brackets that it stands alone in, as a transcriber's `[laughter]` or a citation does.
fn with_brackets(text: &str, word: Span) -> Span {
    let around = Span { start: word.start.wrapping_sub(1), end: word.end + 1 };
    match text.as_bytes().get(around) {
        Some([b'[', .., b']'] | [b'{', .., b'}']) => around,
        _ => word,
    }
}
