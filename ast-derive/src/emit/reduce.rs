//! The functions that lead `reduce_while` through a tree, one for each carrier, and the impls by which
//! it replaces a node. For `enum Expr { Sum(Vec<Expr>), Num(i64) }`, in short:
//!
//! ```text
//! fn __reduce_0(site: Site<Expr>) {
//!     site.enter(__reduce_1, |item| match item { Expr::Sum { 0: part } => Some(part), _ => None });
//! }
//! fn __reduce_3(site: Site<Vec<Expr>>) {
//!     reduce_inside::<_, Expr, ITEMS>(site, |site| { promote(site); __reduce_0(site) });
//! }
//! impl Promotes for Expr {
//!     fn copy_of(&self, position: usize) -> Option<Self> {
//!         match nth(self, position)? { NodeRef::Sum(node) => Some(Expr::Sum(node.clone())), .. }
//!     }
//! }
//! ```

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::Output;
use super::code::{helper, marker, raise};
use super::metadata::position;
use crate::model::{Carrier, CarrierId, CarrierVariant, Grammar, Inside, Layer, Node, Parameters};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let carriers = &grammar.reduced_carriers;
    let (declared, bounds, marker) =
        (&grammar.parameters.declared, bounds(grammar), marker(grammar));
    let functions = carriers.all.iter().enumerate().map(|(id, carrier)| {
        let (name, ty, body) = (helper("reduce", id), &carrier.ty, body(grammar, carrier));
        quote!(fn #name<#declared>(__site: __reduce::Site<'_, #ty>) where #bounds { #body })
    });
    let roots = carriers.roots.iter().map(|id| {
        let ty = &carriers.all[*id].ty;
        let reduce = match *id < grammar.nodes.len() {
            true => {
                let whole = whole_node(grammar, *id);
                quote!(|__site| { #whole })
            }
            false => function(grammar, *id),
        };
        quote!(impl<#declared> __reduce::Shrinks<#marker> for #ty where #bounds { const REDUCE: __reduce::Reduce<Self> = #reduce; })
    });
    output.hidden.extend(quote! {
        const _: () = { use __ast::reduce::{self as __reduce, fallbacks::*}; #(#functions)* #(#roots)* };
    });
}

/// The grammar's bounds, and those for copying a descendant.
fn bounds(grammar: &Grammar) -> TokenStream {
    let Parameters { bounds, types, .. } = &grammar.parameters;
    quote!(#bounds #(#types: __ast::Clone,)*)
}

fn function(grammar: &Grammar, id: CarrierId) -> TokenStream {
    let (name, turbofish) = (helper("reduce", id), &grammar.parameters.turbofish);
    quote!(#name::<#turbofish>)
}

fn body(grammar: &Grammar, Carrier { ty, inside, .. }: &Carrier) -> TokenStream {
    let in_variant = |CarrierVariant { path, fields }: &CarrierVariant| {
        let steps = fields.iter().map(|(member, id)| enter(path, member, &function(grammar, *id)));
        TokenStream::from_iter(steps)
    };
    let in_layer = |layer: &Layer| {
        let inner = &grammar.reduced_carriers.all[layer.inner].ty;
        let (position, reduce) =
            (position(layer, &quote!(__reduce)), function(grammar, layer.inner));
        match layer.is_certain {
            true => quote!(__reduce::reduce_inside::<#ty, #inner, #position>(__site, #reduce);),
            false => quote!(<__reduce::Layer<#ty, #inner, #position>>::reduce(__site, #reduce);),
        }
    };
    match inside {
        Inside::Node(id) => whole_node(grammar, *id),
        Inside::Variants(variants) => variants.iter().map(in_variant).collect(),
        Inside::Layers(layers) => layers.iter().map(in_layer).collect(),
        Inside::Unknown => quote!(<__reduce::AnyList<#ty>>::shorten(__site);),
    }
}

/// Statements that try to replace the node at `__site`, and then enter its fields.
fn whole_node(grammar: &Grammar, id: CarrierId) -> TokenStream {
    let (marker, fields) = (marker(grammar), function(grammar, id));
    let promote = is_replaceable(grammar, &grammar.nodes[id])
        .then(|| quote!(__reduce::promote::<#marker, _>(__site);));
    quote!(#promote #fields(__site);)
}

/// A statement that runs `reduce` on one field, if the value at `__site` is the variant `path`.
pub fn enter(path: &TokenStream, member: &syn::Member, reduce: &TokenStream) -> TokenStream {
    quote! {
        __site.enter(#reduce, |__item| match __item {
            #path { #member: __part, .. } => __reduce::Some(__part),
            _ => __reduce::None,
        });
    }
}

/// Whether a descendant could stand in the node's place. A production has to hold itself for that,
/// which in place only the derives can tell.
fn is_replaceable(grammar: &Grammar, node: &Node) -> bool {
    grammar.in_place.is_some() || !node.members().is_empty() || grammar.holding.is_deep[node.id]
}

pub fn emit_promotions(grammar: &Grammar, output: &mut Output) {
    let nodes = grammar.nodes.iter().filter(|node| is_replaceable(grammar, node));
    let impls = nodes.map(|node| promotion(grammar, node));
    output.hidden.extend(quote!(const _: () = { use __ast::reduce as __reduce; #(#impls)* };));
}

fn promotion(grammar: &Grammar, node: &Node) -> TokenStream {
    let Parameters { declared, arguments, .. } = &grammar.parameters;
    let (ty, node_ref, marker) = (&node.ty, &grammar.names.node_ref, marker(grammar));
    let fitting = grammar.under(node).chain([node]).filter(|own| !own.is_choice());
    let arms = fitting.map(|production| {
        let ident = &production.ident;
        let copy = quote_spanned!(ident.span()=> __reduce::copy(__node));
        let held = match node.is_choice() {
            true => raise(grammar, production.id, node.id, quote!(__ast::Subtree::new(#copy))),
            false => copy,
        };
        (quote!(#node_ref::#ident(__node)), held)
    });
    let (patterns, copies): (Vec<_>, Vec<_>) = arms.unzip();
    let root = quote!(__ast::Reflect::<#node_ref<'_, #arguments>>::production(self));
    // In place, `for` leaves a type without `Clone` to be reported once, at its derive.
    let bounds = match grammar.in_place {
        Some(_) => {
            let bounds = &grammar.parameters.bounds;
            quote!(#bounds for<'__any> Self: __ast::Clone)
        }
        None => bounds(grammar),
    };
    quote! {
        impl<#declared> __reduce::Promotes<#marker> for #ty where #bounds {
            fn survey(&self) -> __reduce::Survey {
                __reduce::survey(#root, |__any| match __any { #(#patterns => true,)* _ => false })
            }
            fn copy_of(&self, __position: __ast::usize) -> __ast::Option<Self> {
                match __reduce::nth(#root, __position)? { #(#patterns => __ast::Some(#copies),)* _ => __ast::None }
            }
        }
    }
}
