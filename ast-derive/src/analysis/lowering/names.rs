//! Pairs the nodes and fields of two grammars: by `rename(..)`, and otherwise by name.

use std::collections::HashMap;

use proc_macro2::Ident;
use syn::Member;

use crate::errors::{Errors, nearest};
use crate::model::lowering::{Rename, Request, Side};
use crate::model::{Node, NodeId};
use crate::tokens::text;

pub struct Pairing {
    /// For each node of the source, the target's node that it pairs with.
    pub namesakes: Vec<Option<NodeId>>,
    /// For a node of the source and the index of a renamed field, the index in the namesake.
    fields: HashMap<(NodeId, usize), usize>,
}

impl Pairing {
    pub fn of(request: &Request, errors: &mut Errors) -> Self {
        let Request { source, target, renames, .. } = request;
        let ids: HashMap<String, NodeId> =
            target.grammar.nodes.iter().map(|node| (text(&node.ident), node.id)).collect();
        let namesake = |node: &Node| ids.get(&text(&node.ident)).copied();
        let namesakes = source.grammar.nodes.iter().map(namesake).collect();
        let mut pairing = Pairing { namesakes, fields: HashMap::new() };
        let mut renamed: Vec<&Ident> = Vec::new();
        let mut mistaken: Vec<&Ident> = Vec::new();
        for rename in renames {
            let Rename::Node { from, to } = rename else { continue };
            let pair = match renamed.contains(&from) {
                true => Err(syn::Error::new(
                    from.span(),
                    format!("`{from}` is renamed twice; remove one"),
                )),
                false => node_named(source, from).and_then(|id| Ok((id, node_named(target, to)?))),
            };
            match errors.keep(pair) {
                Some((from, to)) => pairing.namesakes[from] = Some(to),
                None => mistaken.push(from),
            }
            renamed.push(from);
        }
        for rename in renames {
            if let Rename::Field { node, from, to } = rename
                && !mistaken.contains(&node)
            {
                errors.keep(pairing.rename_field(request, node, from, to));
            }
        }
        pairing
    }

    fn rename_field(
        &mut self,
        Request { source, target, .. }: &Request,
        owner: &Ident,
        from: &Member,
        to: &Member,
    ) -> syn::Result<()> {
        let node = node_named(source, owner)?;
        let Some(namesake) = self.namesakes[node] else {
            let message = format!(
                "`{}` has no node `{owner}`; pair it with one, as in `rename({owner} = Other)`",
                target.name
            );
            return Err(syn::Error::new(owner.span(), message));
        };
        let (old, new) = (field_named(source, node, from)?, field_named(target, namesake, to)?);
        if self.fields.contains_key(&(node, old)) {
            return Err(syn::Error::new_spanned(from, "this field is renamed twice; remove one"));
        }
        if self.is_taken(node, new) {
            return Err(syn::Error::new_spanned(
                to,
                "another field is renamed to this; remove one",
            ));
        }
        self.fields.insert((node, old), new);
        Ok(())
    }

    fn is_taken(&self, node: NodeId, position: usize) -> bool {
        self.fields.iter().any(|((owner, _), new)| (*owner, *new) == (node, position))
    }

    /// For each field of the source's `node`, the index of the field of `namesake` that it pairs
    /// with.
    pub fn positions(&self, node: &Node, namesake: &Node) -> Vec<Option<usize>> {
        let fields = node.fields().iter().enumerate();
        let positions = fields.map(|(index, field)| {
            self.fields.get(&(node.id, index)).copied().or_else(|| {
                let position = namesake.fields().iter().position(|it| it.name == field.name);
                position.filter(|position| !self.is_taken(node.id, *position))
            })
        });
        positions.collect()
    }
}

pub fn node_named(side: &Side, ident: &Ident) -> syn::Result<NodeId> {
    let names: Vec<String> = side.grammar.nodes.iter().map(|node| text(&node.ident)).collect();
    let name = text(ident);
    names.iter().position(|own| *own == name).ok_or_else(|| {
        let advice = match nearest(&name, names.iter().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "name one of its productions or choices".to_owned(),
        };
        syn::Error::new(ident.span(), format!("`{}` has no node `{name}`; {advice}", side.name))
    })
}

fn field_named(side: &Side, node: NodeId, member: &Member) -> syn::Result<usize> {
    let node = &side.grammar.nodes[node];
    let names: Vec<&str> = node.fields().iter().map(|field| &*field.name).collect();
    let name = match member {
        Member::Named(ident) => text(ident),
        Member::Unnamed(index) => index.index.to_string(),
    };
    names.iter().position(|own| *own == name).ok_or_else(|| {
        let is_word = matches!(member, Member::Named(_));
        let advice = match nearest(&name, names.iter().copied()).filter(|_| is_word) {
            Some(near) => format!("did you mean `{near}`?"),
            None if names.is_empty() => "name a production that has fields".to_owned(),
            None => format!("write one of `{}`", names.join("`, `")),
        };
        let message = format!("`{}::{}` has no field `{name}`; {advice}", side.name, node.ident);
        syn::Error::new_spanned(member, message)
    })
}
