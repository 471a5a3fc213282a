//! What a sentence's wording says about its fitness for a summary.

use crate::language::lists;

use crate::analysis::Analysis;
use crate::document::{BlockKind, is_definition};
use crate::language::Language;
use crate::split::is_punctuated;
use crate::words::for_each_word;

fn opening_words<const N: usize>(text: &str, language: Language) -> [String; N] {
    let mut words = [const { String::new() }; N];
    let mut found = 0;
    for_each_word(&text[..text.floor_char_boundary(12 * N)], |span| {
        if let Some(word) = words.get_mut(found) {
            // `IT` and `US` are names where the text has lower case at all.
            let acronym = span.iter().len() > 1
                && !text[span].contains(char::is_lowercase)
                && text.contains(char::is_lowercase);
            *word = if acronym { text[span].into() } else { language.fold(&text[span]) };
            found += 1;
        }
    });
    words
}

/// Whether the sentence opens or closes on a reference to what came before it.
pub fn needs_context(analysis: &Analysis, sentence: usize) -> bool {
    if analysis.kind(sentence) == BlockKind::Table {
        return false;
    }
    // A message opens anew, as a document does.
    let message =
        |i: usize| analysis.document(i).recorded(analysis.sentences()[i].span.start)?.1.message;
    if analysis.sentences()[sentence].position == 0 || message(sentence) != message(sentence - 1) {
        return false;
    }
    let (text, language) = (analysis.text(sentence), analysis.language());
    // A short sentence has no room to say what its last word stands for.
    if analysis.tokens(sentence).len() <= 12
        && analysis
            .keys(sentence)
            .last()
            .is_some_and(|key| lists::OBJECT_PRONOUNS.has(key, analysis.language()))
    {
        return true;
    }
    let words: [String; 5] = opening_words(text, language);
    let is = |list, at: usize| language.words(list).has(&words[at]);
    let opens_with = |list| {
        language
            .words(list)
            .iter()
            .any(|phrase| phrase.split(' ').zip(&words).all(|(listed, word)| listed == word))
    };
    match (&*words[0], &*words[1]) {
        ("this", _) if is(lists::SELF_CONTAINED_NOUNS, 1) => false,
        _ if opens_with(lists::SELF_CONTAINED_OPENINGS) => false,
        _ if opens_with(lists::CONNECTIVE_PHRASES) => true,
        (_, "of") if matches!(&*words[2], "them" | "these" | "those") => true,
        (_, "this" | "that" | "these" | "those" | "such") if language.is_stop_word(&words[0]) => {
            !is(lists::SELF_CONTAINED_NOUNS, 2)
        }
        // Speakers open with `so` or `and` out of habit.
        _ if is(lists::CONNECTIVES, 0) => analysis.kind(sentence) != BlockKind::Turn,
        _ if is(lists::ANAPHORS, 0) || is(lists::SUBJECT_PRONOUNS, 0) => true,
        // `On Monday, he left`, but not `Smith said he left`.
        (first, _) => {
            (1..=3).any(|at| is(lists::SUBJECT_PRONOUNS, at))
                && language.is_stop_word(first)
                && !matches!(first, "the" | "a" | "an")
        }
    }
}

/// Whether the sentence is too slight or too broken to stand alone. `punctuated` says whether this
/// input ends its sentences at all. One that `answers` a query may be short.
pub(crate) fn is_fragment(
    analysis: &Analysis,
    sentence: usize,
    punctuated: bool,
    answers: bool,
) -> bool {
    let text = analysis.text(sentence);
    if analysis.kind(sentence) == BlockKind::Table {
        // A row of bare numbers says nothing to someone who has not asked for them.
        let is_word = |term: usize| !analysis.terms()[term].numeric;
        return !answers
            && (analysis.tokens(sentence).len() > 60
                || !analysis.counts().columns(sentence).any(is_word));
    }
    let unfinished =
        punctuated && !is_punctuated(text) && analysis.kind(sentence) != BlockKind::Sentence;
    let (words, content) =
        (analysis.tokens(sentence).len(), analysis.counts().columns(sentence).len());
    (words < 4 || content < 2) && !(answers && words > 1)
        || text.ends_with(':')
        || unfinished && words < 12
        || is_apparatus(analysis, sentence)
        || is_definition(text) && !answers
        || if analysis.kind(sentence) == BlockKind::Turn {
            trails_off(analysis, sentence)
        } else {
            is_label_or_tail(analysis, sentence)
        }
}

