//! Office files: texts, slides and spreadsheets of Microsoft Office and OpenDocument.

mod doc;
mod docx;
mod drawing;
mod fields;
mod numbering;
mod odf;
mod part;
mod pptx;
pub mod rtf;
mod sheet;
mod story;
mod styles;
mod xlsx;

use gistmill_core::Document;

use crate::compound::Compound;
use crate::error::ErrorKind;
use crate::flow::{BlockStyle, Flow};
use crate::package::Package;
use crate::structure::title;
use crate::xml::{self, Element};
use crate::{Encoding, Format, detect, html, text};

/// Reads a file that may decompress to `budget` bytes.
pub fn parse(bytes: &[u8], format: Format, budget: usize) -> Result<Document, ErrorKind> {
    let mut flow = Flow::default();
    match format {
        Format::Rtf => rtf::write(bytes, &mut flow)?,
        Format::Doc => doc::write(&mut Compound::open(bytes, budget)?, &mut flow)?,
        _ => {
            let mut package = Package::open(bytes, budget)?;
            write(&mut package, format, &mut flow)?;
            let mut document = flow.finish();
            let stored = document.title().is_none().then(|| stored_title(&mut package));
            title::or_stored(&mut document, stored.flatten());
            return Ok(document);
        }
    }
    Ok(flow.finish())
}

fn stored_title(package: &mut Package) -> Option<String> {
    let name = if package.has("meta.xml") { "meta.xml" } else { "docProps/core.xml" };
    xml::parse(&package.optional(name).ok()??).ok()?.all("title").next().map(Element::text)
}

fn write(package: &mut Package, format: Format, flow: &mut Flow) -> Result<(), ErrorKind> {
    match format {
        Format::Docx => docx::write(package, embed, flow),
        Format::Pptx => pptx::write(package, embed, flow),
        Format::Xlsx => xlsx::write(package, flow),
        _ => odf::write(package, flow),
    }
}

/// Writes a file that a document shows as a part of itself.
fn embed(package: &mut Package, name: &str, flow: &mut Flow) -> Result<(), ErrorKind> {
    let Some(bytes) = package.bytes(name)? else { return Ok(()) };
    let is_archive =
        name.ends_with(".mht") || name.ends_with(".mhtml") || bytes.starts_with(b"MIME-Version:");
    let mut part = Flow::default();
    let label = Format::from_path(name).filter(|format| !format.is_binary());
    match detect::format(label, &bytes) {
        _ if is_archive => {
            let archive = mail_parser::MessageParser::default().parse(&bytes).unwrap_or_default();
            let page = archive.root().body_html(0).unwrap_or_default();
            html::write(&html::visible(&page)?, BlockStyle::PROSE, &mut part);
        }
        Ok(Format::Html) => {
            html::write(
                &html::visible(&html::decode(&bytes, Encoding::default())?)?,
                BlockStyle::PROSE,
                &mut part,
            );
        }
        Ok(Format::Text) if let Ok(plain) = Encoding::default().decode(&bytes) => {
            part.append(&text::parse(plain))
        }
        Ok(Format::Rtf) => rtf::write(&bytes, &mut part)?,
        Ok(format @ (Format::Docx | Format::Pptx | Format::Xlsx)) => {
            package.within(&bytes, |inner| write(inner, format, &mut part))?;
        }
        _ => part.warn(fields::UNREAD_OBJECT),
    }
    flow.append(&part.into_unmarked());
    Ok(())
}
