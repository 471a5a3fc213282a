//! Word's body text, with tracked changes accepted. Headers, notes and comments are other parts.

use std::collections::BTreeMap;

use gistmill_core::BlockKind;

use super::drawing;
use super::fields::{Fields, check_box, is_equation};
use super::numbering::Numbering;
use super::part::{self, Embed, Relations};
use super::styles::{Style, Styles, role_of_paragraph, role_of_style, shift_of_position};
use crate::error::ErrorKind;
use crate::flow::{BlockStyle, Extent, Flow, Font, Grid, Look, Shift};
use crate::math;
use crate::package::Package;
use crate::xml::{self, Element};

pub fn write(package: &mut Package, embed: Embed, flow: &mut Flow) -> Result<(), ErrorKind> {
    let name = &part::main(package, "word/document.xml")?;
    let source = package.part(name)?;
    let sheet = package.optional("word/styles.xml")?.unwrap_or_default();
    let sheet = xml::parse(&sheet)?;
    let named =
        || sheet.all("style").filter_map(|style| Some((style.attribute("styleId")?, style)));
    let style = |style: &Element| Style {
        role: style
            .value(&["name"])
            .and_then(|name| role_of_style(&name))
            .or_else(|| own_role(style)),
        look: own_look(style),
        parent: style.value(&["basedOn"]),
    };
    let numbering = package.optional("word/numbering.xml")?.unwrap_or_default();
    let mut writer = Writer {
        styles: named().map(|(id, element)| (id, style(element))).collect(),
        lists: named().filter_map(|(id, style)| Some((id, list(style)?))).collect(),
        numbering: Numbering::parse(&xml::parse(&numbering)?),
        relations: Relations::of(package, name)?,
        fields: Fields::default(),
        package,
        embed,
    };
    writer.blocks(&xml::parse(&source)?, BlockStyle::PROSE, flow)
}

/// The list that a paragraph or a style puts its text in, and the level there.
fn list(element: &Element) -> Option<(String, Option<usize>)> {
    let list = element.at(&["pPr", "numPr"])?;
    Some((list.value(&["numId"])?, list.value(&["ilvl"]).and_then(|level| level.parse().ok())))
}

/// The role that a paragraph's or a style's own properties give it.
fn own_role(element: &Element) -> Option<BlockStyle> {
    let outline = element.value(&["pPr", "outlineLvl"]).and_then(|level| level.parse().ok());
    role_of_paragraph(outline, list(element).is_some_and(|(list, _)| list != "0"))
}

/// The look that a run's or a style's own properties give it.
fn own_look(element: &Element) -> Look {
    let mut look = Look::default();
    for property in element.at(&["rPr"]).into_iter().flat_map(Element::elements) {
        match property.name() {
            "vanish" => look.hidden = Some(property.is_on()),
            "strike" | "dstrike" => {
                look.struck = Some(property.is_on() || look.struck == Some(true))
            }
            "rFonts" => look.font = property.attribute("ascii").map(|name| Font::named(&name)),
            "vertAlign" => {
                look.shift = match property.value(&[]).as_deref() {
                    Some("superscript") => Some(Shift::Raised),
                    Some("subscript") => Some(Shift::Lowered),
                    _ => look.shift.or(Some(Shift::Baseline)),
                };
            }
            "position" if let Some(Ok(half_points)) = property.value(&[]).map(|it| it.parse()) => {
                look.shift = Some(shift_of_position(half_points));
            }
            _ => {}
        }
    }
    look
}

/// What a form's drop-down list or check box shows.
fn answer(form: &Element) -> Option<String> {
    if let Some(list) = form.at(&["ddList"]) {
        let chosen = list.value(&["result"]).or_else(|| list.value(&["default"]));
        let chosen = chosen.and_then(|index| index.parse().ok()).unwrap_or(0);
        return list.all("listEntry").nth(chosen)?.value(&[]);
    }
    let state = form.at(&["checkBox"])?;
    Some(check_box(state.at(&["checked"]).or(state.at(&["default"])).is_some_and(Element::is_on)))
}

struct Writer<'p, 'a> {
    package: &'p mut Package<'a>,
    embed: Embed,
    relations: Relations,
    styles: Styles,
    /// The list of each style that has one.
    lists: BTreeMap<String, (String, Option<usize>)>,
    numbering: Numbering,
    fields: Fields,
}

impl Writer<'_, '_> {
    fn blocks(
        &mut self,
        parent: &Element,
        outer: BlockStyle,
        flow: &mut Flow,
    ) -> Result<(), ErrorKind> {
        parent.elements().try_for_each(|element| self.block(element, outer, flow))
    }

    fn block(
        &mut self,
        element: &Element,
        outer: BlockStyle,
        flow: &mut Flow,
    ) -> Result<(), ErrorKind> {
        match element.name() {
            "p" => self.paragraph(element, outer, flow),
            "tbl" => self.table(element, outer, flow),
            "sdt" if is_unanswered(element) => Ok(()),
            // Word's own tables of contents, covers and bibliographies.
            "sdt" if element.at(&["sdtPr", "docPartObj"]).is_some() => {
                self.blocks(element, BlockStyle::CONTENTS, flow)
            }
            "altChunk" | "OLEObject" if let Some(name) = self.relations.target(element, "id") => {
                (self.embed)(self.package, name, flow)
            }
            "relIds" if let Some(name) = self.relations.target(element, "dm") => {
                drawing::write_diagram(self.package, name, flow)
            }
            "oMathPara" | "oMath" => {
                flow.write_equation(&math::linear(element));
                flow.end(outer);
                Ok(())
            }
            "del" | "moveFrom" | "Fallback" => Ok(()),
            _ => self.blocks(element, outer, flow),
        }
    }

