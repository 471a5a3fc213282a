//! Raised text. Run into its line, the exponent of 10⁶ or a note's mark would change a number.

/// The text in raised characters, if there is one for each of its own.
pub fn convert(text: &str) -> String {
    let raise =
        |c| "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻ⁿ ".chars().zip("0123456789+-−–n ".chars()).find(|pair| pair.1 == c);
    text.chars().map(|c| Some(raise(c)?.0)).collect::<Option<_>>().unwrap_or_else(|| text.into())
}
