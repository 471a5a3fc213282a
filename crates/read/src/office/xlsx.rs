//! Excel: the shown cells of each shown sheet, with numbers and dates in the formats that the cells give them.

use std::collections::BTreeMap;

use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use super::drawing;
use super::part::{self, Relations};
use super::sheet::Sheet;
use crate::error::ErrorKind;
use crate::flow::{BlockStyle, Flow, Font, Look, Shift};
use crate::package::Package;
use crate::xml::{self, Element};

/// Excel has no more columns.
const COLUMNS: usize = 1 << 14;

/// A cell's style.
#[derive(Default)]
struct Style<'f> {
    look: Look,
    format: Option<&'f NumberFormat>,
}

pub fn write(package: &mut Package, flow: &mut Flow) -> Result<(), ErrorKind> {
    let name = &part::main(package, "xl/workbook.xml")?;
    let (source, relations) = (package.part(name)?, Relations::of(package, name)?);
    let workbook = xml::parse(&source)?;
    let mut part = |kind| relations.first(kind).map_or(Ok(None), |name| package.optional(name));
    let (strings, sheet) =
        (part("/sharedStrings")?.unwrap_or_default(), part("/styles")?.unwrap_or_default());
    let (strings, sheet) = (xml::parse(&strings)?, xml::parse(&sheet)?);
    let (strings, formats) = (Vec::from_iter(strings.all("si")), formats(&sheet));
    let fonts = Vec::from_iter(sheet.all("fonts").flat_map(|fonts| fonts.all("font")).map(look));
    let style = |style: &Element| Style {
        look: number(style, "fontId").and_then(|font| fonts.get(font).copied()).unwrap_or_default(),
        format: number(style, "numFmtId").and_then(|id| formats.get(&id)),
    };
    let styles =
        Vec::from_iter(sheet.all("cellXfs").flat_map(|styles| styles.all("xf")).map(style));
    let from_1904 = workbook.all("workbookPr").any(|settings| is_set(settings, "date1904"));
    let date_system = if from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
    let options = FormatOptions { date_system, ..FormatOptions::default() };

    for entry in workbook
        .all("sheet")
        .filter(|entry| entry.attribute("state").is_none_or(|state| state == "visible"))
    {
        let Some(name) = relations.target(entry, "id") else { continue };
        let source = package.part(name)?;
        let (cells, mut sheet) = (xml::parse(&source)?, Sheet::default());
        let hidden = hidden_columns(&cells);
        let mut line = 0;
        for row in cells.all("row") {
            line = number(row, "r").unwrap_or(line + 1);
            let (mut column, is_hidden) = (0, is_set(row, "hidden"));
            for cell in row.all("c").filter(|_| !is_hidden) {
                column =
                    cell.attribute("r").and_then(|name| column_number(&name)).unwrap_or(column + 1);
                if hidden.get(column) == Some(&true) {
                    continue;
                }
                let (plain, mut content) = (Style::default(), Flow::default());
                let style = styles.get(number(cell, "s").unwrap_or(0)).unwrap_or(&plain);
                let value = cell.at(&["v"]).map_or_default(Element::text);
                match cell.attribute("t").as_deref() {
                    Some("s")
                        if let Some(text) =
                            value.parse().ok().and_then(|at: usize| strings.get(at)) =>
                    {
                        // Every cell may show the same long text.
                        package.spend(write_string(text, style.look, &mut content))?;
                    }
                    Some("inlineStr") if let Some(text) = cell.at(&["is"]) => {
                        write_string(text, style.look, &mut content);
                    }
                    Some("b") => {
                        content.write_run(if value == "0" { "FALSE" } else { "TRUE" }, style.look)
                    }
                    None | Some("n") if let Ok(number) = value.parse() => {
                        content.write_run(&shown(number, style.format, &options), style.look);
                    }
                    _ => content.write_run(&value, style.look),
                }
                sheet.push(line, column, content.into());
            }
        }
        sheet.write(&entry.attribute("name").unwrap_or_default(), flow);
        if let Some(shapes) = Relations::of(package, name)?.first("/drawing") {
            let source = package.optional(shapes)?.unwrap_or_default();
            xml::parse(&source)?
                .all("sp")
                .for_each(|shape| drawing::write_text(shape, BlockStyle::PROSE, flow));
        }
    }
    Ok(())
}

