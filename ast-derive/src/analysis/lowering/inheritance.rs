//! Checks an entry of `inherit(..)`, and finds how far it is handed down.

use proc_macro2::Ident;

use crate::analysis::graph::{on_cycles, reachable, reversed};
use crate::errors::nearest;
use crate::model::lowering::{Inherited, Request, Side, Type};
use crate::model::{Node, NodeId};
use crate::tokens::text;

pub fn of(request: &Request, ident: &Ident) -> syn::Result<Inherited> {
    let name = text(ident);
    let (from, to) = (type_in(&request.source, ident)?, type_in(&request.target, ident)?);
    if !from.is_same(to) {
        let message = format!(
            "`{name}` is `{from}` in the source and `{to}` in the target; give it one type in both, or set it in the hooks"
        );
        return Err(syn::Error::new(ident.span(), message));
    }
    let target = &request.target;
    let nodes = &target.grammar.nodes;
    let has = |id: NodeId| nodes[id].meta(&name).is_some();
    let below = |node: &Node| -> Vec<NodeId> {
        if has(node.id) { Vec::new() } else { target.held_by(node) }
    };
    // Where productions without the field hold one another, nothing would stop a search for it,
    // and each level would repeat the search of the level below.
    let edges: Vec<Vec<NodeId>> = nodes.iter().map(below).collect();
    let is_endless = on_cycles(&edges);
    let passes = |id: NodeId| nodes[id].is_choice() || !is_endless[id];
    let is_filled = reachable(&reversed(&edges), (0..nodes.len()).filter(|id| has(*id)), passes);
    let source = &request.source.grammar;
    let is_read = |node: &Node| source.under(node).chain([node]).any(|it| it.meta(&name).is_some());
    let is_read = source.nodes.iter().map(is_read).collect();
    Ok(Inherited { name, ty: from.clone(), is_read, is_filled })
}

/// The one type that the metadata has in a grammar.
fn type_in<'a>(side: &'a Side, ident: &Ident) -> syn::Result<&'a Type> {
    let (name, module) = (text(ident), &side.name);
    let fields = side.grammar.nodes.iter().flat_map(Node::fields).zip(side.types.iter().flatten());
    let metadata: Vec<_> = fields.filter(|(field, _)| field.is_meta()).collect();
    let mut types = metadata.iter().filter(|(field, _)| field.name == name).map(|(_, ty)| *ty);
    let message = match types.next() {
        Some(first) => match types.find(|other| !other.is_named_like(first)) {
            None => return Ok(first),
            Some(other) => format!(
                "`{name}` is both `{first}` and `{other}` in `{module}`; give it one type, or set it in the hooks"
            ),
        },
        None => match nearest(&name, metadata.iter().map(|(field, _)| &*field.name)) {
            Some(near) => format!("`{module}` has no metadata `{name}`; did you mean `{near}`?"),
            None => format!(
                "`{module}` has no metadata `{name}`; add `meta({name}: Type)` to its `#[grammar(..)]`, or remove this"
            ),
        },
    };
    Err(syn::Error::new(ident.span(), message))
}