    fn paragraph(
        &mut self,
        paragraph: &Element,
        outer: BlockStyle,
        flow: &mut Flow,
    ) -> Result<(), ErrorKind> {
        let style = paragraph.value(&["pPr", "pStyle"]);
        let style = style.as_deref();
        let role = self.styles.role(style).or_else(|| own_role(paragraph));
        let (role, look) = (outer.nest(role.unwrap_or(BlockStyle::PROSE)), self.styles.look(style));
        let mark = paragraph.at(&["pPr", "rPr"]);
        // Without its mark, a paragraph runs on into the next.
        let runs_on =
            mark.is_some_and(|mark| mark.at(&["del"]).or(mark.at(&["moveFrom"])).is_some());
        let listed = list(paragraph).or_else(|| self.lists.get(style?).cloned());
        if let Some((list, level)) = listed.filter(|_| !runs_on && look.hidden != Some(true))
            && let Some(number) = self.numbering.next(&list, level, style)
            && flow.pending().is_empty()
            && paragraph.all("t").next().is_some()
        {
            flow.write_run(&(number + " "), look);
            if role.0 != BlockKind::Heading {
                flow.end(BlockStyle::BOILERPLATE);
            }
        }
        let mut anchored = Vec::new();
        self.runs(paragraph, role, look, flow, &mut anchored);
        self.fields.end_paragraph();
        if !runs_on {
            flow.end(role);
        }
        anchored.into_iter().try_for_each(|element| self.block(element, outer, flow))
    }

    /// Writes a paragraph's text, and collects the text boxes, diagrams and files that are anchored in it.
    fn runs<'e, 'a>(
        &mut self,
        parent: &'e Element<'a>,
        role: BlockStyle,
        look: Look,
        flow: &mut Flow,
        anchored: &mut Vec<&'e Element<'a>>,
    ) {
        for element in parent.elements() {
            match element.name() {
                "r" => {
                    let styled = self.styles.look(element.value(&["rPr", "rStyle"]).as_deref());
                    self.runs(
                        element,
                        role,
                        own_look(element).over(styled).over(look),
                        flow,
                        anchored,
                    );
                }
                "instrText" if !self.fields.is_open() => {}
                "t" | "instrText" => self.fields.write(&element.text(), look, flow),
                "tab" | "ptab" => self.fields.write(" ", look, flow),
                "noBreakHyphen" => self.fields.write("-", Look { font: None, ..look }, flow),
                "sym" => {
                    let code = element
                        .attribute("char")
                        .and_then(|code| u32::from_str_radix(&code, 16).ok());
                    let font = element.attribute("font").map(|name| Font::named(&name));
                    self.fields.write(
                        &String::from_iter(code.and_then(char::from_u32)),
                        Look { font, ..look },
                        flow,
                    );
                }
                "fldChar" => match element.attribute("fldCharType").as_deref() {
                    Some("begin") => {
                        self.fields.begin();
                        self.fields.answer(element.at(&["ffData"]).and_then(answer));
                    }
                    Some("separate") => self.fields.separate(),
                    _ => self.fields.end(look, flow),
                },
                "pPr" | "rPr" | "del" | "moveFrom" | "Fallback" | "rt" => {}
                "sdt" if is_unanswered(element) => {}
                "br" | "cr" | "oMathPara" | "oMath" | "txbxContent" | "relIds" | "OLEObject"
                    if look.is_gone() => {}
                "br" | "cr" => flow.line_break(role),
                "oMathPara" => flow.write(&format!(" {} ", math::linear(element))),
                "oMath" => flow.write_equation(&math::linear(element)),
                "OLEObject"
                    if element.attribute("ProgID").is_some_and(|class| is_equation(&class)) =>
                {
                    flow.write_unread_equation();
                }
                "OLEObject"
                    if element.attribute("DrawAspect").is_some_and(|aspect| aspect == "Icon") => {}
                "txbxContent" | "relIds" | "OLEObject" => anchored.push(element),
                _ => self.runs(element, role, look, flow, anchored),
            }
        }
    }

    fn table(
        &mut self,
        table: &Element,
        outer: BlockStyle,
        flow: &mut Flow,
    ) -> Result<(), ErrorKind> {
        let mut grid = Grid::default();
        for row in table.all("tr").filter(|row| row.at(&["trPr", "del"]).is_none()) {
            grid.start_row(row.at(&["trPr", "tblHeader"]).is_some_and(Element::is_on));
            grid.skip(
                row.value(&["trPr", "gridBefore"])
                    .and_then(|count| count.parse::<u8>().ok())
                    .map_or(0, usize::from),
            );
            for cell in row.all("tc").filter(|cell| cell.at(&["tcPr", "cellDel"]).is_none()) {
                let extent = Extent::parse(cell.value(&["tcPr", "gridSpan"]).as_deref(), None);
                let merge = cell.at(&["tcPr", "vMerge"]);
                if merge.is_some_and(|merge| merge.value(&[]).is_none_or(|it| it != "restart")) {
                    grid.push_merged(extent);
                } else {
                    let mut content = Flow::default();
                    self.blocks(cell, outer, &mut content)?;
                    grid.push(content, extent);
                }
            }
        }
        flow.write_table(grid, outer);
        Ok(())
    }
}

/// Whether a content control still shows its prompt, such as `Choose an item.`
fn is_unanswered(control: &Element) -> bool {
    control.at(&["sdtPr", "showingPlcHdr"]).is_some_and(Element::is_on)
}
