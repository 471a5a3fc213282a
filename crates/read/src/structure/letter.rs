//! The boilerplate of a letter or an email: headers, greeting, sign-off, signature and the quoted history.

use gistmill_core::language::lists;
use gistmill_core::split::is_punctuated;
use gistmill_core::{Block, Span, words};

use super::cues::{after, is_name, is_one_of, mark_boilerplate};

/// What the reader knows the text to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    /// Anything.
    Unknown,
    /// The body of a message that answers another, so weaker signs of a signature or a quotation are enough.
    Reply,
    /// That of one that answers nothing. Its quotations are content, and only headers open a history.
    Mail,
    /// That of one that passes another on, which is then its content.
    Forward,
}

impl Medium {
    /// Whether a line that is marked as quoted is someone else's earlier message.
    pub fn drops_quotations(self) -> bool {
        matches!(self, Self::Unknown | Self::Reply)
    }
}

/// A signature is at most this many lines.
const SIGNATURE: usize = 14;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Text,
    Quoted,
    Header,
    Greeting,
    Closing,
    /// `-- `, or the rule above a list's footer.
    Delimiter,
    /// `On Monday, Ann wrote:`
    Attribution,
    /// `-----Original Message-----`
    Original,
    Forwarded,
}

/// The name and the value of a line that has the form of a header.
fn header(line: &str) -> Option<(&str, &str)> {
    // 0xbc is the middle byte of a full-width colon.
    memchr::memchr2(b':', 0xbc, &line.as_bytes()[..line.len().min(36)])?;
    let (name, value) = line.split_once([':', '：'])?;
    let name = name.trim_matches(['*', ' ', '\u{a0}']);
    (name.len() <= 32
        && name.split(' ').count() <= 3
        && !name.contains(char::is_numeric)
        && !value.starts_with("//"))
    .then_some((name, value))
}

/// Marks the runs of lines that are a message's headers. In any language, those open with an address and give
/// a time. Known names are enough, but in a mail's body they must be more than a timetable's `From` and `To`.
fn mark_headers(text: &str, lines: &mut [(Line, Span)], medium: Medium) {
    let mut at = 0;
    while at < lines.len() {
        let fields = lines[at..]
            .iter()
            .map_while(|(kind, span)| header(&text[*span]).filter(|_| *kind == Line::Text));
        let fields: Vec<_> = fields.collect();
        let is_sender = |name: &str| lists::SENDER_HEADERS.is_in_any_language(name);
        let is_own = |name: &str| lists::MAIL_HEADERS.is_in_any_language(name);
        let is_known = |name: &str| {
            is_sender(name) || is_own(name) || lists::MEMO_HEADERS.is_in_any_language(name)
        };
        let opens = |(name, value): &(&str, &str)| is_known(name) || value.contains('@');
        let first = fields
            .iter()
            .take(fields.len().saturating_sub(1))
            .position(opens)
            .unwrap_or(fields.len());
        let run = &fields[first..fields.len().min(first + 8)];
        let has_time = |value: &str| {
            value.as_bytes().array_windows().any(|window| {
                matches!(window, [b'0'..=b'9', b':' | b'.', b'0'..=b'5', b'0'..=b'9'])
            })
        };
        let is_addressed = run.first().is_some_and(|(_, value)| value.contains('@'));
        let known = run.iter().take_while(|(name, _)| is_known(name)).count();
        let has = |test: &dyn Fn(&str) -> bool| run[..known].iter().any(|(name, _)| test(name));
        let is_mail = has(&is_sender) && (is_addressed || has(&is_own));
        let length = match () {
            () if known < 3
                && is_addressed
                && run.len() >= 3
                && run.iter().any(|(_, value)| has_time(value)) =>
            {
                run.len()
            }
            () if known > 1 && (is_mail || medium == Medium::Unknown && at < 8) => known,
            () => 0,
        };
        lines[at + first..][..length].iter_mut().for_each(|(kind, _)| *kind = Line::Header);
        at += fields.len().max(1);
    }
}

