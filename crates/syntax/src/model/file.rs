//! A model's file: a line that names its kind, a format number, a checksum, and sections that each
//! follow their length. Numbers are little-endian. Sections are used as they are, never unpacked.

use std::borrow::Cow;

use super::mix;
use crate::error::Error;

/// A section: a part of the binary, or a copy of a part of a file.
pub type Section = Cow<'static, [u8]>;

/// A kind of model, and the format of it that this version reads and writes.
pub struct Format {
    pub kind: &'static str,
    pub version: u32,
}

fn checksum(bytes: &[u8]) -> u64 {
    let (words, rest) = bytes.as_chunks();
    words.iter().fold(super::hash(rest), |sum, word| mix(sum, u64::from_le_bytes(*word)))
}

impl Format {
    fn magic(&self) -> String {
        format!("gistmill {}\n", self.kind)
    }

    /// Whether a file opens as one of this kind.
    pub fn opens(&self, file: &[u8]) -> bool {
        file.starts_with(self.magic().as_bytes())
    }

    pub fn write(&self, sections: &[&[u8]]) -> Vec<u8> {
        let mut body = Vec::new();
        for section in sections {
            body.extend((section.len() as u32).to_le_bytes());
            body.extend(*section);
        }
        [
            self.magic().as_bytes(),
            &self.version.to_le_bytes(),
            &checksum(&body).to_le_bytes(),
            &body,
        ]
        .concat()
    }

    /// The sections of a user's file.
    pub fn read<const N: usize>(&self, file: &[u8]) -> Result<[Section; N], Error> {
        let (sum, body) = self.body(file)?;
        let sections = split(body).filter(|_| sum == checksum(body)).ok_or(Error::Damaged)?;
        Ok(sections.map(|section| section.to_vec().into()))
    }

    /// The sections of a bundled file. A checksum would bring every page of it into memory.
    pub fn borrow<const N: usize>(&self, file: &'static [u8]) -> Result<[Section; N], Error> {
        Ok(split(self.body(file)?.1).ok_or(Error::Damaged)?.map(Cow::Borrowed))
    }

    /// The checksum that a file states.
    pub fn checksum(&self, file: &[u8]) -> u64 {
        self.body(file).map_or(0, |(sum, _)| sum)
    }

    fn body<'a>(&self, file: &'a [u8]) -> Result<(u64, &'a [u8]), Error> {
        let rest = file.strip_prefix(self.magic().as_bytes()).ok_or(Error::NotAModel(self.kind))?;
        let (version, rest) = rest.split_first_chunk().ok_or(Error::Damaged)?;
        let (found, known) = (u32::from_le_bytes(*version), self.version);
        if found != known {
            return Err(Error::Version { found, known });
        }
        let (sum, body) = rest.split_first_chunk().ok_or(Error::Damaged)?;
        Ok((u64::from_le_bytes(*sum), body))
    }
}

fn split<const N: usize>(mut body: &[u8]) -> Option<[&[u8]; N]> {
    let mut sections = Vec::new();
    while let Some((length, rest)) = body.split_first_chunk() {
        let (section, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        sections.push(section);
        body = rest;
    }
    sections.try_into().ok()
}
