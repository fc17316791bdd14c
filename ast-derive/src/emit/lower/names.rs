//! The names of a lowering's methods.

use std::collections::{BTreeMap, HashSet};

use proc_macro2::Ident;

use crate::model::NodeId;
use crate::model::lowering::Lowering;
use crate::model::names::located;

/// What follows `lower_` or `rebuild_`.
pub struct Stem {
    text: String,
    /// The node that causes the method, at which the compiler reports a missing one.
    cause: Ident,
}

pub struct Names {
    pub nodes: Vec<Stem>,
    pub lists: BTreeMap<NodeId, Stem>,
    pub pairs: BTreeMap<(NodeId, NodeId), Stem>,
}

impl Stem {
    pub fn lower(&self) -> Ident {
        self.after("lower")
    }

    pub fn rebuild(&self) -> Ident {
        self.after("rebuild")
    }

    pub fn after(&self, verb: &str) -> Ident {
        located(&format!("{verb}_{}", self.text), &self.cause)
    }
}

impl Names {
    /// Beside a node `StmtList`, the lists of `Stmt` get `lower_stmt_list_`.
    pub fn new(lowering: &Lowering) -> Self {
        let request = &lowering.request;
        let (source, target) = (&request.source.grammar.nodes, &request.target.grammar.nodes);
        let conversions = request.conversions.iter().map(|it| it.ident.to_string());
        let mut taken: HashSet<String> =
            conversions.filter_map(|name| Some(name.strip_prefix("lower_")?.to_owned())).collect();
        let mut stem = |node: NodeId, suffix: &str, cause: NodeId| {
            let mut text = format!("{}{suffix}", source[node].snake);
            while !taken.insert(text.clone()) {
                text.push('_');
            }
            Stem { text, cause: source[cause].ident.clone() }
        };
        let nodes = source.iter().map(|node| stem(node.id, "", node.id)).collect();
        let lists = lowering.lists.iter().map(|&node| (node, stem(node, "_list", node))).collect();
        let pairs = lowering.pairs.iter().map(|(&(from, to), &holder)| {
            ((from, to), stem(from, &format!("_to_{}", target[to].snake), holder))
        });
        Names { nodes, lists, pairs: pairs.collect() }
    }
}
