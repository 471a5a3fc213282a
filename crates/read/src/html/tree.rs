//! Parsing a page as a browser does. That takes time quadratic in its depth and in a tag's attributes, and
//! can make many nodes of one tag, so each is bounded.

use std::cell::Cell;
use std::ops::Range;

use dom_query::{Document, NodeData, NodeId, NodeRef};
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::Tracer;

use crate::error::ErrorKind;
use crate::limits;
use crate::nesting::Nesting;

/// The limits are checked after each so many bytes.
const CHUNK: usize = 16 << 10;

/// Counts the elements that the parser has open, and those that it would reopen.
#[derive(Default)]
struct Open(Cell<usize>);

impl Tracer for Open {
    type Handle = NodeId;

    fn trace_handle(&self, _: &NodeId) {
        self.0.update(|count| count + 1);
    }
}

pub fn tree(source: &str) -> Result<Document, ErrorKind> {
    if source.len() > limits::HTML {
        return Err(ErrorKind::TooLarge(limits::HTML));
    }
    let scripts = scan(source.as_bytes())?;
    let mut options = html5ever::ParseOpts::default();
    options.tree_builder.scripting_enabled = false;
    let mut parser = html5ever::parse_document(Document::default(), options);
    let kept = scripts.into_iter().chain(Some(source.len()..source.len()));
    let kept = kept
        .scan(0, |start, script| Some(&source[std::mem::replace(start, script.end)..script.start]));
    let chunks = kept.flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let chunk;
            (chunk, rest) = rest.split_at(rest.floor_char_boundary(CHUNK));
            (!chunk.is_empty()).then_some(chunk)
        })
    });
    for chunk in chunks {
        parser.process(chunk.into());
        let (builder, open) = (&parser.tokenizer.sink, Open::default());
        builder.trace_handles(&open);
        if open.0.get() > 2 * limits::NESTING {
            return Err(ErrorKind::TooDeep);
        }
        if builder.sink.tree.len() > limits::HTML_NODES {
            return Err(ErrorKind::TooComplex);
        }
    }
    let page = parser.finish();
    let (mut level, mut nesting) = (vec![page.root()], Nesting::default());
    for depth in 1.. {
        level = level.iter().flat_map(|node| node.children_it(false)).collect();
        if level.is_empty() {
            break;
        }
        level.iter().try_for_each(|node| nesting.count(depth, text_length(node)))?;
    }
    Ok(page)
}

fn text_length(node: &NodeRef) -> usize {
    node.query_or(0, |node| match &node.data {
        NodeData::Text { contents } => contents.len(),
        _ => 0,
    })
}

/// Refuses a tag with more attributes than any page needs. It returns the code of the longer scripts,
/// which is most of many pages, and which the parser need not see.
fn scan(source: &[u8]) -> Result<Vec<Range<usize>>, ErrorKind> {
    let (mut rest, mut scripts) = (source, Vec::new());
    let past = |rest: &[u8], end: &[u8]| {
        memchr::memmem::find(rest, end).map_or(rest.len(), |at| at + end.len())
    };
    while let Some(open) = memchr::memchr(b'<', rest) {
        rest = &rest[open + 1..];
        if rest.starts_with(b"!--") {
            rest = &rest[past(rest, b"-->")..];
        } else if rest.get(..6).is_some_and(|name| name.eq_ignore_ascii_case(b"script")) {
            let (script, after) = rest.split_at(past(rest, &[b"</", &rest[..6]].concat()));
            let (tag, code) = script.split_at(past(script, b">"));
            let has =
                |part: &[u8], mark: &str| memchr::memmem::find(part, mark.as_bytes()).is_some();
            let is_code = matches!(tag[6..], [b' ' | b'>', ..])
                && !has(tag, "ld+json")
                && !has(tag, "math/tex");
            // A comment in a script, or a `>` in an attribute, changes where its parts end.
            let is_plain = tag.iter().filter(|&&byte| byte == b'"' || byte == b'\'').count() % 2
                == 0
                && !has(code, "<!--")
                && !has(code, "</S");
            if code.len() > 200 && !after.is_empty() && is_code && is_plain {
                let end = source.len() - after.len();
                scripts.push(end - code.len()..end - "</script".len());
            }
            rest = after;
        } else if rest.first().is_some_and(u8::is_ascii_alphabetic) {
            let mut attributes = 0;
            loop {
                rest = match rest {
                    [] | [b'>', ..] => break,
                    [b'=', quote @ (b'"' | b'\''), value @ ..] => {
                        &value[memchr::memchr(*quote, value).unwrap_or(value.len())..]
                    }
                    [byte, after @ ..] => {
                        let names = after.first().is_some_and(u8::is_ascii_alphabetic);
                        attributes += usize::from(names && byte.is_ascii_whitespace());
                        after
                    }
                };
            }
            if attributes > limits::ATTRIBUTES {
                return Err(ErrorKind::TooComplex);
            }
        }
    }
    Ok(scripts)
}
