//! The numbers that Word puts before headings and clauses, such as `7.2`, `(b)` or `Article IV`.

use std::collections::BTreeMap;

use crate::xml::Element;
use gistmill_core::numerals;

const LEVELS: usize = 9;

#[derive(Clone, Default)]
struct Level {
    start: usize,
    format: String,
    /// As in `%1.%2`.
    pattern: String,
    style: Option<String>,
}

#[derive(Default)]
pub struct Numbering {
    /// For each list, the definition whose counters it shares, and the levels at which it starts anew.
    lists: BTreeMap<String, (String, Vec<(usize, usize)>)>,
    definitions: BTreeMap<String, ([Level; LEVELS], [Option<usize>; LEVELS])>,
}

impl Numbering {
    pub fn parse(part: &Element) -> Self {
        let index =
            |level: &Element| level.attribute("ilvl")?.parse().ok().filter(|&at| at < LEVELS);
        let definition = |definition: &Element| {
            let mut levels = <[Level; LEVELS]>::default();
            for (at, level) in
                definition.all("lvl").filter_map(|level| Some((index(level)?, level)))
            {
                levels[at] = Level {
                    start: level
                        .value(&["start"])
                        .and_then(|start| start.parse::<u16>().ok())
                        .map_or(1, usize::from),
                    format: level.value(&["numFmt"]).unwrap_or_default(),
                    pattern: level
                        .value(&["lvlText"])
                        .filter(|text| text.len() < 100)
                        .unwrap_or_default(),
                    style: level.value(&["pStyle"]),
                };
            }
            Some((definition.attribute("abstractNumId")?, (levels, [None; LEVELS])))
        };
        // A definition may only link to a list style, which another one defines.
        let linked = |part: &Element, link| {
            let linked =
                |own: &Element| Some((own.attribute("abstractNumId")?, own.value(&[link])?));
            Vec::from_iter(part.all("abstractNum").filter_map(linked))
        };
        let styles = BTreeMap::from_iter(
            linked(part, "styleLink").into_iter().map(|(id, style)| (style, id)),
        );
        let links = BTreeMap::from_iter(linked(part, "numStyleLink"));
        let resolve =
            |id: String| links.get(&id).and_then(|style| styles.get(style)).cloned().unwrap_or(id);
        let list = |list: &Element| {
            let restart = |level| {
                Some((index(level)?, level.value(&["startOverride"])?.parse::<u16>().ok()?.into()))
            };
            let restarts = list.all("lvlOverride").filter_map(restart).collect();
            Some((list.attribute("numId")?, (resolve(list.value(&["abstractNumId"])?), restarts)))
        };
        Self {
            lists: part.all("num").filter_map(list).collect(),
            definitions: part.all("abstractNum").filter_map(definition).collect(),
        }
    }

    /// Counts a paragraph of this list, and gives its number unless it has a bullet.
    pub fn next(
        &mut self,
        list: &str,
        level: Option<usize>,
        style: Option<&str>,
    ) -> Option<String> {
        let (definition, restarts) = self.lists.get_mut(list)?;
        let (levels, counts) = self.definitions.get_mut(definition)?;
        let styled =
            || levels.iter().position(|level| style.is_some() && level.style.as_deref() == style);
        let at = level.or_else(styled).unwrap_or(0).min(LEVELS - 1);
        let restart =
            restarts.extract_if(.., |(level, _)| *level == at).last().map(|(_, start)| start);
        counts[at] = restart.or(counts[at].map(|count| count + 1)).or(Some(levels[at].start));
        counts[at + 1..].fill(None);
        let mut label = levels[at].pattern.clone();
        // The second item under item 7 is cited as 7.2, though Word shows only its own number.
        if at == 1
            && label == "%2."
            && counts[0].is_some()
            && levels[..2].iter().all(|level| level.format == "decimal")
        {
            label.insert_str(0, "%1.");
        }
        for (index, (level, count)) in levels.iter().zip(*counts).enumerate().take(at + 1) {
            let count = count.unwrap_or(level.start);
            let number = match &*level.format {
                "lowerLetter" => numerals::letters(count),
                "upperLetter" => numerals::letters(count).to_uppercase(),
                "lowerRoman" => numerals::roman(count),
                "upperRoman" => numerals::roman(count).to_uppercase(),
                "decimalZero" => format!("{count:02}"),
                _ => count.to_string(),
            };
            label = label.replace(&format!("%{}", index + 1), &number);
        }
        (!matches!(&*levels[at].format, "bullet" | "none") && !label.is_empty()).then_some(label)
    }
}
