//! Fonts that draw other characters than those that they are given: in Symbol, `m` is µ.

use std::borrow::Cow;

use super::look::Font;

/// Adobe's Symbol encoding, from 0x20 and from 0xa0.
const LOW: &str = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼";
const HIGH: &str = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭";

/// The characters that the font draws for this text.
pub fn decode(text: &str, font: Font) -> Cow<'_, str> {
    match font {
        Font::Text => text.into(),
        _ => text.chars().map(|c| drawn(c, font)).collect(),
    }
}

/// Programs store such a character by its code, or by that code in the private area from U+F000.
pub fn drawn(c: char, font: Font) -> char {
    let code = match c as usize {
        code @ (0x21..=0x7e | 0xa1..=0xff | 0xf020..=0xf0ff) => code & 0xff,
        _ => return c,
    };
    match (font, code) {
        (Font::Text, _) => c,
        (Font::Symbol, ..0x80) => LOW.chars().nth(code - 0x20).unwrap_or(c),
        (Font::Symbol, _) => HIGH.chars().nth(code.wrapping_sub(0xa0)).unwrap_or(c),
        (Font::Wingdings, 0x20) => ' ',
        (Font::Wingdings, 0x4a) => '☺',
        (Font::Wingdings, 0x4c) => '☹',
        (Font::Wingdings, 0x6f..=0x72 | 0xa8) => '☐',
        (Font::Wingdings, 0x78 | 0xfd) => '☒',
        (Font::Wingdings, 0xfe) => '☑',
        (Font::Wingdings, 0xfb) => '✗',
        (Font::Wingdings, 0xfc) => '✓',
        (Font::Wingdings, 0xdf | 0xe7) => '←',
        (Font::Wingdings, 0xe0 | 0xe8) => '→',
        (Font::Wingdings, 0xe1 | 0xe9) => '↑',
        (Font::Wingdings, 0xe2 | 0xea) => '↓',
        (Font::Wingdings, _) => '•',
    }
}
