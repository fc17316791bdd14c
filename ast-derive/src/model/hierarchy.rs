//! Which nodes can stand in which choices, and by what routes.

use std::collections::BTreeMap;

use super::NodeId;

/// How choices nest. Each list is indexed by `NodeId`.
#[derive(Default)]
pub struct Hierarchy {
    /// For a choice, its members, their members and so on, each with the way down to it. Empty for
    /// a production.
    pub under: Vec<BTreeMap<NodeId, Descent>>,
    /// The choices that have the node as a direct member.
    pub parents: Vec<Vec<NodeId>>,
}

/// The ways from one choice down to one node.
#[derive(Clone)]
pub struct Descent {
    /// The shortest route, outermost step first. If several are as short, the first declared wins.
    pub route: Vec<Step>,
    pub is_only_route: bool,
}

/// One step of a route: a choice, and the index of the variant that is taken. The route to the
/// `int` in `Expr::Lit(Lit::Int(int))` has two.
pub type Step = (NodeId, usize);

impl Hierarchy {
    /// Whether `node` is `choice`, or can stand in it.
    pub fn fits(&self, node: NodeId, choice: NodeId) -> bool {
        node == choice || self.under[choice].contains_key(&node)
    }

    /// The shortest route from `choice` down to `node`. Empty if they are one node, or if `node`
    /// does not fit `choice`.
    pub fn route(&self, node: NodeId, choice: NodeId) -> &[Step] {
        self.under[choice].get(&node).map_or(&[], |descent| &descent.route)
    }

    /// Whether `member` and every node under it can stand in `choice`, each in just one way.
    pub fn has_one_route(&self, member: NodeId, choice: NodeId) -> bool {
        let is_single = |id| self.under[choice].get(id).is_some_and(|it| it.is_only_route);
        self.under[member].keys().chain([&member]).all(is_single)
    }

    /// Whether only one route leads from `choice` to each node under it.
    pub fn is_tree(&self, choice: NodeId) -> bool {
        self.under[choice].values().all(|descent| descent.is_only_route)
    }
}
