//! Office files: Word and OpenDocument texts, and PowerPoint slides.

mod docx;
mod odt;
mod pptx;
mod styles;
mod table;

use gistmill_core::Document;

use crate::Format;
use crate::error::ErrorKind;
use crate::flow::Flow;
use crate::package::Package;

pub fn parse(bytes: &[u8], format: Format) -> Result<Document, ErrorKind> {
    let (mut package, mut flow) = (Package::open(bytes)?, Flow::default());
    match format {
        Format::Odt => odt::write(&mut package, &mut flow)?,
        Format::Pptx => pptx::write(&mut package, &mut flow)?,
        _ => docx::write(&mut package, &mut flow)?,
    }
    Ok(flow.finish())
}
