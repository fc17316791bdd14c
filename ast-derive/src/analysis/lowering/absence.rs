//! Finds the nodes of the source that no default method should meet. Their methods need not be
//! written, and panic.

use super::names::node_named;
use crate::analysis::graph::{bottom_up, reachable};
use crate::errors::Errors;
use crate::model::lowering::{Absence, Request};
use crate::model::{Grammar, Node, NodeId};

/// For each node of the source, why it is absent, if it is.
pub fn of(
    request: &Request,
    namesakes: &[Option<NodeId>],
    errors: &mut Errors,
) -> Vec<Option<Absence>> {
    let source = &request.source.grammar;
    let mut absences = vec![None; source.nodes.len()];
    for ident in &request.unreachable {
        if let Some(node) = node_named(&request.source, ident, errors) {
            absences[node] = Some(Absence::Declared);
        }
    }
    let members = super::results::members(source);
    let is_grouping = groupings(source, &members);
    for id in bottom_up(&members).into_iter().rev() {
        let parents = &source.hierarchy.parents[id];
        if parents.is_empty() || absences[id].is_some() {
            continue;
        }
        let is_declared = |parent: &NodeId| absences[*parent] == Some(Absence::Declared);
        let leads_nowhere = |parent: &NodeId| is_grouping[*parent] || absences[*parent].is_some();
        if parents.iter().all(is_declared) && !source.holding.is_in_field[id] {
            absences[id] = Some(Absence::Declared);
        } else if parents.iter().all(leads_nowhere) && namesakes[id].is_none() {
            absences[id] = Some(Absence::OnlyGrouped);
        }
    }
    absences
}

/// For each node, whether it is a choice that only groups nodes that stand elsewhere, as
/// `enum Identifier { Name(Name), Label(Label) }` does if no field holds an `Identifier`. A choice
/// that is the only way to one of its productions is a root, and not a grouping.
fn groupings(grammar: &Grammar, members: &[Vec<NodeId>]) -> Vec<bool> {
    let in_fields = (0..members.len()).filter(|id| grammar.holding.is_in_field[*id]);
    let is_held = reachable(members, in_fields, |_| true);
    let is_grouping = |node: &Node| {
        node.is_choice()
            && !is_held[node.id]
            && grammar.under(node).all(|it| it.is_choice() || is_held[it.id])
    };
    let is_grouping: Vec<bool> = grammar.nodes.iter().map(is_grouping).collect();
    // A root's members are lowered with it, whatever else they are.
    let others = (0..members.len()).filter(|id| !is_grouping[*id]);
    reachable(members, others, |_| true).into_iter().map(|is_met| !is_met).collect()
}
