//! The formats of documents, and their names.

use std::path::Path;
use std::str::FromStr;

/// A document's format.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Plain text.
    #[default]
    Text,
    /// CommonMark, with GitHub's extensions.
    Markdown,
}

/// Each format's name, then its file extensions.
const NAMES: &[(Format, &[&str])] = &[
    (Format::Text, &["text", "txt"]),
    (Format::Markdown, &["markdown", "md", "mdown", "mkd", "mdx"]),
];

impl Format {
    /// The format that a file's extension names.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        path.as_ref().extension()?.to_str()?.parse().ok()
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = NAMES
            .iter()
            .find(|(_, names)| names.iter().any(|known| known.eq_ignore_ascii_case(name)));
        known.map(|&(format, _)| format).ok_or_else(|| {
            let names: Vec<_> = NAMES.iter().map(|(_, names)| names[0]).collect();
            format!("unknown format `{name}`; choose from {}", names.join(", "))
        })
    }
}
