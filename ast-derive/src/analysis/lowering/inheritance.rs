//! Checks an entry of `inherit(..)`, and finds how far it is handed down.

use proc_macro2::Ident;

use crate::analysis::graph::{on_cycles, reachable, reversed};
use crate::errors::nearest;
use crate::model::lowering::{Inherited, Request, Side, Type};
use crate::model::{Field, Node, NodeId};
use crate::tokens::text;

/// Resolves the entry `ident` of `inherit(..)`. There is one result for each type that this
/// metadata has in both grammars.
pub fn of(request: &Request, ident: &Ident) -> syn::Result<Vec<Inherited>> {
    let name = text(ident);
    let (from, to) = (types_in(&request.source, ident)?, types_in(&request.target, ident)?);
    let shared = from.iter().filter(|ty| to.iter().any(|other| ty.is_same(other)));
    let all: Vec<_> = shared.map(|ty| inherited(request, &name, ty)).collect();
    if all.is_empty() {
        let (from, to) = (from[0], to[0]);
        let message = format!(
            "`{name}` is `{from}` in the source and `{to}` in the target; give it one type in both, or set it in the hooks"
        );
        return Err(syn::Error::new(ident.span(), message));
    }
    Ok(all)
}

fn inherited(Request { source, target, .. }: &Request, name: &str, ty: &Type) -> Inherited {
    let positions = |side: &Side| -> Vec<Option<usize>> {
        let is_it = |(field, own): (&Field, &Type)| {
            field.is_meta() && field.name == name && own.is_same(ty)
        };
        let nodes = side.grammar.nodes.iter();
        nodes.map(|node| node.fields().iter().zip(&side.types[node.id]).position(is_it)).collect()
    };
    let (in_source, in_target) = (positions(source), positions(target));
    let is_read =
        |node: &Node| source.grammar.under(node).chain([node]).any(|it| in_source[it.id].is_some());
    let is_read = source.grammar.nodes.iter().map(is_read).collect();

    let nodes = &target.grammar.nodes;
    let has = |id: NodeId| in_target[id].is_some();
    let below = |node: &Node| if has(node.id) { Vec::new() } else { target.held_by(node) };
    // Filling stops at productions that lack the field and lie on a cycle. Otherwise each level of
    // a deep tree would search all the levels below it again.
    let edges: Vec<Vec<NodeId>> = nodes.iter().map(below).collect();
    let is_endless = on_cycles(&edges);
    let passes = |id: NodeId| nodes[id].is_choice() || !is_endless[id];
    let is_filled = reachable(&reversed(&edges), (0..nodes.len()).filter(|id| has(*id)), passes);
    Inherited { ty: ty.clone(), in_source, in_target, is_read, is_filled }
}

/// The distinct types that the metadata has in a grammar, of which there is at least one.
fn types_in<'a>(side: &'a Side, ident: &Ident) -> syn::Result<Vec<&'a Type>> {
    let (name, module) = (text(ident), &side.name);
    let fields = side.grammar.nodes.iter().flat_map(Node::fields).zip(side.types.iter().flatten());
    let metadata: Vec<_> = fields.filter(|(field, _)| field.is_meta()).collect();
    let mut types: Vec<&Type> = Vec::new();
    for (_, ty) in metadata.iter().filter(|(field, _)| field.name == name) {
        types.extend(types.iter().all(|known| !known.is_named_like(ty)).then_some(ty));
    }
    let message = match nearest(&name, metadata.iter().map(|(field, _)| &*field.name)) {
        _ if types.iter().flat_map(|ty| ty.walk()).any(|part| part.node.is_some()) => {
            format!(
                "`{name}` holds nodes, which cannot be copied between grammars; set it in the hooks"
            )
        }
        _ if !types.is_empty() => return Ok(types),
        Some(near) => format!("`{module}` has no metadata `{name}`; did you mean `{near}`?"),
        None => format!(
            "`{module}` has no metadata `{name}`; add `meta({name}: Type)` to its `#[grammar(..)]`, or remove this"
        ),
    };
    Err(syn::Error::new(ident.span(), message))
}