/// Whether the line could be `On Monday, Ann wrote:`, in a known language or with an address in any.
pub fn is_attribution(line: &str) -> bool {
    line.ends_with([':', '：'])
        && line.len() < 200
        && (line.contains('@')
            && line.contains(char::is_numeric)
            && line.trim_end_matches([':', ' ']).ends_with('>')
            || lists::WROTE.in_any_language().iter().any(|verb| line.contains(verb)))
}

fn classify(line: &str, above: &str, medium: Medium) -> Line {
    if medium.drops_quotations() && is_quoted(line, above) {
        return Line::Quoted;
    }
    let is_addressed =
        || medium != Medium::Unknown || line.contains(|c: char| c == '@' || c.is_numeric());
    if line.ends_with([':', '：']) && is_addressed() && is_attribution(line) {
        return Line::Attribution;
    }
    if line.len() > 90 {
        return Line::Text;
    }
    let ruled = line.starts_with(['-', '‐', '—', '_', '=', '*']);
    let marker = line.trim_matches(['-', '‐', '—', '_', '=', '*', ':', ' ']);
    let greets = |greeting: &&str| {
        after(line, greeting).is_some_and(|rest| {
            let whom = rest.split_whitespace().count();
            !rest.starts_with(char::is_alphanumeric)
                && whom <= 5
                && (rest.ends_with([',', ':']) || is_one_of(rest, lists::EVERYONE) || is_name(rest))
        })
    };
    let (closing, name) = line.split_once([',', '!']).unwrap_or((line, ""));
    if line == "--"
        || ruled && medium != Medium::Unknown && line.len() > 9 && !words::has_words(line)
    {
        Line::Delimiter
    } else if ruled && lists::ORIGINAL_MESSAGE.is_in_any_language(marker) {
        Line::Original
    } else if ruled && {
        let marker = marker.to_lowercase();
        lists::FORWARDED_MESSAGE.in_any_language().iter().any(|words| marker.starts_with(words))
    } || line.ends_with(':') && lists::FORWARDED_MESSAGE.is_in_any_language(marker)
    {
        Line::Forwarded
    } else if line.len() > 48 {
        Line::Text
    } else if lists::GREETINGS.in_any_language().iter().any(greets) {
        Line::Greeting
    } else if line.starts_with(char::is_alphabetic)
        && is_one_of(closing, lists::CLOSINGS)
        && is_name(name)
    {
        Line::Closing
    } else {
        Line::Text
    }
}

/// Whether the line is quoted from another message. Web archives escape the `>`, and some programs put
/// the writer's name before it. Before a number, in a sentence that the line above left open, it is a sign.
pub fn is_quoted(line: &str, above: &str) -> bool {
    let name = line.bytes().take(12).take_while(u8::is_ascii_alphabetic).count();
    let rest = ["> ", ">", "&gt;", "&amp;gt;"].iter().take(if name > 0 { 1 } else { 4 });
    let mut rest = rest.filter_map(|mark| line[name..].strip_prefix(mark));
    let compares =
        line.starts_with('>') && line[1..].starts_with(|c: char| c.is_ascii_digit() || c == '=');
    let goes_on = || {
        line.trim_prefix("> ")
            .trim_start_matches(['$', '€', '£', '-', '−'])
            .starts_with(|c: char| c.is_ascii_digit())
            && above.ends_with(char::is_alphanumeric)
            && !above.starts_with('>')
    };
    rest.next().is_some() && !compares && !goes_on()
}

