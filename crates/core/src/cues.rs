//! What a sentence's wording says about its fitness for a summary.
//!
//! The lists of words are for English, with the commonest openers of a few other languages; the
//! tests of length and punctuation hold everywhere.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::analysis::{Analysis, WordList};
use crate::document::BlockKind;
use crate::language::Language;
use crate::split::is_punctuated;
use crate::words::for_each_word;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Opener {
    /// Stands for something said before: `he`, `these`.
    Reference,
    /// Continues something said before: `however`.
    Link,
    /// Introduces a speaker who must be known: `he said`, anywhere near the start.
    Pronoun,
}
use Opener::{Link, Pronoun, Reference};

const OPENERS: &[(&str, Opener, &str)] = &[
    ("en", Pronoun, "he she they"),
    (
        "en",
        Reference,
        "his her their its it him them this that these those such both neither another \
        others here",
    ),
    (
        "en",
        Link,
        "but and or so yet however also then thus therefore hence moreover furthermore instead \
        besides nevertheless nonetheless otherwise meanwhile still likewise similarly consequently \
        additionally finally secondly thirdly again later afterwards plus indeed conversely which",
    ),
    (
        "de",
        Reference,
        "er sie ihr ihre sein seine dies diese dieser dieses diesen diesem dort dabei dazu \
        damit daraus davon dadurch darin dafür",
    ),
    (
        "de",
        Link,
        "aber und doch jedoch außerdem daher deshalb auch dann danach zudem allerdings dennoch so",
    ),
    (
        "fr",
        Reference,
        "il elle ils elles cela ça celui celle ceux ce cet cette ces son sa ses leur leurs",
    ),
    ("fr", Link, "mais et donc cependant toutefois pourtant ainsi puis ensuite or car"),
    ("es", Reference, "él ella ellos ellas esto eso este esta estos estas ese esa su sus"),
    ("es", Link, "pero y además entonces también luego así asimismo"),
    ("it", Reference, "lui lei loro esso essa ciò questo questa questi queste"),
    ("it", Link, "ma e però inoltre quindi tuttavia poi infatti"),
    ("pt", Reference, "ele ela eles elas isso isto esse essa este esta"),
    ("pt", Link, "mas e porém contudo assim portanto também"),
    ("nl", Reference, "hij zij ze dit dat deze die daar daarbij"),
    ("nl", Link, "maar en ook dus echter daarom daarna bovendien"),
    ("ru", Reference, "он она они оно его её ее их это этот эта эти там"),
    ("ru", Link, "но и а однако также поэтому затем кроме тогда так"),
    ("zh", Reference, "他 她 他们 她们 它 这 那 这些 其 其中 该"),
    ("zh", Link, "但 但是 而 而且 然而 因此 所以 此外 另外 同时"),
    ("ja", Reference, "彼 彼女 これ それ この その これら"),
    ("ja", Link, "しかし また そして さらに なお だが 一方"),
];

