//! OpenDocument's texts, slides and spreadsheets, without notes, comments and deleted text.

use std::collections::BTreeMap;

use gistmill_core::BlockKind;

use super::fields::check_box;
use super::sheet::Sheet;
use super::styles::{Style, Styles, heading};
use crate::error::ErrorKind;
use crate::flow::{BlockStyle, Extent, Flow, Font, Grid, Look, Shift};
use crate::math;
use crate::package::{Package, resolve};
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
    let styles = shared.all("style").chain(content.all("style")).filter_map(|style| {
        let parent = style.attribute("parent-style-name");
        Some((style.attribute("name")?, Style { role: None, look: look(style), parent }))
    });
    let mut writer =
        Writer { package, styles: styles.collect(), answers: BTreeMap::new(), page: 0 };
    content
        .all("body")
        .try_for_each(|body| writer.blocks(body, BlockStyle::PROSE, Look::default(), flow))
}

fn look(style: &Element) -> Look {
    let text = |name| style.at(&["text-properties"])?.attribute(name);
    let shift = |position: String| match position.split(' ').next().unwrap_or_default() {
        "super" => Shift::Raised,
        "sub" => Shift::Lowered,
        percent => Shift::from_percent(percent.trim_end_matches('%').parse().unwrap_or(0.0)),
    };
    let display = text("display")
        .or_else(|| style.at(&["table-properties"])?.attribute("display"))
        .or_else(|| style.at(&["drawing-page-properties"])?.attribute("visibility"));
    // A font that is declared twice is numbered.
    let family = text("font-name").or_else(|| text("font-family"));
    Look {
        hidden: display.map(|display| matches!(&*display, "none" | "false" | "hidden")),
        struck: text("text-line-through-style").map(|line| line != "none"),
        shift: text("text-position").map(shift),
        font: family.map(|name| Font::named(name.trim_end_matches(char::is_numeric))),
    }
}

fn is_hidden(element: &Element) -> bool {
    element.attribute("visibility").is_some_and(|visibility| visibility != "visible")
        || element.attribute("display").is_some_and(|display| display == "none")
        || element.attribute("is-hidden").is_some_and(|hidden| hidden == "true")
}

fn count(element: &Element, attribute: &str) -> usize {
    element.attribute(attribute).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1) as usize
}

/// A table's rows, each with whether it is a header.
fn rows<'e, 'a>(table: &'e Element<'a>) -> impl Iterator<Item = (&'e Element<'a>, bool)> {
    table.elements().flat_map(|child| {
        let own = (child.name() == "table-row").then_some(child);
        let grouped = child.name().contains("row") && own.is_none();
        let inner = grouped.then(|| child.all("table-row")).into_iter().flatten();
        own.into_iter().chain(inner).map(|row| (row, child.name() == "table-header-rows"))
    })
}

struct Writer<'p, 'a> {
    package: &'p mut Package<'a>,
    styles: Styles,
    /// What was typed into each control of a form, by its id.
    answers: BTreeMap<String, String>,
    page: usize,
}

impl Writer<'_, '_> {
    fn look(&self, element: &Element, base: Look) -> Look {
        self.styles.look(element.attribute("style-name").as_deref()).over(base)
    }

    fn blocks(
        &mut self,
        parent: &Element,
        outer: BlockStyle,
        look: Look,
        flow: &mut Flow,
    ) -> Result<(), ErrorKind> {
        parent.elements().try_for_each(|element| self.block(element, outer, look, flow))
    }

