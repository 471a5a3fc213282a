//! What an element's text is like.

use dom_query::{NodeData, NodeRef};
use gistmill_core::split::is_punctuated;

/// The bytes of text within a node.
#[derive(Clone, Copy, Default)]
pub struct Measure {
    pub text: usize,
    pub linked: usize,
    /// Those in blocks that end a sentence and are not mostly links.
    pub prose: usize,
    /// The text and the links that are in no inner block, and whether a sentence ends there.
    loose: (usize, usize, bool),
}

impl Measure {
    pub fn of(node: &NodeRef) -> Self {
        Self::within(node).closed()
    }

    fn within(node: &NodeRef) -> Self {
        let mut sum = node.query_or(Self::default(), |node| match &node.data {
            NodeData::Text { contents } => {
                let text = contents.trim_ascii();
                Self {
                    text: text.len(),
                    loose: (text.len(), 0, is_punctuated(text)),
                    ..Self::default()
                }
            }
            _ => Self::default(),
        });
        for inner in node.children_it(false).map(|child| Self::within(&child)) {
            (sum.text, sum.linked, sum.prose) =
                (sum.text + inner.text, sum.linked + inner.linked, sum.prose + inner.prose);
            sum.loose = (
                sum.loose.0 + inner.loose.0,
                sum.loose.1 + inner.loose.1,
                sum.loose.2 || inner.loose.2,
            );
        }
        match node.qual_name_ref().as_deref().map(|name| &*name.local) {
            Some("a") => {
                Self { linked: sum.text, prose: 0, loose: (sum.loose.0, sum.loose.0, false), ..sum }
            }
            Some(name) if is_block(name) => sum.closed(),
            _ => sum,
        }
    }

    fn closed(self) -> Self {
        let (text, linked, ends_sentence) = self.loose;
        let own = if ends_sentence && text >= 25 && linked * 2 < text { text } else { 0 };
        Self { prose: self.prose + own, loose: (0, 0, false), ..self }
    }

    /// Whether most of the text is sentences.
    pub fn is_prose(self) -> bool {
        self.prose * 2 > self.text
    }
}

pub fn is_block(name: &str) -> bool {
    matches!(
        name,
        "p" | "div"
            | "section"
            | "article"
            | "main"
            | "header"
            | "footer"
            | "aside"
            | "nav"
            | "ul"
            | "ol"
            | "li"
            | "dl"
            | "dt"
            | "dd"
            | "table"
            | "caption"
            | "thead"
            | "tbody"
            | "tfoot"
            | "tr"
            | "td"
            | "th"
            | "figure"
            | "figcaption"
            | "address"
            | "center"
            | "hr"
            | "form"
            | "fieldset"
            | "legend"
            | "details"
            | "summary"
            | "dialog"
            | "blockquote"
            | "pre"
            | "body"
            | "h1"
            | "h2"
            | "h3"
            | "h4"
            | "h5"
            | "h6"
    )
}

/// Whether the element is inline with running text beside it, or within such an element.
pub fn is_in_sentence(node: &NodeRef) -> bool {
    let is_inline =
        |node: &NodeRef| node.qual_name_ref().is_some_and(|name| !is_block(&name.local));
    let is_text =
        |sibling: Option<NodeRef>| sibling.is_some_and(|sibling| sibling.is_nonempty_text());
    let beside_text = |node: &NodeRef| is_text(node.prev_sibling()) || is_text(node.next_sibling());
    is_inline(node)
        && (beside_text(node)
            || node.ancestors_it(Some(3)).take_while(is_inline).any(|outer| beside_text(&outer)))
}
