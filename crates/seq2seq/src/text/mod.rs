//! From text to the ids that a network reads.

mod example;
mod features;
mod vocabulary;

pub use example::{Example, Source};
pub use features::{FEATURE_VALUES, FEATURES};
use gistmill_core::split::Splitter;
use gistmill_core::{Language, Span};
use gistmill_syntax::tokenize;
pub use vocabulary::{END, START, UNKNOWN, Vocabulary};

/// A text and its summary.
#[derive(Debug, Clone)]
pub struct Pair {
    /// The text.
    pub source: String,
    /// Its summary, with one sentence on each line or all on one.
    pub summary: String,
    /// Their language.
    pub language: Language,
}

/// The sides on which a token is joined to its neighbour, with no space.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Joins {
    pub left: bool,
    pub right: bool,
}

/// A word or a punctuation mark.
#[derive(Debug, Clone)]
pub struct Token<'a> {
    /// As it is written.
    pub form: &'a str,
    /// Its normalized form: in lower case, with one spelling for each mark and for all numbers.
    pub key: String,
    pub joins: Joins,
    pub opens_sentence: bool,
}

impl Token<'_> {
    /// Whether a corpus wrote it in the place of a rare word.
    pub fn is_placeholder(&self) -> bool {
        self.form == "UNK" || self.key == tokenize::UNKNOWN
    }

    /// Whether it is the same word, where 12 is not 13.
    fn is_same_word(&self, other: &Token) -> bool {
        self.key == other.key
            && (!is_numeric(&self.key) || self.form.eq_ignore_ascii_case(other.form))
    }

    /// Whether it is punctuation or a clitic, which attaches to the adjacent word.
    fn is_clitic(&self) -> bool {
        !self.form.starts_with(char::is_alphanumeric) && !is_numeric(&self.key) || self.key == "n't"
    }
}

/// Whether a key stands for many numbers.
pub fn is_numeric(key: &str) -> bool {
    key.contains('0')
}

/// The first tokens of a text.
pub fn tokens(text: &str, language: Language, most: usize) -> Vec<Token<'_>> {
    // No real token is this long on average, so the rest of a book need not be split.
    let text = &text[..text.floor_char_boundary(most.saturating_mul(200))];
    let (mut tokens, mut end, mut has_word) = (Vec::<Token>::new(), None, false);
    Splitter::new(text, language).split(text, 0..text.len(), |sentence: Span| {
        if tokens.len() >= most {
            return;
        }
        for (at, span) in tokenize::tokens(&text[sentence]).into_iter().enumerate() {
            let span = sentence.start + span.start..sentence.start + span.end;
            let (form, joins) = (&text[span.clone()], Joins::default());
            let mut token =
                Token { form, key: tokenize::normalize(form), joins, opens_sentence: at == 0 };
            match tokens.last_mut().filter(|_| end == Some(span.start)) {
                Some(_) if token.is_clitic() && has_word => token.joins.left = true,
                Some(last) => last.joins.right = true,
                None => has_word = false,
            }
            (end, has_word) = (Some(span.end), has_word || !token.is_clitic());
            tokens.push(token);
        }
    });
    tokens.truncate(most);
    tokens
}

pub fn sentences<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    tokens.chunk_by(|_, next| !next.opens_sentence)
}

impl Pair {
    /// The tokens of its source, and of its summary with one to spare, which tells that it was cut.
    pub(crate) fn tokens(
        &self,
        architecture: &crate::options::Architecture,
    ) -> [Vec<Token<'_>>; 2] {
        let lines: Vec<_> = self.summary.lines().filter(|line| !line.trim().is_empty()).collect();
        let (mut summary, most) = (Vec::<Token>::new(), architecture.summary_tokens + 1);
        for line in lines.iter().take(most) {
            summary.extend(tokens(line, self.language, most));
            // Highlights lack the full stops that would separate them in one line of output.
            if lines.len() > 1 && !line.contains(['。', '।']) && !ends_sentence(line) {
                let joins = Joins { left: true, right: false };
                summary.push(Token { form: ".", key: ".".into(), joins, opens_sentence: false });
            }
        }
        summary.truncate(most);
        [tokens(&self.source, self.language, architecture.source_tokens), summary]
    }
}

fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches([' ', '"', '\'', '”', '’', ')']).ends_with(['.', '!', '?'])
}
