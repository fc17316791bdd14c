//! The entries of `remove(..)`: a type, a variant as `Enum::Variant`, or metadata.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::Path;

use super::owners::{Owner, owners};
use super::variants::{declared, definitions, member, type_names};
use crate::errors::{Errors, nearest};
use crate::syntax::{Body, Definition, Fields, Invocation, Item, Marks, Variant};
use crate::tokens::{names_in, spelled, text};

pub struct Mistake {
    /// The index of the entry in `remove(..)`.
    pub entry: usize,
    pub message: String,
}

pub fn spelling(entry: &Path) -> String {
    Vec::from_iter(entry.segments.iter().map(|segment| text(&segment.ident))).join("::")
}

fn path_of(choice: &Definition, variant: &Ident) -> String {
    format!("{}::{}", text(&choice.ident), text(variant))
}

pub fn unknown(entries: &[Path], base: &Invocation) -> Vec<Mistake> {
    let mut known = type_names(&base.items);
    known.extend(base.options.shared.iter().map(|field| text(&field.ident)));
    let owners = Vec::from_iter(definitions(&base.items).flat_map(owners));
    known.extend(owners.iter().flat_map(Owner::metadata));
    let mut by_variant = HashMap::new();
    for choice in definitions(&base.items) {
        for variant in choice.variants().iter().rev() {
            known.insert(path_of(choice, &variant.ident));
            by_variant.insert(text(&variant.ident), path_of(choice, &variant.ident));
        }
    }
    let mistake = |(entry, name): (usize, String)| {
        if let Some(message) = advice_on_field(&name, &owners, &known) {
            return Mistake { entry, message };
        }
        let meant = by_variant.get(&name).map(String::as_str);
        let advice = match meant.or_else(|| nearest(&name, known.iter().map(String::as_str))) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => {
                "name one of its types, a variant as `Enum::Variant`, or its metadata".to_owned()
            }
        };
        Mistake { entry, message: format!("the base has no `{name}`; {advice}") }
    };
    let names = entries.iter().map(spelling).enumerate();
    names.filter(|(_, name)| !known.contains(name)).map(mistake).collect()
}

/// The error for an entry such as `remove(Add::left)`. Neither a field nor the metadata of a single
/// node can be removed.
fn advice_on_field(entry: &str, owners: &[Owner<'_>], known: &HashSet<String>) -> Option<String> {
    let (path, field) = entry.rsplit_once("::").unwrap_or(("", entry));
    let mut named = owners.iter().filter(|owner| path.is_empty() || owner.is_named(path));
    let has_it = |owner: &&Owner<'_>| {
        owner.fields.iter().flat_map(|it| &it.ident).any(|it| text(it) == field)
    };
    if known.contains(path) && known.contains(field) && field.starts_with(char::is_lowercase) {
        return Some(format!(
            "metadata is removed from all nodes at once; write `remove({field})`"
        ));
    }
    let owner = named.find(has_it)?;
    let Definition { keyword, ident, .. } = owner.definition;
    let (name, example) = match owner.variant {
        Some(variant) => (&variant.ident, format!("{} {{ .. }}", variant.ident)),
        None => (ident, "..".to_owned()),
    };
    Some(format!(
        "`remove` drops no field; restate `{name}` without `{field}`, as `pub {keyword} {ident} {{ {example} }}`"
    ))
}

pub fn is_removed(names: &HashSet<String>, choice: &str, variant: &Variant) -> bool {
    names.contains(&format!("{choice}::{}", text(&variant.ident)))
        || declared(variant).is_some_and(|name| names.contains(&name))
}

/// Drops the types and variants in `names`. Returns the names of the enums that have lost a
/// variant.
pub fn remove(names: &HashSet<String>, inherited: &mut Vec<Item>) -> HashSet<String> {
    inherited.retain(|item| item.type_name().is_none_or(|name| !names.contains(&text(name))));
    let mut shortened = HashSet::new();
    for choice in inherited.iter_mut().filter_map(Item::definition_mut) {
        let (owner, count) = (text(&choice.ident), choice.variants().len());
        choice.retain_variants(|variant| !is_removed(names, &owner, variant));
        shortened.extend((choice.variants().len() < count).then_some(owner));
    }
    shortened
}

/// Drops the metadata in `names` from types and variants. `options.rs` drops it from the grammar's
/// own `meta(..)`.
pub fn remove_metadata(names: &HashSet<String>, inherited: &mut [Item]) {
    let is_named = |ident: &Ident| names.contains(&text(ident));
    let from_marks = |marks: &mut Marks| marks.shared.retain(|field| !is_named(&field.ident));
    let from_fields = |fields: &mut Fields| {
        fields
            .list
            .retain(|it| !(it.marks.meta.is_some() && it.ident.as_ref().is_some_and(is_named)));
    };
    for owner in inherited.iter_mut().filter_map(Item::definition_mut) {
        from_marks(&mut owner.marks);
        if let Body::Struct(fields) = &mut owner.body {
            from_fields(fields);
        }
        for variant in owner.variants_mut() {
            from_marks(&mut variant.marks);
            from_fields(&mut variant.fields);
        }
    }
}

