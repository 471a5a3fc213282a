//! Superscripts. As plain digits, the exponent of 10⁶ or a footnote marker would change a number.

/// The text in Unicode superscripts, if there is one for each of its own.
pub fn convert(text: &str) -> String {
    let raise =
        |c| "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻ⁿ ".chars().zip("0123456789+-−–n ".chars()).find(|pair| pair.1 == c);
    text.chars().map(|c| Some(raise(c)?.0)).collect::<Option<_>>().unwrap_or_else(|| text.into())
}
