//! Reduces a page to what a person sees, so that no later step needs to know CSS.
//!
//! Hidden and struck elements are removed, raised and lowered ones become `sup` and `sub`, and equations,
//! the Symbol font and the answers in a form become text.

use dom_query::{Document, NodeRef};

use super::sheet::{Sheet, uncommented};
use super::text::{Measure, is_block, is_in_sentence};
use crate::flow::{Font, Look, Shift, UNTICKED, symbols};
use crate::{css, math, xml};

/// Elements whose text is never part of the prose. `ix:header` holds a filing's facts for machines.
#[rustfmt::skip]
const INVISIBLE: &[&str] = &[
    "script", "style", "noscript", "template", "svg", "iframe", "object", "video", "audio", "canvas", "rt",
    "rp", "datalist", "ix:header", "ix:hidden", "xml",
];
/// Classes that the common frameworks hide, or show to screen readers alone, in sheets that are not fetched.
/// These are the letters that they end with.
#[rustfmt::skip]
const HIDING: &[&str] = &[
    "sronly", "visuallyhidden", "hiddenvisually", "screenreadertext", "screenreaderonly", "screenreader",
    "showforsr", "elementinvisible", "assistivetext", "ayhidden", "offscreen", "visuallyhiddenfocusable",
];
/// These hide an element unless another class shows it on wider screens.
const UNDISPLAYED: &[&str] = &["hidden", "d-none", "is-hidden"];
/// A hidden element of this many bytes may be the whole text, which a script reveals.
const REVEALED: usize = 1200;

pub fn reduce(page: &Document) {
    let Some(body) = page.body() else { return };
    let styles = page.select("style");
    let is_for_screen = |style: &&NodeRef| {
        style.attr("media").is_none_or(|media| !media.contains('(') && &*media != "print")
            && style.parent().is_none_or(|parent| !parent.has_name("noscript"))
    };
    let sources = Vec::from_iter(
        styles.nodes().iter().filter(is_for_screen).map(|style| uncommented(&style.text())),
    );
    let mut sheet = Sheet::default();
    sources.iter().for_each(|source| sheet.add(source));
    let mut hidden = Vec::new();
    visit(&body, Font::Text, &sheet, &mut hidden);
    hidden.retain(|node| {
        let is_large = Measure::of(node).text >= REVEALED;
        if !is_large {
            node.remove_from_parent();
        }
        is_large
    });
    if hidden.is_empty() {
        return;
    }
    let has_headline =
        |node: &NodeRef| node.descendants_it().filter(|inner| inner.has_name("h1")).count();
    let shown = Measure::of(&body)
        .prose
        .saturating_sub(hidden.iter().map(|node| Measure::of(node).prose).sum());
    let lacks_headline = has_headline(&body) == hidden.iter().map(has_headline).sum::<usize>();
    for node in &hidden {
        if shown < 100 || lacks_headline && has_headline(node) > 0 {
            node.remove_attrs(&["hidden", "style", "class"]);
            visit(node, Font::Text, &Sheet::default(), &mut Vec::new());
        } else {
            node.remove_from_parent();
        }
    }
}

/// Reduces the children of a node, but for the hidden ones, which it collects.
fn visit<'a>(parent: &NodeRef<'a>, font: Font, sheet: &Sheet, hidden: &mut Vec<NodeRef<'a>>) {
    let mut next = parent.first_child();
    while let Some(node) = next {
        next = node.next_sibling();
        let Some(name) = node.node_name() else {
            if font != Font::Text && node.is_text() {
                node.set_text(&*symbols::decode(&node.text(), font));
            }
            continue;
        };
        if INVISIBLE.contains(&&*name) && !is_tex(&node) || is_marker(&node, &name) {
            node.remove_from_parent();
            continue;
        }
        if let Some(text) = replacement(&node, &name) {
            node.replace_with(&node.tree.new_text(text));
            continue;
        }
        let look = look(&node, &name, sheet);
        if look.struck == Some(true) {
            node.rename("del");
            node.remove_children();
            node.remove_all_attrs();
        } else if look.hidden == Some(true) {
            hidden.push(node);
        } else {
            // A wrapper of a picture or of a longer text is shifted only to align it.
            match look.shift.filter(|_| {
                !is_block(&name)
                    && node
                        .first_element_child()
                        .is_none_or(|child| child.is("b, i, em, strong, span, font, small"))
            }) {
                Some(Shift::Raised) if &*name != "a" => node.rename("sup"),
                Some(Shift::Lowered) => node.rename("sub"),
                _ if &*name == "button" => node.rename("span"),
                _ => {}
            }
            visit(&node, look.font.unwrap_or(font), sheet, hidden);
        }
    }
}