    fn block(
        &mut self,
        element: &Element,
        outer: BlockStyle,
        look: Look,
        flow: &mut Flow,
    ) -> Result<(), ErrorKind> {
        match element.name() {
            "p" | "h"
                if element
                    .elements()
                    .any(|it| it.name() == "hidden-paragraph" && is_hidden(it)) =>
            {
                Ok(())
            }
            name @ ("p" | "h") => {
                let level =
                    || element.attribute("outline-level").and_then(|level| level.parse().ok());
                let role = match name {
                    "h" => heading(level().unwrap_or(1)),
                    _ => self
                        .styles
                        .role(element.attribute("style-name").as_deref())
                        .unwrap_or(BlockStyle::PROSE),
                };
                let (role, mut frames) = (outer.nest(role), Vec::new());
                self.spans(element, role, self.look(element, look), flow, &mut frames)?;
                flow.end(role);
                frames.into_iter().try_for_each(|frame| self.block(frame, outer, look, flow))
            }
            "list" => self.blocks(element, outer.nest(BlockKind::ListItem.into()), look, flow),
            "table" => self.table(element, outer, look, flow),
            "spreadsheet" => element.all("table").try_for_each(|table| self.sheet(table, flow)),
            "page" => self.slide(element, flow),
            "frame" if let Some(equation) = self.equation(element)? => {
                flow.write(&equation);
                flow.end(outer);
                Ok(())
            }
            "frame" => self.blocks(element, placeholder(element).unwrap_or(outer), look, flow),
            "notes" => self.blocks(element, BlockStyle::PROSE, look, flow),
            "forms" => {
                let controls = element.all("form").flat_map(Element::elements);
                self.answers
                    .extend(controls.filter_map(|it| Some((it.attribute("id")?, answer(it)?))));
                Ok(())
            }
            "table-of-content" | "alphabetical-index" | "illustration-index" | "table-index" => {
                self.blocks(element, BlockStyle::CONTENTS, look, flow)
            }
            "bibliography" => self.blocks(element, BlockStyle::REFERENCES, look, flow),
            "tracked-changes" | "annotation" => Ok(()),
            "section" if is_hidden(element) => Ok(()),
            _ => self.blocks(element, outer, look, flow),
        }
    }

    /// Writes a paragraph's text, and collects the frames that are anchored in it.
    fn spans<'e, 'a>(
        &mut self,
        parent: &'e Element<'a>,
        role: BlockStyle,
        look: Look,
        flow: &mut Flow,
        frames: &mut Vec<&'e Element<'a>>,
    ) -> Result<(), ErrorKind> {
        for node in &parent.children {
            let element = match node {
                Node::Element(element) => element,
                Node::Text(text) => {
                    flow.write_run(text, look);
                    continue;
                }
            };
            match element.name() {
                "s" | "tab" => flow.write_run(" ", look),
                "note" | "annotation" | "ruby-text" | "placeholder" => {}
                "hidden-text" if is_hidden(element) => {}
                "line-break" | "frame" | "custom-shape" | "g" | "rect" if look.is_gone() => {}
                "line-break" => flow.line_break(role),
                "frame" if let Some(equation) = self.equation(element)? => {
                    flow.write_equation(&equation)
                }
                "frame" | "custom-shape" | "g" | "rect" => frames.push(element),
                "control"
                    if let Some(answer) =
                        element.attribute("control").and_then(|id| self.answers.remove(&id)) =>
                {
                    flow.write_run(&answer, look);
                }
                _ => self.spans(element, role, self.look(element, look), flow, frames)?,
            }
        }
        Ok(())
    }

    /// The equation that a frame holds, in itself or as a document of its own.
    fn equation(&mut self, frame: &Element) -> Result<Option<String>, ErrorKind> {
        let Some(object) = frame.at(&["object"]) else { return Ok(None) };
        let Some(folder) = object.attribute("href") else {
            return Ok(object.at(&["math"]).map(math::linear));
        };
        let source = self
            .package
            .optional(&resolve("", &format!("{folder}/content.xml")))?
            .unwrap_or_default();
        Ok(xml::parse(&source)?.at(&["math"]).map(math::linear))
    }

