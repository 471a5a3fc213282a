//! The article among a site's menus and teasers.
//!
//! Readability says where it is, on a copy of the page. It also drops parts of it: sections beside the
//! largest, and whatever has an unlucky class. So the page itself is pruned, and those parts stay.

use dom_query::{Document, NodeId, NodeRef};
use dom_smoothie::Readability;
use foldhash::HashSet;

use super::boilerplate::{is_aside, is_comment};
use super::text::{Measure, is_block};

pub struct Article {
    pub page: Document,
    /// More prose was left out than kept.
    pub is_lesser_part: bool,
}

/// The page with nothing but its article, or all of it if it has none. Under a story, comments stand
/// aside; on any other page, such as a ticket or a forum, they are a part of the text if they are many.
pub fn extract(mut reader: Readability, is_story: bool) -> Article {
    let page = reader.doc.clone();
    let found = reader.parse().ok().map(|_| reader.doc.select_single("#readability-page-1"));
    let (Some(article), Some(body)) =
        (found.and_then(|found| found.nodes().first().copied()), page.body())
    else {
        return Article { page, is_lesser_part: false };
    };
    // A node has the same id in both copies.
    let mut chosen = HashSet::default();
    for text in article.descendants_it().filter(NodeRef::is_nonempty_text) {
        let lineage = std::iter::successors(page.tree.get(&text.id), NodeRef::parent);
        lineage.take_while(|node| chosen.insert(node.id)).for_each(drop);
    }
    let (whole, mut pruner) =
        (Measure::of(&body).prose, Pruner { chosen, doubtful: Vec::new(), comments: Vec::new() });
    pruner.prune(&body, false, false);
    let prose = |nodes: &[NodeRef]| nodes.iter().map(|node| Measure::of(node).prose).sum::<usize>();
    let (doubtful, comments) = (prose(&pruner.doubtful), prose(&pruner.comments));
    let mut kept = Measure::of(&body).prose - doubtful - comments;
    // Prose away from the article is a teaser or a notice, unless there is more of it than of the article.
    for (nodes, size, stays) in [
        (&pruner.doubtful, doubtful, doubtful > kept),
        (&pruner.comments, comments, !is_story && comments * 3 > kept),
    ] {
        match stays {
            true => kept += size,
            false => nodes.iter().for_each(NodeRef::remove_from_parent),
        }
    }
    Article { page, is_lesser_part: kept * 2 < whole }
}

struct Pruner<'a> {
    /// The text that Readability chose, and all that it stands in.
    chosen: HashSet<NodeId>,
    /// Prose that stands apart from it.
    doubtful: Vec<NodeRef<'a>>,
    comments: Vec<NodeRef<'a>>,
}

impl<'a> Pruner<'a> {
    /// `inside` says that the node lies within the least element that holds all that was chosen, and
    /// `in_main` that the page marks it as its main content.
    fn prune(&mut self, node: &NodeRef<'a>, inside: bool, in_main: bool) {
        let children = node.children();
        let mut chosen = children.iter().filter(|child| self.chosen.contains(&child.id));
        let (first, inside) = (chosen.next().copied(), inside || chosen.next().is_some());
        let in_main = in_main
            || node.has_name("main")
            || node.has_name("article")
            || node.attr("role").is_some_and(|role| &*role == "main");
        let is_inline =
            |node: &NodeRef| node.qual_name_ref().is_none_or(|name| !is_block(&name.local));
        for run in children.chunk_by(|a, b| is_inline(a) && is_inline(b)) {
            let is_chosen = run.iter().any(|child| self.chosen.contains(&child.id));
            for child in run {
                if self.chosen.contains(&child.id) {
                    self.prune(child, inside, in_main);
                } else if !is_chosen {
                    let is_twin = first.is_some_and(|first| {
                        first.node_name() == child.node_name() && first.class() == child.class()
                    });
                    let is_part = child.has_name("p") || child.has_name("section");
                    self.judge(child, inside || in_main && (is_twin || is_part));
                }
            }
        }
    }

    /// Keeps what is prose or a table in a part that Readability dropped, if the part `belongs`.
    fn judge(&mut self, node: &NodeRef<'a>, belongs: bool) {
        let measure = Measure::of(node);
        let is_table = belongs && measure.linked * 2 < measure.text && node.has_name("table");
        let is_teaser = || {
            node.descendants_it().any(|inner| {
                let is_heading = ["h2", "h3", "h4"].iter().any(|name| inner.has_name(name));
                inner.has_name("form")
                    || inner.has_name("h1") && belongs
                    || is_heading && {
                        let heading = Measure::of(&inner);
                        heading.linked * 2 > heading.text
                    }
            })
        };
        if measure.text == 0 || is_table {
        } else if measure.prose > 0 && is_comment(node) {
            self.comments.push(*node);
        } else if measure.prose == 0 || is_aside(node) {
            node.remove_from_parent();
        } else if !measure.is_prose() || node.descendants_it().any(|inner| is_aside(&inner)) {
            node.children().iter().for_each(|child| self.judge(child, false));
        } else if is_teaser() {
            node.remove_from_parent();
        } else if !belongs {
            self.doubtful.push(*node);
        }
    }
}
