//! Punctuation: what it says about a sentence's phrases, and which marks a compression keeps.

use std::ops::Range;

use crate::tokenize::normalize;
use crate::tree::Tree;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Word,
    /// A comma, dash, colon or semicolon.
    Separator,
    /// A hyphen or slash within a word.
    Joint,
    /// A bracket or quotation mark, with the place of its partner, or of the sentence's end.
    Opener(usize),
    Closer,
    Other,
}

/// Where a sentence's marks and phrases stand.
pub struct Layout {
    kinds: Vec<Kind>,
    /// Each word's phrase, without the marks at its ends.
    phrases: Vec<Range<usize>>,
    /// For each token, the opening of the innermost brackets around it, and whether it is in quotes.
    brackets: Vec<Option<usize>>,
    quoted: Vec<bool>,
    /// The first token of the written word that each is part of, as `well` is for `well-known`.
    wholes: Vec<usize>,
}

impl Layout {
    pub fn new(tree: &Tree) -> Self {
        let count = tree.len();
        let touches = |i: usize| i > 0 && i < count && tree[i - 1].span().end == tree[i].start;
        let (mut kinds, mut brackets, mut quoted) = (Vec::new(), Vec::new(), Vec::new());
        let (mut open_brackets, mut open_quote) = (Vec::new(), None::<(usize, bool)>);
        for (i, word) in tree.iter().enumerate() {
            let mark = if word.form.len() <= 5 && !word.form.starts_with(char::is_alphanumeric) {
                normalize(word.form)
            } else {
                String::new()
            };
            let double = mark == "\"";
            let opens_quote = matches!(word.form, "``" | "`" | "“" | "‘" | "„" | "«")
                || matches!(word.form, "\"" | "'")
                    && !touches(i)
                    && (touches(i + 1) || double && i + 1 < count);
            let mut close = |opener: Option<usize>| {
                opener.into_iter().for_each(|opener| kinds[opener] = Kind::Opener(i));
                Kind::Closer
            };
            let kind = match &*mark {
                "(" | "[" | "{" => {
                    open_brackets.push(i);
                    Kind::Opener(count)
                }
                ")" | "]" | "}" => close(open_brackets.pop()),
                "\"" | "'"
                    if open_quote.is_some_and(|(_, kind)| kind == double) && word.xpos != "POS" =>
                {
                    close(open_quote.take().map(|(at, _)| at))
                }
                "\"" | "'" if open_quote.is_some() => Kind::Word,
                "\"" | "'" if opens_quote => {
                    open_quote = Some((i, double));
                    Kind::Opener(count)
                }
                // The quotation began in an earlier sentence.
                "\"" => {
                    let since = kinds
                        .iter()
                        .rposition(|&kind| kind == Kind::Closer)
                        .map_or(0, |last| last + 1);
                    quoted[since..].fill(true);
                    Kind::Closer
                }
                "-" | "/" | "--"
                    if touches(i) && touches(i + 1) && word.form != "—" && word.form != "--" =>
                {
                    Kind::Joint
                }
                "," | ";" | ":" | "-" | "--" | "|" => Kind::Separator,
                _ if word.is_mark() => Kind::Other,
                _ => Kind::Word,
            };
            kinds.push(kind);
            brackets.push(open_brackets.last().copied());
            quoted.push(open_quote.is_some());
        }
        let mut wholes: Vec<_> = (0..count).collect();
        for i in (1..count).filter(|&i| touches(i)) {
            if kinds[i - 1..=i].iter().all(|kind| matches!(kind, Kind::Word | Kind::Joint)) {
                wholes[i] = wholes[i - 1];
            }
        }
        let mut phrases: Vec<_> = (0..count).map(|i| i..i + 1).collect();
        for i in tree.top_down().into_iter().rev().filter(|&i| kinds[i] == Kind::Word) {
            if let Some(head) = tree[i].head {
                phrases[head] = phrases[head].start.min(phrases[i].start)
                    ..phrases[head].end.max(phrases[i].end);
            }
        }
        Self { kinds, phrases, brackets, quoted, wholes }
    }

    pub fn is_word(&self, i: usize) -> bool {
        self.kinds[i] == Kind::Word
    }

