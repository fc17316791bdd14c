//! Pairs the nodes and fields of two grammars: by `rename(..)`, and otherwise by name.

use std::collections::{HashMap, HashSet};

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
        let (mut renamed, mut mistaken) = (HashSet::new(), Vec::new());
        for rename in renames {
            let Rename::Node { from, to } = rename else { continue };
            let is_backwards =
                find(source, from).is_none() && find(source, to).and(find(target, from)).is_some();
            if is_backwards {
                errors.at(from, format!("the source's node comes first: write `{to} = {from}`"));
            }
            let (from, to) = if is_backwards { (to, from) } else { (from, to) };
            match (node_named(source, from, errors), node_named(target, to, errors)) {
                (Some(node), _) if !renamed.insert(node) => {
                    errors.at(from, format!("`{from}` is renamed twice; remove one"));
                }
                (Some(from), Some(to)) => pairing.namesakes[from] = Some(to),
                _ => mistaken.push(from),
            }
        }
        for rename in renames {
            if let Rename::Field { node, from, to } = rename
                && !mistaken.contains(&node)
            {
                pairing.rename_field(request, node, (from, to), errors);
            }
        }
        pairing
    }

    fn rename_field(
        &mut self,
        Request { source, target, .. }: &Request,
        owner: &Ident,
        (from, to): (&Member, &Member),
        errors: &mut Errors,
    ) {
        let in_target = find(target, owner).filter(|_| find(source, owner).is_none());
        let renamed = in_target.and_then(|id| self.namesakes.iter().position(|it| *it == Some(id)));
        if let Some(node) = renamed {
            let name = &source.grammar.nodes[node].ident;
            errors.at(owner, format!("a field goes by the source's node: write `{name}` here"));
        }
        let Some(node) = renamed.or_else(|| node_named(source, owner, errors)) else { return };
        let Some(namesake) = self.namesakes[node] else {
            let module = &target.name;
            return errors.at(owner, format!(
                "`{module}` has no node `{owner}`; pair it with one, as in `rename({owner} = Other)`"
            ));
        };
        let Some(old) = field_named(source, node, from, errors) else { return };
        let Some(new) = field_named(target, namesake, to, errors) else { return };
        if self.fields.contains_key(&(node, old)) {
            errors.at(from, "this field is renamed twice; remove one");
        } else if self.is_taken(node, new) {
            errors.at(to, "another field is renamed to this; remove one");
        } else {
            self.fields.insert((node, old), new);
        }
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

fn find(side: &Side, ident: &Ident) -> Option<NodeId> {
    let name = text(ident);
    side.grammar.nodes.iter().position(|node| text(&node.ident) == name)
}

/// The node called `ident`. A misspelt name is reported, and gives the node that it likely means, so
/// that the pass's methods add no errors.
pub fn node_named(side: &Side, ident: &Ident, errors: &mut Errors) -> Option<NodeId> {
    find(side, ident).or_else(|| {
        let names: Vec<String> = side.grammar.nodes.iter().map(|node| text(&node.ident)).collect();
        let name = text(ident);
        let near = nearest(&name, names.iter().map(String::as_str));
        let advice = match near {
            Some(near) => format!("did you mean `{near}`?"),
            None => "name one of its productions or choices".to_owned(),
        };
        errors.at(ident, format!("`{}` has no node `{name}`; {advice}", side.name));
        names.iter().position(|own| Some(own.as_str()) == near)
    })
}

/// Like [`node_named`], for the index of a field of `node`.
fn field_named(side: &Side, node: NodeId, member: &Member, errors: &mut Errors) -> Option<usize> {
    let node = &side.grammar.nodes[node];
    let names: Vec<&str> = node.fields().iter().map(|field| &*field.name).collect();
    let name = match member {
        Member::Named(ident) => text(ident),
        Member::Unnamed(index) => index.index.to_string(),
    };
    let position = |name: &str| names.iter().position(|own| *own == name);
    position(&name).or_else(|| {
        let near =
            nearest(&name, names.iter().copied()).filter(|_| matches!(member, Member::Named(_)));
        let advice = match near {
            Some(near) => format!("did you mean `{near}`?"),
            None if names.is_empty() => "name a production that has fields".to_owned(),
            None => format!("write one of `{}`", names.join("`, `")),
        };
        errors
            .at(member, format!("`{}::{}` has no field `{name}`; {advice}", side.name, node.ident));
        position(near?)
    })
}