fn number(element: &Element, attribute: &str) -> Option<usize> {
    element.attribute(attribute)?.parse::<u32>().ok().map(|number| number as usize)
}

fn is_set(element: &Element, attribute: &str) -> bool {
    element.attribute(attribute).is_some_and(|value| value == "1" || value == "true")
}

/// 28 for `AB7`.
fn column_number(cell: &str) -> Option<usize> {
    let letters = cell.bytes().take(3).take_while(u8::is_ascii_uppercase);
    Some(letters.fold(0, |sum, letter| sum * 26 + usize::from(letter - b'A') + 1))
        .filter(|&at| at > 0)
}

fn hidden_columns(sheet: &Element) -> Vec<bool> {
    let (mut hidden, ranges) =
        (Vec::new(), sheet.at(&["worksheet", "cols"]).into_iter().flat_map(Element::elements));
    for range in ranges.filter(|range| is_set(range, "hidden")) {
        let bound = |name| number(range, name).unwrap_or(0).min(COLUMNS);
        // The ranges are in order.
        hidden.resize(hidden.len().max(bound("min")), false);
        hidden.resize(hidden.len().max(bound("max") + 1), true);
    }
    hidden
}

/// The number formats by their ids. The built-in date follows the reader's locale, so it is given as in ISO 8601.
fn formats(styles: &Element) -> BTreeMap<usize, NumberFormat> {
    let built_in = (1..50).filter_map(|id| {
        let code = match id {
            14 => "yyyy-mm-dd",
            22 => "yyyy-mm-dd h:mm",
            _ => ssfmt::format_code_from_id(id)?,
        };
        Some((id as usize, code.to_owned()))
    });
    let own = styles.all("numFmts").flat_map(Element::elements);
    let own = own
        .filter_map(|format| Some((number(format, "numFmtId")?, format.attribute("formatCode")?)));
    let codes = built_in
        .chain(own)
        .filter(|(_, code)| code.len() <= 255 && !code.eq_ignore_ascii_case("general"));
    codes.filter_map(|(id, code)| Some((id, NumberFormat::parse(&code).ok()?))).collect()
}

fn shown(number: f64, format: Option<&NumberFormat>, options: &FormatOptions) -> String {
    let formatted = format.and_then(|format| format.try_format(number, options).ok());
    // Excel keeps 15 digits, so it shows 0.1 + 0.2 as 0.3.
    formatted.unwrap_or_else(|| match format!("{number:.14e}").parse().unwrap_or(number) {
        rounded if rounded == 0.0 || (1e-9..1e21).contains(&rounded.abs()) => rounded.to_string(),
        rounded => format!("{rounded:E}"),
    })
}

/// The look of a font, or of a run.
fn look(font: &Element) -> Look {
    let shift = font.value(&["vertAlign"]).map(|shift| match &*shift {
        "superscript" => Shift::Raised,
        "subscript" => Shift::Lowered,
        _ => Shift::Baseline,
    });
    Look {
        hidden: None,
        struck: Some(font.at(&["strike"]).is_some_and(Element::is_on)),
        shift: shift.or(Some(Shift::Baseline)),
        font: font
            .value(&["name"])
            .or_else(|| font.value(&["rFont"]))
            .map(|name| Font::named(&name)),
    }
}

/// Writes a cell's text, and returns what it cost in bytes.
fn write_string(string: &Element, base: Look, flow: &mut Flow) -> usize {
    let mut cost = 0;
    for part in string.elements() {
        let (text, look) = match part.name() {
            "t" => (part.text(), base),
            "r" => (
                part.at(&["t"]).map_or_default(Element::text),
                part.at(&["rPr"]).map_or(base, look),
            ),
            _ => (String::new(), base),
        };
        for (index, line) in text.replace("_x000D_", "").split('\n').enumerate() {
            if index > 0 {
                flow.line_break(BlockStyle::PROSE);
            }
            flow.write_run(line, look);
        }
        cost += text.len() + 8;
    }
    cost
}