/// `This paper` and `this week` point outside the text, and `it is clear that` points ahead.
const SELF_CONTAINED: &str = "paper article report study work document guide note chapter book essay \
    survey thesis review proposal agreement policy project library tool week month year morning summer \
    winter spring autumn weekend";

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
    static TABLE: LazyLock<HashMap<(&str, &str), Opener>> = LazyLock::new(|| {
        let entries = |&(code, kind, words): &(_, _, &'static str)| {
            words.split_whitespace().map(move |word| ((code, word), kind))
        };
        OPENERS.iter().flat_map(entries).collect()
    });
    // A message opens anew, as a document does.
    let message =
        |i: usize| analysis.document(i).recorded(analysis.sentences()[i].span.start)?.1.message;
    if analysis.sentences()[sentence].position == 0 || message(sentence) != message(sentence - 1) {
        return false;
    }
    let (text, language) = (analysis.text(sentence), analysis.language());
    static OBJECTS: WordList = WordList::new("it them this that");
    // A short sentence has no room to say what its last word stands for.
    if analysis.tokens(sentence).len() <= 12
        && analysis.keys(sentence).last().is_some_and(|key| OBJECTS.has(key))
    {
        return true;
    }
    let words: [String; 5] = opening_words(text, language);
    let opener = |word: &str| TABLE.get(&(language.code(), word)).copied();
    match (&*words[0], &*words[1]) {
        ("this", noun) if SELF_CONTAINED.split_whitespace().any(|word| word == noun) => false,
        ("here", "we") | ("il", "y" | "faut") => false,
        ("in", "addition" | "contrast" | "fact" | "turn" | "particular" | "other")
        | ("by", "contrast" | "comparison")
        | ("for", "example" | "instance")
        | ("the", "latter" | "same" | "other" | "rest") => true,
        (_, "of") if matches!(&*words[2], "them" | "these" | "those") => true,
        ("as", "a") if words[2] == "result" => true,
        ("on", "the") if words[2] == "other" => true,
        (_, "this" | "that" | "these" | "those" | "such") if language.is_stop_word(&words[0]) => {
            !SELF_CONTAINED.split_whitespace().any(|word| word == words[2])
        }
        // Speakers open with `so` or `and` out of habit.
        (first, _) if opener(first) == Some(Link) => analysis.kind(sentence) != BlockKind::Turn,
        (first, _) if opener(first).is_some() => true,
        // `On Monday, he left`, but not `Smith said he left`.
        _ => words.iter().position(|word| opener(word) == Some(Pronoun)).is_some_and(|at| {
            language.is_stop_word(&words[0]) && !matches!(&*words[0], "the" | "a" | "an") && at <= 3
        }),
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

/// `"Work" shall mean ...`: a law or a contract fixes its terms before it says anything with them.
fn is_definition(text: &str) -> bool {
    const VERBS: [&str; 4] = ["means", "shall mean", "has the meaning", "refers to"];
    let text = text.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | ' '));
    let after_term = text.strip_prefix(['"', '“']).and_then(|text| text.split_once(['"', '”']));
    after_term.is_some_and(|(term, rest)| {
        // Another name for it may follow in brackets.
        let aside = rest.trim_start().strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let rest = aside.map_or(rest, |(_, rest)| rest);
        let follows = |verb: &&str| {
            let mut words = rest.split_whitespace().skip_while(|&word| word == "form");
            verb.split(' ').all(|word| words.next() == Some(word))
        };
        term.len() < 60 && VERBS.iter().any(follows)
    })
}

/// Whether a speaker's sentence starts or stops in mid-air, or is nearly all function words.
fn trails_off(analysis: &Analysis, sentence: usize) -> bool {
    static OPENS: WordList = WordList::new("or because cause which than whereas of");
    static CLOSES: WordList = WordList::new("or the a an of to because if my your our their i we");
    let terms = analysis.tokens(sentence).iter().map(|token| analysis.terms()[token.term.index()]);
    let words: Vec<_> = terms.filter(|term| !term.filler).collect();
    let content = analysis.counts().columns(sentence).len();
    let is_question = analysis.text(sentence).ends_with('?');
    words.first().is_some_and(|first| OPENS.has(first.key))
        || !is_question && words.last().is_some_and(|last| CLOSES.has(last.key))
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
    // A numbered section may be a law's or a contract's, and what the sentence is about.
    static SHOWN: WordList = WordList::new("table figure fig");
    static PARTS: WordList = WordList::new("table figure section chapter");
    static POINTERS: WordList = WordList::new("next following previous");
    let (text, tokens) = (analysis.text(sentence), analysis.tokens(sentence));
    let terms: Vec<_> = tokens.iter().map(|token| analysis.terms()[token.term.index()]).collect();
    let points = terms.windows(2).take(4).any(|pair| {
        SHOWN.has(pair[0].key) && pair[1].numeric
            || POINTERS.has(pair[0].key) && PARTS.has(pair[1].key)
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

/// Words of denial; `t` is what is left of `n't`.
pub(crate) static NEGATIONS: WordList =
    WordList::new("not t no never cannot none nothing nobody neither nor hardly barely without");

/// Whether an English sentence denies something.
pub(crate) fn is_negated(analysis: &Analysis, sentence: usize) -> bool {
    analysis.keys(sentence).any(|key| NEGATIONS.has(key))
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

/// Whether the sentence is one quotation from end to end.
pub fn is_pure_quotation(text: &str) -> bool {
    text.starts_with(['"', '“', '`', '«', '„', '「'])
        && text.ends_with(['"', '”', '\'', '»', '“', '」'])
}
