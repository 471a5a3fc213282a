//! A tree of XML that borrows its source. Names lose their prefixes, and no DTD is read.

use std::borrow::Cow;

use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesStart, Event};

use crate::error::ErrorKind;
use crate::limits;
use crate::nesting::Nesting;

pub struct Element<'a> {
    tag: BytesStart<'a>,
    pub children: Vec<Node<'a>>,
}

pub enum Node<'a> {
    Element(Element<'a>),
    Text(Cow<'a, str>),
}

/// An unnamed element that holds the document's own.
pub fn parse(source: &str) -> Result<Element<'_>, ErrorKind> {
    let damaged = |cause: &dyn std::fmt::Display| {
        ErrorKind::Damaged(format!("its XML is not valid: {cause}"))
    };
    let new = |tag| Element { tag, children: Vec::new() };
    let mut reader = quick_xml::Reader::from_str(source);
    let (mut outer, mut current) = (Vec::new(), new(BytesStart::new("")));
    let mut nesting = Nesting::default();
    for _ in 0..limits::PIECES * 2 {
        let node = match reader.read_event().map_err(|error| damaged(&error))? {
            Event::Start(_) if outer.len() >= limits::NESTING => return Err(ErrorKind::TooDeep),
            Event::Start(tag) => {
                outer.push(std::mem::replace(&mut current, new(tag)));
                continue;
            }
            Event::End(_) => {
                let parent = outer.pop().ok_or_else(|| damaged(&"a tag closes nothing"))?;
                current.children.shrink_to_fit();
                Node::Element(std::mem::replace(&mut current, parent))
            }
            Event::Empty(tag) => Node::Element(new(tag)),
            Event::Text(text) => Node::Text(text.into_inner()),
            Event::CData(text) => Node::Text(text.into_inner()),
            Event::GeneralRef(name) => Node::Text(match name.resolve_char_ref() {
                Ok(Some(c)) => c.to_string().into(),
                _ => resolve_predefined_entity(&name).unwrap_or_default().into(),
            }),
            Event::Eof if outer.is_empty() => return Ok(current),
            Event::Eof => return Err(ErrorKind::Truncated),
            _ => continue,
        };
        nesting.count(outer.len(), if let Node::Text(text) = &node { text.len() } else { 0 })?;
        current.children.push(node);
    }
    Err(ErrorKind::TooComplex)
}

impl<'a> Element<'a> {
    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    /// An attribute's value, by its name with or without its prefix.
    pub fn attribute(&self, name: &str) -> Option<String> {
        let mut attributes = self.tag.attributes();
        let found = attributes.with_checks(false).flatten().find(|attribute| {
            attribute.key.0 == name || attribute.key.local_name().into_inner() == name
        })?;
        Some(unescape(&found.value).ok()?.into_owned())
    }

    /// The value of an attribute that has some prefix, though one without any may share its name.
    pub fn prefixed_attribute(&self, name: &str) -> Option<String> {
        let mut attributes = self.tag.attributes();
        let mut keys = attributes.with_checks(false).flatten().map(|attribute| attribute.key.0);
        self.attribute(keys.find(|key| key.split_once(':').is_some_and(|(_, own)| own == name))?)
    }

    /// The `val` of the element at this path, in which Office Open XML keeps a setting.
    pub fn value(&self, path: &[&str]) -> Option<String> {
        self.at(path)?.attribute("val")
    }

    /// Whether a switch of Office Open XML is on, as it is unless its value says otherwise.
    pub fn is_on(&self) -> bool {
        !matches!(self.attribute("val").as_deref(), Some("0" | "false" | "off"))
    }

    /// The bytes of its tags and its text.
    pub fn size(&self) -> usize {
        let size = |node: &Node| match node {
            Node::Element(element) => element.size(),
            Node::Text(text) => text.len(),
        };
        self.tag.len() + self.children.iter().map(size).sum::<usize>()
    }

    pub fn elements(&self) -> impl DoubleEndedIterator<Item = &Self> {
        self.children.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    /// The element at this path of names below it.
    pub fn at(&self, path: &[&str]) -> Option<&Self> {
        path.iter()
            .try_fold(self, |parent, name| parent.elements().find(|child| child.name() == *name))
    }

    /// The elements of this name below it, in order, but for those within one of them.
    pub fn all<'s>(&'s self, name: &'s str) -> impl Iterator<Item = &'s Self> {
        let mut stack: Vec<_> = self.elements().rev().collect();
        std::iter::from_fn(move || {
            loop {
                let element = stack.pop()?;
                if element.name() == name {
                    return Some(element);
                }
                stack.extend(element.elements().rev());
            }
        })
    }

    /// All the text within it.
    pub fn text(&self) -> String {
        if let [Node::Text(only)] = &self.children[..] {
            return only.to_string();
        }
        let text = |node: &Node| match node {
            Node::Element(element) => element.text(),
            Node::Text(text) => text.to_string(),
        };
        self.children.iter().map(text).collect()
    }
}
