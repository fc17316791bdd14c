//! What each `lower_n` returns.

use crate::analysis::graph::{bottom_up, reachable};
use crate::model::{Arity, Grammar, NodeId};

/// For each node of the source, the target's node that `lower_n` returns, and its arity. `None` if
/// the target lacks the node, and no choice above it has a result.
///
/// `places` has, for each node that fields of both grammars hold, what all those fields allow.
pub fn of(
    source: &Grammar,
    target: &Grammar,
    namesakes: &[Option<NodeId>],
    places: &[Option<Arity>],
) -> Vec<Option<(NodeId, Arity)>> {
    let held = (0..target.nodes.len()).filter(|id| target.holding.is_in_field[*id]);
    let is_used = reachable(&members(target), held, |_| true);
    let order = bottom_up(&members(source));
    let mut results: Vec<Option<(NodeId, Arity)>> = vec![None; source.nodes.len()];
    for &id in order.iter().rev() {
        let parents = source.hierarchy.parents[id].iter().filter_map(|parent| results[*parent]);
        let (choices, arities): (Vec<NodeId>, Vec<Arity>) = parents.unzip();
        let result = match (namesakes[id], places[id]) {
            (Some(namesake), Some(_)) => Some(namesake),
            (namesake, _) => result_in(target, namesake, &choices),
        };
        results[id] = result.map(|result| {
            let limits = choices.iter().zip(arities).filter_map(|(choice, arity)| {
                (is_used[*choice] && target.hierarchy.fits(result, *choice)).then_some(arity)
            });
            let most = target.contexts[result].as_ref().map_or(Arity::ONE, |context| context.arity);
            let arity = limits.chain(places[id]).fold(most, |arity, limit| Arity {
                absence: arity.absence && limit.absence,
                many: arity.many && (limit.many || target.nodes[result].packs()),
            });
            (result, arity)
        });
    }
    // If no field holds a choice, nothing limits its arity. It then returns whatever its members
    // do.
    for id in order {
        let Some((choice, own)) = results[id].filter(|(choice, _)| !is_used[*choice]) else {
            continue;
        };
        let members = source.nodes[id].members().iter().filter_map(|member| results[member.node]);
        let fitting = members.filter(|(result, _)| target.hierarchy.fits(*result, choice));
        let arity = fitting.fold(own, |all, (_, arity)| Arity {
            absence: all.absence || arity.absence,
            many: all.many || arity.many,
        });
        results[id] = Some((choice, arity));
    }
    results
}

pub fn members(grammar: &Grammar) -> Vec<Vec<NodeId>> {
    grammar.nodes.iter().map(|node| node.members().iter().map(|it| it.node).collect()).collect()
}

/// What `lower_n` returns for a node whose parent choices return `choices`. For `Add` in `Expr`,
/// that is the target's `Expr`.
fn result_in(target: &Grammar, namesake: Option<NodeId>, choices: &[NodeId]) -> Option<NodeId> {
    let hierarchy = &target.hierarchy;
    let fits_all = |node: NodeId, all: &[NodeId]| all.iter().all(|it| hierarchy.fits(node, *it));
    let mut kept = choices.to_vec();
    kept.retain(|choice| namesake.is_some_and(|namesake| hierarchy.fits(namesake, *choice)));
    let Some(mut result) = namesake.filter(|_| !kept.is_empty()) else {
        let narrowest = choices.iter().find(|choice| fits_all(**choice, choices));
        return narrowest.or(choices.first()).copied().or(namesake);
    };
    // A node that a choice reaches by several routes keeps its own type. As a wider choice, it
    // would no longer show which route it came by.
    if target.nodes[result].packs() || !kept.iter().all(|it| hierarchy.has_one_route(result, *it)) {
        return Some(result);
    }
    while let Some(wider) = hierarchy.parents[result].iter().find(|it| fits_all(**it, &kept)) {
        result = *wider;
    }
    Some(result)
}
