//! Which nodes hold which, and what follows for the stack guard and for comparing.

use super::graph::{bottom_up, reachable, reversed};
use crate::model::{Field, Form, Holder, Holding, Node, NodeId, Shape, Slot};

/// How many levels of nodes a walk may descend without checking the stack.
const UNGUARDED_HEIGHT: usize = 16;

pub fn of(nodes: &[Node], slots: &[Slot], hook_count: usize) -> Holding {
    let mut is_in_field = vec![false; nodes.len()];
    let mut edges: Vec<Vec<NodeId>> = vec![Vec::new(); nodes.len() + hook_count];
    for node in nodes {
        edges[node.id].extend(node.members().iter().map(|member| member.node));
        for (_, slot) in node.walked() {
            slots[slot].nodes.iter().for_each(|id| is_in_field[*id] = true);
            edges[node.id].extend(&slots[slot].nodes);
            edges[node.id].extend(slots[slot].hooks.iter().map(|hook| nodes.len() + hook));
        }
    }
    let holders = reversed(&edges);
    let has_ignored = with_ignored_parts(slots);
    let is_ignored = |field: &Field| field.is_meta() || has_ignored[field.slot];
    let annotated = nodes.iter().filter(|node| node.fields().iter().any(is_ignored));
    Holding {
        has_metadata: reachable(&holders, annotated.map(|node| node.id), |_| true),
        is_deep: is_deep(&edges),
        holders,
        is_in_field,
    }
}

/// For each node, whether trees below it can be deep enough to need the stack guard. `edges` lists
/// the nodes that each node holds.
pub fn is_deep(edges: &[Vec<NodeId>]) -> Vec<bool> {
    // A successor that has no height yet is on a cycle.
    let mut heights = vec![usize::MAX; edges.len()];
    for id in bottom_up(edges) {
        heights[id] =
            edges[id].iter().map(|held| heights[*held].saturating_add(1)).max().unwrap_or(0);
    }
    heights.iter().map(|height| *height > UNGUARDED_HEIGHT).collect()
}

/// For each slot, whether a wrapper or a user's container in it may hold data that `content_eq`
/// ignores, such as the span of a `Spanned<Expr>`.
fn with_ignored_parts(slots: &[Slot]) -> Vec<bool> {
    let ignores = |slot: &Slot, shape: &Shape| match (&shape.form, &slot.wrapper) {
        (Form::Held(Holder::Container { is_standard: false, .. }, _), None) => true,
        (Form::Cases(cases), Some(wrapper)) => {
            wrapper.has_container
                || cases.iter().flat_map(|case| &case.parts).any(|part| part.is_meta)
        }
        (Form::Sequence(_), Some(wrapper)) => wrapper.has_container,
        _ => false,
    };
    let edges: Vec<Vec<usize>> = slots.iter().map(|slot| slot.wrappers().collect()).collect();
    let starts = (0..slots.len())
        .filter(|id| slots[*id].shape.walk().into_iter().any(|shape| ignores(&slots[*id], shape)));
    reachable(&reversed(&edges), starts, |_| true)
}
