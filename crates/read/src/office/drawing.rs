//! DrawingML, which all Office programs share: the text of shapes, tables and SmartArt.

use std::collections::BTreeMap;

use gistmill_core::BlockKind;

use crate::error::ErrorKind;
use crate::flow::{BlockStyle, Extent, Flow, Font, Grid, Look, Shift};
use crate::math;
use crate::package::Package;
use crate::xml::{self, Element};

/// Writes the paragraphs within a shape, a cell or a diagram's node.
pub fn write_text(shape: &Element, role: BlockStyle, flow: &mut Flow) {
    let levels = shape.at(&["txBody", "lstStyle"]);
    for paragraph in shape.all("p") {
        let level = paragraph.at(&["pPr"]).and_then(|it| it.attribute("lvl")?.parse::<u8>().ok());
        let name = format!("lvl{}pPr", u16::from(level.unwrap_or(0)) + 1);
        let base = levels.and_then(|levels| levels.at(&[&name, "defRPr"])).map_or_default(look);
        runs(paragraph, base, flow);
        flow.end(role);
    }
}

fn runs(parent: &Element, base: Look, flow: &mut Flow) {
    for run in parent.elements() {
        match run.name() {
            "r" | "fld" => {
                let (text, properties) =
                    (run.at(&["t"]).map_or_default(Element::text), run.at(&["rPr"]));
                let look = properties.map_or_default(look).over(base);
                // Characters in the private area have a font of their own.
                let symbols = properties.and_then(|it| font(it, "sym")).or(look.font);
                for piece in text.split_inclusive(is_private) {
                    let plain = piece.trim_end_matches(is_private);
                    flow.write_run(plain, look);
                    flow.write_run(&piece[plain.len()..], Look { font: symbols, ..look });
                }
            }
            "br" => flow.write(" "),
            "m" => flow.write_equation(&math::linear(run)),
            "AlternateContent" | "Choice" => runs(run, base, flow),
            _ => {}
        }
    }
}

fn is_private(c: char) -> bool {
    matches!(c, '\u{f020}'..='\u{f0ff}')
}

fn font(properties: &Element, script: &str) -> Option<Font> {
    Some(Font::named(&properties.at(&[script])?.attribute("typeface")?))
}

fn look(properties: &Element) -> Look {
    let percent = |offset: String| match offset.strip_suffix('%') {
        Some(percent) => percent.parse().ok(),
        None => offset.parse().ok().map(|thousandths: f32| thousandths / 1000.0),
    };
    let is_unpainted = properties.at(&["noFill"]).is_some()
        && properties.at(&["ln"]).is_none_or(|outline| outline.at(&["noFill"]).is_some());
    Look {
        hidden: is_unpainted.then_some(true),
        struck: properties.attribute("strike").map(|strike| strike != "noStrike"),
        shift: properties.attribute("baseline").and_then(percent).map(Shift::from_percent),
        font: font(properties, "latin"),
    }
}

pub fn write_table(table: &Element, flow: &mut Flow) {
    let is_set = |element: &Element, name| {
        element.attribute(name).is_some_and(|it| it == "1" || it == "true")
    };
    let (mut grid, mut is_header) =
        (Grid::default(), table.at(&["tblPr"]).is_some_and(|it| is_set(it, "firstRow")));
    for row in table.all("tr") {
        // Every new table has the setting, whatever its first row comes to hold.
        grid.start_row(
            std::mem::take(&mut is_header) && !row.all("t").any(|text| text.text().ends_with('.')),
        );
        for cell in row.all("tc").filter(|cell| !is_set(cell, "hMerge") && !is_set(cell, "vMerge"))
        {
            let mut content = Flow::default();
            write_text(cell, BlockStyle::PROSE, &mut content);
            grid.push(
                content,
                Extent::parse(
                    cell.attribute("gridSpan").as_deref(),
                    cell.attribute("rowSpan").as_deref(),
                ),
            );
        }
    }
    flow.write_table(grid, BlockStyle::PROSE);
}

/// Writes the nodes of a SmartArt diagram, each before those under it.
pub fn write_diagram(package: &mut Package, name: &str, flow: &mut Flow) -> Result<(), ErrorKind> {
    let source = package.optional(name)?.unwrap_or_default();
    let diagram = xml::parse(&source)?;
    let mut children = BTreeMap::<_, Vec<_>>::new();
    for link in
        diagram.all("cxn").filter(|link| link.attribute("type").is_none_or(|kind| kind == "parOf"))
    {
        let order = link.attribute("srcOrd").and_then(|order| order.parse::<usize>().ok());
        children
            .entry(link.attribute("srcId"))
            .or_default()
            .push((order, link.attribute("destId")));
    }
    let mut nodes: BTreeMap<_, _> =
        diagram.all("pt").map(|node| (node.attribute("modelId"), node)).collect();
    // The root comes first, and a node that no link reaches comes last.
    let mut stack: Vec<_> = diagram
        .all("pt")
        .map(|node| {
            (node.attribute("type").is_some_and(|kind| kind == "doc"), node.attribute("modelId"))
        })
        .collect();
    stack.reverse();
    stack.sort_by_key(|(is_root, _)| *is_root);
    while let Some((_, id)) = stack.pop() {
        let Some(node) = nodes.remove(&id) else { continue };
        write_text(node, BlockKind::ListItem.into(), flow);
        let mut below = children.remove(&id).unwrap_or_default();
        below.sort();
        stack.extend(below.into_iter().rev().map(|(_, id)| (false, id)));
    }
    Ok(())
}
