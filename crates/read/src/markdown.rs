//! Markdown: its prose without the markup. Locations are lines of the Markdown source.

use gistmill_core::words::has_words;
use gistmill_core::{BlockKind, Document, DocumentBuilder, Location, Span};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::structure::{self, Genre};
use crate::{superscript, time};

/// Reads Markdown.
pub fn parse(source: &str) -> Document {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
        | Options::ENABLE_GFM;
    // The parser takes a lone carriage return for a line end only in places.
    let source = &source.replace("\r\n", "\n").replace('\r', "\n");
    let breaks: Vec<_> = memchr::memchr_iter(b'\n', source.as_bytes()).collect();
    let mut builder = DocumentBuilder::default();
    let mut kinds = vec![BlockKind::Paragraph];
    let (mut hidden, mut located) = (0, None);
    // Where the inline HTML that strikes text out ends, and that which raises it.
    let (mut struck, mut raised) = (0, 0);
    let (mut front_matter, mut raw) = (String::new(), String::new());
    let line_at = |offset| Some(breaks.partition_point(|&at| at < offset) + 1);
    for (event, range) in Parser::new_ext(source, options).into_offset_iter() {
        let kind = kinds.last().copied().unwrap_or(BlockKind::Paragraph);
        match event {
            // An image's description and struck-out words are not part of the sentence.
            Event::Start(Tag::Image { .. } | Tag::Strikethrough) => hidden += 1,
            Event::End(TagEnd::Image | TagEnd::Strikethrough) => hidden -= 1,
            Event::End(TagEnd::TableCell) => builder.write("\t"),
            Event::Html(line) => raw.push_str(&line),
            Event::End(TagEnd::HtmlBlock) => {
                builder.end_block(kind);
                located = line_at(range.start);
                builder.locate(Location { line: located, ..Location::default() });
                write_html(&std::mem::take(&mut raw), kind, &mut builder);
            }
            Event::Start(tag) => {
                if let Some(inner) = block_kind(tag.to_end(), kind) {
                    builder.end_block(kind);
                    kinds.push(inner);
                }
            }
            Event::End(tag) if block_kind(tag, kind).is_some() => {
                match tag {
                    TagEnd::Heading(level) if kind == BlockKind::Heading => {
                        builder.end_heading(level as u8)
                    }
                    _ => builder.end_block(kind),
                }
                kinds.pop();
            }
            Event::Text(text) | Event::Code(text) if hidden == 0 && range.start >= struck => {
                if range.start < 8 && kind == BlockKind::Boilerplate {
                    front_matter = text.to_string();
                }
                let line = line_at(range.start);
                if std::mem::replace(&mut located, line) != line {
                    builder.locate(Location { line, ..Location::default() });
                }
                match range.start < raised {
                    true => builder.write(&superscript::convert(&text)),
                    false => builder.write(&text),
                }
            }
            Event::SoftBreak | Event::HardBreak => builder.write("\n"),
            Event::InlineHtml(tag) => match &*tag.to_ascii_lowercase() {
                "<del>" | "<s>" | "<strike>" => struck = closing(source, range.into()).max(struck),
                "<sup>" => raised = closing(source, range.into()),
                tag if tag.starts_with("<br") => builder.write(" "),
                _ => {}
            },
            _ => {}
        }
    }
    let field = |name: &str| {
        let value = |line| str::strip_prefix(line, name)?.trim_start().strip_prefix([':', '=']);
        Some(front_matter.lines().find_map(value)?.trim().trim_matches(['"', '\'']))
    };
    let mut document = structure::annotate(builder.finish(), Genre::Unknown);
    document.title = field("title").filter(|title| has_words(title)).map(String::from);
    document.date = field("date").and_then(time::day);
    document
}

/// Where an inline tag is closed, if that is near and in its paragraph; and otherwise 0.
fn closing(source: &str, tag: Span) -> usize {
    let near = &source[tag.end..source.floor_char_boundary(tag.end + 1000)];
    let paragraph = near.split("\n\n").next().unwrap_or_default();
    paragraph.find(&source[tag].replace('<', "</")).map_or(0, |at| tag.end + at)
}

/// Writes the text of a block of HTML. One that cannot be parsed is kept as code.
fn write_html(raw: &str, outer: BlockKind, builder: &mut DocumentBuilder) {
    #[cfg(feature = "documents")]
    if let Ok(page) = crate::html::tree(raw) {
        let mut flow = crate::flow::Flow::default();
        crate::html::write(&page.root(), outer.into(), &mut flow);
        let inner = flow.into_unmarked();
        for block in inner.blocks() {
            builder.write(&inner.text()[block.span]);
            match block.kind {
                BlockKind::Heading => builder.end_heading(block.level),
                kind => builder.end_block(kind),
            }
        }
        return;
    }
    builder.write(raw);
    builder.end_block(if outer.is_content() { BlockKind::Code } else { outer });
}

/// The kind of block that a tag makes within a block of kind `outer`, if it makes one.
fn block_kind(tag: TagEnd, outer: BlockKind) -> Option<BlockKind> {
    let kind = match tag {
        TagEnd::Paragraph => outer,
        TagEnd::Heading(_) => BlockKind::Heading,
        TagEnd::BlockQuote(_) => BlockKind::Quotation,
        TagEnd::Item => BlockKind::ListItem,
        TagEnd::CodeBlock => BlockKind::Code,
        TagEnd::TableHead | TagEnd::TableRow => BlockKind::Table,
        TagEnd::FootnoteDefinition | TagEnd::MetadataBlock(_) => BlockKind::Boilerplate,
        _ => return None,
    };
    Some(if outer.is_content() { kind } else { outer })
}
