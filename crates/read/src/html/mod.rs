//! HTML: the main content of a page.
//!
//! Readability finds the article among a site's menus and teasers. A page that has none of those, such as
//! an exported document, is read whole, because Readability would only lose parts of it.

mod article;
mod blocks;
mod boilerplate;
mod sheet;
mod text;
mod tree;
mod visible;

use std::borrow::Cow;

pub use blocks::write;
use dom_smoothie::{Config, Readability};
use gistmill_core::Document;
use gistmill_core::document::fold_whitespace;

use crate::error::ErrorKind;
use crate::flow::{BlockStyle, Flow};
use crate::structure::title;
use crate::{Encoding, time};

pub fn parse(bytes: &[u8], encoding: Encoding) -> Result<Document, ErrorKind> {
    let page = tree::tree(&decode(bytes, encoding)?)?;
    let config = Config { keep_classes: true, disable_json_ld: true, ..Config::default() };
    let reader = Readability::with_document(page, None, Some(config))
        .map_err(|error| ErrorKind::Damaged(error.to_string()))?;
    let metadata = reader.get_article_metadata(reader.parse_json_ld());

    let is_site = boilerplate::is_site(&reader.doc);
    visible::reduce(&reader.doc);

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
    if is_site {
        boilerplate::remove(&reader.doc);
        let is_story = metadata.published_time.is_some()
            || reader.doc.select_single("article, meta[content=article]").exists();
        let article = article::extract(reader, is_story);
        write(&article.page, BlockStyle::PROSE, &mut flow);
        if article.is_lesser_part {
            flow.warn("most of its sentences were left out as comments or sidebars; to read them, save the page as text");
        }
    } else {
        write(&reader.doc, BlockStyle::PROSE, &mut flow);
    }
    let mut document = flow.finish();
    if is_site && !title.is_empty() {
        document.title = Some(title);
    } else {
        title::or_stored(&mut document, Some(title));
    }
    document.date = metadata.published_time.and_then(|date| time::instant(&date));
    Ok(document)
}

/// The part of a page that a person sees.
pub fn visible(source: &str) -> Result<dom_query::Document, ErrorKind> {
    tree::tree(source).inspect(visible::reduce)
}

/// A page's source, as HTML.
pub fn decode(bytes: &[u8], encoding: Encoding) -> Result<String, ErrorKind> {
    // A page that was saved again is UTF-8, whatever it still declares.
    let source = encoding.decode(bytes).or_else(|kind| match kind {
        ErrorKind::Undecodable(_) => {
            declared_encoding(bytes).unwrap_or(encoding).decode_as_browser(bytes)
        }
        other => Err(other),
    })?;
    Ok(if source.starts_with("<?xml") { close_empty_tags(&source).into() } else { source })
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
