//! The roles that paragraph styles give.

use std::collections::BTreeMap;

use gistmill_core::BlockKind;

use crate::flow::Role;

/// Paragraph styles: for each id, the role that it gives, or else the style that it is based on.
#[derive(Default)]
pub struct Styles(pub BTreeMap<String, (Option<Role>, Option<String>)>);

impl Styles {
    pub fn role(&self, id: Option<String>) -> Option<Role> {
        let id = id?;
        let parent = |id: &&String| self.0.get(*id)?.1.as_ref();
        // Styles can be based on each other in a cycle.
        let mut lineage = std::iter::successors(Some(&id), parent).take(8);
        lineage
            .find_map(|id| self.0.get(id).and_then(|style| style.0).or_else(|| role_of_style(id)))
    }
}

/// The role of a built-in style. Files keep these names in English, whatever the interface shows.
pub fn role_of_style(name: &str) -> Option<Role> {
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
        | "footer" | "footnotetext" | "signature" => Role::BOILERPLATE,
        _ => return None,
    })
}

/// A heading of an outline level from 1, which stands below the title.
pub fn heading(level: u8) -> Role {
    Role(BlockKind::Heading, level.saturating_add(1))
}