pub fn mark(text: &str, blocks: &mut Vec<Block>, medium: Medium) {
    let (mut above, mut lines) = ("", Vec::new());
    for span in super::cues::lines(text, (0..text.len()).into()) {
        lines.push((
            classify(&text[span], std::mem::replace(&mut above, &text[span]), medium),
            span,
        ));
    }
    mark_headers(text, &mut lines, medium);
    let kind = |index: usize| lines.get(index).map(|(kind, _)| *kind);
    let is_header = |index: usize| kind(index) == Some(Line::Header);
    // A text that opens with headers is a whole thread, whose later messages are no mere history.
    let mut keeps_history = medium == Medium::Forward || is_header(0) && is_header(1);
    let (mut spans, mut is_letter, mut next) = (Vec::new(), medium != Medium::Unknown, 0);
    let mut has_text = false;
    while let Some((line, span)) = lines.get(next) {
        let (index, mut span) = (next, *span);
        next += 1;
        let mut history = false;
        has_text |= *line == Line::Text;
        match line {
            Line::Text if index == 0 && is_letter && is_bare_greeting(&text[span]) => {}
            Line::Text => continue,
            Line::Greeting | Line::Closing
                if index > 0 && is_wrap(text, &lines[index - 1].1, &span) =>
            {
                continue;
            }
            Line::Quoted => {}
            Line::Greeting => is_letter |= index < 2,
            Line::Forwarded => keeps_history = true,
            Line::Original => history = true,
            Line::Header => history = is_letter,
            Line::Attribution if !medium.drops_quotations() && !text[span].contains('@') => {
                continue;
            }
            Line::Attribution => {
                // A long one is wrapped.
                if let Some((_, above)) = lines[..index].last()
                    && text[*above].starts_with("On ")
                    && !is_punctuated(&text[*above])
                {
                    span.start = above.start;
                } else if medium == Medium::Unknown
                    && kind(next) != Some(Line::Quoted)
                    && !is_letter
                {
                    continue;
                }
            }
            Line::Closing | Line::Delimiter => {
                is_letter |= *line == Line::Closing;
                next += signature_length(text, &lines[index..], is_letter);
                span.end = lines[next - 1].1.end;
            }
        }
        if history && !keeps_history {
            (span.end, next) = (text.len(), lines.len());
        }
        spans.push(span);
    }
    if !has_text {
        // `Thanks!` is then the whole message.
        let is_own = |(kind, _): &&(Line, Span)| matches!(kind, Line::Greeting | Line::Closing);
        if let Some((_, own)) = lines.iter().find(is_own)
            && let Some(span) = spans.iter_mut().find(|span| span.start == own.start)
        {
            span.start = own.end;
        }
    }
    mark_boilerplate(text, blocks, &spans);
}

/// Whether a line only ends the sentence above it, as in `they did their⏎best.`
fn is_wrap(text: &str, above: &Span, line: &Span) -> bool {
    let adjacent =
        matches!(text[above.end..line.start].trim_matches([' ', '\t']), "\n" | "\r\n" | "\r");
    adjacent && !is_punctuated(&text[*above]) && !text[*line].ends_with(',')
}

/// How many of the lines after the first, a sign-off or a delimiter, are a signature or a footer.
fn signature_length(text: &str, lines: &[(Line, Span)], is_letter: bool) -> usize {
    let (opener, span) = &lines[0];
    let is_own =
        |(kind, _): &&(Line, Span)| matches!(kind, Line::Text | Line::Delimiter | Line::Closing);
    let own = lines[1..].iter().take(SIGNATURE + 1).take_while(is_own);
    let own: Vec<_> = own.map(|(_, span)| &text[*span]).collect();
    let is_footer = |line: &&str| {
        let line = line.to_lowercase();
        lists::LIST_FOOTERS.in_any_language().iter().any(|words| line.contains(words))
            && own.iter().any(|line| has_address(line))
    };
    let is_signature = match opener {
        Line::Closing => {
            let named = own.first().is_some_and(|name| is_name(name) || !name.contains(' '));
            let length = own.iter().take_while(|line| is_signature_line(line)).count();
            return if named && length <= SIGNATURE { length } else { 0 };
        }
        // A rule may as well divide the message, but a list's footer speaks of the list.
        _ if own.len() <= 8 && own.iter().take(2).any(is_footer) => true,
        _ if own.first().is_some_and(|line| !is_signature_line(line)) => false,
        _ if span.iter().len() == 2 && is_letter => own.len() <= SIGNATURE,
        _ if span.iter().len() == 2 => own.len() <= 5 && own.len() + 1 == lines.len(),
        _ => {
            own.len() <= 5
                && own.iter().all(|line| is_signature_line(line))
                && own.iter().any(|line| has_address(line))
        }
    };
    if is_signature { own.len() } else { 0 }
}

