//! Word's body text, with tracked changes accepted. Headers, notes and comments are other parts.

use gistmill_core::BlockKind;

use super::styles::{Styles, heading, role_of_style};
use super::table::write_row;
use crate::error::ErrorKind;
use crate::flow::{Flow, Role};
use crate::package::Package;
use crate::xml::{self, Element};

pub fn write(package: &mut Package, flow: &mut Flow) -> Result<(), ErrorKind> {
    let mut styles = Styles::default();
    for style in xml::parse(&package.optional("word/styles.xml")?.unwrap_or_default())?.all("style")
    {
        let role = value(style, &["name"])
            .and_then(|name| role_of_style(&name))
            .or_else(|| own_role(style));
        styles
            .0
            .extend(style.attribute("styleId").map(|id| (id, (role, value(style, &["basedOn"])))));
    }
    let source = match package.optional("word/document2.xml")? {
        Some(source) => source,
        None => package.part("word/document.xml")?,
    };
    blocks(&xml::parse(&source)?, Role::PROSE, &styles, flow);
    Ok(())
}

fn value(element: &Element, path: &[&str]) -> Option<String> {
    element.at(path)?.attribute("val")
}

/// The role that a paragraph's or a style's own properties give it.
fn own_role(element: &Element) -> Option<Role> {
    let outline = value(element, &["pPr", "outlineLvl"]).and_then(|level| level.parse::<u8>().ok());
    let listed = || value(element, &["pPr", "numPr", "numId"]).filter(|list| list != "0");
    // Level 9 is body text.
    let heading = outline.filter(|&level| level < 9).map(|level| heading(level + 1));
    heading.or_else(|| listed().map(|_| BlockKind::ListItem.into()))
}

fn blocks(parent: &Element, outer: Role, styles: &Styles, flow: &mut Flow) {
    for element in parent.elements() {
        match element.name() {
            "p" => {
                let role =
                    styles.role(value(element, &["pPr", "pStyle"])).or_else(|| own_role(element));
                let (role, mut boxes) = (outer.nest(role.unwrap_or(Role::PROSE)), Vec::new());
                runs(element, role, flow, &mut boxes);
                flow.end(role);
                boxes.into_iter().for_each(|text_box| blocks(text_box, outer, styles, flow));
            }
            "tr" if write_row(element, "tc", outer, flow) => {}
            // Word's own tables of contents, covers and bibliographies.
            "sdt" if element.at(&["sdtPr", "docPartObj"]).is_some() => {
                blocks(element, Role::BOILERPLATE, styles, flow)
            }
            "del" | "moveFrom" | "Fallback" => {}
            _ => blocks(element, outer, styles, flow),
        }
    }
}

/// Writes a paragraph's text, and collects the text boxes that are anchored in it.
fn runs<'e, 'a>(
    parent: &'e Element<'a>,
    role: Role,
    flow: &mut Flow,
    boxes: &mut Vec<&'e Element<'a>>,
) {
    let is_hidden = |run: &Element| {
        let mut marks =
            ["vanish", "strike", "dstrike"].into_iter().filter_map(|name| run.at(&["rPr", name]));
        marks.any(|on| !matches!(on.attribute("val").as_deref(), Some("0" | "false")))
    };
    let is_raised = || value(parent, &["rPr", "vertAlign"]).is_some_and(|it| it == "superscript");
    for element in parent.elements() {
        match element.name() {
            "t" if is_raised() => flow.write(&crate::superscript::convert(&element.text())),
            "t" => flow.write(&element.text()),
            "tab" => flow.write(" "),
            "noBreakHyphen" => flow.write("-"),
            "br" | "cr" => flow.line_break(role),
            "txbxContent" => boxes.push(element),
            "r" if is_hidden(element) => {}
            "pPr" | "rPr" | "del" | "moveFrom" | "Fallback" | "rt" => {}
            _ => runs(element, role, flow, boxes),
        }
    }
}
