//! From elements to blocks.

use dom_query::NodeRef;
use gistmill_core::BlockKind;
use gistmill_core::split::is_punctuated;

use super::boilerplate::{is_boilerplate, is_hidden};
use crate::flow::{Flow, Role, is_prose_cell};

/// Adds the text below a node, whose depth has been checked.
pub fn write(node: &NodeRef, role: Role, flow: &mut Flow) {
    let mut writer = Writer { flow, linked: 0 };
    writer.children(node, role, false);
    writer.end(role);
}

struct Writer<'a> {
    flow: &'a mut Flow,
    /// How many bytes of the block in progress are the text of links.
    linked: usize,
}

impl Writer<'_> {
    fn children(&mut self, node: &NodeRef, role: Role, in_link: bool) {
        for child in node.children_it(false) {
            if child.is_text() {
                let text = child.text();
                self.linked += if in_link { text.trim().len() } else { 0 };
                if role.0 == BlockKind::Code {
                    self.flow.write_exactly(&text)
                } else {
                    self.flow.write(&text)
                }
            } else if let Some(name) = child.node_name().filter(|name| !is_hidden(&child, name)) {
                self.element(&child, &name, role, in_link);
            }
        }
    }

    fn element(&mut self, node: &NodeRef, name: &str, outer: Role, in_link: bool) {
        let boilerplate = is_boilerplate(node, name);
        match (name, block_role(node, name)) {
            ("br", _) if self.is_link() && outer.0.is_content() => self.end(outer),
            ("br", _) => {
                self.flow.line_break(outer);
                self.linked = self.linked.min(self.flow.pending().len());
            }
            // Within a sentence it is a page number or a footnote marker.
            (_, None) if boilerplate => {}
            ("sup", _) => self.flow.write(&crate::superscript::convert(&node.text())),
            (_, None) => {
                self.children(node, outer, in_link || name == "a" && node.has_attr("href"))
            }
            (_, Some(_)) if outer.0 == BlockKind::Table => {
                self.children(node, outer, in_link);
                self.flow.write_exactly(if matches!(name, "td" | "th") { "\t" } else { " " });
            }
            (_, Some(role)) => {
                let role = outer.nest(if boilerplate { Role::BOILERPLATE } else { role });
                self.end(outer);
                self.children(node, role, in_link);
                self.end(role);
            }
        }
    }

    /// Whether the block in progress is mostly link text.
    fn is_link(&self) -> bool {
        let text = self.flow.pending().trim();
        self.linked * 10 > text.len() * if is_punctuated(text) { 9 } else { 6 }
    }

    fn end(&mut self, role: Role) {
        self.flow.end(if role.0.is_content() && self.is_link() { Role::BOILERPLATE } else { role });
        self.linked = 0;
    }
}

/// The role of the block that an element makes, if it makes one.
fn block_role(node: &NodeRef, name: &str) -> Option<Role> {
    let is_layout = || {
        node.element_children().iter().any(|cell| is_prose_cell(cell.text().trim()))
            || node.element_children().len() == 1
    };
    Some(match name {
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
            Role(BlockKind::Heading, name.as_bytes()[1] - b'0')
        }
        "dt" | "summary" => Role::BOILERPLATE,
        "li" => BlockKind::ListItem.into(),
        "blockquote" => BlockKind::Quotation.into(),
        "pre" => BlockKind::Code.into(),
        "tr" if !is_layout() => BlockKind::Table.into(),
        "p" | "div" | "section" | "article" | "main" | "header" | "footer" | "aside" | "nav"
        | "ul" | "ol" | "dl" | "dd" | "table" | "caption" | "tr" | "td" | "th" | "figure"
        | "figcaption" | "address" | "center" | "hr" | "form" | "fieldset" | "details"
        | "dialog" | "body" => Role::PROSE,
        _ => return None,
    })
}