fn has_address(line: &str) -> bool {
    line.contains("://") || line.contains('@')
}

/// `Paul,` is a greeting too.
fn is_bare_greeting(line: &str) -> bool {
    line.ends_with([',', ':', '，', '：', '،'])
        && words::count(line) <= 2 + usize::from(!line.is_ascii())
        && is_name(line)
}

/// Whether letter case could tell a name from a sentence. It cannot in capitals, or in a script without any.
fn has_case(line: &str) -> bool {
    line.chars().filter(|c| c.is_lowercase()).count() * 3
        > line.chars().filter(|c| c.is_alphabetic()).count()
}

/// A name, a job title or an address, and not a sentence.
fn is_signature_line(line: &str) -> bool {
    let pieces = line.split_whitespace().filter(|piece| words::has_words(piece));
    let count: usize =
        pieces.take(13).map(|piece| if piece.is_ascii() { 1 } else { words::count(piece) }).sum();
    if count > 12 {
        return false;
    }
    let is_sentence = is_punctuated(line)
        && (count > 3 || !line.ends_with('.') || !line.contains(char::is_uppercase));
    let named = is_name(line) && has_case(line)
        || !is_sentence && (line.contains(['@', '|']) || line.contains("  "));
    (named || count <= 7 && !is_punctuated(line) || !is_sentence && is_name(line) && count <= 3)
        && after(line, "ps").is_none()
        && after(line, "p.s").is_none()
}

/// Marks a signature that has no sign-off before it, only a name and an address.
pub fn mark_bare_signature(text: &str, blocks: &mut [Block]) {
    use gistmill_core::BlockKind::{Boilerplate, Heading, ListItem, Paragraph};
    let Some(first) = blocks.iter().position(|block| block.kind.is_content()) else { return };
    let rest = &mut blocks[first + 1..];
    let signs = |block: &Block| {
        let lines = || text[block.span].lines();
        block.kind != ListItem && lines().all(|line| is_signature_line(line.trim()))
            || !block.kind.is_content()
    };
    let start = rest.iter().rposition(|block| !signs(block)).map_or(0, |last| last + 1);
    // It opens with the name. Where case does not show one, only an address or a number under it does.
    let is_contact =
        |line: &str| has_address(line) || line.bytes().filter(u8::is_ascii_digit).count() >= 7;
    let is_reachable =
        rest[start..].iter().any(|block| block.kind.is_content() && is_contact(&text[block.span]));
    let names = |block: &Block| {
        let line = text[block.span].lines().next().unwrap_or_default();
        let name = line.split(['\t', '|', ',', '<']).next().unwrap_or(line);
        let name = name.split("  ").next().unwrap_or(name);
        matches!(block.kind, Paragraph | Heading)
            && is_name(name)
            && if has_case(name) {
                words::count(name) <= 4
                    && (name.contains(' ')
                        || !is_punctuated(name)
                        || text[block.span.end..].trim_start().starts_with("--"))
            } else {
                words::count(name) <= 3 && !is_punctuated(name) && is_reachable
            }
    };
    if let Some(name) = rest[start..].iter().position(names) {
        rest[start + name..].iter_mut().for_each(|block| block.kind = Boilerplate);
    }
}
