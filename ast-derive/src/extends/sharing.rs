//! Decides which of the base's values the extended grammar imports, and which it declares again. An
//! imported `Op` is one type in both grammars, so a lowering need not convert it.

use std::collections::{HashMap, HashSet};

use quote::{ToTokens, quote};
use syn::{Path, Visibility};

use super::variants::node_names;
use crate::analysis::graph::{reachable, reversed};
use crate::syntax::Item;
use crate::tokens::{names_in, text};

/// Marks each value that can be imported from `base`. A value is copied instead if it is private,
/// is one of the `changed` types, or holds a node or a copied type.
pub fn share_values(items: &mut Vec<Item>, changed: &HashSet<String>, base: &Path) {
    let mut own = node_names(items);
    own.extend(changed.iter().cloned());
    let names =
        items.iter().enumerate().filter_map(|(at, item)| Some((text(item.type_name()?), at)));
    let positions: HashMap<String, usize> = names.collect();
    let mentions: Vec<HashSet<String>> = items.iter().map(|item| mentions(item, &own)).collect();
    let edges: Vec<Vec<usize>> = mentions
        .iter()
        .map(|names| names.iter().filter_map(|name| positions.get(name)).copied().collect())
        .collect();
    let is_own = |at: &usize| {
        !mentions[*at].is_disjoint(&own)
            || items[*at].definition().is_some_and(|own| matches!(own.vis, Visibility::Inherited))
    };
    let is_copied = reachable(&reversed(&edges), (0..items.len()).filter(is_own), |_| true);

    for (item, is_copied) in items.iter_mut().zip(&is_copied) {
        if let Some(value) = item.definition_mut().filter(|_| !is_copied) {
            value.marks.origin = Some(base.clone());
        }
    }
    // The base's `impl`s do not apply to a copy, so they are forgotten.
    items.retain(|item| match item {
        Item::Other(other) if other.is_elsewhere => other
            .implementation
            .as_ref()
            .is_none_or(|own| positions.get(&own.target).is_some_and(|at| !is_copied[*at])),
        _ => true,
    });
}

/// The item's own name, and the names in its fields. The fields are skipped if the item is in
/// `own`, since it is then copied anyway.
fn mentions(item: &Item, own: &HashSet<String>) -> HashSet<String> {
    let Some(name) = item.type_name() else { return HashSet::new() };
    let types = match item {
        _ if own.contains(&text(name)) => quote!(),
        Item::Definition(value) => {
            value.fields().map(|field| &field.ty).map(|ty| quote!(#ty,)).collect()
        }
        Item::Alias(alias) => alias.ty.to_token_stream(),
        Item::Other(_) => quote!(),
    };
    names_in(quote!(#name, #types))
}
