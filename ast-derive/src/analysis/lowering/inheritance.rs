//! Pairs an entry of `inherit(..)` or `keep(..)` in the source with the same in the target.

use proc_macro2::Ident;

use crate::analysis::inheritance::{fields_named, resolved};
use crate::model::lowering::{Request, Side, Type};
use crate::model::{Depth, Form, Handed, Inherited, NodeId};

/// The nodes that have the metadata with one type, each with the index of that field.
type Group<'a> = (&'a Type, Vec<(NodeId, usize)>);

/// There is one result for each type that the metadata has in both grammars.
pub fn of(request: &Request, Handed { ident, depth }: &Handed) -> syn::Result<Vec<Inherited>> {
    let Request { source, target, .. } = request;
    let (from, to) = (by_type(source, ident)?, by_type(target, ident)?);
    let paired = from.iter().filter_map(|(ty, read)| {
        let (_, filled) = to.iter().find(|(other, _)| ty.is_same(other))?;
        Some(resolved(
            ty.tokens.clone(),
            *depth,
            (&source.grammar, read),
            (&target.grammar, filled),
        ))
    });
    let all: Vec<_> = paired.collect();
    let message = match all.iter().find_map(|inherited| private_field(target, inherited)) {
        Some(field) => format!(
            "`{ident}` cannot be handed to the nodes in `{field}`, which is private; make that field `pub`"
        ),
        None if all.is_empty() => format!(
            "`{ident}` is `{}` in the source and `{}` in the target; give it one type in both, or set it in the hooks",
            from[0].0, to[0].0
        ),
        None => return Ok(all),
    };
    Err(syn::Error::new(ident.span(), message))
}

/// A private field of a wrapper, such as `Spanned.node`, through which nodes have to be filled.
fn private_field(target: &Side, inherited: &Inherited) -> Option<String> {
    let slots = target.grammar.slots.iter().filter(|_| inherited.depth == Depth::AllNewNodes);
    let filled = slots.filter(|slot| slot.hooks.is_empty());
    let filled = filled.filter(|slot| slot.nodes.iter().any(|node| inherited.is_filled[*node]));
    let cases = filled.flat_map(|slot| slot.shape.walk()).flat_map(|shape| match &shape.form {
        Form::Cases(cases) => &cases[..],
        _ => &[],
    });
    let mut fields = cases.flat_map(|case| {
        let walked = case.parts.iter().filter(|part| part.shape.is_walked());
        walked.map(|part| format!("{}.{}", case.name, part.name))
    });
    fields.find(|field| target.private.contains(field))
}

/// The metadata of a grammar, by its distinct types. There is at least one.
fn by_type<'a>(side: &'a Side, ident: &Ident) -> syn::Result<Vec<Group<'a>>> {
    let mut groups: Vec<Group<'_>> = Vec::new();
    for (node, position) in fields_named(ident, &side.grammar, &side.name)? {
        let ty = &side.types[node][position];
        if ty.walk().iter().any(|part| part.node.is_some()) {
            let message = format!(
                "`{ident}` holds nodes, which cannot be copied between grammars; set it in the hooks"
            );
            return Err(syn::Error::new(ident.span(), message));
        }
        match groups.iter_mut().find(|(known, _)| known.is_same(ty)) {
            Some((_, places)) => places.push((node, position)),
            None => groups.push((ty, vec![(node, position)])),
        }
    }
    Ok(groups)
}
