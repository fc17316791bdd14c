//! What every API rests on: the node traits, the graph, and the checks that only rustc can make.

use std::collections::{BTreeMap, HashSet};

use proc_macro2::{Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::Output;
use super::code::{along, marker};
use crate::model::{Form, Grammar, Holder, Node, NodeId, Parameters, Slot};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let Parameters { declared, bounds, phantoms, .. } = &grammar.parameters;
    output.public.push(quote! {
        #[doc(hidden)]
        pub struct __Grammar<#declared>(__ast::PhantomData<(#phantoms)>) where #bounds;
    });
    output.hidden.extend([
        quote! {
            use __ast::{Arity as _, HoldsNoNodes as _, Lacking as _, short::*};
            struct __Key<const __N: __usize>;
        },
        graph(grammar),
    ]);
    output
        .hidden
        .extend(grammar.nodes.iter().enumerate().map(|(id, node)| node_traits(grammar, id, node)));
    let mut keys = HashSet::new();
    output.hidden.extend(grammar.slots.iter().map(|slot| adapters(slot, &mut keys)));
    output.hidden.extend(grammar.foreign.iter().map(|(ty, parameters)| probe(ty, parameters)));
}

fn graph(grammar: &Grammar) -> TokenStream {
    let id = |id: &NodeId| Literal::usize_unsuffixed(*id);
    let sorted: BTreeMap<_, _> =
        grammar.nodes.iter().map(|node| (&node.snake, id(&node.id))).collect();
    let names = sorted.iter().map(|(name, id)| quote!((#name, #id)));
    let holders: Vec<Vec<Literal>> =
        grammar.holding.holders.iter().map(|ids| ids.iter().map(id).collect()).collect();
    let Parameters { declared, bounds, .. } = &grammar.parameters;
    let marker = marker(grammar);
    quote! {
        impl<#declared> __ast::Grammar for #marker where #bounds {
            const GRAPH: __ast::Graph =
                __ast::Graph { names: &[#(#names),*], holders: &[#(&[#(#holders),*]),*] };
        }
    }
}

fn node_traits(grammar: &Grammar, id: NodeId, node: &Node) -> TokenStream {
    let Node { ty, parameters: Parameters { declared, bounds, .. }, .. } = node;
    let rank = Literal::usize_unsuffixed(node.id);
    let [node_impl, held_impl] = [quote!(__Node), quote!(__Held)]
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
        #node_impl { const ID: __usize = #rank; }
        #held_impl { type Content = Self; }
        #default
        #(impl<#declared> __ast::Pack for #ty where #bounds {
            const PACK: fn(__ast::Vec<Self>) -> Self = #pack;
        })*
    }
}

/// A slot that was boxed to mend a mistake shares its keys with the original.
fn adapters(slot: &Slot, keys: &mut HashSet<usize>) -> TokenStream {
    let Parameters { declared, bounds, .. } = &slot.parameters;
    let adapters = slot.shape.walk().into_iter().filter_map(|shape| {
        let Form::Held(Holder::Container { key, .. }, item) = &shape.form else { return None };
        let key = keys.insert(*key).then(|| Literal::usize_unsuffixed(*key))?;
        let ty = &shape.ty;
        let item = &item.ty;
        Some(quote! {
            impl<#declared> __ast::Adapter<__Key<#key>, #item> for #ty where #bounds {
                type Of = #ty;
            }
        })
    });
    adapters.collect()
}

fn probe(ty: &TokenStream, parameters: &Parameters) -> TokenStream {
    let Parameters { declared, bounds, .. } = parameters;
    let span = Span::call_site().located_at(ty.span());
    let probe = quote!(<__ast::Probe<#ty>>);
    let check = quote_spanned! {span=>
        __ast::holds_no_nodes((#probe::AT_0, #probe::AT_1, #probe::AT_2, #probe::AT_3))
    };
    quote!(const _: () = { fn __probe<#declared>() where #bounds { #check } };)
}
