//! Checks the names in `inherit(..)` and `keep(..)`, and finds the nodes that they concern.

use proc_macro2::{Ident, TokenStream};

use super::graph::{reachable, reversed};
use crate::errors::{Errors, nearest};
use crate::model::{Depth, Field, Grammar, Handed, Inherited, Node, NodeId};
use crate::tokens::{spelled, text};

/// The entries without repeats. A name in both options is reported.
pub fn distinct<'a>(entries: &'a [Handed], errors: &mut Errors) -> Vec<&'a Handed> {
    let mut distinct: Vec<&Handed> = Vec::new();
    for entry @ Handed { ident, depth } in entries {
        match distinct.iter().find(|earlier| text(&earlier.ident) == text(ident)) {
            None => distinct.push(entry),
            Some(earlier) if earlier.depth == *depth => {}
            Some(_) => {
                errors.at(ident, format!("`{ident}` is in both `inherit` and `keep`; remove one"));
            }
        }
    }
    distinct
}

/// Resolves the entries of a `#[grammar]`, for its transforms.
pub fn of_grammar(grammar: &Grammar, entries: &[Handed], errors: &mut Errors) -> Vec<Inherited> {
    if let Some(Handed { ident, depth }) = entries.first().filter(|_| !grammar.apis.transforms()) {
        let option = depth.option();
        errors.at(ident, format!(
            "`{option}` on a grammar is for its transforms; add `transform` to `api(..)`, or move it to a `#[lowering(..)]`"
        ));
        return Vec::new();
    }
    let mut all = Vec::new();
    for entry in distinct(entries, errors) {
        let Some(fields) =
            errors.keep(fields_named(&entry.ident, grammar, &text(&grammar.module.ident)))
        else {
            continue;
        };
        let field = |&(node, position): &(NodeId, usize)| &grammar.nodes[node].fields()[position];
        let spelling = |place: &_| without_paths(&grammar.slots[field(place).slot].shape.ty);
        let mut groups: Vec<(String, Vec<(NodeId, usize)>)> = Vec::new();
        for place in fields {
            let spelling = spelling(&place);
            match groups.iter_mut().find(|(known, _)| *known == spelling) {
                Some((_, places)) => places.push(place),
                None => groups.push((spelling, vec![place])),
            }
        }
        all.extend(groups.iter().map(|(_, places)| {
            let ty = field(&places[0]).ty.clone();
            resolved(ty, entry.depth, (grammar, places), (grammar, places))
        }));
    }
    all
}

/// `Option<Span>` for `Option<super::Span>`. Like a lowering, a grammar compares types by name.
fn without_paths(ty: &TokenStream) -> String {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    spelled(ty).split("::").fold(String::new(), |before, rest| {
        format!("{}{rest}", before.trim_end_matches(is_in_name))
    })
}

/// Each node that has the metadata `ident`, with the index of that field. There is at least one.
/// `module` names the grammar in the error.
pub fn fields_named(
    ident: &Ident,
    grammar: &Grammar,
    module: &str,
) -> syn::Result<Vec<(NodeId, usize)>> {
    let name = text(ident);
    let is_it = |field: &Field| field.is_meta() && field.name == name;
    let place = |node: &Node| Some((node.id, node.fields().iter().position(is_it)?));
    let places: Vec<_> = grammar.nodes.iter().filter_map(place).collect();
    let metadata = grammar.nodes.iter().flat_map(Node::fields).filter(|field| field.is_meta());
    let message = match nearest(&name, metadata.map(|field| &*field.name)) {
        _ if !places.is_empty() => return Ok(places),
        Some(near) => format!("`{module}` has no metadata `{name}`; did you mean `{near}`?"),
        None => format!(
            "`{module}` has no metadata `{name}`; add `meta({name}: Type)` to its `#[grammar(..)]`, or remove this"
        ),
    };
    Err(syn::Error::new(ident.span(), message))
}

/// A grammar, and those of its [`fields_named`] that have one type.
type Places<'a> = (&'a Grammar, &'a [(NodeId, usize)]);

pub fn resolved(
    ty: TokenStream,
    depth: Depth,
    source: Places<'_>,
    target: Places<'_>,
) -> Inherited {
    Inherited {
        ty,
        depth,
        in_source: by_node(source),
        in_target: by_node(target),
        is_read: leading_to(source, Depth::Top),
        is_filled: leading_to(target, depth),
    }
}

fn by_node((grammar, places): Places<'_>) -> Vec<Option<usize>> {
    let mut positions = vec![None; grammar.nodes.len()];
    places.iter().for_each(|&(node, position)| positions[node] = Some(position));
    positions
}

/// For each node, whether one of the `places` is within `depth` of it.
fn leading_to((grammar, places): Places<'_>, depth: Depth) -> Vec<bool> {
    let below = |node: &Node| -> Vec<NodeId> {
        let children = node.children().filter(|_| depth == Depth::AllNewNodes);
        let held = children.flat_map(|field| &grammar.slots[field.slot].nodes).copied();
        held.chain(node.members().iter().map(|member| member.node)).collect()
    };
    let edges: Vec<_> = grammar.nodes.iter().map(below).collect();
    reachable(&reversed(&edges), places.iter().map(|(node, _)| *node), |_| true)
}
