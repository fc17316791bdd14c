//! Lays an extended grammar's items over those of its base. An enum adds its variants to the base's
//! enum of that name, and any other item replaces the base's.

use std::collections::{HashMap, HashSet};

use proc_macro2::Ident;
use quote::ToTokens;
use syn::Attribute;

use super::variants::{declared, definitions, hold, member, node_names, only_type, type_of};
use crate::errors::Errors;
use crate::model::names::{is_prelude, located, prefixed};
use crate::syntax::{Body, Definition, FieldSyntax, Item, Marks, Variant};
use crate::tokens::{names_in, text};

/// Applies `changes` to `inherited`, which is what moves and removals have left of `base`.
/// Inherited items keep their order, and new ones follow them.
pub fn apply(inherited: Vec<Item>, mut changes: Vec<Item>, base: &[Item]) -> Vec<Item> {
    let mut nodes = node_names(base);
    for own in changes.iter_mut().filter_map(Item::definition_mut) {
        if nodes.contains(&text(&own.ident)) && own.marks.value.is_none() {
            own.marks.node.get_or_insert_with(|| Ident::new("node", own.ident.span()));
        }
    }
    let types: HashMap<String, _> = definitions(&changes)
        .map(|own| (text(&own.ident), type_of(&own.ident, &own.generics)))
        .collect();
    nodes.extend(types.keys().cloned());
    let mut positions = HashMap::new();
    for (position, item) in changes.iter().enumerate().rev() {
        positions.extend(names(item).into_iter().map(|name| (name, position)));
    }
    let mut changes: Vec<Option<Item>> = changes.into_iter().map(Some).collect();

    let mut items = Vec::new();
    for item in inherited {
        let position = names(&item).first().and_then(|name| positions.get(name));
        let is_type = item.type_name().is_some();
        let change = position
            .and_then(|at| changes[*at].take_if(|own| is_type && own.type_name().is_some()));
        items.push(match (item, change) {
            (Item::Definition(mut old), Some(Item::Definition(new)))
                if is_enum(&old) && is_enum(&new) =>
            {
                patch(&mut old, *new, &nodes);
                Item::Definition(old)
            }
            (_, Some(new)) => new,
            (old, None) if position.is_none() => old,
            (_, None) => continue,
        });
    }
    items.extend(changes.into_iter().flatten());
    // A new `struct Neg` replaces the production that the base's `Expr::Neg(..)` declared. That
    // variant then names the struct as a member.
    let productions: HashSet<String> =
        definitions(base).flat_map(Definition::variants).filter_map(declared).collect();
    for variant in
        items.iter_mut().filter_map(Item::definition_mut).flat_map(Definition::variants_mut)
    {
        let replaced = declared(variant).filter(|name| productions.contains(name));
        if let Some(ty) = replaced.and_then(|name| types.get(&name)) {
            hold(variant, ty);
        }
    }
    items
}

fn names(item: &Item) -> Vec<String> {
    match item {
        Item::Other(other) => other.names.iter().chain(&other.function).map(text).collect(),
        _ => item.type_name().into_iter().map(text).collect(),
    }
}

fn is_enum(definition: &Definition) -> bool {
    matches!(definition.body, Body::Enum(_))
}

fn patch(old: &mut Definition, new: Definition, nodes: &HashSet<String>) {
    let Definition { attrs, marks, vis, keyword, ident, generics, body } = new;
    add_attributes(&mut old.attrs, attrs);
    add_marks(&mut old.marks, marks);
    (old.vis, old.keyword, old.ident) = (vis, keyword, ident);
    if !generics.params.is_empty() {
        old.generics = generics;
    }
    let (Body::Enum(variants), Body::Enum(changes)) = (&mut old.body, body) else { return };
    let is_default = |attr: &Attribute| attr.path().is_ident("default");
    if changes.iter().flat_map(|variant| &variant.attrs).any(is_default) {
        variants.iter_mut().for_each(|variant| variant.attrs.retain(|attr| !is_default(attr)));
    }
    let mut positions: HashMap<String, usize> =
        variants.iter().map(|variant| text(&variant.ident)).zip(0..).collect();
    for mut variant in changes {
        match positions.remove(&text(&variant.ident)) {
            Some(position) => {
                keep_name(&mut variant, &variants[position], nodes);
                variants[position] = variant;
            }
            None => variants.push(variant),
        }
    }
}

/// Gives a restated variant the name that its production had in the base, since lowerings pair
/// productions by name.
fn keep_name(new: &mut Variant, old: &Variant, nodes: &HashSet<String>) {
    let may_be_member = only_type(new).is_some_and(|held| {
        nodes.contains(&held) && (new.marks.member.is_some() || held.contains(&text(&new.ident)))
    });
    if new.marks.name.is_none() && !may_be_member {
        new.marks.name = declared(old).map(|name| located(&name, &new.ident));
    }
}

/// Reports a variant `Block { .. }` that replaces the base's `Block(Block)`. It would declare a
/// second type called `Block`.
pub fn refuse_restated_members(items: &mut [Item], base: &[Item], errors: &mut Errors) {
    let members: HashSet<(String, String)> = definitions(base)
        .flat_map(|choice| choice.variants().iter().map(move |variant| (choice, variant)))
        .filter_map(|(choice, variant)| Some((text(&choice.ident), member(variant)?)))
        .collect();
    let keywords: HashMap<_, _> =
        definitions(items).map(|it| (text(&it.ident), it.keyword.clone())).collect();
    let choices = items.iter_mut().filter_map(Item::definition_mut);
    for choice in choices.filter(|own| own.marks.node.is_some() && own.marks.prefix.is_none()) {
        let owner = choice.ident.clone();
        for Variant { ident, marks, fields, .. } in choice.variants_mut() {
            let name = text(ident);
            let Some(keyword) = keywords.get(&name) else { continue };
            let holds_it =
                |field: &FieldSyntax| names_in(field.ty.to_token_stream()).contains(&name);
            let takes_name = marks.name.is_none()
                && marks.member.is_none()
                && !is_prelude(&name)
                && !fields.list.iter().any(holds_it);
            if takes_name && members.contains(&(text(&owner), name.clone())) {
                let spare = prefixed(&owner, ident);
                errors.at(&*ident, format!(
                    "`{name}` is a type of its own in the base; change it with `pub {keyword} {name} {{ .. }}`, \
                     or write `#[ast(name = {spare})]` here for a new production"
                ));
                marks.name = Some(located(&spare, ident));
            }
        }
    }
}

/// Adds `new` to `old`. New documentation replaces the old, and a repeated attribute is kept once.
pub fn add_attributes(old: &mut Vec<Attribute>, new: Vec<Attribute>) {
    let is_doc = |attr: &Attribute| attr.path().is_ident("doc");
    let spelled = |attr: &Attribute| attr.to_token_stream().to_string();
    let (has_doc, repeated): (_, Vec<_>) =
        (new.iter().any(is_doc), new.iter().map(spelled).collect());
    old.retain(|attr| !(has_doc && is_doc(attr) || repeated.contains(&spelled(attr))));
    old.extend(new);
}

pub fn add_marks(old: &mut Marks, new: Marks) {
    if new.node.is_some() || new.value.is_some() {
        (old.node, old.value) = (new.node, new.value);
    }
    old.prefix = new.prefix.or(old.prefix.take());
    old.pack = new.pack;
    old.shared.retain(|field| new.shared.iter().all(|own| own.ident != field.ident));
    old.shared.extend(new.shared);
    old.without.extend(new.without);
    old.production.extend(new.production);
}