    fn table(
        &mut self,
        table: &Element,
        outer: BlockStyle,
        look: Look,
        flow: &mut Flow,
    ) -> Result<(), ErrorKind> {
        let mut grid = Grid::default();
        for (row, is_header) in rows(table).filter(|(row, _)| !is_hidden(row)) {
            grid.start_row(is_header);
            for cell in row.elements().filter(|cell| cell.name() == "table-cell") {
                let mut content = Flow::default();
                self.blocks(cell, BlockStyle::PROSE, look, &mut content)?;
                let (columns, rows) = (
                    cell.attribute("number-columns-spanned"),
                    cell.attribute("number-rows-spanned"),
                );
                grid.push(content, Extent::parse(columns.as_deref(), rows.as_deref()));
            }
        }
        flow.write_table(grid, outer);
        Ok(())
    }

    fn slide(&mut self, slide: &Element, flow: &mut Flow) -> Result<(), ErrorKind> {
        self.page += 1;
        if self.look(slide, Look::default()).is_gone() {
            return Ok(());
        }
        flow.start_page(self.page);
        let mut shapes: Vec<_> = slide.elements().filter(|shape| !is_hidden(shape)).collect();
        shapes.sort_by_key(|shape| {
            placeholder(shape).is_none_or(|role| role.0 != BlockKind::Heading)
        });
        shapes.into_iter().try_for_each(|shape| {
            self.block(shape, BlockKind::ListItem.into(), Look::default(), flow)
        })
    }

    fn sheet(&mut self, table: &Element, flow: &mut Flow) -> Result<(), ErrorKind> {
        /// What a repeated cell counts for, beside its text.
        const CELL_COST: usize = 64;
        if self.look(table, Look::default()).is_gone() {
            return Ok(());
        }
        // Where each run of like columns ends.
        let columns = table.all("table-column").scan(0, |end, column| {
            *end += count(column, "number-columns-repeated");
            Some((
                *end,
                is_hidden(column),
                self.styles.look(column.attribute("default-cell-style-name").as_deref()),
            ))
        });
        let (columns, mut sheet, mut line) = (Vec::from_iter(columns), Sheet::default(), 1);
        for (row, _) in rows(table) {
            let lines = line..line + count(row, "number-rows-repeated");
            line = lines.end;
            let (mut next, mut filled) = (0, Vec::new());
            for cell in row.elements().filter(|_| !is_hidden(row)) {
                let places = next..next + count(cell, "number-columns-repeated");
                next = places.end;
                if cell.name() == "table-cell"
                    && cell.elements().next().is_some()
                    && !places.is_empty()
                {
                    filled.push((cell, places));
                }
            }
            for line in lines.take_while(|_| !filled.is_empty()) {
                for (cell, places) in &filled {
                    let cost = CELL_COST + cell.size();
                    for at in places.clone() {
                        self.package.spend(cost)?;
                        let column = columns.get(columns.partition_point(|column| column.0 <= at));
                        let (_, is_hidden, inherited) = column.copied().unwrap_or_default();
                        let look = cell
                            .attribute("style-name")
                            .map_or(inherited, |name| self.styles.look(Some(&name)));
                        let mut content = Flow::default();
                        if !is_hidden {
                            self.blocks(cell, BlockStyle::PROSE, look, &mut content)?;
                        }
                        sheet.push(line, at, content.into());
                    }
                }
            }
        }
        sheet.write(&table.attribute("name").unwrap_or_default(), flow);
        table
            .at(&["shapes"])
            .map_or(Ok(()), |shapes| self.blocks(shapes, BlockStyle::PROSE, Look::default(), flow))
    }
}

/// The role that its place in a slide's layout gives a frame.
fn placeholder(frame: &Element) -> Option<BlockStyle> {
    match &*frame.attribute("class")? {
        "title" => Some(heading(1)),
        "footer" | "header" | "date-time" | "page-number" => Some(BlockStyle::BOILERPLATE),
        _ => None,
    }
}

fn answer(control: &Element) -> Option<String> {
    match control.name() {
        "checkbox" => {
            let is_ticked =
                control.attribute("current-state").is_some_and(|state| state == "checked");
            Some(check_box(is_ticked) + &control.attribute("label").unwrap_or_default())
        }
        "listbox" => control
            .all("option")
            .find(|option| option.attribute("current-selected").is_some())?
            .attribute("label"),
        _ => control.attribute("current-value"),
    }
}