fn look(node: &NodeRef, name: &str, sheet: &Sheet) -> Look {
    let mut look = css::look_of_tag(name);
    let (mut classes, mut id, mut inline) = (None, None, Look::default());
    let Some(element) = node.element_ref() else { return look };
    for attribute in &element.attrs {
        let value = &*attribute.value;
        match &*attribute.name.local {
            "class" => classes = Some(value),
            "id" => id = Some(value),
            "hidden" if value != "until-found" => look.hidden = Some(true),
            "face" => look.font = Some(Font::named(value)),
            "style" => {
                inline = css::look(value);
                if css::is_faded(value) && node.first_element_child().is_none() {
                    inline.hidden = Some(true);
                }
            }
            _ => {}
        }
    }
    let classes = classes.unwrap_or_default().split_ascii_whitespace();
    for class in classes.clone() {
        let letters =
            || class.bytes().rev().filter(u8::is_ascii_alphabetic).map(|byte| byte | 0x20);
        let last = letters().next();
        let has_name = |name: &&str| {
            name.bytes().next_back() == last && letters().take(name.len()).eq(name.bytes().rev())
        };
        let is_responsive =
            |other: &str| other != class && (other.contains(':') || other.starts_with("d-"));
        if HIDING.iter().any(has_name) && !class.contains("not-") && !class.contains(':')
            || UNDISPLAYED.contains(&class) && !classes.clone().any(is_responsive)
        {
            look.hidden = Some(true);
        } else if matches!(
            class,
            "line-through" | "strikethrough" | "strike" | "text-decoration-line-through"
        ) {
            look.struck = Some(true);
        }
    }
    inline.over(sheet.look(node, [name].into_iter().chain(id).chain(classes))).over(look)
}

/// A link to a heading or a note, an icon's name, or a button that is no part of a sentence or a heading.
fn is_marker(node: &NodeRef, name: &str) -> bool {
    match name {
        "a" => {
            node.first_element_child().is_none()
                && matches!(node.text().trim(), "§" | "¶" | "#" | "↩")
        }
        "sup" => node.first_element_child().is_some_and(|child| child.has_name("a")),
        "i" | "span" => node.class().is_some_and(|class| {
            class.contains("material-icons") || class.contains("material-symbols")
        }),
        "button" => {
            let in_heading = node
                .parent()
                .and_then(|parent| parent.node_name())
                .is_some_and(|name| matches!(str::as_bytes(&name), [b'h', b'1'..=b'6']));
            let is_phrase = |sibling: &NodeRef| !sibling.has_name("button");
            let in_paragraph = node.parent().is_some_and(|parent| parent.has_name("p"))
                && [node.prev_element_sibling(), node.next_element_sibling()]
                    .iter()
                    .flatten()
                    .any(is_phrase);
            !is_in_sentence(node) && !in_heading && !in_paragraph
        }
        _ => false,
    }
}

/// MathJax keeps an equation's source in a script.
fn is_tex(node: &NodeRef) -> bool {
    node.has_name("script") && node.attr("type").is_some_and(|kind| kind.starts_with("math/tex"))
}

/// The text that an equation or a form's control shows.
fn replacement(node: &NodeRef, name: &str) -> Option<String> {
    let is_labelled =
        || is_in_sentence(node) || node.parent().is_some_and(|parent| parent.has_name("td"));
    match name {
        "script" => Some(node.text().to_string()),
        "math" => Some(equation(node)),
        // These show a picture or styled pieces, beside MathML that they hide.
        "span" | "div" | "mjx-container"
            if name == "mjx-container"
                || node.has_class("katex")
                || node.has_class("mwe-math-element")
                || node.has_class("MathJax") =>
        {
            node.descendants_it().find(|inner| inner.has_name("math")).map(|math| equation(&math))
        }
        "img" => node
            .class()
            .filter(|class| class.contains("math") || class.contains("latex"))
            .and(node.attr("alt"))
            .map(String::from),
        "textarea" => Some(format!(" {} ", node.text())),
        "select" => {
            let mut options = node.descendants_it().filter(|inner| inner.has_name("option"));
            let chosen =
                options.find(|option| option.has_attr("selected")).filter(|_| is_labelled());
            Some(chosen.map_or_default(|option| option.text().to_string()))
        }
        "input" if node.has_attr("hidden") => None,
        "input" => match &*node.attr_or("type", "text").to_ascii_lowercase() {
            "checkbox" | "radio" if node.has_attr("checked") => None,
            "checkbox" | "radio" => {
                let in_item = node.ancestors_it(Some(3)).any(|outer| outer.has_name("li"));
                (is_labelled() || in_item).then(|| UNTICKED.into())
            }
            "text" | "number" | "date" | "time" | "email" | "tel" | "url" => {
                node.attr("value").map(|value| format!(" {value}"))
            }
            _ => None,
        },
        _ => None,
    }
}

fn equation(math: &NodeRef) -> String {
    let linear = xml::parse(&math.html())
        .map(|math| math::linear(&math))
        .ok()
        .filter(|linear| !linear.is_empty());
    let linear = linear
        .or_else(|| math.attr("alttext").map(String::from))
        .unwrap_or_else(|| math.text().into());
    let follows_digit = math
        .prev_sibling()
        .is_some_and(|before| before.is_text() && before.text().ends_with(char::is_numeric));
    if follows_digit { format!(" {linear}") } else { linear }
}
