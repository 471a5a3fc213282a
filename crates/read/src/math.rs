//! Equations on one line, as in `1/3`, `10⁵` and `√(a+b)`. One walk serves MathML and Office's OMML, whose
//! elements have different names and the same few structures.

use crate::flow::Shift::{Lowered, Raised};
use crate::flow::scripts::{attached, grouped};
use crate::xml::Element;

/// The linear form of an equation, or of a part of one.
pub fn linear(element: &Element) -> String {
    let mut parts = element.elements().map(linear);
    let mut next = || parts.next().unwrap_or_default();
    let part = |name| element.at(&[name]).map_or_default(linear);
    let setting = |name, default: &str| {
        let properties = element.elements().find(|child| child.name().ends_with("Pr"));
        let found = properties.and_then(|properties| properties.at(&[name]));
        found.map_or(default.into(), |it| it.attribute("val").unwrap_or_else(|| it.text()))
    };
    let attribute = |name, default: &str| element.attribute(name).unwrap_or(default.into());
    let list = |name: &str, separator: &str| {
        let items = element.elements().filter(|child| name.is_empty() || child.name() == name);
        Vec::from_iter(items.map(linear)).join(separator)
    };
    match element.name() {
        "mi" | "mn" | "mo" => {
            element.text().trim().replace(['\u{2061}', '\u{2062}', '\u{2063}', '\u{2064}'], "")
        }
        "mtext" | "ms" | "t" => element.text(),
        "mspace" => " ".into(),
        "semantics" | "maction" => next(),
        "mfrac" if attribute("linethickness", "1").trim_end_matches(char::is_alphabetic) == "0" => {
            list("", "; ")
        }
        "mfrac" => fraction(&next(), &next()),
        "msqrt" => root(&row(element), ""),
        "mroot" => root(&next(), &next()),
        "msup" => scripted(&next(), "", &next()),
        "mover" => over(&next(), &next()),
        "msub" | "munder" => scripted(&next(), &next(), ""),
        "msubsup" | "munderover" => scripted(&next(), &next(), &next()),
        "mmultiscripts" => multiscripts(element),
        "mfenced" => attribute("open", "(") + &list("", ", ") + &attribute("close", ")"),
        "mtable" => list("", "; "),
        "mtr" => list("", " "),

        "f" if setting("type", "") == "noBar" => format!("{}; {}", part("num"), part("den")),
        "f" => fraction(&part("num"), &part("den")),
        "rad" => root(&part("e"), &part("deg")),
        "sSup" | "sSub" | "sSubSup" => scripted(&part("e"), &part("sub"), &part("sup")),
        "sPre" => scripted("", &part("sub"), &part("sup")) + &part("e"),
        "limLow" => scripted(&part("e"), &part("lim"), ""),
        "limUpp" => over(&part("e"), &part("lim")),
        "acc" => over(&part("e"), &setting("chr", "\u{302}")),
        "bar" => over(&part("e"), "¯"),
        "nary" => scripted(&setting("chr", "∫"), &part("sub"), &part("sup")) + " " + &part("e"),
        "func" => part("fName") + " " + &grouped(&part("e")),
        "d" => {
            setting("begChr", "(") + &list("e", &setting("sepChr", "|")) + &setting("endChr", ")")
        }
        "m" if element.at(&["mr"]).is_some() => list("mr", "; "),
        "mr" => list("e", " "),
        "eqArr" => list("e", "; "),
        "oMathPara" => list("oMath", "; "),

        "annotation" | "annotation-xml" | "mphantom" | "del" | "moveFrom" => String::new(),
        "r" if ["strike", "vanish"].iter().any(|mark| element.all(mark).any(Element::is_on)) => {
            String::new()
        }
        name if name.ends_with("Pr") => String::new(),
        _ => row(element),
    }
}

/// The children side by side, with a space where one would run into a fraction, a root or an exponent.
fn row(element: &Element) -> String {
    let (mut text, mut is_open) = (String::new(), false);
    for child in element.elements() {
        let part = linear(child);
        let is_token = matches!(child.name(), "r" | "t" | "mi" | "mn" | "mo" | "mtext");
        let is_mixed = !is_token
            && text.ends_with(|c: char| c.is_ascii_digit())
            && part.starts_with(char::is_numeric);
        if is_mixed || is_open && part.starts_with(char::is_alphanumeric) {
            text.push(' ');
        }
        if !part.is_empty() {
            let is_name = child.name() == "mi" && part.chars().count() > 1;
            is_open = is_name || !is_token && part.contains(['/', '^', '_', '√', '∛', '∜']);
        }
        text += &part;
    }
    text
}

fn fraction(numerator: &str, denominator: &str) -> String {
    format!("{}/{}", grouped(numerator.trim()), grouped(denominator.trim()))
}

fn root(radicand: &str, degree: &str) -> String {
    let sign = match degree.trim() {
        "" | "2" => "√".into(),
        "3" => "∛".into(),
        "4" => "∜".into(),
        degree => return scripted(radicand, "", &fraction("1", degree)),
    };
    String::from_iter([sign, grouped(radicand.trim())])
}

fn scripted(base: &str, lower: &str, upper: &str) -> String {
    let is_compound = base.chars().skip(1).any(|c| "+-−/=×⋅".contains(c));
    let base = if is_compound { grouped(base) } else { base.into() };
    base + &attached(lower.trim(), Lowered) + &attached(upper.trim(), Raised)
}

/// An accent, or else a limit.
fn over(base: &str, above: &str) -> String {
    let accent = match above {
        "¯" | "‾" | "―" => "\u{305}",
        "^" | "ˆ" => "\u{302}",
        "~" | "˜" => "\u{303}",
        "˙" => "\u{307}",
        "→" => "\u{20d7}",
        _ if above
            .starts_with(|c| matches!(c, '\u{300}'..='\u{36f}' | '\u{20d0}'..='\u{20ef}')) =>
        {
            above
        }
        _ => return scripted(base, "", above),
    };
    grouped(base) + accent
}

/// A base, pairs of scripts after it, and then pairs before it, as for an isotope.
fn multiscripts(element: &Element) -> String {
    let children: Vec<_> = element.elements().collect();
    let Some((base, scripts)) = children.split_first() else { return String::new() };
    let mut sides = scripts.split(|child| child.name() == "mprescripts").map(|side| {
        let pairs = side.as_chunks().0.iter();
        String::from_iter(pairs.map(|[lower, upper]| scripted("", &linear(lower), &linear(upper))))
    });
    let after = sides.next().unwrap_or_default();
    sides.next().unwrap_or_default() + &linear(base) + &after
}
