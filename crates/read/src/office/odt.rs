//! OpenDocument's body text, without notes, comments and deleted text.

use gistmill_core::BlockKind;

use super::styles::{Styles, heading};
use super::table::write_row;
use crate::error::ErrorKind;
use crate::flow::{Flow, Role};
use crate::package::Package;
use crate::xml::{self, Element, Node};

pub fn write(package: &mut Package, flow: &mut Flow) -> Result<(), ErrorKind> {
    if package
        .optional("META-INF/manifest.xml")?
        .is_some_and(|list| list.contains("encryption-data"))
    {
        return Err(ErrorKind::Encrypted);
    }
    let (shared, source) =
        (package.optional("styles.xml")?.unwrap_or_default(), package.part("content.xml")?);
    let (shared, content) = (xml::parse(&shared)?, xml::parse(&source)?);
    let styles = shared.all("style").chain(content.all("style"));
    let styles = styles.filter_map(|style| {
        Some((style.attribute("name")?, (None, style.attribute("parent-style-name"))))
    });
    let styles = Styles(styles.collect());
    content.all("body").for_each(|body| blocks(body, Role::PROSE, &styles, flow));
    Ok(())
}

fn blocks(parent: &Element, outer: Role, styles: &Styles, flow: &mut Flow) {
    for element in parent.elements() {
        match element.name() {
            name @ ("p" | "h") => {
                let level =
                    || element.attribute("outline-level").and_then(|level| level.parse().ok());
                let role = match name {
                    "h" => heading(level().unwrap_or(1)),
                    _ => styles.role(element.attribute("style-name")).unwrap_or(Role::PROSE),
                };
                let (role, mut frames) = (outer.nest(role), Vec::new());
                spans(element, role, flow, &mut frames);
                flow.end(role);
                frames.into_iter().for_each(|frame| blocks(frame, outer, styles, flow));
            }
            "list" => blocks(element, outer.nest(BlockKind::ListItem.into()), styles, flow),
            "table-row" if write_row(element, "table-cell", outer, flow) => {}
            "table-of-content" | "alphabetical-index" | "illustration-index" | "table-index"
            | "bibliography" => blocks(element, Role::BOILERPLATE, styles, flow),
            "tracked-changes" | "annotation" => {}
            _ => blocks(element, outer, styles, flow),
        }
    }
}

/// Writes a paragraph's text, and collects the frames that are anchored in it.
fn spans<'e, 'a>(
    parent: &'e Element<'a>,
    role: Role,
    flow: &mut Flow,
    frames: &mut Vec<&'e Element<'a>>,
) {
    for node in &parent.children {
        match node {
            Node::Text(text) => flow.write(text),
            Node::Element(element) => match element.name() {
                "s" | "tab" => flow.write(" "),
                "line-break" => flow.line_break(role),
                "frame" | "custom-shape" => frames.push(element),
                "note" | "annotation" | "ruby-text" => {}
                _ => spans(element, role, flow, frames),
            },
        }
    }
}
