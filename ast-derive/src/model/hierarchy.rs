//! Which nodes can stand in which choices, and by what routes.

use std::collections::BTreeMap;

use super::NodeId;

/// Each list is by node.
#[derive(Default)]
pub struct Hierarchy {
    /// Every node under a choice.
    pub under: Vec<BTreeMap<NodeId, Descent>>,
    /// The choices that hold it directly.
    pub parents: Vec<Vec<NodeId>>,
}

/// The ways from one choice down to one node.
#[derive(Clone)]
pub struct Descent {
    /// The shortest route, and of those the first declared. The outermost step comes first.
    pub route: Vec<Step>,
    pub is_only_route: bool,
}

/// A choice, and the position of one of its variants.
pub type Step = (NodeId, usize);

impl Hierarchy {
    /// Whether `node` is `choice`, or can stand in it.
    pub fn fits(&self, node: NodeId, choice: NodeId) -> bool {
        node == choice || self.under[choice].contains_key(&node)
    }

    /// The shortest way from `choice` down to `node`, which fits it.
    pub fn route(&self, node: NodeId, choice: NodeId) -> &[Step] {
        self.under[choice].get(&node).map_or(&[], |descent| &descent.route)
    }

    /// Whether `member` and every node under it can stand in `choice`, each in just one way.
    pub fn has_one_route(&self, member: NodeId, choice: NodeId) -> bool {
        let is_single = |id| self.under[choice].get(id).is_some_and(|it| it.is_only_route);
        self.under[member].keys().chain([&member]).all(is_single)
    }

    /// Whether each node under `choice` has one route.
    pub fn is_tree(&self, choice: NodeId) -> bool {
        self.under[choice].values().all(|descent| descent.is_only_route)
    }
}
