//! Table rows.

use gistmill_core::BlockKind;

use crate::flow::{Flow, Role, is_prose_cell};
use crate::xml::Element;

/// Writes a table's row as one block, unless the table only lays out prose. Says whether it did.
pub fn write_row(row: &Element, cell: &str, outer: Role, flow: &mut Flow) -> bool {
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
        flow.end(outer.nest(BlockKind::Table.into()));
    }
    is_data
}
