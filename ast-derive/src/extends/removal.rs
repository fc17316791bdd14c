//! The entries of `remove(..)`: a type, a variant as `Enum::Variant`, or shared metadata.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::Path;

use super::variants::{declared, definitions, member, type_names};
use crate::errors::{Errors, nearest};
use crate::syntax::{Body, Definition, Invocation, Item};
use crate::tokens::{names_in, spelled, text};

pub struct Mistake {
    /// The position in `remove(..)`.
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
    let mut by_variant = HashMap::new();
    for choice in definitions(&base.items) {
        for variant in choice.variants().iter().rev() {
            known.insert(path_of(choice, &variant.ident));
            by_variant.insert(text(&variant.ident), path_of(choice, &variant.ident));
        }
    }
    let mistake = |(entry, name): (usize, String)| {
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

pub fn remove(names: &HashSet<String>, inherited: &mut Vec<Item>) {
    inherited.retain(|item| item.type_name().is_none_or(|name| !names.contains(&text(name))));
    for choice in inherited.iter_mut().filter_map(Item::definition_mut) {
        let owner = text(&choice.ident);
        choice.retain_variants(|variant| {
            !names.contains(&format!("{owner}::{}", text(&variant.ident)))
                && declared(variant).is_none_or(|name| !names.contains(&name))
        });
    }
}

/// Drops the members and aliases that name what is gone. Returns the names that are gone, each with
/// the one that it went with.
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

/// The entries that took away what a field holds, or the last variant of a choice.
pub fn still_needed(
    entries: &[Path],
    base: &[Item],
    items: &[Item],
    gone: &HashMap<String, String>,
) -> Vec<Mistake> {
    let positions: HashMap<String, usize> = entries.iter().map(spelling).zip(0..).collect();
    // By the name of a type, the entry that removes it. By that of an enum, one that shortens it.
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

/// Each field as a message names it, what it belongs to, and its type.
fn fields(owner: &Definition) -> Vec<(String, String, TokenStream)> {
    let name = text(&owner.ident);
    let own = match &owner.body {
        Body::Struct(fields) => &fields.list[..],
        Body::Enum(_) => &[],
    };
    let variants = owner.variants().iter();
    let variants =
        variants.map(|own| (path_of(owner, &own.ident), &own.fields.list[..], &own.marks));
    let mut all = Vec::new();
    for (holder, fields, marks) in [(name, own, &owner.marks)].into_iter().chain(variants) {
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

/// Reports each choice that the derived grammar has not mentioned, and whose variants have all moved.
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
