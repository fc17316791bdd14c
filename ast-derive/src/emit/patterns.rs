//! The `pat` module.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Output;
use super::methods::argument;
use crate::model::names::unreserved;
use crate::model::{Field, Form, Grammar, Holder, Node, Parameters, Role, Shape};
use crate::tokens::substitute;

const COMBINATORS: [&str; 10] =
    ["GAP", "both", "contains", "each", "either", "list", "none", "not", "some", "when"];

/// The most fields that the runtime has a `shape_*` function for.
const MAX_FLAT: usize = 6;

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let name = &grammar.names.patterns;
    let functions = grammar.productions().map(|node| function(grammar, node));
    // By name, since a glob would be ambiguous with a function of the user's.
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
}

/// The user's tokens, as they read one module further in.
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
    let mut arguments = Vec::new();
    let mut targets = Vec::new();
    for field in node.content() {
        let (target, marker, place) = target(grammar, field);
        let name = argument(field);
        let target = nested(&target);
        let marker = marker.iter();
        parameters.push(quote!(#name: impl __ast::Pattern<#tree, #target #(, #marker)*>));
        arguments.push(quote!(#name));
        targets.push(quote!(&#place));
    }
    let body = if (1..=MAX_FLAT).contains(&arguments.len()) {
        let shape = format_ident!("shape_{}", arguments.len());
        quote!(__ast::#shape(#(#arguments,)* |__node: &#tree #ty| (#(#targets,)*)))
    } else {
        let arguments: Vec<TokenStream> =
            arguments.iter().map(|name| quote!(__ast::argument(#name))).collect();
        let arguments = paired(&arguments);
        let targets = paired(&targets);
        quote!(__ast::shape(#arguments, |__node: &#tree #ty| #targets))
    };
    let doc =
        format!("Matches the node `{ident}`, with a pattern for each field that is not metadata.");
    let outlives = (!node.parameters.is_empty()).then(|| quote!(#ty: #tree,));
    quote! {
        #[doc = #doc]
        #[inline]
        pub fn #name<#tree, #declared>(#(#parameters),*) -> __ast::Shape<#ty, impl __ast::Fields<#tree, #ty>>
        where #bounds #outlives
        {
            #body
        }
    }
}

/// What a field's pattern is tested against, past any pointers: its type, its marker unless that is
/// the default, and its place.
fn target(grammar: &Grammar, field: &Field) -> (TokenStream, Option<TokenStream>, TokenStream) {
    let member = &field.member;
    let mut place = quote!(__node.#member);
    let Role::Child(slot) = field.role else {
        return (
            field.ty.clone(),
            Some(value_marker(matches!(field.role, Role::Value { is_text: true }))),
            place,
        );
    };
    let mut shape = &grammar.slots[slot].shape;
    while let Form::Held(holder, item) = &shape.form
        && holder.is_pointer()
    {
        (shape, place) = (item, quote!(*#place));
    }
    (shape.ty.clone(), shape.node().is_none().then(|| marker(shape)), place)
}

fn value_marker(is_text: bool) -> TokenStream {
    if is_text { quote!(__ast::OnText) } else { quote!(__ast::OnValue) }
}

fn marker(shape: &Shape) -> TokenStream {
    match &shape.form {
        Form::Node(_) => quote!(__ast::OnNode),
        Form::Value { is_text } => value_marker(*is_text),
        Form::Tuple(elements) => {
            let elements = elements.iter().map(marker);
            quote!((#(#elements,)*))
        }
        Form::Held(holder, item) => {
            let item = marker(item);
            match holder {
                pointer if pointer.is_pointer() => quote!(__ast::Boxed<#item>),
                Holder::Container { is_standard: false, .. } => quote!(__ast::Custom<#item>),
                _ => quote!(__ast::Items<#item>),
            }
        }
    }
}

/// Pairs of pairs, balanced so that many fields stay far from the compiler's recursion limit.
fn paired(elements: &[TokenStream]) -> TokenStream {
    match elements {
        [] => quote!(()),
        [only] => only.clone(),
        _ => {
            let (left, right) = elements.split_at(elements.len() / 2);
            let left = paired(left);
            let right = paired(right);
            quote!((#left, #right))
        }
    }
}
