//! The rules of a page's own style sheets that hide, strike or shift text.
//!
//! A site's sheets have thousands of rules, and few matter here. Those are indexed by the last class, id
//! or tag of their selector, which is parsed only when an element has that key.

use std::cell::OnceCell;

use dom_query::{Matcher, NodeRef};
use foldhash::{HashMap, HashSet};

use crate::css;
use crate::flow::Look;

/// No more rules are tried for one key.
const RULES_PER_KEY: usize = 16;

struct Rule<'a> {
    selector: &'a str,
    matcher: OnceCell<Option<Matcher>>,
    declarations: &'a str,
    order: usize,
}

#[derive(Default)]
pub struct Sheet<'a> {
    rules: HashMap<&'a str, Vec<Rule<'a>>>,
    /// The keys that some rule shows, perhaps on a wider screen or under the pointer.
    shown: HashSet<&'a str>,
    count: usize,
}

impl<'a> Sheet<'a> {
    /// Adds the rules of a sheet that has no comments.
    pub fn add(&mut self, source: &'a str) {
        let (mut start, mut preludes) = (0, Vec::new());
        for at in memchr::memchr2_iter(b'{', b'}', source.as_bytes()) {
            let piece = &source[std::mem::replace(&mut start, at + 1)..at];
            if source.as_bytes()[at] == b'{' {
                preludes.push(piece);
            } else if let Some(selectors) = preludes.pop().filter(|_| css::may_matter(piece)) {
                let is_conditional = preludes.len() > 8
                    || preludes.iter().any(|outer| {
                        !outer.trim_start().starts_with("@layer") && outer.trim() != "@media screen"
                    });
                for selector in selectors.rsplit(';').next().unwrap_or(selectors).split(',') {
                    self.add_rule(selector.trim(), piece, is_conditional);
                }
            }
        }
    }

    fn add_rule(&mut self, selector: &'a str, declarations: &'a str, is_conditional: bool) {
        let subject = selector.rsplit([' ', '>', '+', '~', '\n']).next().unwrap_or(selector);
        let subject = subject.split([':', '[']).next().unwrap_or(subject);
        let mut keys = subject.split(['.', '#']).filter(|key| !key.is_empty());
        let Some(key) = keys.next_back() else { return };
        if css::shows(declarations) {
            self.shown.insert(key);
        }
        if !is_conditional && !selector.contains("::") {
            let rules = self.rules.entry(key).or_default();
            self.count += 1;
            if rules.len() < RULES_PER_KEY {
                rules.push(Rule {
                    selector,
                    matcher: OnceCell::new(),
                    declarations,
                    order: self.count,
                });
            }
        }
    }

    /// The look that the rules give an element with this tag, id and classes. A later rule wins.
    pub fn look<'k>(&self, node: &NodeRef, keys: impl Iterator<Item = &'k str> + Clone) -> Look {
        if self.rules.is_empty() {
            return Look::default();
        }
        let mut rules: Vec<_> =
            keys.clone().take(32).filter_map(|key| self.rules.get(key)).flatten().collect();
        rules.sort_by_key(|rule| rule.order);
        let mut look = Look::default();
        for rule in rules {
            let own = css::look(rule.declarations);
            let matches = || {
                let matcher = rule.matcher.get_or_init(|| Matcher::new(rule.selector).ok());
                matcher.as_ref().is_some_and(|matcher| node.is_match(matcher))
            };
            if own.over(look) != look && (look != Look::default() || own.matters()) && matches() {
                look = own.over(look);
            }
        }
        if look.hidden == Some(true) && keys.skip(1).any(|key| self.shown.contains(key)) {
            look.hidden = None;
        }
        look
    }
}

/// A sheet without its comments.
pub fn uncommented(source: &str) -> String {
    let mut pieces = source.split("/*");
    let first = pieces.next().unwrap_or_default().replace("<!--", "");
    pieces.fold(first, |text, piece| text + piece.split_once("*/").map_or("", |(_, rest)| rest))
}
