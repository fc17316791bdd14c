//! What generated code has to know of the module around it.

use std::collections::{BTreeMap, HashSet};

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{AttrStyle, Meta, Visibility};

use super::attributes::is_named;
use super::declare::{Declared, Entry};
use super::scope::Scope;
use crate::model::{Module, Parameters};
use crate::syntax::{Header, Item, Options};
use crate::tokens::{names_in, text};

pub fn of(header: &Header, options: &Options, items: Vec<Item>) -> Module {
    let Header { attrs, vis, keyword, ident, braces } = header;
    let (outer, inner): (Vec<_>, Vec<_>) =
        attrs.iter().partition(|attr| matches!(attr.style, AttrStyle::Outer));
    Module {
        ident: ident.clone(),
        head: quote!(#(#outer)* #vis #keyword #ident),
        braces: *braces,
        inner_attributes: quote!(#(#inner)*),
        items: quote!(#(#items)*),
        written_types: Vec::new(),
        runtime: options.runtime.to_token_stream(),
        allowed_lints: allowed_lints(&items),
        is_spread: options.is_spread,
        has_prelude: !attrs.iter().any(|attr| is_named(attr, &["no_implicit_prelude"])),
    }
}

pub fn written_types(items: &[Item]) -> Vec<(Parameters, Vec<TokenStream>)> {
    let of_item = |item: &Item| {
        let Item::Definition(definition) = item else { return None };
        let types = definition.fields().map(|field| field.ty.to_token_stream());
        Some((Parameters::of(&definition.generics), types.collect()))
    };
    items.iter().filter_map(of_item).collect()
}

/// The lints that generated code allows. It repeats the user's types, so it repeats their `allow`s.
/// It adds only lints that this grammar would trip, since an `allow` under a user's `forbid` is an
/// error.
fn allowed_lints(items: &[Item]) -> Vec<TokenStream> {
    let mut lints = BTreeMap::new();
    let mut allow = |list: TokenStream| lints.insert(list.to_string(), list);
    for item in items {
        let attrs: Vec<_> = match item {
            Item::Definition(definition) => {
                let on_variants = definition.variants().iter().flat_map(|variant| &variant.attrs);
                let on_fields = definition.fields().flat_map(|field| &field.attrs);
                definition.attrs.iter().chain(on_variants).chain(on_fields).collect()
            }
            Item::Alias(alias) => alias.attrs.iter().collect(),
            Item::Other(_) => continue,
        };
        for attr in attrs {
            if attr.path().is_ident("deprecated") {
                allow(quote!(deprecated));
            } else if let Meta::List(list) = &attr.meta
                && (list.path.is_ident("allow") || list.path.is_ident("expect"))
            {
                allow(list.tokens.clone());
            }
        }
        if item.definition().is_some_and(|own| !matches!(own.vis, Visibility::Public(_))) {
            allow(quote!(private_interfaces, private_bounds));
        }
    }
    lints.into_values().collect()
}

/// The names that the module declares or imports, or uses in a type.
pub fn taken_names(declared: &Declared, scope: &Scope) -> HashSet<String> {
    let mut taken = scope.declared.clone();
    for entry in &declared.entries {
        let definition = match entry {
            Entry::Node(id) => &declared.nodes[*id].definition,
            Entry::Item(Item::Definition(definition)) => definition,
            Entry::Item(Item::Alias(alias)) => {
                taken.extend(names_in(alias.ty.to_token_stream()));
                continue;
            }
            Entry::Item(Item::Other(_)) => continue,
        };
        taken.insert(text(&definition.ident));
        taken.extend(names_in(definition.generics.to_token_stream()));
        taken.extend(definition.fields().flat_map(|field| names_in(field.ty.to_token_stream())));
    }
    taken
}
