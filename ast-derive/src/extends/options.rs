//! An extended grammar inherits each option of its base that it does not give itself.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::owners::owners;
use super::variants::definitions;
use crate::front;
use crate::model::Handed;
use crate::syntax::{Item, Options};
use crate::tokens::{names_in, option_name, text};

/// Merges the options for the extended grammar's `items`. `removed` has the entries of `remove(..)`,
/// and `gone` the base's types that no longer exist. A hook on such a type is dropped.
pub fn inherit(
    base: &Options,
    own: Options,
    items: &[Item],
    removed: &HashSet<String>,
    gone: &HashMap<String, String>,
) -> Options {
    let given: HashSet<String> = own.written.iter().map(option_name).collect();
    // The inherited fields still need the base's `values(..)`.
    let is_kept = |name: &str| match name {
        "meta" | "hooks" | "roles" | "inherit" | "keep" => false,
        _ => matches!(name, "values" | "__known") || !given.contains(name),
    };
    let kept = base.written.iter().filter(|option| is_kept(&option_name(option)));
    let shared = base.shared.iter().filter(|field| {
        !removed.contains(&text(&field.ident))
            && own.shared.iter().all(|new| new.ident != field.ident)
    });
    let shared = Vec::from_iter(shared);
    let mut arguments = quote!(#(#kept,)* meta(#(#shared),*),);
    let mut metadata: HashSet<String> =
        definitions(items).flat_map(owners).flat_map(|owner| owner.metadata()).collect();
    metadata.extend(shared.into_iter().chain(&own.shared).map(|field| text(&field.ident)));
    let apis = if given.contains("api") { own.apis } else { base.apis };
    for Handed { ident, depth } in base.handed.iter().filter(|_| apis.transforms()) {
        let is_restated = given.contains(depth.option())
            || own.handed.iter().any(|entry| text(&entry.ident) == text(ident));
        if !is_restated && metadata.contains(&text(ident)) {
            let option = format_ident!("{}", depth.option());
            arguments.extend(quote!(#option(#ident),));
        }
    }
    let mut inherited = Vec::new();
    for hook in &base.hooks {
        let option = if hook.is_role { quote!(roles) } else { quote!(hooks) };
        let names = names_in(hook.ty.to_token_stream());
        if !given.contains(&option.to_string()) && !names.iter().any(|name| gone.contains_key(name))
        {
            let (ident, ty) = (&hook.ident, &hook.ty);
            arguments.extend(quote!(#option(#ident: #ty),));
            inherited.push(text(ident));
        }
    }
    let written = &own.written;
    let (options, _) = front::settled(quote!(#arguments #(#written),*), TokenStream::new());
    Options { inherited_hooks: inherited, ..options }
}

/// Removes `#[ast(role = x)]` from the fields if the base has the role `x` and the extended grammar
/// does not.
pub fn drop_lost_roles(items: &mut [Item], base: &Options, own: &Options) {
    let has = |options: &Options, role: &Ident| {
        options.hooks.iter().any(|hook| hook.is_role && hook.ident == *role)
    };
    let fields = items.iter_mut().filter_map(Item::definition_mut).flat_map(|own| own.fields_mut());
    for field in fields {
        field.marks.role.take_if(|role| has(base, role) && !has(own, role));
    }
}
