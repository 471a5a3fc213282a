//! A sentence's words, and how they depend on each other.

use std::borrow::Cow;
use std::ops::Range;

use gistmill_core::Span;

/// A word or punctuation mark, with the fields of CoNLL-U. One that is not known is `_`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word<'a> {
    /// As it is written.
    pub form: &'a str,
    /// Its first byte in the text that was parsed; 0 if it came as a token.
    pub start: usize,
    /// Its dictionary form.
    pub lemma: Cow<'a, str>,
    /// Its universal part of speech.
    pub upos: &'a str,
    /// Its part of speech in the treebank's own tags, which for English are the Penn Treebank's.
    pub xpos: &'a str,
    /// The index of the word that it depends on; none for the root.
    pub head: Option<usize>,
    /// How it depends on it, with any subtype, as in `nsubj:pass`.
    pub relation: &'a str,
}

impl<'a> Word<'a> {
    /// Its bytes in the text that was parsed.
    pub fn span(&self) -> Span {
        (self.start..self.start + self.form.len()).into()
    }

    /// Its lemma in lower case, or its form if it has none.
    pub fn key(&self) -> String {
        if self.lemma == "_" { self.form } else { &self.lemma }.to_lowercase()
    }

    /// Its relation without the subtype.
    pub fn role(&self) -> &'a str {
        self.relation.split_once(':').map_or(self.relation, |(role, _)| role)
    }

    /// Whether its form or its lemma is one of these, in any letter case.
    pub fn is(&self, words: &[&str]) -> bool {
        let same = |word: &&str| {
            word.eq_ignore_ascii_case(self.form) || word.eq_ignore_ascii_case(&self.lemma)
        };
        words.iter().any(same)
    }

    /// Whether it is a mark, with no letter or digit.
    pub fn is_mark(&self) -> bool {
        self.upos == "PUNCT" && !self.form.contains(char::is_alphanumeric)
    }
}

/// A parsed sentence. It indexes as its words do.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tree<'a> {
    words: Vec<Word<'a>>,
    /// The roots, then each word's dependents, and where each of those lists starts.
    dependents: Vec<usize>,
    starts: Vec<usize>,
}

impl<'a> Tree<'a> {
    /// The tree of words whose heads are among them.
    pub(crate) fn new(words: Vec<Word<'a>>) -> Self {
        let list = |word: &Word| word.head.map_or(0, |head| head + 1);
        let mut starts = vec![0; words.len() + 2];
        words.iter().for_each(|word| starts[list(word)] += 1);
        (1..starts.len()).for_each(|i| starts[i] += starts[i - 1]);
        let mut dependents = vec![0; words.len()];
        for (i, word) in words.iter().enumerate().rev() {
            starts[list(word)] -= 1;
            dependents[starts[list(word)]] = i;
        }
        Self { words, dependents, starts }
    }

    pub(crate) fn relate(&mut self, word: usize, relation: &'a str) {
        self.words[word].relation = relation;
    }

    /// The words without a head: one, unless the sentence is empty or was not parsed.
    pub fn roots(&self) -> &[usize] {
        self.starts.get(1).map_or(&[], |&end| &self.dependents[..end])
    }

    /// The words that depend on this one, in order.
    pub fn dependents(&self, word: usize) -> &[usize] {
        &self.dependents[self.starts[word + 1]..self.starts[word + 2]]
    }

    /// The first dependent in one of these roles.
    pub fn dependent(&self, word: usize, roles: &[&str]) -> Option<usize> {
        self.dependents(word).iter().copied().find(|&i| roles.contains(&self[i].role()))
    }

    /// The words, each after its head.
    pub fn top_down(&self) -> Vec<usize> {
        let (mut order, mut next) = (self.roots().to_vec(), 0);
        while let Some(&word) = order.get(next) {
            order.extend(self.dependents(word));
            next += 1;
        }
        order
    }

    /// For each word, the stretch from its first descendant to its last.
    pub(crate) fn extents(&self) -> Vec<Range<usize>> {
        let mut extents: Vec<_> = (0..self.len()).map(|i| i..i + 1).collect();
        for i in self.top_down().into_iter().rev() {
            if let Some(head) = self[i].head {
                let (own, wider) = (extents[i].clone(), &mut extents[head]);
                *wider = wider.start.min(own.start)..wider.end.max(own.end);
            }
        }
        extents
    }

    /// The stretches of words that are names, such as `Bank of New England`.
    pub fn names(&self) -> Vec<Range<usize>> {
        let proper = |word: &Word| word.upos == "PROPN" || word.xpos.starts_with("NNP");
        let mut names: Vec<Range<usize>> = Vec::new();
        for i in (0..self.len()).filter(|&i| proper(&self[i])) {
            let continues = |name: &&mut Range<usize>| match &self[name.end..i] {
                // Neighbours may be two names, as in `told Ann Bob left`.
                [] => {
                    let within = self[i].head.is_some_and(|head| name.contains(&head));
                    let modifies = |word: &Word| word.role() != "appos" && word.role() != "case";
                    let leads = matches!(self[i - 1].role(), "compound" | "amod" | "nmod");
                    within && modifies(&self[i]) || leads && self[i - 1].head >= Some(i)
                }
                [link] => link.is(&["of", "&", "-"]),
                [of, the] => of.is(&["of"]) && the.is(&["the"]),
                _ => false,
            };
            match names.last_mut().filter(continues) {
                Some(name) => name.end = i + 1,
                None => names.push(i..i + 1),
            }
        }
        names
    }
}

impl<'a> std::ops::Deref for Tree<'a> {
    type Target = [Word<'a>];

    fn deref(&self) -> &Self::Target {
        &self.words
    }
}
