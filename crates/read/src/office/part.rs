//! A part of an Office Open XML package, with the other parts that it refers to.

use std::collections::BTreeMap;

use crate::error::ErrorKind;
use crate::flow::Flow;
use crate::package::{Package, resolve};
use crate::xml::{self, Element};

/// Writes the file that a package holds under this name. The readers are given it, since it calls them.
pub type Embed = fn(&mut Package, &str, &mut Flow) -> Result<(), ErrorKind>;

/// The kind and the name of each part that one refers to, by its id. Addresses outside are left out.
pub struct Relations(BTreeMap<String, (String, String)>);

/// The name of a package's main part, which is nearly always the usual one.
pub fn main(package: &mut Package, usual: &str) -> Result<String, ErrorKind> {
    Ok(Relations::of(package, "")?.first("/officeDocument").unwrap_or(usual).into())
}

impl Relations {
    pub fn of(package: &mut Package, part: &str) -> Result<Self, ErrorKind> {
        let (folder, file) = part.rsplit_once('/').unwrap_or(("", part));
        let name = format!("{folder}/_rels/{file}.rels");
        let source = package.optional(name.trim_start_matches('/'))?.unwrap_or_default();
        let relation = |relation: &Element| {
            let kind = relation.attribute("Type").filter(|_| {
                relation.attribute("TargetMode").is_none_or(|mode| mode != "External")
            })?;
            Some((relation.attribute("Id")?, (kind, resolve(part, &relation.attribute("Target")?))))
        };
        Ok(Self(xml::parse(&source)?.all("Relationship").filter_map(relation).collect()))
    }

    /// The part that an element names in this attribute, whatever its prefix is.
    pub fn target(&self, element: &Element, attribute: &str) -> Option<&str> {
        Some(&self.0.get(&element.prefixed_attribute(attribute)?)?.1)
    }

    /// The first part of a kind, such as `/notesSlide`.
    pub fn first(&self, kind: &str) -> Option<&str> {
        self.0.values().find(|(found, _)| found.ends_with(kind)).map(|(_, name)| &**name)
    }
}
