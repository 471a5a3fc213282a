//! Speech made fit to read: under its speaker's name, without hesitations, false starts and
//! transcribers' notes. Only whole words are removed, and only in English; notes go in any language.

use super::{Reviser, Revision};
use crate::analysis::Analysis;
use crate::document::{BlockKind, Span, fold_whitespace};
use crate::language::Language;
use crate::language::lists;
use crate::split::is_terminal;

/// The reviser for conversations.
#[derive(Debug, Clone, Copy, Default)]
pub struct DisfluencyFilter;

impl DisfluencyFilter {
    /// This reviser, if anyone speaks in the input. It leaves other sentences as they are.
    pub fn of(analysis: &Analysis) -> Option<&'static dyn Reviser> {
        (0..analysis.len()).any(|i| analysis.kind(i) == BlockKind::Turn).then_some(&Self)
    }
}

/// A stretch of the sentence between spaces.
struct Piece<'a> {
    span: Span,
    /// Without the marks at its ends.
    word: &'a str,
    comma: bool,
    filler: bool,
}

impl Piece<'_> {
    fn is(&self, words: &[&str]) -> bool {
        words.iter().any(|word| word.eq_ignore_ascii_case(self.word))
    }
}

/// The sentence's pieces; a mark that stands alone goes with the piece before it.
fn pieces<'a>(analysis: &Analysis<'a>, sentence: usize) -> Vec<Piece<'a>> {
    let (text, start) = (analysis.text(sentence), analysis.sentences()[sentence].span.start);
    let mut words =
        analysis.word_spans(sentence).into_iter().zip(analysis.tokens(sentence)).peekable();
    let mut pieces: Vec<Piece> = Vec::new();
    for piece in text.split_whitespace() {
        let from = start + (piece.as_ptr().addr() - text.as_ptr().addr());
        let span = from..from + piece.len();
        let mut filler = true;
        while let Some((_, token)) = words.next_if(|(word, _)| word.start < span.end) {
            filler &= analysis.terms()[token.term.index()].filler;
        }
        let (word, comma) =
            (piece.trim_matches(|c: char| !c.is_alphanumeric()), piece.ends_with(','));
        match pieces.last_mut() {
            Some(last) if word.is_empty() || piece.starts_with('\'') && word.len() <= 2 => {
                (last.span.end, last.comma) = (span.end, comma);
                last.filler &= word.is_empty();
            }
            last => {
                // `12 mm` is a length, and `that is okay` a verdict.
                let meant = last.is_some_and(|last| {
                    !last.comma
                        && (last.word.starts_with(char::is_numeric) && word == "mm"
                            || word.to_ascii_lowercase().starts_with("ok") && !last.filler)
                });
                pieces.push(Piece { span: span.into(), word, comma, filler: filler && !meant });
            }
        }
    }
    pieces
}

/// Drops what was said twice in a row, a word that was broken off, and `you know` as an aside.
fn drop_false_starts(pieces: &mut Vec<Piece>, text: &str) {
    let mut kept: Vec<Piece> = Vec::with_capacity(pieces.len());
    let bare = |piece: &Piece| text[piece.span].trim_end_matches([',', ' ']);
    for piece in pieces.drain(..) {
        let broken_off = kept.last().is_some_and(|last| {
            let short = last.word.len() <= 2 && !Language::ENGLISH.is_stop_word(last.word);
            (short || text[last.span].ends_with('-'))
                && last.word.bytes().all(|byte| byte.is_ascii_lowercase())
                && piece.word.starts_with(last.word)
        });
        kept.truncate(kept.len() - usize::from(broken_off));
        kept.push(piece);
        let end = kept.len();
        let repeats = |&size: &usize| {
            let said = |(a, b): (&Piece, &Piece)| {
                let deliberate = a.word.contains(char::is_numeric)
                    || size == 1 && a.is(lists::DOUBLED_ON_PURPOSE.english());
                bare(a).eq_ignore_ascii_case(bare(b).trim_end_matches(is_terminal)) && !deliberate
            };
            kept[end - 2 * size..].iter().zip(&kept[end - size..]).all(said)
        };
        if let Some(size) = (1..=4.min(end / 2)).find(repeats) {
            kept.drain(end - 2 * size..end - size);
        } else if let Some(aside) = aside(&kept) {
            kept.drain(aside..aside + 2);
        }
    }
    *pieces = kept;
}

/// Where `you know` or `I mean` stands at the end of these pieces, before a comma or a new start.
fn aside(pieces: &[Piece]) -> Option<usize> {
    let is_aside = |&at: &usize| {
        let (a, b, next) = (&pieces[at], &pieces[at + 1], pieces.get(at + 2));
        let governed = pieces[..at].last().is_some_and(|last| {
            !last.comma && last.is(&["do", "did", "don't", "as", "if", "what", "how", "let"])
        });
        (a.is(&["you"]) && b.is(&["know"]) || a.is(&["I"]) && b.is(&["mean"]))
            && next.map_or(b.comma, |next| next.is(lists::AFTER_DISCOURSE_MARKER.english()))
            && !governed
    };
    [2, 3].into_iter().filter_map(|back| pieces.len().checked_sub(back)).find(is_aside)
}

impl Reviser for DisfluencyFilter {
    fn revise(&self, analysis: &Analysis, sentence: usize) -> Revision {
        let label = analysis.speaker(sentence).map(fold_whitespace);
        if analysis.kind(sentence) != BlockKind::Turn {
            return Revision::verbatim(analysis, sentence);
        }
        let text = analysis.document(sentence).text();
        let mut kept = pieces(analysis, sentence);
        let all = kept.len();
        kept.retain(|piece| !piece.filler);
        if analysis.language() == Language::ENGLISH {
            drop_false_starts(&mut kept, text);
            let opens = |pair: &&[Piece]| {
                pair[0].is(lists::TURN_OPENERS.english())
                    && !pair[1].is(&["far", "many", "much", "that", "long"])
                    || pair[0].is(lists::TURN_OPENERS_WITH_COMMA.english()) && pair[0].comma
            };
            let openers = kept.windows(2).take_while(opens).count();
            kept.drain(..openers);
            while kept.len() > 1 && kept.pop_if(|last| last.is(&["and", "but"])).is_some() {}
        }
        if kept.len() == all || kept.is_empty() {
            return Revision { label, ..Revision::verbatim(analysis, sentence) };
        }
        let mut spans: Vec<Span> = Vec::new();
        for piece in kept {
            match spans.last_mut() {
                Some(last) if text[last.end..piece.span.start].trim().is_empty() => {
                    last.end = piece.span.end
                }
                _ => spans.push(piece.span),
            }
        }
        let parts: Vec<_> = spans.iter().map(|span| fold_whitespace(&text[*span])).collect();
        Revision { text: finish(&parts.join(" "), analysis.text(sentence)), spans, label }
    }
}

/// The words, opening and closing as the whole sentence did.
fn finish(words: &str, whole: &str) -> String {
    let mut text = words.trim_end_matches([',', ' ']).to_owned();
    let first_word = text.split(' ').next().unwrap_or_default();
    if whole.starts_with(char::is_uppercase) && !first_word.contains(char::is_uppercase) {
        text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    }
    text.extend(
        whole
            .chars()
            .next_back()
            .filter(|&mark| is_terminal(mark) && !words.ends_with(is_terminal)),
    );
    text
}
