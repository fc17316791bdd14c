//! Which metadata each node gets methods for, such as `span()`.

use crate::model::{Accessor, Hierarchy, Node, Role};

/// For each node, the fields of `meta(..)` for which it gets methods. A choice gets those that
/// every production under it has, with one type.
pub fn accessors(nodes: &[Node], hierarchy: &Hierarchy) -> Vec<Vec<Accessor>> {
    let of = |node: &Node| {
        let under = hierarchy.under[node.id].keys().map(|id| &nodes[*id]);
        let productions: Vec<&Node> =
            under.chain([node]).filter(|node| !node.is_choice()).collect();
        let mut shared: Vec<Accessor> = Vec::new();
        for field in productions.iter().flat_map(|production| production.fields()) {
            if let Role::Meta { accessor: Some(ident), .. } = &field.role
                && shared.iter().all(|earlier| earlier.name != field.name)
            {
                let (name, ty) = (field.name.clone(), field.ty.clone());
                shared.push(Accessor { ident: ident.clone(), name, ty });
            }
        }
        shared.retain(|Accessor { name, ty, .. }| {
            let ty = ty.to_string();
            productions
                .iter()
                .all(|production| production.meta(name).is_some_and(|own| own.ty.to_string() == ty))
        });
        shared
    };
    nodes.iter().map(of).collect()
}
