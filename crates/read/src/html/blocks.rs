//! From elements to blocks.

use dom_query::{Document, NodeRef};
use gistmill_core::BlockKind;
use gistmill_core::numerals;
use gistmill_core::split::is_punctuated;

use super::boilerplate::is_boilerplate;
use super::text::is_block;
use crate::css;
use crate::flow::{BlockStyle, Extent, Flow, Grid, Look};

/// Adds the text of a page that has been reduced to what is visible.
pub fn write(page: &Document, role: BlockStyle, flow: &mut Flow) {
    page.body().iter().for_each(|body| write_within(body, role, flow));
}

fn write_within(node: &NodeRef, role: BlockStyle, flow: &mut Flow) {
    let mut writer = Writer { flow, linked: 0 };
    writer.children(node, Context { role, look: Look::default(), in_link: false });
    writer.end(role);
}

/// What an element takes from those around it.
#[derive(Clone, Copy)]
struct Context {
    role: BlockStyle,
    look: Look,
    in_link: bool,
}

struct Writer<'a> {
    flow: &'a mut Flow,
    /// How many bytes of the block in progress are the text of links.
    linked: usize,
}

impl Writer<'_> {
    fn children(&mut self, node: &NodeRef, context: Context) {
        let is_numbered = context.role.0.is_content() && node.node_name().as_deref() == Some("ol");
        let given = |node: &NodeRef, name| {
            node.attr(name).and_then(|number| number.trim().parse::<u16>().ok()).map(usize::from)
        };
        let mut next = is_numbered.then(|| given(node, "start").unwrap_or(1));
        for child in node.children_it(false) {
            if let Some(number) =
                next.as_mut().filter(|_| child.node_name().as_deref() == Some("li"))
            {
                *number = given(&child, "value").unwrap_or(*number);
                self.end(context.role);
                self.flow.write_number(&item_number(node, *number));
                *number += 1;
            }
            if child.is_text() {
                let text = child.text();
                self.linked += if context.in_link { text.trim().len() } else { 0 };
                match context.role.0 {
                    BlockKind::Code => self.flow.write_exactly(&text),
                    _ => self.flow.write_run(&text, context.look),
                }
            } else if let Some(name) = child.node_name() {
                self.element(&child, &name, context);
            }
        }
    }

    fn element(&mut self, node: &NodeRef, name: &str, context: Context) {
        let (outer, boilerplate) = (context.role, is_boilerplate(node, name));
        match name {
            "br" if self.is_link() && outer.0.is_content() => self.end(outer),
            "br" => {
                self.flow.line_break(outer);
                self.linked = self.linked.min(self.flow.pending().len());
            }
            "del" => self.flow.write_run("", css::look_of_tag(name)),
            "table" if !boilerplate && outer.0.is_content() => {
                self.end(outer);
                write_table(node, outer, self.flow);
            }
            _ if is_block(name) => {
                let role = outer.nest(match name {
                    "figcaption" | "caption" => BlockStyle::CAPTION,
                    _ if boilerplate => BlockStyle::BOILERPLATE,
                    _ => block_role(node, name),
                });
                self.end(outer);
                self.children(node, Context { role, ..context });
                self.end(role);
            }
            // Within a sentence it is a page number or a footnote marker.
            _ if boilerplate => {}
            _ => {
                let in_link = context.in_link || name == "a" && node.has_attr("href");
                self.children(
                    node,
                    Context { look: css::look_of_tag(name).over(context.look), in_link, ..context },
                );
            }
        }
    }

    /// Whether the block in progress is mostly link text.
    fn is_link(&self) -> bool {
        let text = self.flow.pending().trim();
        self.linked * 10 > text.len() * if is_punctuated(text) { 9 } else { 6 }
    }

    fn end(&mut self, role: BlockStyle) {
        self.flow.end(if role.0.is_content() && self.is_link() {
            BlockStyle::BOILERPLATE
        } else {
            role
        });
        self.linked = 0;
    }
}

/// The number that a browser puts before an item of this list.
fn item_number(list: &NodeRef, number: usize) -> String {
    let spelled = match list.attr("type").as_deref() {
        Some("a") => numerals::letters(number),
        Some("A") => numerals::letters(number).to_uppercase(),
        Some("i") => numerals::roman(number),
        Some("I") => numerals::roman(number).to_uppercase(),
        _ => number.to_string(),
    };
    spelled + "."
}

fn block_role(node: &NodeRef, name: &str) -> BlockStyle {
    match name {
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => BlockStyle::heading(name.as_bytes()[1] - b'0'),
        "dt" | "summary" | "legend" if !node.text().trim_end().ends_with(['.', '。']) => {
            BlockStyle::BOILERPLATE
        }
        "li" => BlockKind::ListItem.into(),
        // Editors indent with a quotation that has no rule beside it.
        "blockquote"
            if node
                .attr("style")
                .is_some_and(|style| style.replace(' ', "").contains("border:none")) =>
        {
            BlockStyle::PROSE
        }
        "blockquote" => BlockKind::Quotation.into(),
        "pre" => BlockKind::Code.into(),
        _ => BlockStyle::PROSE,
    }
}

fn write_table(table: &NodeRef, outer: BlockStyle, flow: &mut Flow) {
    let mut grid = Grid::default();
    for group in table.element_children() {
        if group.has_name("caption") {
            write_within(&group, BlockStyle::BOILERPLATE, flow);
            continue;
        }
        for row in group.element_children() {
            let cells = row.element_children();
            grid.start_row(
                group.has_name("thead")
                    || cells.iter().skip(1).all(|cell| cell.has_name("th")) && cells.len() > 1,
            );
            for cell in cells {
                let mut content = Flow::default();
                write_within(
                    &cell,
                    if is_boilerplate(&cell, "td") { BlockStyle::BOILERPLATE } else { outer },
                    &mut content,
                );
                grid.push(
                    content,
                    Extent::parse(cell.attr("colspan").as_deref(), cell.attr("rowspan").as_deref()),
                );
            }
        }
    }
    flow.write_table(grid, outer);
}
