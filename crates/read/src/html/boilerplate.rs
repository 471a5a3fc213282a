//! Boilerplate and hidden elements, as their tags and attributes show them.

use dom_query::{Document, NodeRef};

/// Words in a class, an id or a role that name boilerplate.
#[rustfmt::skip]
const NAMES: &[&str] = &[
    "caption", "figcaption", "credit", "credits", "byline", "dateline", "timestamp", "breadcrumb",
    "breadcrumbs", "cookie", "cookies", "consent", "newsletter", "subscribe", "promo", "advert",
    "advertisement", "share", "sharing", "social", "related", "tags", "toc", "navigation", "navbox",
    "pagination", "footnote", "footnotes", "endnotes", "rearnotes", "boilerplate", "copyright",
    "colophon", "imprint", "titlepage", "bibliography", "reflist", "hatnote", "infobox", "pullquote",
    "bio", "disclaimer", "signature", "contentinfo", "dialog", "comments",
];
/// Those that name an inline marker. Any other word there may be one that the sentence needs.
const INLINE_NAMES: &[&str] =
    &["noteref", "pagenum", "pageno", "pagebreak", "editsection", "headerlink", "fnanchor"];
/// Elements whose text is never part of the prose.
#[rustfmt::skip]
const INVISIBLE: &[&str] = &[
    "head", "script", "style", "noscript", "template", "svg", "iframe", "object", "video", "audio",
    "canvas", "button", "select", "textarea", "del", "s", "strike", "rt", "rp", "annotation",
];
/// A wrapper of the whole text may have a class such as `has-share-bar`, and is longer than this.
const MAX_LENGTH: usize = 1200;

/// Whether the page belongs to a site, with menus or scripts around its text.
pub fn is_site(page: &Document) -> bool {
    let links = page.select("body a[href]");
    let linked: usize = links.nodes().iter().map(NodeRef::normalized_char_count).sum();
    page.select_single("script[src], nav, aside, footer, form, iframe, [id*=comment], [class*=comment], [id*=sidebar], [class*=sidebar], [id*=footer], [class*=footer]").exists()
        || linked * 10 > page.body().map_or(0, |body| body.normalized_char_count())
}

/// Removes boilerplate before Readability runs, since that drops the attributes that identify it.
pub fn remove(page: &Document) {
    let mut stack: Vec<_> = page.body().map_or_default(|body| body.element_children());
    while let Some(node) = stack.pop() {
        let name = node.node_name().unwrap_or_default();
        if is_hidden(&node, &name) || is_boilerplate(&node, &name) {
            node.remove_from_parent();
        } else {
            if is_in_sentence(&node, &name) {
                // Or Readability would take `<a class="related">` for boilerplate, and drop its words.
                node.remove_attrs(&["class", "id"]);
            }
            stack.extend(node.element_children());
        }
    }
}

/// Whether the element shows no text, or only what is struck out.
pub fn is_hidden(node: &NodeRef, name: &str) -> bool {
    let styled_away = |style: &str| style.replace(' ', "").contains("display:none");
    INVISIBLE.contains(&name)
        || name != "body" && (node.has_attr("hidden") || node.attr("style").is_some_and(|style| styled_away(&style)))
        // A page that a script reveals hides all of its text.
        && node.normalized_char_count() < MAX_LENGTH
        || name == "a" && matches!(node.text().trim(), "§" | "¶" | "#" | "↩")
        || name == "sup" && node.first_element_child().is_some_and(|child| child.has_name("a"))
}

/// Whether the element is boilerplate.
pub fn is_boilerplate(node: &NodeRef, name: &str) -> bool {
    if matches!(name, "nav" | "figcaption" | "caption" | "address" | "dialog") {
        return true;
    }
    if name == "span" && is_hover_card(node) {
        return true;
    }
    let beside = if is_in_sentence(node, name) { &[] } else { NAMES };
    let known = || INLINE_NAMES.iter().chain(beside);
    let names = |attribute: &str| {
        node.attr(attribute).is_some_and(|value| {
            let mut words = value.split(|c: char| !c.is_ascii_alphabetic());
            words.any(|word| known().any(|name| name.eq_ignore_ascii_case(word)))
        })
    };
    // An id is often made from a heading's words, as in `related-work`.
    let by_id = || {
        name == "div"
            && names("id")
            && node.first_element_child().is_none_or(|first| !first.is("h1, h2, h3, h4"))
    };
    match name {
        "html" | "body" | "main" | "article" | "h1" => false,
        _ if names("epub:type") || names("role") => true,
        _ => (matches!(name, "aside" | "footer") || names("class") || by_id()) && is_minor(node),
    }
}

/// Whether the element is inline with running text beside it, or within such an element.
fn is_in_sentence(node: &NodeRef, name: &str) -> bool {
    const PHRASES: [&str; 8] = ["a", "span", "em", "strong", "b", "i", "time", "code"];
    let is_text =
        |sibling: Option<NodeRef>| sibling.is_some_and(|sibling| sibling.is_nonempty_text());
    let beside_text = |node: &NodeRef| is_text(node.prev_sibling()) || is_text(node.next_sibling());
    let mut outer = node
        .ancestors_it(Some(3))
        .take_while(|outer| PHRASES.iter().any(|name| outer.has_name(name)));
    PHRASES.contains(&name) && (beside_text(node) || outer.any(|outer| beside_text(&outer)))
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
