//! `Fold`: a result for each node, from the results of its children.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Index;

use super::Output;
use super::code::{adapter, arms, helper, hook, marker, node_guard, on_unimplemented};
use super::methods::argument;
use crate::model::names::Names;
use crate::model::{Form, Grammar, Holder, Node, NodeId, Parameters, Shape};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let Names { fold, tree, .. } = &grammar.names;
    let Parameters { declared, arguments, bounds, .. } = &grammar.parameters;
    let generics = quote!(<#tree, #declared __F: #fold<#tree, #arguments>>);
    let marker = marker(grammar);
    let folder = quote!(__F);
    let folds = quote!(__ast::Folds<#tree, #marker, __F>);
    output.public.push(methods(grammar));
    for (id, node) in grammar.nodes.iter().enumerate() {
        let ty = &node.ty;
        let result = &result_owner(grammar, id).ident;
        let body = fold_node(grammar, id);
        let guard = node_guard(grammar, node, quote!(<Self as #folds>::fold_node, self, __folder));
        output.hidden.extend(quote! {
            impl #generics #folds for #ty where #bounds {
                type Output = __F::#result;
                #[inline]
                fn fold_node(&#tree self, __folder: &mut __F) -> __F::#result { #guard #body }
            }
        });
    }
    for (number, slot) in grammar.slots.iter().enumerate() {
        let name = helper("fold", number);
        let ty = &slot.shape.ty;
        let result = result_type(grammar, &slot.shape, &folder);
        let body = fold_shape(grammar, &slot.shape);
        output.hidden.extend(quote! {
            #[inline]
            fn #name #generics(__item: &#tree #ty, __folder: &mut __F) -> #result where #bounds { #body }
        });
    }
}

/// The node whose result type this one has: a node that only ever stands in one choice has that
/// choice's, so that an evaluator names one type for all expressions.
fn result_owner(grammar: &Grammar, id: NodeId) -> &Node {
    let node = &grammar.nodes[id];
    match grammar.hierarchy.parents[node.id][..] {
        [parent] if !grammar.holding.is_in_field[node.id] => result_owner(grammar, parent),
        _ => node,
    }
}

fn methods(grammar: &Grammar) -> TokenStream {
    let Names { fold, tree, node: name, .. } = &grammar.names;
    let Parameters { with_defaults, bounds, .. } = &grammar.parameters;
    let mut types = TokenStream::new();
    let mut methods = TokenStream::new();
    for (id, node) in grammar.nodes.iter().enumerate() {
        let Node { ident, ty, .. } = node;
        let result = &result_owner(grammar, id).ident;
        if result == ident {
            let choices = grammar.hierarchy.parents[node.id]
                .iter()
                .map(|parent| &result_owner(grammar, *parent).ident);
            let doc = format!("The result for each `{ident}`.");
            types.extend(quote!(#[doc = #doc] type #ident: #(__ast::Into<Self::#choices>)+*;));
        }
        if !node.is_choice() {
            let children = node.children().map(|(field, slot)| {
                let result = result_type(grammar, &grammar.slots[slot].shape, &quote!(Self));
                let child = argument(field);
                if child == *name { quote!(_: #result) } else { quote!(#child: #result) }
            });
            let method = hook("fold", node);
            let doc = format!(
                "The result for each `{ident}`, given the result for each of its child fields."
            );
            methods.extend(quote!(#[doc = #doc] fn #method(&mut self, #name: &#tree #ty, #(#children),*) -> Self::#result;));
        }
    }
    let diagnostic = on_unimplemented(grammar, fold);
    quote! {
        /// A pass that computes a result for each node from those of its children. Start it with
        /// `node.fold(&mut pass)`.
        #diagnostic
        pub trait #fold<#tree, #with_defaults> where #bounds { #types #methods }
    }
}

fn fold_call(grammar: &Grammar, ty: &TokenStream, node: TokenStream) -> TokenStream {
    let tree = &grammar.names.tree;
    let marker = marker(grammar);
    quote!(<#ty as __ast::Folds<#tree, #marker, __F>>::fold_node(#node, __folder))
}

fn fold_node(grammar: &Grammar, id: NodeId) -> TokenStream {
    let node = &grammar.nodes[id];
    if node.is_choice() {
        let arms = arms(grammar, id, |_, member| {
            let result = fold_call(grammar, &grammar.nodes[member].ty, quote!(__node));
            if result_owner(grammar, member).id == result_owner(grammar, id).id {
                result
            } else {
                quote!(__ast::Into::into(#result))
            }
        });
        return quote!(match self { #arms });
    }
    let turbofish = &grammar.parameters.turbofish;
    let children = node.children().map(|(field, slot)| {
        let helper = helper("fold", slot);
        let member = &field.member;
        quote!(#helper::<#turbofish __F>(&self.#member, __folder))
    });
    let (method, indices) = (hook("fold", node), (0..node.children().count()).map(Index::from));
    quote!(let __results = (#(#children,)*); __F::#method(__folder, self, #(__results.#indices),*))
}

/// Of a tuple's elements, those that hold nodes; one alone is not wrapped.
fn of_nodes(elements: &[Shape], each: impl Fn(Index, &Shape) -> TokenStream) -> TokenStream {
    let elements = elements.iter().enumerate().filter(|(_, element)| !element.is_value());
    let parts: Vec<TokenStream> =
        elements.map(|(index, element)| each(index.into(), element)).collect();
    if let [only] = &parts[..] { only.clone() } else { quote!((#(#parts),*)) }
}

fn result_type(grammar: &Grammar, shape: &Shape, folder: &TokenStream) -> TokenStream {
    match &shape.form {
        Form::Node(id) => {
            let result = &grammar.nodes[*id].ident;
            quote!(#folder::#result)
        }
        Form::Value { .. } => quote!(()),
        Form::Tuple(elements) => {
            of_nodes(elements, |_, element| result_type(grammar, element, folder))
        }
        Form::Held(holder, item) => {
            let item = result_type(grammar, item, folder);
            match holder {
                Holder::Option => quote!(__ast::Option<#item>),
                Holder::Container { length: Some(length), .. } => quote!([#item; #length]),
                Holder::Vec | Holder::Container { .. } => quote!(__ast::Vec<#item>),
                _ => item,
            }
        }
    }
}

/// The result for the reference `__item`.
fn fold_shape(grammar: &Grammar, shape: &Shape) -> TokenStream {
    match &shape.form {
        Form::Node(_) => fold_call(grammar, &shape.ty, quote!(__item)),
        Form::Value { .. } => quote!(()),
        Form::Tuple(elements) => of_nodes(elements, |index, element| {
            let result = fold_shape(grammar, element);
            quote!({ let __item = &__item.#index; #result })
        }),
        Form::Held(holder, item) => {
            let result = fold_shape(grammar, item);
            let collect = |items: TokenStream, empty: TokenStream| quote!({ let mut __results = #empty; for __item in #items { __results.push(#result); } __results });
            match holder {
                Holder::Option => {
                    quote!(match __item { __ast::Some(__item) => __ast::Some(#result), __ast::None => __ast::None })
                }
                Holder::Vec => {
                    collect(quote!(__item), quote!(__ast::Vec::with_capacity(__item.len())))
                }
                Holder::Container { length: Some(_), .. } => {
                    quote!(__item.each_ref().map(|__item| #result))
                }
                Holder::Container { key, .. } => {
                    let adapter = adapter(shape, *key, item);
                    collect(quote!(#adapter::items(__item)), quote!(__ast::Vec::new()))
                }
                _ => quote!({ let __item = &**__item; #result }),
            }
        }
    }
}
