//! Office files: Word and OpenDocument texts, and PowerPoint slides.

mod docx;
mod odt;
mod pptx;

use std::collections::BTreeMap;

use gistmill_core::{BlockKind, Document};

use crate::Format;
use crate::error::Problem;
use crate::flow::{Flow, Role, is_prose_cell};
use crate::package::Package;
use crate::xml::Element;

pub fn parse(bytes: &[u8], format: Format) -> Result<Document, Problem> {
    let (mut package, mut flow) = (Package::open(bytes)?, Flow::default());
    match format {
        Format::Odt => odt::write(&mut package, &mut flow)?,
        Format::Pptx => pptx::write(&mut package, &mut flow)?,
        _ => docx::write(&mut package, &mut flow)?,
    }
    Ok(flow.finish())
}

/// Paragraph styles: for each id, the role that it gives, or else the style that it is based on.
#[derive(Default)]
struct Styles(BTreeMap<String, (Option<Role>, Option<String>)>);

impl Styles {
    fn role(&self, id: Option<String>) -> Option<Role> {
        let id = id?;
        let parent = |id: &&String| self.0.get(*id)?.1.as_ref();
        // Styles can be based on each other in a ring.
        let mut lineage = std::iter::successors(Some(&id), parent).take(8);
        lineage
            .find_map(|id| self.0.get(id).and_then(|style| style.0).or_else(|| role_of_style(id)))
    }
}

/// The role of a built-in style. Files keep these names in English, whatever the interface shows.
fn role_of_style(name: &str) -> Option<Role> {
    let name = name.to_lowercase().replace("_20_", "").replace(' ', "");
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(match stem {
        "title" => Role(BlockKind::Heading, 1),
        "heading" => heading(name[stem.len()..].parse().ok()?),
        "quote" | "intensequote" | "quotations" | "blocktext" => BlockKind::Quotation.into(),
        "list" | "listbullet" | "listnumber" => BlockKind::ListItem.into(),
        "code" | "sourcecode" | "htmlpreformatted" | "preformattedtext" => BlockKind::Code.into(),
        "abstract" => BlockKind::Abstract.into(),
        "subtitle" | "author" | "date" | "caption" | "imagecaption" | "tablecaption" | "toc"
        | "tocheading" | "contents" | "tableoffigures" | "index" | "bibliography" | "header"
        | "footer" | "footnotetext" | "signature" => Role::ASIDE,
        _ => return None,
    })
}

/// A heading of an outline level from 1, which stands below the title.
fn heading(level: u8) -> Role {
    Role(BlockKind::Heading, level.saturating_add(1))
}

/// Writes a table's row as one block, unless the table only lays out prose. Says whether it did.
fn write_row(row: &Element, cell: &str, outer: Role, flow: &mut Flow) -> bool {
    if row.all(cell).nth(1).is_none() {
        return false;
    }
    let text = |cell: &Element| cell.all("p").map(Element::text).collect::<Vec<_>>().join(" ");
    let cells: Vec<_> = row
        .all(cell)
        .map(text)
        .map(|text| gistmill_core::document::fold_whitespace(&text))
        .collect();
    let is_data = !cells.iter().any(|cell| is_prose_cell(cell));
    if is_data {
        flow.write_exactly(&cells.join("\t"));
        flow.end(outer.holding(BlockKind::Table.into()));
    }
    is_data
}
