//! The formatting that changes what a run of text says.

/// Where a run stands against its line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Shift {
    #[default]
    Baseline,
    Raised,
    Lowered,
}

impl Shift {
    /// From an offset in percent of the font's size. A small one only aligns the text.
    pub fn from_percent(offset: f32) -> Self {
        match offset {
            20.0.. => Self::Raised,
            ..=-8.0 => Self::Lowered,
            _ => Self::Baseline,
        }
    }
}

/// Whether a font draws the characters that it is given, or others in their place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Font {
    #[default]
    Text,
    Symbol,
    Wingdings,
}

impl Font {
    /// By a family's name, or by the first in a list of them.
    pub fn named(family: &str) -> Self {
        let name = family.split([',', ';']).next().unwrap_or(family).trim_matches([' ', '"', '\'']);
        let is = |known: &str| name.eq_ignore_ascii_case(known);
        if is("symbol") || is("symbolmt") || is("symbol mt") {
            Self::Symbol
        } else if is("wingdings") {
            Self::Wingdings
        } else {
            Self::Text
        }
    }
}

/// What a run, a style or an element sets. It inherits the rest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Look {
    pub hidden: Option<bool>,
    pub struck: Option<bool>,
    pub shift: Option<Shift>,
    pub font: Option<Font>,
}

impl Look {
    /// This look, with what it does not set taken from the one that it inherits.
    pub fn over(self, base: Self) -> Self {
        Self {
            hidden: self.hidden.or(base.hidden),
            struck: self.struck.or(base.struck),
            shift: self.shift.or(base.shift),
            font: self.font.or(base.font),
        }
    }

    /// Whether text with this look says anything else than plain text does.
    pub fn matters(self) -> bool {
        self.is_gone()
            || self.shift.unwrap_or_default() != Shift::Baseline
            || self.font.unwrap_or_default() != Font::Text
    }

    /// Whether the text is no part of what the page says.
    pub fn is_gone(self) -> bool {
        self.hidden == Some(true) || self.struck == Some(true)
    }
}
