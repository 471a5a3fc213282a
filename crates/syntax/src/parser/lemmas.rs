//! Lemmas, by choosing among the edits that turn the treebank's words into theirs (Chrupała 2008).

use std::borrow::Cow;

use super::token::Token;
use crate::model::{Key, features};

/// A way to make a lemma of a word.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Edit {
    /// Whether capitals stay.
    pub cased: bool,
    /// The ending to take off, and the one to put on.
    pub old: String,
    pub new: String,
}

impl Edit {
    pub fn between(form: &str, lemma: &str) -> Self {
        let cased = lemma.contains(char::is_uppercase);
        let form = if cased { form.into() } else { plain(form) };
        let same = form.chars().zip(lemma.chars()).take_while(|(a, b)| a == b);
        let shared = same.map(|(c, _)| c.len_utf8()).sum();
        Self { cased, old: form[shared..].into(), new: lemma[shared..].into() }
    }

    /// The lemma, if the word has this edit's ending.
    pub fn apply<'a>(&self, form: &'a str) -> Option<Cow<'a, str>> {
        let form = if self.cased { form.into() } else { plain(form) };
        if self.old.is_empty() && self.new.is_empty() {
            return Some(form);
        }
        let lemma = [form.strip_suffix(&self.old)?, &self.new].concat();
        (!lemma.is_empty()).then(|| lemma.into())
    }
}

fn plain(form: &str) -> Cow<'_, str> {
    match form.contains(|c: char| c.is_uppercase() || c == '’') {
        true => form.to_lowercase().replace('’', "'").into(),
        false => form.into(),
    }
}

pub fn keys(token: &Token) -> [Key; 9] {
    let Token { word, tag, shape, suffixes, stem, .. } = *token;
    features![4:
        [word, tag], [word], [tag, shape], [tag, stem], [tag, suffixes[0]], [tag, suffixes[1]],
        [tag, suffixes[2]], [tag, suffixes[3]], [tag, suffixes[4]],
    ]
}
