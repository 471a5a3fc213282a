//! Boilerplate, as an element's tag and attributes show it.

use dom_query::{Document, NodeRef};

use super::text::{Measure, is_block, is_in_sentence};

/// Words in a class, an id or a role that name boilerplate.
#[rustfmt::skip]
const NAMES: &[&str] = &[
    "caption", "figcaption", "byline", "dateline", "timestamp", "breadcrumb", "breadcrumbs", "toc", "navbox",
    "pagination", "footnote", "footnotes", "endnotes", "rearnotes", "boilerplate", "colophon", "titlepage",
    "bibliography", "reflist", "hatnote", "infobox", "pullquote", "contentinfo", "promo", "advert",
];
/// Those that may as well name a topic, as in `social-care` or `share-price`.
#[rustfmt::skip]
const TOPICS: &[&str] = &[
    "credit", "credits", "cookie", "cookies", "consent", "share", "sharing", "social", "related", "tags",
    "navigation", "dialog", "newsletter", "subscribe", "advertisement", "copyright", "imprint", "bio",
    "disclaimer", "signature", "comments",
];
/// Words for the parts of a page. Beside one of them, a topic's word names boilerplate too.
#[rustfmt::skip]
const PARTS: &[&str] = &[
    "bar", "box", "banner", "block", "button", "buttons", "icons", "links", "list", "module", "widget", "wrap",
    "wrapper", "container", "notice", "popup", "modal", "form", "signup", "tools", "area", "embed", "author",
    "photo", "image", "posts", "articles", "stories", "content", "text", "article", "post", "entry", "site",
    "item", "body", "inner", "title", "definition", "section", "description",
];
/// Those that name an inline marker. Any other word there may be one that the sentence needs.
const INLINE_NAMES: &[&str] =
    &["noteref", "pagenum", "pageno", "pagebreak", "editsection", "headerlink", "fnanchor"];
/// Those that name what stands beside an article, however much prose it has.
#[rustfmt::skip]
const ASIDES: &[&str] = &[
    "comment", "comments", "disqus", "sidebar", "footer", "widget", "modal", "popup", "dialog", "ad", "ads",
    "sponsored", "recommended", "teaser", "paywall", "complementary",
];
/// A wrapper of the whole text may have a class such as `has-share-bar`, and is longer than this.
const MAX_LENGTH: usize = 1200;

/// Whether the page belongs to a site, with menus or scripts around its text.
pub fn is_site(page: &Document) -> bool {
    page.select_single("script[src], nav, aside, footer, iframe, [id*=comment], [class*=comment], [id*=sidebar], [class*=sidebar], [id*=footer], [class*=footer]").exists()
        || page.body().map(|body| Measure::of(&body)).is_some_and(|body| body.linked * 10 > body.text)
}

/// Removes boilerplate before Readability runs, and the attributes for which it would drop prose.
pub fn remove(page: &Document) {
    let mut stack: Vec<_> = page.body().map_or_default(|body| body.element_children());
    while let Some(node) = stack.pop() {
        if is_boilerplate(&node, &node.node_name().unwrap_or_default()) {
            node.remove_from_parent();
            continue;
        }
        // The attribute hides text from screen readers, and not from the eye.
        if node.has_attr("aria-hidden") && !is_aside(&node) && Measure::of(&node).prose > 0 {
            node.remove_attr("aria-hidden");
        }
        stack.extend(node.element_children());
    }
}

fn words(value: &str) -> impl Iterator<Item = &str> + Clone {
    value.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}

fn has_word(value: &str, names: &[&str]) -> bool {
    words(value).any(|word| {
        let first = word.as_bytes()[0] | 0x20;
        names.iter().any(|name| {
            name.len() == word.len()
                && name.as_bytes()[0] == first
                && name.eq_ignore_ascii_case(word)
        })
    })
}

