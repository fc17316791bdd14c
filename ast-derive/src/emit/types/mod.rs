//! What every API rests on: the node traits, the graph, and the checks that only rustc can make.

pub mod conversions;
pub mod methods;
pub mod narrowing;

use std::collections::{BTreeMap, HashSet};

use proc_macro2::{Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::Output;
use super::code::{along, marker, number};
use super::structure::contents;
use crate::model::{Form, Grammar, Holder, Node, NodeId, Parameters, Shape, SlotId};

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
    output.hidden.extend(container_checks(grammar));
    output.hidden.extend(grammar.foreign.iter().map(|(ty, parameters)| probe(ty, parameters)));
    output.hidden.extend(grammar.unlisted.iter().map(|(ty, Parameters { declared, bounds, .. })| {
        quote!(const _: () = { fn __strict<#declared>() where #bounds { __ast::is_standard::<#ty>() } };)
    }));
}

/// The entries of `Graph::names`.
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

/// Has the compiler report each container that cannot be walked, once.
fn container_checks(grammar: &Grammar) -> TokenStream {
    let mut checks = TokenStream::new();
    let mut seen: HashSet<(SlotId, Option<String>)> = HashSet::new();
    for (_, root) in grammar.nodes.iter().flat_map(Node::walked) {
        let (mut body, mut pending) = (TokenStream::new(), Vec::new());
        let mut enter = |slot: SlotId, around: &[TokenStream]| {
            let is_new = seen.insert((slot, around.first().map(ToString::to_string)));
            is_new.then(|| (&grammar.slots[slot].shape, around.to_vec()))
        };
        pending.extend(enter(root, &[]));
        // `around` has the wrappers whose fields are not walked if they are containers themselves.
        while let Some((shape, mut around)) = pending.pop() {
            match &shape.form {
                Form::Wrapped(slot) => pending.extend(enter(*slot, &around)),
                Form::Either { item, cases, .. } => {
                    around.push(contents(&shape.ty, item));
                    pending.push((cases, around));
                    continue;
                }
                Form::Held(Holder::Container { .. }, item) => {
                    body.extend(container_check(shape, item, &around))
                }
                _ => {}
            }
            pending.extend(shape.inner().into_iter().map(|inner| (inner, around.clone())));
        }
        if !body.is_empty() {
            let Parameters { declared, bounds, .. } = &grammar.slots[root].parameters;
            checks
                .extend(quote!(const _: () = { fn __check<#declared>() where #bounds { #body } };));
        }
    }
    checks
}

fn container_check(container: &Shape, item: &Shape, around: &[TokenStream]) -> TokenStream {
    let tokens = Vec::from_iter(container.ty.clone());
    let [first, last] = [tokens.first(), tokens.last()]
        .map(|token| token.map_or(Span::call_site(), |token| token.span()));
    let own = contents(&container.ty, &item.ty);
    let proofs =
        around.iter().rfold(quote!(#own::PROOF), |rest, outer| quote!((#outer::PROOF, #rest)));
    // The error underlines the argument from its first token to its last.
    let (start, end) = (quote_spanned!(first=> (#proofs,)), quote_spanned!(last=> .0));
    quote!(__ast::is_walkable(#start #end);)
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