    /// The first word of a word's phrase.
    pub fn start(&self, i: usize) -> usize {
        self.phrases[i].start
    }

    pub fn is_quoted(&self, i: usize) -> bool {
        self.quoted[i]
    }

    /// Whether two tokens are parts of one written word.
    pub fn is_joined(&self, a: usize, b: usize) -> bool {
        self.wholes[a] == self.wholes[b]
    }

    /// Whether its phrase stands in brackets that its head is outside of.
    pub fn is_bracketed(&self, tree: &Tree, i: usize) -> bool {
        let whole = self.brackets[i].is_some_and(|opener| opener < self.phrases[i].start);
        whole && tree[i].head.is_some_and(|head| self.brackets[head] < self.brackets[i])
    }

    /// The separator just before a word's phrase, and the one just after it, past any quotation mark.
    fn separators(&self, i: usize) -> [Option<usize>; 2] {
        let Range { start, end } = self.phrases[i];
        let find = |places: [usize; 2]| {
            let marks = places
                .into_iter()
                .take_while(|&at| self.kinds.get(at).is_some_and(|&kind| kind != Kind::Word));
            marks.into_iter().find(|&at| self.kinds[at] == Kind::Separator)
        };
        [find([start.wrapping_sub(1), start.wrapping_sub(2)]), find([end, end + 1])]
    }

    /// Whether only marks follow its phrase.
    pub fn ends_sentence(&self, tree: &Tree, i: usize) -> bool {
        tree[self.phrases[i].end..].iter().take(4).all(|word| word.is_mark())
    }

    /// Whether marks part its phrase from the rest of the sentence, on both sides.
    pub fn is_set_off(&self, tree: &Tree, i: usize) -> bool {
        let ([before, after], phrase) = (self.separators(i), &self.phrases[i]);

        (before.is_some() || phrase.start == 0)
            && (after.is_some() || self.ends_sentence(tree, i))
            && before.or(after).is_some()
    }

    /// Decides each mark, given which words stay.
    pub fn punctuate(&self, tree: &Tree, stays: &mut [bool]) {
        let count = tree.len();
        let words: Vec<_> = (0..count).filter(|&i| self.is_word(i) && stays[i]).collect();
        let mut wanted = vec![false; count];
        for &i in &words {
            let Some(head) = tree[i].head.filter(|&head| stays[head]) else { continue };
            let ([before, after], role) = (self.separators(i), tree[i].role());
            let joined = role == "conj"
                && tree.dependent(i, &["cc"]).is_some()
                && tree.dependent(i, &["nsubj"]).is_none();
            let apart = !joined
                && (matches!(
                    role,
                    "conj" | "appos" | "acl" | "advcl" | "parataxis" | "list" | "ccomp"
                ) || self.is_set_off(tree, i) && after.is_some() && role != "obj");
            let opens =
                i > head && apart && before.is_some() && (role != "ccomp" || self.quoted[i]);
            let closes = opens && role != "conj"
                || i < head
                    && !matches!(
                        role,
                        "nsubj" | "csubj" | "aux" | "cop" | "mark" | "cc" | "case" | "det"
                    );
            let inset =
                i < head && closes && after.is_some() && !matches!(role, "amod" | "compound");
            before
                .filter(|_| opens || inset)
                .into_iter()
                .chain(after.filter(|_| closes))
                .for_each(|at| wanted[at] = true);
        }
        let last = (0..count).rfind(|&i| self.is_word(i));
        let mut start = 0;
        for end in words.iter().copied().chain([count]) {
            let intact = !(start..end).any(|i| self.is_word(i));
            let mut room = start > 0 && end < count;
            for i in start..end {
                stays[i] = match self.kinds[i] {
                    Kind::Word => false,
                    Kind::Opener(closer) => end < closer,
                    Kind::Closer => {
                        intact
                            || self.quoted[i.saturating_sub(1)]
                                && start > 0
                                && self.quoted[start - 1]
                    }
                    Kind::Separator if !intact => wanted[i] && std::mem::take(&mut room),
                    _ => intact || Some(i) > last,
                };
            }
            start = end + 1;
        }
        for (i, &kind) in self.kinds.iter().enumerate() {
            if let Kind::Opener(closer) = kind
                && closer < count
            {
                stays[closer] = stays[i];
            }
        }
    }
}
