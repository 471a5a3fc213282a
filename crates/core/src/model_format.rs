//! The layout of a model's file: a line that names its kind, the format's version, a CRC-32 of the body,
//! and the body. The two numbers have four bytes each, the lowest first.

/// A kind of model, and the format of it that this release reads and writes.
pub struct ModelFormat {
    /// Its name, as `gistmill train` takes it.
    pub kind: &'static str,
    /// The format's number, from 1.
    pub version: u32,
}

/// Why some bytes are no model. The caller names the file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// They are not of this kind.
    #[error("it is not a gistmill {0}; make one with `gistmill train {0}`")]
    Foreign(&'static str),
    /// They were changed or cut short.
    #[error("the model is damaged or cut short; copy it again, or train it anew")]
    Damaged,
    /// A later release wrote them, as this shows.
    #[error("the model is from a newer gistmill ({0}); upgrade gistmill to use it")]
    Newer(String),
}

impl ModelFormat {
    fn mark(&self) -> Vec<u8> {
        format!("gistmill {}\n", self.kind).into()
    }

    /// Whether a file that opens with these bytes is of this kind.
    pub fn opens(&self, file: &[u8]) -> bool {
        file.starts_with(&self.mark())
    }

    /// The file of this body.
    pub fn write(&self, body: &[u8]) -> Vec<u8> {
        let [version, checksum] = [self.version, crc32fast::hash(body)].map(u32::to_le_bytes);
        [&self.mark()[..], &version, &checksum, body].concat()
    }

    /// A file's checksum, and its body if that has this sum.
    pub fn read<'a>(&self, file: &'a [u8]) -> Result<(u32, &'a [u8]), FormatError> {
        let (checksum, body) = self.read_unchecked(file)?;
        if crc32fast::hash(body) == checksum {
            Ok((checksum, body))
        } else {
            Err(FormatError::Damaged)
        }
    }

    /// The same without summing, which would bring every page of a bundled file into memory.
    pub fn read_unchecked<'a>(&self, file: &'a [u8]) -> Result<(u32, &'a [u8]), FormatError> {
        let (mark, number) = (self.mark(), |bytes: &[u8; 4]| u32::from_le_bytes(*bytes));
        let is_cut = !file.is_empty() && mark.starts_with(file);
        let foreign = if is_cut { FormatError::Damaged } else { FormatError::Foreign(self.kind) };
        let rest = file.strip_prefix(&mark[..]).ok_or(foreign)?;
        let (version, rest) = rest.split_first_chunk().ok_or(FormatError::Damaged)?;
        let (checksum, body) = rest.split_first_chunk().ok_or(FormatError::Damaged)?;
        match (number(version), self.version) {
            (found, known) if found == known => Ok((number(checksum), body)),
            (found, known) if found > known => {
                Err(FormatError::Newer(format!("format {found}; this reads {known}")))
            }
            _ => Err(FormatError::Damaged),
        }
    }
}
