//! EPUB: the chapters of its spine, in order.

use std::collections::{BTreeMap, BTreeSet};

use gistmill_core::Document;
use gistmill_core::document::fold_whitespace;

use crate::error::ErrorKind;
use crate::flow::{BlockStyle, Flow};
use crate::package::{Package, resolve};
use crate::{html, time, xml};

/// The parts of a book's guide that are not the work itself.
#[rustfmt::skip]
const FRONT_AND_BACK_MATTER: &[&str] = &[
    "cover", "title-page", "copyright-page", "toc", "index", "bibliography", "colophon", "loi", "lot",
    "dedication", "acknowledgements", "notes",
];

pub fn parse(bytes: &[u8], budget: usize) -> Result<Document, ErrorKind> {
    let mut package = Package::open(bytes, budget)?;
    let container = package.part("META-INF/container.xml")?;
    let root = xml::parse(&container)?.all("rootfile").find_map(|file| file.attribute("full-path"));
    let root = root.ok_or_else(|| ErrorKind::Damaged("it names no package file".into()))?;
    // Fonts are often encrypted where the text is not.
    let locks = package.optional("META-INF/encryption.xml")?.unwrap_or_default();
    let locked: BTreeSet<_> = xml::parse(&locks)?
        .all("CipherReference")
        .filter_map(|lock| Some(resolve("", &lock.attribute("URI")?)))
        .collect();
    let source = package.part(&root)?;
    let book = xml::parse(&source)?;
    let items: BTreeMap<_, _> =
        book.all("item").filter_map(|item| Some((item.attribute("id")?, item))).collect();
    let matter = book.all("reference").filter(|entry| {
        entry.attribute("type").is_some_and(|kind| FRONT_AND_BACK_MATTER.contains(&&*kind))
    });
    // A link with a fragment points into a file that holds more.
    let matter: BTreeSet<_> = matter.filter_map(|entry| entry.attribute("href")).collect();

    let mut flow = Flow::default();
    for entry in book.all("itemref") {
        let Some(item) = entry.attribute("idref").and_then(|id| items.get(&id)) else { continue };
        let link = item.attribute("href").unwrap_or_default();
        let name = resolve(&root, &link);
        if locked.contains(&name) {
            return Err(ErrorKind::Encrypted);
        }
        if item.attribute("media-type").is_some_and(|kind| !kind.contains("html")) {
            continue;
        }
        let boilerplate = matter.contains(&link)
            || entry.attribute("linear").is_some_and(|linear| linear == "no")
            || item.attribute("properties").is_some_and(|properties| properties.contains("nav"));
        let chapter = html::visible(&html::close_empty_tags(&package.part(&name)?))?;
        html::write(
            &chapter,
            if boilerplate { BlockStyle::BOILERPLATE } else { BlockStyle::PROSE },
            &mut flow,
        );
    }
    let mut document = flow.finish();
    document.title = book.all("title").next().map(|title| fold_whitespace(&title.text()));
    document.date = book.all("date").find_map(|date| time::day(&date.text()));
    Ok(document)
}
