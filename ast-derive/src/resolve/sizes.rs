//! Finds productions that contain themselves, as `struct Link(Option<Link>)` does, and so have no
//! finite size.

use syn::parse_quote;

use super::declare::Declared;
use super::shapes::Shapes;
use crate::analysis::graph::back_edges;
use crate::errors::Errors;
use crate::model::{Field, Form, Holder, NodeId, Shape};
use crate::syntax::Body;

/// Reports one field of each such cycle and wraps it in a `Subtree`, so that rustc adds no error of
/// its own. Returns whether there was a cycle.
pub fn box_recursion(declared: &mut Declared, shapes: &Shapes, errors: &mut Errors) -> bool {
    let inline = |fields: &Vec<Field>| {
        let mut held = Vec::new();
        for (index, field) in fields.iter().enumerate() {
            let nodes = held_inline(declared, &shapes.slots[field.slot].shape);
            held.extend(nodes.into_iter().map(|id| (index, id)));
        }
        held
    };
    let held: Vec<Vec<(usize, NodeId)>> = shapes.fields.iter().map(inline).collect();
    let edges: Vec<Vec<NodeId>> =
        held.iter().map(|list| list.iter().map(|(_, id)| *id).collect()).collect();
    let mut closing: Vec<_> =
        back_edges(&edges).into_iter().map(|(id, position)| (id, held[id][position])).collect();
    closing.sort_unstable();
    closing.dedup_by_key(|(id, (index, _))| (*id, *index));
    for &(id, (index, inner)) in &closing {
        let (name, ty) = (&declared.nodes[inner].ident, &shapes.fields[id][index].ty);
        errors.at(
            ty,
            format!("through this field, `{name}` contains itself and has no finite size; write `ast_core::Subtree<{name}>` for `{name}`"),
        );
        if let Body::Struct(fields) = &mut declared.nodes[id].definition.body {
            fields.list[index].ty = parse_quote!(__ast::Subtree<#ty>);
        }
    }
    !closing.is_empty()
}

/// The productions that a shape holds without a pointer or a list between.
fn held_inline(declared: &Declared, shape: &Shape) -> Vec<NodeId> {
    match &shape.form {
        Form::Node(id) if !declared.nodes[*id].is_choice() => vec![*id],
        Form::Held(Holder::Option | Holder::Container { length: Some(_), .. }, item) => {
            held_inline(declared, item)
        }
        Form::Tuple(elements) => {
            elements.iter().flat_map(|element| held_inline(declared, element)).collect()
        }
        _ => Vec::new(),
    }
}