/// Whether the element is boilerplate.
pub fn is_boilerplate(node: &NodeRef, name: &str) -> bool {
    match name {
        "nav" | "figcaption" | "caption" | "address" | "dialog" => return true,
        "html" | "body" | "main" | "article" | "h1" => return false,
        "span" if is_hover_card(node) => return true,
        "aside" | "footer" if is_minor(node) => return true,
        _ => {}
    }
    let Some(element) = node.element_ref() else { return false };
    element.attrs.iter().any(|attribute| {
        let value = &*attribute.value;
        let is_named = |names| has_word(value, names) && !is_in_sentence(node);
        let by_class = || {
            (has_word(value, INLINE_NAMES)
                || (is_named(NAMES) || is_named(TOPICS)) && !is_topic(node, value))
                && is_minor(node)
        };
        match &*attribute.name.local {
            "epub:type" | "role" => {
                has_word(value, INLINE_NAMES) || is_named(NAMES) || is_named(TOPICS)
            }
            "class" => by_class(),
            // An id is often made from a heading's words, as in `related-work`.
            "id" if name == "div" => {
                by_class()
                    && node.first_element_child().is_none_or(|first| !first.is("h1, h2, h3, h4"))
            }
            _ => false,
        }
    })
}

/// Whether these classes only say what some sentences of the text are about.
fn is_topic(node: &NodeRef, classes: &str) -> bool {
    let names_part = |class: &str| {
        let is_bare =
            ["bio", "disclaimer", "copyright", "signature", "comments", "imprint"].contains(&class);
        // In `footnote-policy`, the last word says what the thing is.
        let qualifies = class.rsplit_once('-').is_some_and(|(first, last)| {
            NAMES.contains(&first)
                && !first.contains("caption")
                && last.len() > 3
                && last.bytes().all(|byte| byte.is_ascii_lowercase())
                && !has_word(last, PARTS)
        });
        is_bare
            || has_word(class, NAMES) && !qualifies
            || has_word(class, TOPICS) && has_word(class, PARTS)
    };
    let beside_text = || {
        node.ancestors_it(None).any(|outer| outer.has_name("article") || outer.has_name("main"))
            || [node.prev_element_sibling(), node.next_element_sibling()]
                .iter()
                .flatten()
                .any(|it| it.has_name("p"))
    };
    !classes.split_ascii_whitespace().any(names_part)
        && node.qual_name_ref().is_some_and(|name| is_block(&name.local))
        && Measure::of(node).is_prose()
        && beside_text()
        && !node.descendants_it().any(|inner| inner.has_name("input") || inner.has_name("form"))
}

/// Whether the element holds what readers wrote.
pub fn is_comment(node: &NodeRef) -> bool {
    [node.class(), node.id_attr()]
        .iter()
        .flatten()
        .any(|names| has_word(names, &["comment", "comments", "reply", "replies", "answer"]))
}

/// Whether the element's name says that it stands beside the article.
pub fn is_aside(node: &NodeRef) -> bool {
    let Some(element) = node.element_ref() else { return false };
    let names = element
        .attrs
        .iter()
        .filter(|attribute| matches!(&*attribute.name.local, "class" | "id" | "role"));
    let is_named = |class: &str| {
        let is_plain =
            |word: &str| [ASIDES, PARTS, TOPICS].iter().any(|names| has_word(word, names));
        has_word(class, ASIDES) && (!node.has_name("p") || words(class).all(is_plain))
            || has_word(class, TOPICS) && has_word(class, PARTS)
    };
    matches!(&*element.name.local, "aside" | "footer" | "form")
        || names.flat_map(|attribute| attribute.value.split_ascii_whitespace()).any(is_named)
}

/// Several links with no word or space between them, which a style sheet shows only under the pointer.
fn is_hover_card(node: &NodeRef) -> bool {
    let links = node.children_it(false).filter(|child| child.has_name("a"));
    links.count() >= 3 && !node.children_it(false).any(|child| child.is_nonempty_text())
}

fn is_minor(node: &NodeRef) -> bool {
    let size = node.normalized_char_count();
    let holds_text = || {
        node.descendants_it()
            .any(|inner| ["article", "main", "h1"].iter().any(|name| inner.has_name(name)))
    };
    let paragraphs = || {
        node.descendants_it()
            .filter(|inner| inner.has_name("p") && inner.normalized_char_count() > 80)
            .count()
    };
    size < 200 || size < MAX_LENGTH && !holds_text() && paragraphs() < 3
}
