//! The declarations of CSS that change what text says.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use crate::flow::{Font, Look, Shift};

/// The look that declarations such as `display: none; color: red` give.
pub fn look(declarations: &str) -> Look {
    let (mut look, mut is_moved, mut is_far) = (Look::default(), false, false);
    let (mut is_tiny, mut clips) = (false, false);
    let (mut is_relative, mut rise, mut colour, mut background) = (false, None, None, None);
    for (property, value) in declarations.split(';').filter_map(|pair| pair.split_once(':')) {
        let (property, value) = (property.trim(), value.split('!').next().unwrap_or(value).trim());
        let is = |wanted: &str| value.eq_ignore_ascii_case(wanted);
        let number = || value.trim_end_matches(|c: char| !c.is_ascii_digit()).parse::<f32>().ok();
        let mut name = [0; 24];
        let Some(name) = name.get_mut(..property.len()) else { continue };
        name.copy_from_slice(property.as_bytes());
        name.make_ascii_lowercase();
        match &*name {
            b"display" => look.hidden = Some(is("none") || look.hidden == Some(true)),
            b"visibility" if is("hidden") || is("collapse") => look.hidden = Some(true),
            b"mso-hide" if is("all") => look.hidden = Some(true),
            b"clip"
                if value.starts_with("rect")
                    && !value.contains(['2', '3', '4', '5', '6', '7', '8', '9']) =>
            {
                look.hidden = Some(true);
            }
            b"position" => {
                (is_moved, is_relative) = (is("absolute") || is("fixed"), is("relative"))
            }
            b"top" | b"bottom" if let Some(up) = percent(value) => {
                rise = Some(if property.len() == 3 { -up } else { up })
            }
            b"color" => colour = Some(value),
            b"background" | b"background-color" => background = Some(value),
            b"left" | b"top" | b"right" => is_far |= number().is_some_and(|offset| offset < -900.0),
            b"width" | b"height" | b"max-height" => {
                is_tiny |= !value.ends_with(['m', '%']) && number().is_some_and(|size| size <= 1.0)
            }
            b"overflow" => clips = is("hidden"),
            b"text-decoration" | b"text-decoration-line" => {
                look.struck = Some(value.to_ascii_lowercase().contains("line-through"));
            }
            b"vertical-align" if is("super") => look.shift = Some(Shift::Raised),
            b"vertical-align" if is("sub") => look.shift = Some(Shift::Lowered),
            b"vertical-align" => look.shift = percent(value).map(Shift::from_percent),
            b"font-variant-position" if is("super") => look.shift = Some(Shift::Raised),
            b"font-variant-position" if is("sub") => look.shift = Some(Shift::Lowered),
            b"font-family" => look.font = Some(Font::named(value)),
            _ => {}
        }
    }
    look.shift = look.shift.or(rise.filter(|_| is_relative).map(Shift::from_percent));
    if colour.is_some_and(|colour| colour.starts_with(['#', 'r', 'w', 'b'])) && colour == background
        || is_moved && (is_far || is_tiny && clips)
    {
        look.hidden = Some(true);
    }
    look
}

/// A short vertical offset, in percent of the size of ordinary text. Smaller ones only align it.
fn percent(length: &str) -> Option<f32> {
    let units =
        [("%", 1.0), ("rem", 100.0), ("em", 100.0), ("ex", 50.0), ("px", 6.25), ("pt", 8.3)];
    let offset = units
        .iter()
        .find_map(|(unit, scale)| Some(length.strip_suffix(unit)?.parse::<f32>().ok()? * scale));
    offset.filter(|offset| (20.0..=100.0).contains(&offset.abs()))
}

/// Whether a rule may be one that [`look`] or [`shows`] cares about. Most are not.
pub fn may_matter(declarations: &str) -> bool {
    const WORDS: [&str; 9] = [
        "display",
        "visibility",
        "through",
        "absolute",
        "relative",
        "super",
        "sub",
        "ymbol",
        "mso-hide",
    ];
    static FINDERS: LazyLock<[Finder; 9]> = LazyLock::new(|| WORDS.map(Finder::new));
    FINDERS.iter().any(|finder| finder.find(declarations.as_bytes()).is_some())
}

/// Whether a rule shows what another may hide.
pub fn shows(declarations: &str) -> bool {
    let values = declarations.split(';').filter_map(|pair| pair.split_once(':'));
    values.map(|(property, value)| (property.trim(), value.trim())).any(|pair| match pair {
        ("display", value) => !value.starts_with("none"),
        ("visibility", value) => value.starts_with("visible"),
        _ => false,
    })
}

/// The look that HTML's own style sheet gives an element.
pub fn look_of_tag(name: &str) -> Look {
    match name {
        "del" | "s" | "strike" => Look { struck: Some(true), ..Look::default() },
        "sup" => Look { shift: Some(Shift::Raised), ..Look::default() },
        "sub" => Look { shift: Some(Shift::Lowered), ..Look::default() },
        _ => Look::default(),
    }
}

/// Whether declarations make text transparent or too small to see. A script or an inner element often
/// undoes that for a whole block, so it counts only for text that stands directly in the element.
pub fn is_faded(declarations: &str) -> bool {
    declarations.split(';').filter_map(|pair| pair.split_once(':')).any(|(property, value)| {
        let is_zero = || value.trim().trim_end_matches(char::is_alphabetic).parse() == Ok(0.0);
        matches!(property.trim(), "opacity" | "font-size") && is_zero()
            || property.trim() == "color" && value.trim() == "transparent"
    })
}
