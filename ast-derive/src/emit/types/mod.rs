//! What every API rests on: the node traits, the graph, and the checks that only rustc can make.

mod cases;
mod checks;
pub mod conversions;
pub mod methods;
pub mod narrowing;

use std::collections::BTreeMap;

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::Output;
use super::code::{along, marker, number};
use crate::model::{Grammar, Node, NodeId, Parameters};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let Parameters { declared, bounds, phantoms, .. } = &grammar.parameters;
    output.public.push(quote! {
        #[doc(hidden)]
        pub struct __Grammar<#declared __Outlives = ()>(__ast::PhantomData<(#phantoms __Outlives,)>) where #bounds;
    });
    output.public.push(quote!(
        #[doc(hidden)]
        pub struct __Key<const __N: __ast::usize, __P = ()>(__ast::PhantomData<__P>);
    ));
    output.hidden.extend(graph(grammar));
    super::roots::emit(grammar, output);
    output.hidden.extend(grammar.nodes.iter().map(|node| node_traits(grammar, node.id, node)));
    output.hidden.extend(cases::emit(grammar));
    output.hidden.extend(grammar.checks.iter().map(|check| checks::emit(grammar, check)));
}

/// The entries of `Graph::names`, such as `("bin_op", 3)`, by which `#[prune]` finds a hook's id.
pub fn sorted_names(grammar: &Grammar) -> TokenStream {
    let of_hooks = grammar.hooks.iter().map(|hook| (&hook.snake, number(hook.id)));
    let sorted: BTreeMap<_, _> =
        grammar.nodes.iter().map(|node| (&node.snake, number(node.id))).chain(of_hooks).collect();
    let names = sorted.iter().map(|(name, id)| quote!((#name, #id)));
    quote!(#(#names),*)
}

fn graph(grammar: &Grammar) -> TokenStream {
    let names = sorted_names(grammar);
    let holders: Vec<Vec<Literal>> = grammar
        .holding
        .holders
        .iter()
        .map(|ids| ids.iter().copied().map(number).collect())
        .collect();
    let Parameters { declared, bounds, .. } = &grammar.parameters;
    let marker = marker(grammar);
    quote! {
        impl<#declared> __ast::Grammar for #marker where #bounds {
            const GRAPH: __ast::Graph =
                __ast::Graph { names: &[#names], holders: &[#(&[#(#holders),*]),*], leads: __ast::None };
        }
    }
}

fn node_traits(grammar: &Grammar, id: NodeId, node: &Node) -> TokenStream {
    let Node { ty, parameters: Parameters { declared, bounds, .. }, .. } = node;
    let [node_impl, held_impl] = [quote!(__ast::Node), quote!(__ast::Held)]
        .map(|name| node.parameters.implement(quote!(#name for #ty)));
    let pack = node.choice().and_then(|choice| choice.pack.as_ref()).into_iter();
    let default = node.choice().and_then(|choice| choice.default).map(|variant| {
        let member = &grammar.nodes[node.members()[variant].node];
        let name = &member.ident;
        let value = if member.content().next().is_none() && !member.is_choice() && member.has("new")
        {
            quote!(__ast::Subtree::new(#name::new()))
        } else {
            quote_spanned!(node.members()[variant].variant.span()=> __ast::Default::default())
        };
        let value = along(grammar, &[(id, variant)], value);
        let types = &node.parameters.types;
        quote! {
            impl<#declared> __ast::Default for #ty where #bounds #(#types: __ast::Default,)* {
                fn default() -> Self { #value }
            }
        }
    });
    quote! {
        #node_impl {}
        #held_impl { type Content = Self; type Origin = __ast::Declared<__Key<0>>; }
        #default
        #(impl<#declared> __ast::Pack for #ty where #bounds {
            const PACK: fn(__ast::Vec<Self>) -> Self = #pack;
        })*
    }
}
