//! A sentence as plain words, in which patterns are found.

use std::ops::Range;

use super::pattern::{Pattern, mark};
use crate::analysis::{Analysis, TermKey, WordList};
use crate::document::{BlockKind, Span};

/// Verbs of work that is done after a meeting.
pub static TASKS: WordList = WordList::new(
    "send email mail forward post share circulate publish upload submit file write draft prepare update \
    revise rewrite edit document review check verify confirm test investigate research look work fix \
    patch implement build create design develop add remove merge deploy release ship migrate set \
    schedule book arrange organize organise order buy pay call phone contact ask ping reach follow \
    invite notify inform let remind chase finish complete finalize finalise deliver provide collect \
    gather compile handle own take find figure get bring put sign run talk speak meet make sort reply \
    evaluate analyze analyse respond comment suggest propose read",
);
/// Every task or decision has one of these words or opens with its verb, which spares most sentences a look.
static TRIGGERS: WordList = WordList::new(
    "will ll shall gonna going to please can could would let should must action todo decided decision \
    agreed approved settled resolved chose chosen consensus concluded final want skip stick go no needs anyone anybody someone any who",
);
/// Words that may stand anywhere in a pattern.
const ASIDES: [&str; 14] = [
    "also",
    "just",
    "then",
    "all",
    "both",
    "definitely",
    "certainly",
    "kindly",
    "basically",
    "actually",
    "first",
    "still",
    "therefore",
    "probably",
];

/// A sentence without its filler.
pub struct Utterance<'a> {
    pub analysis: &'a Analysis<'a>,
    pub sentence: usize,
    /// In lower case; `I'll` is `i` and `ll`.
    pub words: Vec<String>,
    pub keys: Vec<TermKey>,
    pub spans: Vec<Span>,
    /// Each word's mark, and those of them all.
    marks: Vec<u128>,
    all_marks: u128,
}

impl<'a> Utterance<'a> {
    /// `None` for a sentence that can be neither a task nor a decision.
    pub fn new(analysis: &'a Analysis<'a>, sentence: usize) -> Option<Self> {
        if analysis.counts().columns(sentence).len()
            < 1 + usize::from(analysis.kind(sentence) == BlockKind::Turn)
            || !analysis.keys(sentence).any(|key| TRIGGERS.has(key))
                && !analysis.keys(sentence).take(1).any(|key| TASKS.has(key))
        {
            return None;
        }
        let text = analysis.document(sentence).text();
        let terms =
            analysis.tokens(sentence).iter().map(|token| analysis.terms()[token.term.index()]);
        let meant = terms.zip(analysis.word_spans(sentence)).filter(|(term, _)| !term.filler);
        let (keys, spans): (Vec<_>, Vec<_>) = meant.map(|(term, span)| (term.key, span)).unzip();
        let words: Vec<_> = spans.iter().map(|span| text[*span].to_ascii_lowercase()).collect();
        let marks: Vec<_> = words.iter().map(|word| mark(word.as_bytes())).collect();
        let all_marks = marks.iter().fold(0, |all, mark| all | mark);
        Some(Self { analysis, sentence, words, keys, spans, marks, all_marks })
    }

    /// These words as they were written.
    pub fn source(&self, words: Range<usize>) -> &'a str {
        &self.analysis.document(self.sentence).text()
            [self.spans[words.start].start..self.spans[words.end - 1].end]
    }

    /// Whether the word at this place is one of these, which `|` separates.
    pub fn is(&self, at: usize, choices: &str) -> bool {
        self.has(at..at + 1, choices)
    }

    /// Whether any word in this range is one of these.
    pub fn has(&self, words: Range<usize>, choices: &str) -> bool {
        let words =
            self.words.get(words.start..words.end.min(self.words.len())).unwrap_or_default();
        let mut choices = choices.as_bytes().split(|&byte| byte == b'|');
        choices.any(|choice| words.iter().any(|word| word.as_bytes() == choice))
    }

    /// Where the pattern ends, if it starts here.
    pub fn matches(&self, mut at: usize, pattern: &Pattern) -> Option<usize> {
        for (choices, marks, is_optional) in pattern.each() {
            if self.marks.get(at).is_some_and(|mark| mark & marks != 0) && self.is(at, choices) {
                at += 1;
                at += self.words[at..]
                    .iter()
                    .take_while(|word| ASIDES.contains(&word.as_str()))
                    .count();
            } else if !is_optional {
                return None;
            }
        }
        Some(at)
    }

    /// Each place where the pattern stands.
    pub fn find<'b>(&'b self, pattern: &'b Pattern) -> impl Iterator<Item = Range<usize>> + 'b {
        let is_possible =
            pattern.each().all(|(_, marks, optional)| optional || marks & self.all_marks != 0);
        let places = 0..if is_possible { self.words.len() } else { 0 };
        places.filter_map(move |at| Some(at..self.matches(at, pattern)?))
    }

    /// Whether what starts here is only supposed, wondered or denied.
    pub fn is_irrealis(&self, at: usize) -> bool {
        self.has(
            at.saturating_sub(3)..at,
            "if|whether|unless|maybe|perhaps|when|once|until|before|how|what|t|not|suppose",
        )
    }

    pub fn is_question(&self) -> bool {
        self.analysis.text(self.sentence).ends_with('?')
    }

    /// How far through the input it stands, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.sentence as f64 / self.analysis.len() as f64
    }

    /// Who answers it with a yes, within the next few sentences.
    pub fn accepted_by(&self) -> Option<&'a str> {
        static ASSENT: WordList = WordList::new(
            "yes yeah yep sure okay ok agreed absolutely will certainly alright fine sounds done",
        );
        let (analysis, speaker) = (self.analysis, self.analysis.speaker(self.sentence));
        let mut next = self.sentence + 1..analysis.len().min(self.sentence + 4);
        let reply = next.find(|&i| analysis.speaker(i) != speaker)?;
        analysis.keys(reply).take(2).any(|key| ASSENT.has(key)).then(|| analysis.speaker(reply))?
    }
}

/// Talk that runs on for long is full of loose `we'll`s, and settles things towards its end.
pub fn is_long_talk(analysis: &Analysis) -> bool {
    analysis.len() > 150 && analysis.is_spoken()
}
