//! The ways from each choice down to the nodes under it.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::graph::{bottom_up, reversed};
use crate::limits::{MAX_NESTING, MAX_PAIRS};
use crate::model::{Descent, Hierarchy, NodeId};

/// Builds the hierarchy from each node's `members`, which form no cycle. The error is a choice that
/// is past a size limit, and a message.
pub fn of(members: &[Vec<NodeId>]) -> Result<Hierarchy, (NodeId, String)> {
    let mut under = vec![BTreeMap::new(); members.len()];
    let mut depths = vec![0; members.len()];
    let mut pairs = 0;
    for choice in bottom_up(members) {
        depths[choice] =
            members[choice].iter().map(|member| depths[*member] + 1).max().unwrap_or(0);
        if depths[choice] > MAX_NESTING {
            let message = format!(
                "choices nest at most {MAX_NESTING} deep; merge some of those under this one"
            );
            return Err((choice, message));
        }
        under[choice] = descents(choice, &members[choice], &under);
        pairs += under[choice].len();
        if pairs > MAX_PAIRS {
            let message = format!(
                "a grammar has at most {MAX_PAIRS} pairs of a choice and a node under it; nest fewer choices"
            );
            return Err((choice, message));
        }
    }
    Ok(Hierarchy { under, parents: reversed(members) })
}

fn descents(
    choice: NodeId,
    members: &[NodeId],
    under: &[BTreeMap<NodeId, Descent>],
) -> BTreeMap<NodeId, Descent> {
    let mut descents: BTreeMap<NodeId, Descent> = BTreeMap::new();
    let direct = Descent { route: Vec::new(), is_only_route: true };
    for (variant, member) in members.iter().enumerate() {
        for (node, below) in under[*member].iter().chain([(member, &direct)]) {
            let route = [&[(choice, variant)], below.route.as_slice()].concat();
            match descents.entry(*node) {
                Entry::Vacant(place) => drop(place.insert(Descent { route, ..*below })),
                Entry::Occupied(known) => {
                    let known = known.into_mut();
                    known.is_only_route = false;
                    if route.len() < known.route.len() {
                        known.route = route;
                    }
                }
            }
        }
    }
    descents
}
