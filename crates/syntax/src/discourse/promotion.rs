//! Rhetorical trees, and the promotion of nuclei that scores their units.

/// A node of a rhetorical tree.
#[derive(Debug, Clone, Copy)]
pub struct Node {
    pub parent: Option<usize>,
    pub nucleus: bool,
}

/// A unit of a tree in dependency form: a satellite of its head, or a nucleus beside it.
#[derive(Debug, Clone, Copy)]
pub struct Link {
    pub head: Option<usize>,
    pub nucleus: bool,
}

/// The nodes of a tree in dependency form. The first are the units' leaves. A unit with dependents is
/// the nucleus of a node that has it and them for children.
pub fn nodes_of(links: &[Link]) -> Vec<Node> {
    let mut spans = vec![None; links.len()];
    let mut count = links.len();
    for head in links.iter().filter_map(|link| link.head) {
        spans[head].get_or_insert_with(|| (count, count += 1).0);
    }
    let mut nodes = vec![Node { parent: None, nucleus: true }; count];
    for (unit, link) in links.iter().enumerate() {
        nodes[unit].parent = spans[unit];
        nodes[spans[unit].unwrap_or(unit)] =
            Node { parent: link.head.and_then(|head| spans[head]), nucleus: link.nucleus };
    }
    nodes
}

/// For each node, the tree's depth less the level of the highest node that it is promoted to. None if
/// some node does not lead to a root.
pub fn promotion_scores(nodes: &[Node]) -> Option<Vec<usize>> {
    let mut children = vec![Vec::new(); nodes.len()];
    let mut waiting = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        node.parent.map_or(&mut waiting, |parent| &mut children[parent]).push(index);
    }
    // Each node's own level, and that of the highest node whose promotion set holds its own.
    let (mut levels, mut reached) = (vec![(0, 0); nodes.len()], 0);
    while let Some(index) = waiting.pop() {
        let (level, promoted) = levels[index];
        for &child in &children[index] {
            levels[child] = (level + 1, if nodes[child].nucleus { promoted } else { level + 1 });
        }
        waiting.extend(&children[index]);
        reached += 1;
    }
    let depth = levels.iter().map(|(level, _)| level + 1).max()?;
    (reached == nodes.len()).then(|| levels.iter().map(|(_, promoted)| depth - promoted).collect())
}
