//! What `|name|` stands for, by definitions that may stand anywhere in the document.

use foldhash::HashMap;

/// A longer text is not substituted, so that a small file cannot grow without bound.
const LONGEST: usize = 300;

#[derive(Default)]
pub struct Substitutions(HashMap<String, String>);

impl Substitutions {
    pub fn find(lines: &[&str]) -> Self {
        let definition = |(at, line): (usize, &&str)| {
            let (name, rest) = line.trim_start().strip_prefix(".. |")?.split_once("| ")?;
            let (directive, argument) = rest.split_once("::")?;
            let goes_on = |next: &&&str| super::indent(next) > super::indent(line);
            let more = lines[at + 1..].iter().take(8).take_while(goes_on).map(|next| next.trim());
            let text = Vec::from_iter([argument.trim()].into_iter().chain(more)).join(" ");
            let text = match directive.trim() {
                "replace" => text.trim().to_owned(),
                "unicode" => characters(argument),
                _ => return None,
            };
            (text.len() <= LONGEST).then(|| (name.to_lowercase(), text))
        };
        Self(lines.iter().enumerate().filter_map(definition).collect())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(&name.to_lowercase()).map(String::as_str)
    }
}

/// `©` for `U+00A9 .. a comment`.
fn characters(codes: &str) -> String {
    let character = |code: &str| {
        let hex = ["0x", "x", "\\x", "U+", "u", "\\u", "&#x"]
            .iter()
            .find_map(|mark| code.strip_prefix(mark));
        let number = hex.map_or(code.parse(), |hex| u32::from_str_radix(hex.trim_suffix(';'), 16));
        number.ok().and_then(char::from_u32).map_or_else(|| code.to_owned(), String::from)
    };
    codes.split_whitespace().take_while(|code| *code != "..").map(character).collect()
}