/// Drops the members and aliases that name a removed type. Returns each name that is gone, with the
/// type that caused it: after `remove(Stmt)`, `type Body = Vec<Stmt>` gives `Body` with `Stmt`.
pub fn sweep(base: &[Item], items: &mut Vec<Item>) -> HashMap<String, String> {
    let mut left = type_names(items);
    for item in &*items {
        match item {
            Item::Other(other) => left.extend(other.names.iter().map(text)),
            Item::Definition(own) if own.marks.node.is_some() => {
                let variants = own.variants().iter();
                let unpinned =
                    variants.filter(|own| own.marks.member.is_none() && own.marks.name.is_none());
                let declaring = unpinned
                    .filter(|own| super::variants::only_type(own) != Some(text(&own.ident)));
                left.extend(declaring.map(|variant| text(&variant.ident)));
            }
            _ => {}
        }
    }
    let gone = type_names(base).into_iter().filter(|name| !left.contains(name));
    let mut gone: HashMap<String, String> = gone.map(|name| (name.clone(), name)).collect();
    for choice in items.iter_mut().filter_map(Item::definition_mut) {
        choice.retain_variants(|variant| {
            member(variant).is_none_or(|held| !gone.contains_key(&held))
        });
    }
    let mut count = usize::MAX;
    while std::mem::replace(&mut count, items.len()) > items.len() {
        items.retain(|item| {
            let Item::Alias(alias) = item else { return true };
            let Some(cause) = first_gone(&alias.ty, &gone).map(|name| gone[&name].clone()) else {
                return true;
            };
            gone.insert(text(&alias.ident), cause);
            false
        });
    }
    gone
}

fn first_gone(ty: impl ToTokens, gone: &HashMap<String, String>) -> Option<String> {
    names_in(ty.into_token_stream()).into_iter().filter(|name| gone.contains_key(name)).min()
}

/// A mistake for each entry of `remove(..)` that took away a type that a field still holds, or the
/// last variant of a choice.
pub fn still_needed(
    entries: &[Path],
    base: &[Item],
    items: &[Item],
    gone: &HashMap<String, String>,
) -> Vec<Mistake> {
    let positions: HashMap<String, usize> = entries.iter().map(spelling).zip(0..).collect();
    // `causes` maps a type to the entry that removes it. `shortened` maps an enum to an entry that
    // removes one of its variants.
    let (mut causes, mut shortened) = (positions.clone(), HashMap::new());
    for choice in definitions(base) {
        for variant in choice.variants() {
            let held = declared(variant).or_else(|| member(variant));
            let names = [held, Some(path_of(choice, &variant.ident)), Some(text(&choice.ident))];
            let Some(entry) = names.iter().flatten().find_map(|name| positions.get(name)) else {
                continue;
            };
            causes.extend(declared(variant).map(|name| (name, *entry)));
            shortened.insert(text(&choice.ident), *entry);
        }
    }
    let mut mistakes = HashMap::new();
    for owner in definitions(items) {
        for (place, holder, ty) in fields(owner) {
            let Some(name) = first_gone(ty, gone).map(|name| &gone[&name]) else { continue };
            let Some(entry) = causes.get(name) else { continue };
            mistakes.entry(*entry).or_insert_with(|| {
                format!("`{name}` is still held by {place}; replace `{holder}` with one that does without it, or remove that too")
            });
        }
        let name = text(&owner.ident);
        if let Some(entry) = shortened.get(&name).filter(|_| is_emptied(owner)) {
            let message =
                format!("this leaves `{name}` with no variant; add one, or remove `{name}` too");
            mistakes.entry(*entry).or_insert(message);
        }
    }
    let mut mistakes =
        Vec::from_iter(mistakes.into_iter().map(|(entry, message)| Mistake { entry, message }));
    mistakes.sort_by_key(|mistake| mistake.entry);
    mistakes
}

/// For each field and each entry of `meta(..)`: a description for messages, the name of its struct
/// or variant, and its type.
fn fields(definition: &Definition) -> Vec<(String, String, TokenStream)> {
    let mut all = Vec::new();
    for owner in owners(definition) {
        let (holder, Owner { fields, marks, .. }) = (owner.path(), owner);
        let fields = fields.iter().enumerate().map(|(index, field)| {
            (field.ident.as_ref().map_or(index.to_string(), text), &field.ty)
        });
        let shared = marks.shared.iter().map(|field| (text(&field.ident), &field.ty));
        all.extend(fields.chain(shared).map(|(field, ty)| {
            (
                format!("the field `{field}: {}` of `{holder}`", spelled(ty)),
                holder.clone(),
                quote!(#ty),
            )
        }));
    }
    all
}

fn is_emptied(definition: &Definition) -> bool {
    matches!(&definition.body, Body::Enum(variants) if variants.is_empty())
}

/// Reports each choice whose variants have all moved to other enums.
pub fn refuse_emptied(items: &mut [Item], module: &Ident, errors: &mut Errors) {
    for choice in items.iter_mut().filter_map(Item::definition_mut).filter(|own| is_emptied(own)) {
        if choice.marks.node.take().is_some() {
            let name = &choice.ident;
            errors.at(
                module,
                format!("`{name}` is left with no variant; add one, or write `remove({name})`"),
            );
        }
    }
}
