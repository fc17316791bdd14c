//! Relates two grammars by the names of their nodes and fields.

mod absence;
mod conversions;
mod fields;
mod inheritance;
mod names;
mod results;
mod wrappers;

use self::fields::{Planned, Planner};
use self::names::Pairing;
use super::holding;
use super::inheritance::distinct;
use crate::errors::Errors;
use crate::model::lowering::{
    Absence, Arm, Lowered, Lowering, Pairs, Plan, Rebuild, Request, Type,
};
use crate::model::{Arity, Node, NodeId, Step};

pub fn of(request: Request, errors: &mut Errors) -> Lowering {
    let (source, target) = (&request.source.grammar, &request.target.grammar);
    let pairing = Pairing::of(&request, errors);
    let namesakes = &pairing.namesakes;
    let absences = absence::of(&request, namesakes, errors);
    let is_mended = !errors.is_empty();
    let is_declared_absent = |node: &Node| absences[node.id] == Some(Absence::Declared);

    let mut planner = Planner::new(&request, &pairing);
    let rebuild = |node: &Node| match is_declared_absent(node) {
        true => Rebuild::Missing("it is unreachable".to_owned()),
        false => planner.rebuild(node),
    };
    let rebuilds: Vec<Rebuild> = source.nodes.iter().map(rebuild).collect();
    // A conversion may be unused only because of the mistake.
    let unreported = &mut Errors::default();
    let Planned { places, mut pairs, wrappers } =
        planner.finish(if is_mended { unreported } else { errors });
    let results = results::of(source, target, namesakes, &places);

    let lowered = |(node, rebuild): (&Node, Rebuild)| {
        let (result, arity) = results[node.id]?;
        let rebuild = match (rebuild, namesakes[node.id]) {
            (rebuild, _) if is_declared_absent(node) => rebuild,
            _ if node.is_choice() => {
                Rebuild::Dispatch(arms(&request, node, namesakes, &results, &mut pairs))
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
    let cases = wrappers.values().filter_map(|it| request.source.wrapper(&it.from)).flatten();
    let in_wrappers = cases.flat_map(|case| &case.fields).map(|field| &field.ty);
    let types = request.source.types.iter().flatten().chain(in_wrappers).flat_map(Type::walk);
    let lists = types.filter_map(Type::listed_node).filter(|id| nodes[*id].is_some()).collect();
    let handed = distinct(&request.handed, errors).into_iter();
    let inherited = handed.filter_map(|entry| errors.keep(inheritance::of(&request, entry)));
    let inherited = inherited.flatten().collect();
    // Unlike a walk, a lowering enters the metadata that holds nodes.
    let held: Vec<_> = source.nodes.iter().map(|node| request.source.held_by(node)).collect();
    let is_deep = holding::is_deep(&held);
    Lowering { request, nodes, lists, pairs, wrappers, absences, is_mended, inherited, is_deep }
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
