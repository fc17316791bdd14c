//! The `pat` module. For `Neg(Box<Expr>)`:
//!
//! ```text
//! pub fn neg<'ast>(field_0: impl Pattern<'ast, Expr>) -> OfProduction<Neg, impl Tests<'ast, Neg>> {
//!     production((Pointed(field_0),))
//! }
//! ```

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Output;
use super::code::{argument, child_slots, key};
use super::structure::gather::{Gatherer, is_same_type};
use super::structure::markers::marker;
use super::structure::{contents, fields};
use crate::model::names::unreserved;
use crate::model::{Field, Form, Grammar, Node, Parameters, Shape, Slot, SlotId};
use crate::tokens::substitute;

const COMBINATORS: [&str; 10] =
    ["GAP", "both", "contains", "each", "either", "list", "none", "not", "some", "when"];

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let name = &grammar.names.patterns;
    let functions = grammar.productions().map(|node| function(grammar, node));
    // The combinators are imported by name, since a glob would be ambiguous with a function of the
    // user's. A production such as `List` takes the name for itself.
    let combinators = COMBINATORS
        .into_iter()
        .filter(|name| grammar.productions().all(|node| node.snake != *name))
        .map(|name| format_ident!("{name}"));
    output.public.push(quote! {
        /// A pattern for each production, for `node.matches(..)`, and the ways to combine them.
        pub mod #name {
            use super::*;
            use super::__ast;
            pub use super::__ast::combinators::{#(#combinators),*};
            #(#functions)*
        }
    });
    output.hidden.extend(child_slots(grammar).filter_map(|(id, slot)| items_of(grammar, id, slot)));
}

/// Rewrites the user's paths for use inside `pat`: `self::Span` becomes `super::Span`.
fn nested(tokens: &TokenStream) -> TokenStream {
    substitute(tokens.clone(), &|name, token| match name {
        "self" => Some(quote!(super)),
        "super" => Some(quote!(super::#token)),
        _ => None,
    })
}

fn function(grammar: &Grammar, node: &Node) -> TokenStream {
    let Node { ident, ty, parameters: Parameters { declared, bounds, .. }, .. } = node;
    let tree = &grammar.names.tree;
    let name = unreserved(&node.snake, ident);
    let bounds = nested(bounds);
    let mut parameters = Vec::new();
    let patterns = fields::tuple(node, |field| {
        if field.is_meta() {
            return quote!(());
        }
        let (parameter, pattern) = parameter(grammar, field);
        parameters.push(parameter);
        pattern
    });
    let doc =
        format!("Matches the node `{ident}`, with a pattern for each field that is not metadata.");
    let outlives = (!node.parameters.is_empty()).then(|| quote!(#ty: #tree,));
    quote! {
        #[doc = #doc]
        #[inline]
        pub fn #name<#tree, #declared>(#(#parameters),*) -> __ast::OfProduction<#ty, impl __ast::Tests<#tree, #ty>>
        where #bounds #outlives
        {
            __ast::production(#patterns)
        }
    }
}

/// A field's parameter in a `pat` function, and the expression that tests the field with it.
///
/// The user's pattern looks through pointers. For `inner: Box<Expr>` these are
/// `inner: impl Pattern<'ast, Expr>` and `Pointed(inner)`.
fn parameter(grammar: &Grammar, field: &Field) -> (TokenStream, TokenStream) {
    let (tree, name) = (&grammar.names.tree, argument(field));
    let slot = &grammar.slots[field.slot];
    let wrapped = Shape { ty: slot.shape.ty.clone(), form: Form::Wrapped(field.slot) };
    let mut shape = if slot.wrapper.is_some() { &wrapped } else { &slot.shape };
    let mut pattern = quote!(#name);
    while let Form::Held(holder, item) = &shape.form
        && holder.is_pointer()
    {
        (shape, pattern) = (item, quote!(__ast::Pointed(#pattern)));
    }
    let ty = if shape.is_walked() { &shape.ty } else { &field.ty };
    let marker = shape.node().is_none().then(|| marker(grammar, shape)).into_iter();
    let target = nested(&quote!(#ty #(, #marker)*));
    (quote!(#name: impl __ast::Pattern<#tree, #target>), pattern)
}

/// The impl through which a pattern sees a wrapper as a list. Its items are the values of its first
/// type argument that holds nodes: for `Punctuated<Expr, Comma>`, each `Expr`.
fn items_of(grammar: &Grammar, id: SlotId, slot: &Slot) -> Option<TokenStream> {
    let item = slot.wrapper.as_ref()?.arguments.first()?;
    let (tree, ty, item_type) = (&grammar.names.tree, &slot.shape.ty, &item.ty);
    let Parameters { declared, turbofish, bounds, .. } = &slot.parameters;
    let gatherer = Gatherer {
        grammar,
        generics: quote!(#tree, #declared),
        turbofish: turbofish.clone(),
        bounds,
        found: quote!(__ast::Splice<&#tree #item_type>),
        take: &|shape: &Shape| is_same_type(shape, item).then(|| quote!(__found.push(__item);)),
    };
    let (key, contents) = (key(grammar, id), contents(ty, item_type));
    let items = if matches!(slot.shape.form, Form::Sequence(_)) {
        quote!(#contents::items(__item))
    } else {
        let statements = gatherer.statements(id);
        quote! {
            let mut __all = __ast::Splice::empty();
            { let __found = &mut __all; #statements }
            __ast::IntoIterator::into_iter(__all)
        }
    };
    Some(quote! {
        impl<#declared> __ast::Gather<#ty, #item_type> for #key where #bounds {
            #[inline]
            fn gather<#tree>(__item: &#tree #ty) -> impl __ast::Iterator<Item = &#tree #item_type> + __ast::Clone
            where #item_type: #tree { #items }
        }
    })
}
