//! Relates two grammars by the names of their nodes and fields.

mod conversions;
mod fields;
mod inheritance;
mod results;

use std::collections::HashMap;

use self::fields::Planner;
use super::holding;
use crate::errors::Errors;
use crate::model::lowering::{Arm, Lowered, Lowering, Pairs, Plan, Rebuild, Request, Type};
use crate::model::{Arity, Node, NodeId, Step};
use crate::tokens::text;

pub fn of(request: Request, errors: &mut Errors) -> Lowering {
    let (source, target) = (&request.source.grammar, &request.target.grammar);
    let ids: HashMap<String, NodeId> =
        target.nodes.iter().map(|node| (text(&node.ident), node.id)).collect();
    let namesakes: Vec<Option<NodeId>> =
        source.nodes.iter().map(|node| ids.get(&text(&node.ident)).copied()).collect();

    let mut planner = Planner::new(&request, &namesakes);
    let rebuilds: Vec<Rebuild> = source.nodes.iter().map(|node| planner.rebuild(node)).collect();
    let (places, mut pairs) = planner.finish(errors);
    let results = results::of(source, target, &namesakes, &places);

    let lowered = |(node, rebuild): (&Node, Rebuild)| {
        let (result, arity) = results[node.id]?;
        let rebuild = match (rebuild, namesakes[node.id]) {
            _ if node.is_choice() => {
                Rebuild::Dispatch(arms(&request, node, &namesakes, &results, &mut pairs))
            }
            (_, Some(namesake)) if !target.hierarchy.fits(namesake, result) => {
                let choice = &target.nodes[result].ident;
                Rebuild::Missing(format!("the target's `{}` is no `{choice}`", node.ident))
            }
            (rebuild, _) => rebuild,
        };
        Some(Lowered { target: result, arity, rebuild })
    };
    let nodes: Vec<_> = source.nodes.iter().zip(rebuilds).map(lowered).collect();
    let types = request.source.types.iter().flatten().flat_map(Type::walk);
    let lists = types.filter_map(Type::listed_node).filter(|id| nodes[*id].is_some()).collect();
    let inherited = request.inherited.iter();
    let inherited = inherited.filter_map(|name| errors.keep(inheritance::of(&request, name)));
    // Unlike a walk, a lowering enters the metadata that holds nodes.
    let held: Vec<_> = source.nodes.iter().map(|node| request.source.held_by(node)).collect();
    let is_deep = holding::is_deep(&held);
    Lowering { inherited: inherited.flatten().collect(), request, nodes, lists, pairs, is_deep }
}

/// How each member of the source's `choice` is lowered to that choice's result.
fn arms(
    request: &Request,
    choice: &Node,
    namesakes: &[Option<NodeId>],
    results: &[Option<(NodeId, Arity)>],
    pairs: &mut Pairs,
) -> Vec<Arm> {
    let target = &request.target.grammar;
    let Some((wanted, allowed)) = results[choice.id] else { return Vec::new() };
    let hierarchy = &target.hierarchy;
    let own = namesakes[choice.id].filter(|own| hierarchy.fits(*own, wanted));
    let arms = choice.members().iter().map(|member| match results[member.node] {
        Some((result, _)) if hierarchy.fits(result, wanted) => {
            // A `Var` that came through `Expr::Place` goes back into the target's `Expr::Place`,
            // even if a shorter route exists.
            let same_variant = own.and_then(|own| {
                let mut members = target.nodes[own].members().iter();
                let variant =
                    members.position(|it| it.node == result && it.variant == member.variant)?;
                Some([hierarchy.route(own, wanted), &[(own, variant)]].concat())
            });
            let route: Vec<Step> =
                same_variant.unwrap_or_else(|| hierarchy.route(result, wanted).to_vec());
            Arm { plan: Plan::Node(member.node, allowed), route }
        }
        _ => {
            pairs.entry((member.node, wanted)).or_insert(choice.id);
            Arm { plan: Plan::Pair(member.node, wanted), route: Vec::new() }
        }
    });
    arms.collect()
}
