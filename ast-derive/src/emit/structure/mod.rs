//! Code that knows where a node's fields are, and nothing of any pass.

pub mod compare;
pub mod fields;
pub mod gather;
pub mod hash;
pub mod markers;
pub mod report;
pub mod walk;

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::model::parameters::keeps_providers;
use crate::model::{Case, Form, Grammar, Holder, Parameters, Part, Shape, Slot};
use crate::tokens::names_in;

/// The commonest types of field: `Expr`, `Option<Expr>` and `Vec<Expr>`. The runtime has generic
/// code for these, so none is generated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Common {
    Node,
    Option,
    Vec,
}

impl Common {
    pub fn of(slot: &Slot) -> Option<Self> {
        match &slot.shape.form {
            Form::Node(_) => Some(Common::Node),
            Form::Held(Holder::Option, item) => item.node().map(|_| Common::Option),
            Form::Held(Holder::Vec, item) => item.node().map(|_| Common::Vec),
            _ => None,
        }
    }
}

/// The path of the runtime's functions on a `Container`, such as `items` and `map`.
pub fn contents(container: &TokenStream, item: &TokenStream) -> TokenStream {
    quote!(<__ast::Contents<#container, #item>>)
}

/// The pattern for a wrapper's struct or variant, such as `Spanned { node: __part0, .. }`, and the
/// names that it binds. Only `wanted` parts are bound.
pub fn destructure<'a>(
    case: &'a Case,
    stem: &str,
    wanted: impl Fn(&Part) -> bool,
) -> (TokenStream, Vec<(Ident, &'a Part)>) {
    let parts = case.parts.iter().enumerate().filter(|(_, part)| wanted(part));
    let bound: Vec<_> =
        parts.map(|(index, part)| (format_ident!("__{stem}{index}"), part)).collect();
    let fields = bound.iter().map(|(name, Part { member, .. })| quote!(#member: #name,));
    let path = &case.path;
    (quote!(#path { #(#fields)* .. }), bound)
}

/// A match on the reference `__item`, which runs `step` with each walked part as `__item`.
pub fn each_part(cases: &[Case], mut step: impl FnMut(&Shape) -> TokenStream) -> TokenStream {
    let arms = cases.iter().map(|case| {
        let (pattern, bound) = destructure(case, "part", |part| part.shape.is_walked());
        let steps = bound.iter().map(|(name, part)| {
            let step = step(&part.shape);
            quote!({ let __item = #name; #step })
        });
        quote!(#pattern => { #(#steps)* })
    });
    quote!(match __item { #(#arms)* })
}

/// The bounds of `parameters` for code that changes a tree. Changing a node in an `Rc`, `Arc` or
/// `Cow` copies it, so in a grammar that has one, each type parameter must be `Clone`.
pub fn mutation_bounds(grammar: &Grammar, parameters: &Parameters) -> TokenStream {
    let shares = || {
        let mut shapes = super::code::walked_slots(grammar).flat_map(|(_, slot)| slot.shape.walk());
        shapes.any(|shape| matches!(shape.form, Form::Held(Holder::Shared(_) | Holder::Cow, _)))
    };
    let Parameters { types, bounds, .. } = parameters;
    let cloned: &[Ident] = if !types.is_empty() && shares() { types } else { &[] };
    quote!(#bounds #(#cloned: __ast::Clone,)*)
}

/// The types without repeats, compared by their text.
pub fn distinct<'a>(types: impl Iterator<Item = &'a TokenStream>) -> Vec<&'a TokenStream> {
    let mut seen = HashSet::new();
    types.filter(|ty| seen.insert(ty.to_string())).collect()
}

/// Whether an impl with the parameters `scope` can name `ty`. An impl for `Name<'src>` cannot name
/// `Vec<T>`.
pub fn is_expressible(grammar: &Grammar, ty: &TokenStream, scope: &Parameters) -> bool {
    grammar.parameters.is_empty() || {
        let used = names_in(ty.clone());
        grammar
            .parameters
            .names
            .iter()
            .all(|name| scope.names.contains(name) || !used.contains(name))
            && keeps_providers(&grammar.parameters.generics, &scope.generics, ty.clone())
    }
}
