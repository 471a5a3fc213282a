//! HTML: the main content of a page.
//!
//! Readability finds the article among a site's menus and teasers. A page that has none of those, such as
//! an exported document, is read whole, because Readability would only lose parts of it.

mod blocks;
mod boilerplate;
mod tree;

use std::borrow::Cow;

pub use blocks::write;
use dom_smoothie::{Config, Readability};
use gistmill_core::Document;
use gistmill_core::document::fold_whitespace;
pub use tree::tree;

use crate::error::ErrorKind;
use crate::flow::{Flow, Role};
use crate::{Encoding, time};

pub fn parse(bytes: &[u8], encoding: Encoding) -> Result<Document, ErrorKind> {
    // A page that was saved again is UTF-8, whatever it still declares.
    let source = encoding
        .decode(bytes)
        .or_else(|kind| declared_encoding(bytes).ok_or(kind)?.decode(bytes))?;
    let source =
        if source.starts_with("<?xml") { close_empty_tags(&source) } else { source.into() };
    let page = tree(&source)?;
    let config = Config { keep_classes: true, ..Config::default() };
    let mut reader = Readability::with_document(page, None, Some(config))
        .map_err(|error| ErrorKind::Damaged(error.to_string()))?;
    let metadata = reader.get_article_metadata(reader.parse_json_ld());

    // The headline is the title without the site's name.
    let title = fold_whitespace(&metadata.title);
    let headlines = reader.doc.select("h1");
    let mut headlines = headlines.nodes().iter().map(|heading| fold_whitespace(&heading.text()));
    let is_headline = |heading: &String| {
        title.strip_prefix(heading).is_some_and(|site| {
            [" - ", " | ", " – ", " — "].iter().any(|mark| site.starts_with(mark))
        })
    };
    let title = headlines.find(is_headline).unwrap_or(title.clone());

    let mut flow = Flow::default();
    let is_site = boilerplate::is_site(&reader.doc);
    if is_site {
        boilerplate::remove(&reader.doc);
        // Where it finds no article, it leaves the page as it was.
        reader.parse().ok();
    }
    let article = reader.doc.select_single("#readability-page-1").nodes().first().copied();
    write(&article.unwrap_or(reader.doc.root()), Role::PROSE, &mut flow);
    let mut document = flow.finish();
    if is_site || document.title().is_none() {
        document.title = Some(title).filter(|title| !title.is_empty());
    }
    document.date = metadata.published_time.and_then(|date| time::instant(&date));
    Ok(document)
}

/// The encoding in a `<meta>` tag.
fn declared_encoding(bytes: &[u8]) -> Option<Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]).to_ascii_lowercase();
    let label = head.split_once("charset=")?.1.trim_start_matches(['"', '\'', ' ']);
    label.split(['"', '\'', ' ', '>', '/', ';']).next()?.parse().ok()
}

/// XHTML as HTML, in which `<title/>` would never end.
pub fn close_empty_tags(source: &str) -> Cow<'_, str> {
    let closed = |piece: &str| {
        let tag = piece.strip_suffix("/>").and_then(|open| Some((open, open.rsplit_once('<')?.1)));
        match tag.and_then(|(open, tag)| Some((open, tag.split_whitespace().next()?))) {
            Some((open, name)) if name != "br" => format!("{open}></{name}>"),
            _ => piece.to_owned(),
        }
    };
    source.split_inclusive("/>").map(closed).collect()
}
