//! Which nodes hold which, and so which need the stack guard.

use super::graph::{bottom_up, reversed};
use crate::model::{Holding, Node, NodeId, Slot};

/// How many levels of nodes a walk may descend without checking the stack.
const UNGUARDED_HEIGHT: usize = 16;

pub fn of(nodes: &[Node], slots: &[Slot]) -> Holding {
    let held = |node: &Node| {
        let in_fields = node.children().flat_map(|(_, slot)| &slots[slot].nodes).copied();
        node.members().iter().map(|member| member.node).chain(in_fields).collect()
    };
    let edges: Vec<Vec<NodeId>> = nodes.iter().map(held).collect();
    // A successor that has no height yet is on a cycle.
    let mut heights = vec![usize::MAX; edges.len()];
    for id in bottom_up(&edges) {
        heights[id] =
            edges[id].iter().map(|held| heights[*held].saturating_add(1)).max().unwrap_or(0);
    }
    let mut is_in_field = vec![false; nodes.len()];
    slots.iter().flat_map(|slot| &slot.nodes).for_each(|id| is_in_field[*id] = true);
    Holding {
        holders: reversed(&edges),
        is_in_field,
        is_deep: heights.iter().map(|height| *height > UNGUARDED_HEIGHT).collect(),
    }
}
