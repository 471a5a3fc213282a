//! The boilerplate of a letter or an email: headers, greeting, sign-off, signature and the quoted history.

use gistmill_core::split::is_punctuated;
use gistmill_core::{Block, Span, words};

use super::cues::{after, is_name, is_one_of, lines, mark_boilerplate};

/// What the reader knows the text to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Genre {
    /// Anything.
    Unknown,
    /// The body of one message, so weaker signs of a signature or a quoted reply are enough.
    Mail,
    /// A message that passes another on, which is then its content.
    Forward,
}

#[rustfmt::skip]
const HEADERS: &[&str] = &[
    "from", "to", "cc", "bcc", "sent", "date", "subject", "re", "reply-to", "importance", "attachments",
    "von", "an", "gesendet", "datum", "betreff", "de", "à", "envoyé", "objet", "para", "enviado",
    "asunto", "fecha", "от", "кому", "тема", "发件人", "收件人", "发送时间", "主题",
];
#[rustfmt::skip]
const GREETINGS: &[&str] = &[
    "hi", "hello", "hey", "dear", "greetings", "good morning", "good afternoon", "good evening", "hallo",
    "liebe", "lieber", "sehr geehrte", "sehr geehrter", "bonjour", "hola", "ciao",
];
#[rustfmt::skip]
const CLOSINGS: &[&str] = &[
    "thanks", "thank you", "many thanks", "thanks again", "thanks a lot", "thanks in advance", "thx",
    "thanks and regards", "regards", "best regards", "kind regards", "warm regards", "best", "cheers",
    "best wishes", "all the best", "sincerely", "yours", "yours sincerely", "sincerely yours",
    "yours faithfully", "yours truly", "respectfully", "take care", "mit freundlichen grüßen",
    "viele grüße", "gruß", "cordialement", "bien à vous", "saludos", "un saludo", "atentamente",
    "с уважением",
];
const EVERYONE: &[&str] = &["all", "there", "team", "everyone", "everybody", "folks", "guys"];
const WROTE: &[&str] = &["wrote", "writes", "schrieb", "a écrit", "escribió", "ha scritto", "写道"];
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

fn classify(line: &str, genre: Genre) -> Line {
    if is_quoted(line) {
        return Line::Quoted;
    }
    let head = &line.as_bytes()[..line.len().min(14)];
    if memchr::memchr2(b':', 0xbc, head).is_some()
        && line.split_once([':', '：']).is_some_and(|(name, _)| is_one_of(name, HEADERS))
    {
        return Line::Header;
    }
    if line.ends_with([':', '：'])
        && line.len() < 200
        && WROTE.iter().any(|verb| line.contains(verb))
    {
        let addressed =
            genre != Genre::Unknown || line.contains(|c: char| c == '@' || c.is_numeric());
        return if addressed { Line::Attribution } else { Line::Text };
    }
    if line.len() > 90 {
        return Line::Text;
    }
    let ruled = line.starts_with(['-', '_', '=', '*']);
    let marker = line.trim_start_matches(['-', ' ']);
    let greets = |greeting: &&str| {
        after(line, greeting).is_some_and(|rest| {
            let whom = rest.split_whitespace().count();
            !rest.starts_with(char::is_alphanumeric)
                && whom <= 5
                && (rest.ends_with([',', ':']) || is_one_of(rest, EVERYONE) || is_name(rest))
        })
    };
    let (closing, name) = line.split_once([',', '!']).unwrap_or((line, ""));
    if line == "--" || ruled && genre != Genre::Unknown && line.len() > 9 && !words::has_words(line)
    {
        Line::Delimiter
    } else if ruled
        && is_one_of(
            line,
            &[
                "original message",
                "ursprüngliche nachricht",
                "message d'origine",
                "mensaje original",
            ],
        )
    {
        Line::Original
    } else if ruled && after(marker, "forwarded ").is_some()
        || after(line, "begin forwarded message").is_some()
    {
        Line::Forwarded
    } else if line.len() > 48 {
        Line::Text
    } else if GREETINGS.iter().any(greets) {
        Line::Greeting
    } else if line.starts_with(char::is_alphabetic) && is_one_of(closing, CLOSINGS) && is_name(name)
    {
        Line::Closing
    } else {
        Line::Text
    }
}

