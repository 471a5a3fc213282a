//! PowerPoint: each shown slide's title, text, tables, diagrams and speaker's notes. A slide is a page.

use gistmill_core::BlockKind;

use super::drawing;
use super::fields::is_equation;
use super::part::{self, Embed, Relations};
use super::styles::heading;
use crate::error::ErrorKind;
use crate::flow::{BlockStyle, Flow};
use crate::package::Package;
use crate::xml::{self, Element};

pub fn write(package: &mut Package, embed: Embed, flow: &mut Flow) -> Result<(), ErrorKind> {
    let name = &part::main(package, "ppt/presentation.xml")?;
    let (source, slides) = (package.part(name)?, Relations::of(package, name)?);
    let presentation = xml::parse(&source)?;
    let size = presentation.all("sldSz").next().and_then(|size| pair(size, "cx", "cy"));
    let names = presentation.all("sldId").filter_map(|slide| slides.target(slide, "id"));
    for (name, page) in names.zip(1..) {
        let source = package.part(name)?;
        let slide = xml::parse(&source)?;
        if slide
            .at(&["sld"])
            .and_then(|slide| slide.attribute("show"))
            .is_some_and(|show| show == "0" || show == "false")
        {
            continue;
        }
        flow.start_page(page);
        let (relations, mut shapes) = (Relations::of(package, name)?, Vec::new());
        collect_shown(&slide, size, &mut shapes);
        shapes.sort_by_key(|shape| role(shape, BlockKind::ListItem).0 != BlockKind::Heading);
        for shape in shapes {
            let find = |name| shape.all(name).next();
            if let Some(table) = find("tbl") {
                drawing::write_table(table, flow);
            } else if let Some(name) = find("relIds").and_then(|it| relations.target(it, "dm")) {
                drawing::write_diagram(package, name, flow)?;
            } else if let Some(object) = find("oleObj") {
                match relations.target(object, "id") {
                    _ if object.attribute("progId").is_some_and(|class| is_equation(&class)) => {
                        flow.write_unread_equation()
                    }
                    Some(name) if object.attribute("showAsIcon").is_none() => {
                        embed(package, name, flow)?
                    }
                    _ => {}
                }
                flow.end(BlockStyle::BOILERPLATE);
            } else {
                drawing::write_text(shape, role(shape, BlockKind::ListItem), flow);
            }
        }
        if let Some(notes) = relations.first("/notesSlide") {
            for shape in xml::parse(&package.part(notes)?)?.all("sp") {
                drawing::write_text(shape, role(shape, BlockKind::Paragraph), flow);
            }
        }
    }
    Ok(())
}

fn pair(element: &Element, x: &str, y: &str) -> Option<(f64, f64)> {
    Some((element.attribute(x)?.parse().ok()?, element.attribute(y)?.parse().ok()?))
}

/// The shapes that are neither hidden nor parked beside a slide of this size.
fn collect_shown<'e, 'a>(
    parent: &'e Element<'a>,
    size: Option<(f64, f64)>,
    shapes: &mut Vec<&'e Element<'a>>,
) {
    let is_hidden = |shape: &Element| {
        let names = shape.elements().next().and_then(|properties| properties.at(&["cNvPr"]));
        names
            .and_then(|names| names.attribute("hidden"))
            .is_some_and(|it| it == "1" || it == "true")
    };
    let is_beside = |shape: &Element| {
        let (frame, (width, height)) = (shape.at(&["spPr", "xfrm"])?, size?);
        let ((x, y), (dx, dy)) =
            (pair(frame.at(&["off"])?, "x", "y")?, pair(frame.at(&["ext"])?, "cx", "cy")?);
        Some(
            frame.attribute("rot").is_none()
                && (x > width || y > height || x + dx < 0.0 || y + dy < 0.0),
        )
    };
    for element in parent.elements() {
        match element.name() {
            "Fallback" => {}
            "sp" | "graphicFrame" | "grpSp"
                if is_hidden(element) || is_beside(element) == Some(true) => {}
            "sp" | "graphicFrame" => shapes.push(element),
            // A group has coordinates of its own.
            "grpSp" => collect_shown(element, None, shapes),
            _ => collect_shown(element, size, shapes),
        }
    }
}

fn role(shape: &Element, body: BlockKind) -> BlockStyle {
    let placeholder = shape.at(&["nvSpPr", "nvPr", "ph"]).and_then(|place| place.attribute("type"));
    match placeholder.as_deref() {
        Some("ctrTitle") => heading(0),
        Some("title") => heading(1),
        Some("subTitle" | "ftr" | "hdr" | "dt" | "sldNum") => BlockStyle::BOILERPLATE,
        _ => body.into(),
    }
}
