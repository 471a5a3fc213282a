//! PowerPoint: each shown slide's title, text and speaker's notes. A slide is a page.

use std::collections::BTreeMap;

use gistmill_core::BlockKind;

use super::styles::heading;
use super::table::write_row;
use crate::error::ErrorKind;
use crate::flow::{Flow, Role};
use crate::package::{Package, resolve};
use crate::xml::{self, Element};

const PRESENTATION: &str = "ppt/presentation.xml";

pub fn write(package: &mut Package, flow: &mut Flow) -> Result<(), ErrorKind> {
    let (source, slides) =
        (package.part(PRESENTATION)?, relations(package, PRESENTATION, "/slide")?);
    let presentation = xml::parse(&source)?;
    let names = presentation.all("sldId").filter_map(|slide| slides.get(&slide.attribute("r:id")?));
    for (name, page) in names.zip(1..) {
        let source = package.part(name)?;
        let slide = xml::parse(&source)?;
        if slide
            .at(&["sld"])
            .and_then(|slide| slide.attribute("show"))
            .is_some_and(|show| show == "0")
        {
            continue;
        }
        flow.start_page(page);
        let mut shapes: Vec<_> =
            slide.all("sp").map(|shape| (role(shape, BlockKind::ListItem), shape)).collect();
        shapes.sort_by_key(|(role, _)| role.0 != BlockKind::Heading);
        shapes.into_iter().for_each(|(role, shape)| paragraphs(shape, role, flow));
        for row in slide.all("tr") {
            if !write_row(row, "tc", Role::PROSE, flow) {
                paragraphs(row, Role::PROSE, flow);
            }
        }
        for notes in relations(package, name, "/notesSlide")?.values() {
            for shape in xml::parse(&package.part(notes)?)?.all("sp") {
                paragraphs(shape, role(shape, BlockKind::Paragraph), flow);
            }
        }
    }
    Ok(())
}

/// The parts of one kind that a part refers to, by their ids.
fn relations(
    package: &mut Package,
    part: &str,
    kind: &str,
) -> Result<BTreeMap<String, String>, ErrorKind> {
    let (folder, file) = part.rsplit_once('/').unwrap_or(("", part));
    let source = package.optional(&format!("{folder}/_rels/{file}.rels"))?.unwrap_or_default();
    let relation = |relation: &Element| {
        relation.attribute("Type").filter(|found| found.ends_with(kind))?;
        Some((relation.attribute("Id")?, resolve(part, &relation.attribute("Target")?)))
    };
    Ok(xml::parse(&source)?.all("Relationship").filter_map(relation).collect())
}

fn role(shape: &Element, body: BlockKind) -> Role {
    let placeholder = shape.at(&["nvSpPr", "nvPr", "ph"]).and_then(|place| place.attribute("type"));
    match placeholder.as_deref() {
        Some("ctrTitle") => heading(0),
        Some("title") => heading(1),
        Some("subTitle" | "ftr" | "hdr" | "dt" | "sldNum") => Role::BOILERPLATE,
        _ => body.into(),
    }
}

fn paragraphs(shape: &Element, role: Role, flow: &mut Flow) {
    for paragraph in shape.all("p") {
        for run in paragraph.elements() {
            match run.at(&["t"]) {
                Some(text) => flow.write(&text.text()),
                None if run.name() == "br" => flow.write(" "),
                None => {}
            }
        }
        flow.end(role);
    }
}
