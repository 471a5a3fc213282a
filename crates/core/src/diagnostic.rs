//! Errors that carry their remedy as data.
//!
//! An error's text gives the cause and ends with advice that reads well alone. The options that carry out
//! the advice are kept apart, because each front end spells them in its own way, and the page not at all.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::Serialize;

/// An option that would mend an error.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Remedy {
    /// Its name, as a field of the options, such as `input_format`.
    pub option: &'static str,
    /// A value to give it, or an example of one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
}

impl Remedy {
    /// The option, with no value to suggest.
    pub fn option(option: &'static str) -> Self {
        Self { option, value: None }
    }

    /// The option, with a value for it.
    pub fn set(option: &'static str, value: impl Display) -> Self {
        Self { option, value: Some(value.to_string()) }
    }

    fn spelled(&self, style: Style) -> String {
        let Self { option, value } = self;
        match (style, value) {
            (Style::Flag, None) => format!("--{}", option.replace('_', "-")),
            (Style::Flag, Some(value)) => format!("--{} {value}", option.replace('_', "-")),
            (Style::Keyword, None) => format!("{option}="),
            (Style::Keyword, Some(value)) => format!("{option}={value:?}"),
        }
    }
}

/// How a front end spells an option.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// `--input-format text`
    Flag,
    /// `input_format="text"`
    Keyword,
}

/// An error that knows which options would mend it. Its `Display` names none of them.
pub trait Diagnostic: Display {
    /// The options that carry out the advice with which its text ends.
    fn remedies(&self) -> Vec<Remedy>;

    /// Its text and remedies, for an error of another type to hold. `to_string` would lose the remedies.
    fn message(&self) -> Message {
        Message { text: self.to_string(), remedies: self.remedies() }
    }

    /// Its text, followed by its remedies in this style.
    fn render(&self, style: Style) -> String {
        let options: Vec<_> = self.remedies().iter().map(|it| it.spelled(style)).collect();
        if options.is_empty() {
            self.to_string()
        } else {
            format!("{self} ({})", options.join(", "))
        }
    }
}

/// The text and remedies of an error that no caller needs to tell from its neighbours.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message {
    text: String,
    remedies: Vec<Remedy>,
}

impl Message {
    /// A cause and its advice, with no option so far.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), remedies: Vec::new() }
    }

    /// Adds an option that carries out the advice.
    pub fn option(mut self, option: &'static str) -> Self {
        self.remedies.push(Remedy::option(option));
        self
    }

    /// The same, with a value for it.
    pub fn set(mut self, option: &'static str, value: impl Display) -> Self {
        self.remedies.push(Remedy::set(option, value));
        self
    }

    /// Adds an aside after its text.
    pub fn noting(self, note: impl Display) -> Self {
        Self { text: format!("{} ({note})", self.text), ..self }
    }

    /// Puts the file, row or model that it is about in front.
    pub fn about(self, subject: impl Display) -> Self {
        Self { text: format!("{subject}: {}", self.text), ..self }
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Self {
        Self::new(text)
    }
}

impl Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl std::error::Error for Message {}

impl Diagnostic for Message {
    fn remedies(&self) -> Vec<Remedy> {
        self.remedies.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_front_end_spells_the_remedy_its_own_way() {
        let message = Message::new("it is a table; read it as text").set("input_format", "text");
        let message = message.option("encoding").about("a.csv");
        let plain = "a.csv: it is a table; read it as text";
        assert_eq!(message.to_string(), plain);
        assert_eq!(
            message.render(Style::Flag),
            format!("{plain} (--input-format text, --encoding)")
        );
        assert_eq!(
            message.render(Style::Keyword),
            format!("{plain} (input_format=\"text\", encoding=)")
        );
    }
}