/// Whether the line is quoted from another message. Web archives escape the `>`, and some programs put
/// the writer's name before it.
pub fn is_quoted(line: &str) -> bool {
    let name = line.bytes().take(12).take_while(u8::is_ascii_alphabetic).count();
    let rest = ["> ", ">", "&gt;", "&amp;gt;"].iter().take(if name > 0 { 1 } else { 4 });
    let mut rest = rest.filter_map(|mark| line[name..].strip_prefix(mark));
    let compares =
        line.starts_with('>') && line[1..].starts_with(|c: char| c.is_ascii_digit() || c == '=');
    rest.next().is_some() && !compares
}

pub fn mark(text: &str, blocks: &mut Vec<Block>, genre: Genre) {
    let lines: Vec<_> = lines(text, (0..text.len()).into())
        .map(|span| (classify(&text[span], genre), span))
        .collect();
    let kind = |index: usize| lines.get(index).map(|(kind, _)| *kind);
    let is_header = |index: usize| kind(index) == Some(Line::Header);
    // A text that opens with headers is a whole thread, whose later messages are no mere history.
    let mut keeps_history = genre == Genre::Forward || is_header(0) && is_header(1);
    let (mut spans, mut is_letter, mut next) = (Vec::new(), genre != Genre::Unknown, 0);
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
            Line::Header if is_header(next) => history = is_letter,
            Line::Header if index > 0 && is_header(index - 1) => {}
            Line::Header => continue,
            Line::Attribution => {
                // A long one is wrapped.
                if let Some((_, above)) = lines[..index].last()
                    && text[*above].starts_with("On ")
                    && !is_punctuated(&text[*above])
                {
                    span.start = above.start;
                } else if genre == Genre::Unknown && kind(next) != Some(Line::Quoted) && !is_letter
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
    let is_signature = match opener {
        Line::Closing => {
            let named = own.first().is_some_and(|name| is_name(name) || !name.contains(' '));
            let length = own.iter().take_while(|line| is_signature_line(line)).count();
            return if named && length <= SIGNATURE { length } else { 0 };
        }
        _ if span.iter().len() == 2 && is_letter => own.len() <= SIGNATURE,
        _ if span.iter().len() == 2 => own.len() <= 5 && own.len() + 1 == lines.len(),
        // A rule may as well underline a heading, but a list's footer gives its address.
        _ => own.len() <= 5 && own.iter().any(|line| line.contains("://") || line.contains('@')),
    };
    if is_signature { own.len() } else { 0 }
}

/// `Paul,` is a greeting too.
fn is_bare_greeting(line: &str) -> bool {
    line.ends_with([',', ':']) && line.split_whitespace().count() <= 2 && is_name(line)
}

/// A name, a job title or an address, and not a sentence.
fn is_signature_line(line: &str) -> bool {
    let count = line.split_whitespace().filter(|piece| words::has_words(piece)).count();
    let named = is_name(line) || line.contains(['@', '|']) || line.contains("  ");
    count <= 12
        && (named || count <= 7 && !is_punctuated(line))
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
    // It opens with the name.
    let names = |block: &Block| {
        let line = text[block.span].lines().next().unwrap_or_default();
        let name = line.split(['\t', '|', ',', '<']).next().unwrap_or(line);
        let name = name.split("  ").next().unwrap_or(name);
        matches!(block.kind, Paragraph | Heading)
            && name.split_whitespace().count() <= 4
            && is_name(name)
    };
    if let Some(name) = rest[start..].iter().position(names) {
        rest[start + name..].iter_mut().for_each(|block| block.kind = Boilerplate);
    }
}
