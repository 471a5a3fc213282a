//! A rhetorical tree that the caller supplies.

use gistmill_core::{Document, Span};
use serde_json::Value;

use super::promotion::{Link, Node, nodes_of, promotion_scores};

/// A unit's document, its place there, and its score.
type Scored = (usize, Span, usize);

fn is_nucleus(node: &Value, by_default: bool) -> Result<bool, String> {
    match node["role"].as_str().map(str::to_lowercase).as_deref() {
        Some("nucleus" | "n") => Ok(true),
        Some("satellite" | "s") => Ok(false),
        None if node["role"].is_null() => Ok(by_default),
        _ => Err(format!("has the role {}; give \"nucleus\" or \"satellite\"", node["role"])),
    }
}

/// A tree's nodes, and its units in order, each with its node and its text.
type Read<'a> = (Vec<Node>, Vec<(usize, &'a str)>);

fn nested(root: &Value) -> Result<Read<'_>, String> {
    let (mut nodes, mut units, mut waiting) = (Vec::new(), Vec::new(), vec![(root, None)]);
    while let Some((node, parent)) = waiting.pop() {
        let index = nodes.len();
        nodes.push(Node { parent, nucleus: is_nucleus(node, true)? });
        match (node["text"].as_str(), node["children"].as_array()) {
            (Some(text), None) => units.push((index, text)),
            (None, Some(children)) if !children.is_empty() => {
                waiting.extend(children.iter().rev().map(|child| (child, Some(index))))
            }
            _ => {
                return Err(
                    "has a node without either `text` or `children`; give each one of them".into(),
                );
            }
        }
    }
    Ok((nodes, units))
}

fn listed(list: &[Value]) -> Result<Read<'_>, String> {
    let (mut links, mut units) = (Vec::new(), Vec::new());
    for (index, unit) in list.iter().enumerate() {
        let head =
            unit["head"].as_u64().map(|head| head as usize).filter(|&head| head <= list.len());
        let (Some(text), Some(head)) = (unit["text"].as_str(), head) else {
            return Err(format!(
                "has a wrong unit {}; give it `text`, and a `head` from 0 to {}",
                index + 1,
                list.len()
            ));
        };
        let joint = unit["relation"].as_str().is_some_and(|name| name.ends_with("_m"));
        links.push(Link { head: head.checked_sub(1), nucleus: is_nucleus(unit, joint)? });
        units.push((index, text));
    }
    Ok((nodes_of(&links), units))
}

fn letters(text: &str) -> impl Iterator<Item = (usize, char)> {
    let letters = text.char_indices().filter(|(_, c)| c.is_alphanumeric());
    letters.flat_map(|(at, c)| c.to_lowercase().map(move |lower| (at, lower)))
}

/// Its units, in order. An error goes on from the words `the discourse tree`.
pub fn scored(tree: &Value, documents: &[Document]) -> Result<Vec<Scored>, String> {
    let parsed;
    let tree = match tree {
        // A cell of a CSV file is a string.
        Value::String(json) => {
            parsed =
                serde_json::from_str(json).map_err(|error| format!("is not JSON ({error})"))?;
            &parsed
        }
        tree => tree,
    };
    let (nodes, units) = tree.as_array().map_or_else(|| nested(tree), |list| listed(list))?;
    let scores = promotion_scores(&nodes).ok_or(
        "is empty or has a circle; every unit's heads must lead to a root, whose head is 0",
    )?;
    // The documents' letters, and where each byte of them came from.
    let (mut all, mut places) = (String::new(), Vec::new());
    for (document, text) in documents.iter().map(Document::text).enumerate() {
        for (at, letter) in letters(text) {
            all.push(letter);
            places.resize(all.len(), (document as u32, at as u32));
        }
    }
    let (mut scored, mut passed) = (Vec::new(), 0);
    for (number, (node, text)) in (1..).zip(units) {
        let own: String = letters(text).map(|(_, letter)| letter).collect();
        let start = passed + all[passed..].find(&own).ok_or_else(|| {
                let opening = &text[..text.floor_char_boundary(40)];
                format!("has unit {number}, `{opening}`, which is not in the text after unit {}; give the text that the tree was made of", number - 1)
            })?;
        passed = start + own.len();
        if let [(document, first), .., (_, last)] | [(document, first @ last)] =
            places[start..passed]
        {
            scored.push((
                document as usize,
                (first as usize..last as usize + 1).into(),
                scores[node],
            ));
        }
    }
    Ok(scored)
}
