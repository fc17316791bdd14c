//! The entries of `values(..)`, as the types of impls.

use std::collections::HashSet;

use proc_macro2::Span;
use quote::{ToTokens, format_ident};
use syn::{GenericArgument, Lifetime, PathArguments, Type, parse_quote};

use crate::model::names::is_primitive;
use crate::model::{ListedValue, Parameters};
use crate::syntax::inner_types;
use crate::tokens::{projected_in, text};

pub fn of(entries: Vec<Type>, parameters: &Parameters) -> Vec<ListedValue> {
    let mut seen = HashSet::new();
    let entries = entries.into_iter().filter(|ty| !is_value_anyway(ty, parameters));
    entries
        .filter(|ty| seen.insert(ty.to_token_stream().to_string()))
        .map(with_blanks_named)
        .collect()
}

/// Whether the engine knows the type already, so that an impl for it would be ambiguous at each field,
/// or refused by the orphan rule.
fn is_value_anyway(ty: &Type, parameters: &Parameters) -> bool {
    let is_parameter = |name: &String| parameters.names.contains(name);
    match ty {
        Type::Path(path) if path.qself.is_some() => parameters.has_type_in(&path.to_token_stream()),
        Type::Path(path) => match path.path.get_ident().map(text) {
            Some(name) => is_primitive(&name) || name == "String" || is_parameter(&name),
            None => {
                let tokens = path.to_token_stream();
                let first = path.path.segments.first().map(|first| text(&first.ident));
                let is_projection = first.as_ref().is_some_and(is_parameter)
                    && !projected_in(tokens.clone()).is_empty();
                is_projection || is_of_std(ty) && parameters.has_type_in(&tokens)
            }
        },
        _ => parameters.has_type_in(&ty.to_token_stream()),
    }
}

fn is_of_std(ty: &Type) -> bool {
    super::derived::last_name(ty).is_some_and(|name| super::derived::is_std_generic(&name))
}

fn with_blanks_named(mut ty: Type) -> ListedValue {
    let (mut wildcards, mut lifetimes) = (Vec::new(), Vec::new());
    let mut name_lifetime = |written: Option<&Lifetime>| match written {
        Some(named) if named.ident != "_" => named.clone(),
        _ => {
            let name = Lifetime::new(&format!("'__any{}", lifetimes.len()), Span::call_site());
            lifetimes.push(name.clone());
            name
        }
    };
    let mut pending = vec![&mut ty];
    while let Some(part) = pending.pop() {
        match part {
            Type::Infer(_) => {
                let name = format_ident!("__Any{}", wildcards.len());
                *part = parse_quote!(#name);
                wildcards.push(name);
            }
            Type::Reference(own) => own.lifetime = Some(name_lifetime(own.lifetime.as_ref())),
            Type::Path(path) => {
                for segment in &mut path.path.segments {
                    let PathArguments::AngleBracketed(angled) = &mut segment.arguments else {
                        continue;
                    };
                    for argument in &mut angled.args {
                        if let GenericArgument::Lifetime(own) = argument {
                            *own = name_lifetime(Some(own));
                        }
                    }
                }
            }
            _ => {}
        }
        if !matches!(part, Type::FnPtr(_)) {
            pending.extend(inner_types(part));
        }
    }
    ListedValue { ty: ty.into_token_stream(), wildcards, lifetimes }
}
