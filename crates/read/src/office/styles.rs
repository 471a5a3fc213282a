//! Named styles: the role that each gives a paragraph, and the look that it gives text.

use std::collections::BTreeMap;

use gistmill_core::BlockKind;

use crate::flow::{BlockStyle, Look, Shift};

#[derive(Clone, Default)]
pub struct Style {
    pub role: Option<BlockStyle>,
    pub look: Look,
    /// The id of the style that it is based on.
    pub parent: Option<String>,
}

/// The styles of a document by their ids, each with all that it inherits.
#[derive(Default)]
pub struct Styles(BTreeMap<String, (Option<BlockStyle>, Look)>);

impl FromIterator<(String, Style)> for Styles {
    fn from_iter<T: IntoIterator<Item = (String, Style)>>(styles: T) -> Self {
        let styles = BTreeMap::from_iter(styles);
        let resolve = |id: &String| {
            let parent = |id: &&String| styles.get(*id)?.parent.as_ref();
            // Styles can be based on each other in a cycle.
            let lineage = std::iter::successors(Some(id), parent).take(8);
            let role = lineage.clone().find_map(|id| {
                styles.get(id).and_then(|style| style.role).or_else(|| role_of_style(id))
            });
            let looks = lineage.filter_map(|id| Some(styles.get(id)?.look));
            (id.clone(), (role, looks.fold(Look::default(), Look::over)))
        };
        Self(styles.keys().map(resolve).collect())
    }
}

impl Styles {
    pub fn role(&self, id: Option<&str>) -> Option<BlockStyle> {
        self.0.get(id?).map_or_else(|| role_of_style(id?), |style| style.0)
    }

    pub fn look(&self, id: Option<&str>) -> Look {
        id.and_then(|id| self.0.get(id)).map_or_default(|style| style.1)
    }
}

/// The role of a built-in style. Files keep these names in English, whatever the interface shows.
pub fn role_of_style(name: &str) -> Option<BlockStyle> {
    let name = name.to_lowercase().replace("_20_", "").replace(' ', "");
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(match stem {
        "title" => BlockStyle::heading(1),
        "heading" => heading(name[stem.len()..].parse().ok()?),
        "quote" | "intensequote" | "quotations" | "blocktext" => BlockKind::Quotation.into(),
        "list" | "listbullet" | "listnumber" => BlockKind::ListItem.into(),
        "code" | "sourcecode" | "htmlpreformatted" | "preformattedtext" => BlockKind::Code.into(),
        "abstract" => BlockKind::Abstract.into(),
        "caption" | "imagecaption" | "tablecaption" => BlockStyle::CAPTION,
        "toc" | "tocheading" | "contents" | "tableoffigures" | "index" => BlockStyle::CONTENTS,
        "bibliography" => BlockStyle::REFERENCES,
        "footnotetext" => BlockStyle::FOOTNOTE,
        "subtitle" | "author" | "date" | "header" | "footer" | "signature" => {
            BlockStyle::BOILERPLATE
        }
        _ => return None,
    })
}

/// A heading of an outline level from 1, which stands below the title.
pub fn heading(level: u8) -> BlockStyle {
    BlockStyle::heading(level.saturating_add(1))
}

/// The role that a paragraph's outline level from 0, or else its place in a list, gives it.
pub fn role_of_paragraph(outline: Option<u8>, is_listed: bool) -> Option<BlockStyle> {
    // Level 9 is body text.
    let heading = outline.filter(|&level| level < 9).map(|level| heading(level + 1));
    heading.or(is_listed.then_some(BlockKind::ListItem.into()))
}

/// The shift of text that Word moves up by so many half points. A point or two only aligns it.
pub fn shift_of_position(half_points: i32) -> Shift {
    match half_points {
        6.. => Shift::Raised,
        ..=-4 => Shift::Lowered,
        _ => Shift::Baseline,
    }
}
