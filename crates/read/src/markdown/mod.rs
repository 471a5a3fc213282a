//! Markdown: its prose without the markup. Locations are lines of the Markdown source.

mod extensions;

use gistmill_core::words::has_words;
use gistmill_core::{BlockKind, Document, Span};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::flow::{BlockStyle, Extent, Flow, Grid, Look, UNTICKED};
use crate::structure::title;
use crate::{css, time};

/// Reads Markdown.
pub fn parse(source: &str) -> Document {
    // The parser takes a lone carriage return for a line end only in places.
    let source = crate::decode::with_line_feeds(source);
    let (settings, body) = extensions::front_matter(&source).unwrap_or(("", &source));
    let mut flow = Flow::default();
    flow.start_line(2);
    flow.write_exactly(settings);
    flow.end(BlockStyle::BOILERPLATE);
    let above = source[..source.len() - body.len()].matches('\n').count();
    write(&extensions::opened(body), above + 1, &mut flow);
    let field = |name| extensions::setting(settings, name);
    let mut document = flow.finish();
    document.title = field("title").filter(|title| has_words(title)).or(document.title);
    // A request for comments is named by the feature that it proposes.
    title::or_stored(
        &mut document,
        field("feature").or_else(|| field("name")).map(|slug| slug.replace('-', " ")),
    );
    document.date = field("date").and_then(|date| time::day(&date));
    document
}

fn write(source: &str, first_line: usize, page: &mut Flow) {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_GFM;
    let breaks: Vec<_> = memchr::memchr_iter(b'\n', source.as_bytes()).collect();
    let line_at = |offset| breaks.partition_point(|&at| at < offset) + first_line;
    let (mut roles, mut located, mut raw) = (vec![BlockStyle::PROSE], 0, String::new());
    let (mut grid, mut cell) = (Grid::default(), None::<Flow>);
    // The next number of each open list that has them.
    let mut numbers = Vec::new();
    // The looks that are in force, each with where it ends.
    let mut looks = Vec::<(Look, usize)>::new();
    for (event, range) in Parser::new_ext(source, options).into_offset_iter() {
        while looks.pop_if(|(_, end)| *end <= range.start).is_some() {}
        let (role, look) = (roles[roles.len() - 1], looks.last().map_or_default(|(look, _)| *look));
        let flow = cell.as_mut().unwrap_or(page);
        match event {
            // An image's description and struck-out words are not part of the sentence.
            Event::Start(Tag::Image { .. } | Tag::Strikethrough) => {
                looks.push((css::look_of_tag("del"), range.end))
            }
            Event::Start(tag @ (Tag::TableHead | Tag::TableRow)) => {
                grid.start_row(tag == Tag::TableHead);
                grid.locate_row(line_at(range.start));
            }
            Event::Start(Tag::TableCell) => cell = Some(Flow::default()),
            Event::End(TagEnd::TableCell) => {
                grid.push(cell.take().unwrap_or_default(), Extent::ONE)
            }
            Event::End(TagEnd::Table) => flow.write_table(std::mem::take(&mut grid), role),
            Event::Html(line) => raw.push_str(&line),
            Event::End(TagEnd::HtmlBlock) => {
                flow.end(role);
                flow.start_line(line_at(range.start));
                write_html(&std::mem::take(&mut raw), role, flow);
            }
            Event::Start(Tag::List(first)) => numbers.push(first),
            Event::End(TagEnd::List(_)) => _ = numbers.pop(),
            Event::Start(tag) if let Some(inner) = block_role(tag.to_end()) => {
                let is_label = source[range.clone()]
                    .trim_start_matches(['#', ' '])
                    .starts_with(extensions::LABEL);
                flow.end(role);
                if let (Tag::Item, Some(Some(number))) = (tag, numbers.last_mut()) {
                    *number += 1;
                    // The second item under item 7 is cited as 7.2.
                    let path =
                        numbers.iter().rev().take(4).map_while(|next| {
                            next.map(|next| format!("{}.", next.saturating_sub(1)))
                        });
                    flow.start_line(line_at(range.start));
                    flow.write_number(&Vec::from_iter(path).into_iter().rev().collect::<String>());
                    located = 0;
                }
                roles.push(role.nest(if is_label { BlockStyle::BOILERPLATE } else { inner }));
            }
            Event::End(tag) if block_role(tag).is_some() => {
                located = 0;
                flow.end(role);
                roles.pop();
            }
            Event::Text(text) | Event::Code(text) => {
                let line = line_at(range.start);
                if std::mem::replace(&mut located, line) != line {
                    flow.start_line(line);
                }
                match role.0 {
                    BlockKind::Code => flow.write_exactly(&text),
                    _ => flow.write_run(&text, look),
                }
            }
            Event::TaskListMarker(false) => {
                flow.start_line(line_at(range.start));
                flow.write(UNTICKED);
            }
            Event::SoftBreak | Event::HardBreak => {
                // A location's line advances with the text's.
                located += 1;
                flow.write_exactly("\n");
            }
            Event::InlineHtml(tag)
                if tag.get(..3).is_some_and(|tag| tag.eq_ignore_ascii_case("<br")) =>
            {
                flow.write(" ")
            }
            Event::InlineHtml(_) => looks
                .extend(inline_look(source, range.into()).map(|(own, end)| (own.over(look), end))),
            _ => {}
        }
    }
}

/// The look that an inline tag gives, and where it is closed, if that is near and in its paragraph.
fn inline_look(source: &str, tag: Span) -> Option<(Look, usize)> {
    let inner = source[tag].strip_circumfix('<', '>')?;
    let (name, attributes) = inner.split_once(char::is_whitespace).unwrap_or((inner, ""));
    let style = attributes
        .split_once("style=")
        .and_then(|(_, value)| value.get(1..)?.split(value.chars().next()?).next());
    let mut look =
        css::look(style.unwrap_or_default()).over(css::look_of_tag(&name.to_ascii_lowercase()));
    if attributes.split_whitespace().any(|attribute| attribute == "hidden") {
        look.hidden = Some(true);
    }
    let near = &source[tag.end..source.floor_char_boundary(tag.end + 1000)];
    let paragraph = look.matters().then(|| near.split("\n\n").next())??;
    Some((look, tag.end + paragraph.find(&format!("</{name}>"))?))
}

/// Writes the text of a block of HTML. One that cannot be parsed is kept as code.
fn write_html(raw: &str, outer: BlockStyle, flow: &mut Flow) {
    #[cfg(feature = "documents")]
    if let Ok(page) = crate::html::visible(raw) {
        return crate::html::write(&page, outer, flow);
    }
    flow.write_exactly(raw);
    flow.end(outer.nest(BlockKind::Code.into()));
}

/// The role of the block that a tag makes, if it makes one.
fn block_role(tag: TagEnd) -> Option<BlockStyle> {
    Some(match tag {
        TagEnd::Paragraph | TagEnd::BlockQuote(Some(_)) => BlockStyle::PROSE,
        TagEnd::Heading(level) => BlockStyle::heading(level as u8),
        TagEnd::BlockQuote(None) => BlockKind::Quotation.into(),
        TagEnd::Item => BlockKind::ListItem.into(),
        TagEnd::CodeBlock => BlockKind::Code.into(),
        TagEnd::FootnoteDefinition => BlockStyle::FOOTNOTE,
        _ => return None,
    })
}
