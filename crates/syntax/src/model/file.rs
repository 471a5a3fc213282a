//! The body of a model's file: sections, each after its length in four bytes, the lowest first. They are
//! used as they are, never unpacked.

use std::borrow::Cow;

use gistmill_core::model_format::FormatError;

/// A section: a part of the binary, or a copy of a part of a file.
pub type Section = Cow<'static, [u8]>;

/// The body that has these sections.
pub fn join(sections: &[&[u8]]) -> Vec<u8> {
    let mut body = Vec::new();
    for section in sections {
        body.extend((section.len() as u32).to_le_bytes());
        body.extend(*section);
    }
    body
}

/// The sections of a user's file.
pub fn copied<const N: usize>(body: &[u8]) -> Result<[Section; N], FormatError> {
    Ok(split(body)?.map(|section| section.to_vec().into()))
}

/// The sections of a bundled file.
pub fn borrowed<const N: usize>(body: &'static [u8]) -> Result<[Section; N], FormatError> {
    Ok(split(body)?.map(Cow::Borrowed))
}

fn split<const N: usize>(mut body: &[u8]) -> Result<[&[u8]; N], FormatError> {
    let mut sections = [&[][..]; N];
    for section in &mut sections {
        let (length, rest) = body.split_first_chunk().ok_or(FormatError::Damaged)?;
        let parts = rest.split_at_checked(u32::from_le_bytes(*length) as usize);
        (*section, body) = parts.ok_or(FormatError::Damaged)?;
    }
    if body.is_empty() { Ok(sections) } else { Err(FormatError::Damaged) }
}
