//! The generic parameters and bounds that each type needs.

use std::collections::{BTreeSet, HashSet};

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{GenericParam, Generics, WherePredicate};

use super::written::{Reader, Syntax, Written};
use crate::model::parameters::{keeps_providers, providers};
use crate::syntax::Item;
use crate::tokens::{names_in, parameter_name, projected_in};

/// Cuts `generics` down to the parameters that `types` use, and the bounds that mention no others.
/// In `enum Expr<'a, T>`, the variant `Var(&'a str)` declares a `struct Var<'a>`.
pub fn restrict(generics: &Generics, types: TokenStream) -> Generics {
    let mut kept = generics.clone();
    if generics.params.is_empty() {
        return kept;
    }
    let projected = projected_in(types.clone());
    let used = used_parameters(generics, types, &projected);
    let dropped: HashSet<String> =
        generics.params.iter().map(parameter_name).filter(|name| !used.contains(name)).collect();
    let stands = |tokens: &dyn ToTokens| names_in(tokens.to_token_stream()).is_disjoint(&dropped);
    retain(&mut kept.params, |parameter| !dropped.contains(&parameter_name(parameter)));
    for parameter in &mut kept.params {
        match parameter {
            GenericParam::Lifetime(parameter) => {
                retain(&mut parameter.bounds, |bound| stands(bound))
            }
            GenericParam::Type(parameter) => {
                retain(&mut parameter.bounds, |bound| stands(bound));
                parameter.default = parameter.default.take().filter(|(_, ty)| stands(ty));
            }
            GenericParam::Const(_) => {}
        }
    }
    if let Some(clause) = &mut kept.where_clause {
        for predicate in &mut clause.predicates {
            if let WherePredicate::Type(predicate) = predicate
                && projected.contains(&predicate.bounded_ty.to_token_stream().to_string())
            {
                retain(&mut predicate.bounds, |bound| stands(bound));
            }
        }
        retain(&mut clause.predicates, |predicate: &WherePredicate| stands(predicate));
    }
    // `T::Value: Clone` means nothing once the trait that has `Value` is gone.
    let so_far = kept.clone();
    if let Some(clause) = &mut kept.where_clause {
        retain(&mut clause.predicates, |own| {
            keeps_providers(generics, &so_far, own.to_token_stream())
        });
    }
    kept
}

/// The names that `types` use. Under `T: Text<'a>`, `T::Value` is short for
/// `<T as Text<'a>>::Value`, so it uses `'a` too.
fn used_parameters(
    generics: &Generics,
    types: TokenStream,
    projected: &[String],
) -> HashSet<String> {
    let mut used = names_in(types);
    let unused: HashSet<String> =
        generics.params.iter().map(parameter_name).filter(|name| !used.contains(name)).collect();
    for name in projected {
        let mentions: Vec<_> =
            providers(generics, name).map(|bound| names_in(bound.to_token_stream())).collect();
        // If some bound of `T` needs no further parameter, `Value` is assumed to come from that
        // bound.
        if !mentions.iter().any(|names| names.is_disjoint(&unused)) {
            used.extend(mentions.into_iter().flatten());
        }
    }
    used
}

/// A parameter, and a lifetime that it has to outlive.
pub type Outlives = (String, String);

/// The bounds `T: 'a` that fields such as `&'a T` or `Cow<'a, T>` need. The compiler infers them
/// for a type, but not for a trait whose methods mention the type.
pub fn outlives(items: &[Item], reader: &Reader<'_>) -> Vec<Outlives> {
    let mut pairs = BTreeSet::new();
    for item in items {
        let Item::Definition(definition) = item else { continue };
        if definition.generics.params.len() < 2 {
            continue;
        }
        let types = definition
            .fields()
            .filter_map(|field| reader.read(&field.ty, &definition.generics).ok());
        for part in Vec::from_iter(types).iter().flat_map(|ty| ty.walk_where(&|_| true)) {
            let (lifetime, held): (Option<String>, &Written) = match &part.syntax {
                Syntax::Reference(held) | Syntax::Mutable(held) => {
                    (part.tokens.clone().into_iter().nth(2).map(|name| format!("'{name}")), held)
                }
                Syntax::Path(named) if !reader.scope.definitions.contains_key(&named.name) => {
                    let Some(held) = named.types.first() else { continue };
                    (named.arguments.first().cloned(), held)
                }
                _ => continue,
            };
            let Some(lifetime) = lifetime.filter(|lifetime| lifetime.starts_with('\'')) else {
                continue;
            };
            let names = names_in(held.tokens.clone()).into_iter().filter(|name| *name != lifetime);
            pairs.extend(names.map(|name| (name, lifetime.clone())));
        }
    }
    pairs.into_iter().collect()
}

/// Adds each bound `T: 'a` to the `where` clause, if `generics` has both `T` and `'a`.
pub fn state(generics: &mut Generics, outlives: &[Outlives]) {
    for (longer, shorter) in outlives {
        let find = |wanted: &String| {
            generics.params.iter().find(|parameter| parameter_name(parameter) == *wanted).and_then(
                |parameter| match parameter {
                    GenericParam::Lifetime(parameter) => Some(parameter.lifetime.to_token_stream()),
                    GenericParam::Type(parameter) => Some(parameter.ident.to_token_stream()),
                    GenericParam::Const(_) => None,
                },
            )
        };
        if let (Some(longer), Some(shorter)) = (find(longer), find(shorter)) {
            generics.make_where_clause().predicates.push(syn::parse_quote!(#longer: #shorter));
        }
    }
}

fn retain<T, P: Default>(list: &mut Punctuated<T, P>, keep: impl Fn(&T) -> bool) {
    *list = std::mem::take(list).into_iter().filter(keep).collect();
}