/// Whether a speaker's sentence starts or stops in mid-air, or is nearly all function words.
fn trails_off(analysis: &Analysis, sentence: usize) -> bool {
    let terms = analysis.tokens(sentence).iter().map(|token| analysis.terms()[token.term.index()]);
    let words: Vec<_> = terms.filter(|term| !term.filler).collect();
    let content = analysis.counts().columns(sentence).len();
    let is_question = analysis.text(sentence).ends_with('?');
    words
        .first()
        .is_some_and(|first| lists::MID_SENTENCE_STARTS.has(first.key, analysis.language()))
        || !is_question
            && words
                .last()
                .is_some_and(|last| lists::MID_SENTENCE_ENDS.has(last.key, analysis.language()))
        || content * 4 < words.len()
}

/// Whether it is a heading that runs into its paragraph, or the end of a sentence that was cut in two.
fn is_label_or_tail(analysis: &Analysis, sentence: usize) -> bool {
    let (tokens, sentences) = (analysis.tokens(sentence), analysis.sentences());
    let runs_in = sentences
        .get(sentence + 1)
        .is_some_and(|next| next.position > 0 && next.block == sentences[sentence].block);
    let titled = tokens.iter().all(|token| token.capitalized != analysis.is_stop(token.term));
    let after_open_end = sentences[sentence].position > 0 && {
        let before = analysis.text(sentence - 1);
        before.starts_with(char::is_uppercase) && before.ends_with([':', ','])
    };
    runs_in && tokens.len() <= 6 && titled
        || after_open_end && analysis.text(sentence).starts_with(char::is_lowercase)
}

/// Whether the sentence is mostly marks, as citations are, or an address, or points to another part of its
/// document. Neither says anything out of its place.
fn is_apparatus(analysis: &Analysis, sentence: usize) -> bool {
    let (text, tokens) = (analysis.text(sentence), analysis.tokens(sentence));
    let terms: Vec<_> = tokens.iter().map(|token| analysis.terms()[token.term.index()]).collect();
    let points = terms.windows(2).take(4).any(|pair| {
        lists::NUMBERED_DISPLAYS.has(pair[0].key, analysis.language()) && pair[1].numeric
            || lists::POINTERS.has(pair[0].key, analysis.language())
                && lists::DOCUMENT_PARTS.has(pair[1].key, analysis.language())
    });
    let address = |(at, _)| text[at..].split(' ').next().map_or(0, str::len);
    let addresses: usize = text.match_indices("http").take(8).map(address).sum();
    let pauses = tokens.iter().filter(|token| token.after_pause).count();
    points || addresses * 2 > text.len() || tokens.len() >= 12 && pauses * 9 > tokens.len() * 4
}

/// Whether most sentences end in a mark, so that one without it is suspect. Speech trails off anyway.
pub(crate) fn is_mostly_punctuated(analysis: &Analysis) -> bool {
    analysis.mostly(|i| is_punctuated(analysis.text(i)) && analysis.kind(i) != BlockKind::Turn)
}

/// Whether a sentence has a negation.
pub(crate) fn is_negated(analysis: &Analysis, sentence: usize) -> bool {
    let (language, text) = (analysis.language(), analysis.text(sentence));
    analysis.keys(sentence).any(|key| lists::NEGATIONS.has(key, language))
        || language.words(lists::NEGATING_AFFIXES).iter().any(|affix| text.contains(affix))
}

/// For an item of a list, the sentence that leads into the list with a denial, as `Never do these:` does.
/// Without it the item says the opposite.
pub(crate) fn denying_lead_in(analysis: &Analysis, item: usize) -> Option<usize> {
    const FARTHEST: usize = 200;
    let earliest = item - analysis.sentences()[item].position.min(FARTHEST);
    let lead = (earliest..=item).rfind(|&i| analysis.kind(i) != BlockKind::ListItem)?;
    let leads = lead < item && analysis.text(lead).ends_with(':');
    (leads && is_negated(analysis, lead)).then_some(lead)
}
