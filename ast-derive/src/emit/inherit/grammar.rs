//! `inherit(..)` and `keep(..)` on a grammar. The methods go on the hidden type `__Inheritance`,
//! which both transforms share.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{Inheritance, Spelled};
use crate::emit::Output;
use crate::emit::code::{Stage, helper, marker, number};
use crate::emit::hooks::transform::Resolved;
use crate::model::{Arity, Depth, Grammar, Node, Parameters};

/// One hook of a node.
#[derive(Clone, Copy)]
pub struct NodeHook<'a> {
    pub grammar: &'a Grammar,
    pub node: &'a Resolved<'a>,
    pub stage: Stage,
}

impl NodeHook<'_> {
    /// Statements that make `__results` of the `call` of this hook on `argument`, and fill them. If
    /// the call has put them in an `Option` of its own, `is_in_option` says so.
    pub fn around(
        self,
        argument: TokenStream,
        call: TokenStream,
        is_in_option: bool,
    ) -> TokenStream {
        let owner = match &self.grammar.parameters.turbofish {
            turbofish if turbofish.is_empty() => quote!(__Inheritance::NEW),
            turbofish => quote!(__Inheritance::<#turbofish>::NEW),
        };
        let (legacy, settler) = (helper("legacy", self.node.id), self.settler());
        let hook = number(self.number());
        let settle = match is_in_option {
            true => {
                quote!(if let __ast::Some(__results) = &mut __results { #owner.#settler(__legacy, #hook, __results) })
            }
            false => quote!(#owner.#settler(__legacy, #hook, &mut __results);),
        };
        quote!(let __legacy = #owner.#legacy(&#argument); let mut __results = #call; #settle)
    }

    /// The hook's default `body`, made known as that. A `children` hook counts as the pass's own if
    /// it runs hooks of `hooks(..)` or `roles(..)` on what holds nodes, since those may add some.
    pub fn by_default(self, body: TokenStream) -> TokenStream {
        let may_add_nodes = self.stage == Stage::Children
            && self.node.node.children().any(|field| field.hooked.is_some());
        if !self.has_heirs() || may_add_nodes {
            return body;
        }
        of(self.grammar, &[]).by_default(self.number(), body)
    }

    fn number(self) -> usize {
        self.node.id * Stage::ALL.len() + self.stage as usize
    }

    /// The node that the hook returns, and how many.
    fn results(&self) -> (&Node, Arity) {
        match self.stage {
            Stage::Children => (self.node.node, Arity::ONE),
            Stage::Pre | Stage::Post => (self.node.target, self.node.context.arity),
        }
    }

    /// Whether anything in the hook's results may be filled. Even the results of a node without
    /// the metadata inherit, from a node above it.
    pub fn has_heirs(self) -> bool {
        self.grammar.inherited.iter().any(|entry| {
            entry.is_filled[self.results().0.id]
                && (entry.depth == Depth::AllNewNodes || entry.is_read[self.node.id])
        })
    }

    /// The method that settles a legacy in this type of results. Hooks share it.
    fn settler(self) -> Ident {
        let (node, Arity { absence, many }) = self.results();
        let (absence, many) =
            (if absence { "_optional" } else { "" }, if many { "_list" } else { "" });
        format_ident!("__settle{absence}{many}_{}", node.id)
    }
}

/// The writer for a grammar. Only code that names the `nodes` needs them.
fn of<'a>(grammar: &'a Grammar, nodes: &[Node]) -> Inheritance<'a> {
    let spelled = || Spelled {
        grammar,
        paths: nodes.iter().map(|node| node.ident.to_token_stream()).collect(),
        types: nodes.iter().map(|node| node.ty.clone()).collect(),
    };
    let (entries, owner) = (&grammar.inherited, &grammar.module.ident);
    Inheritance { entries, source: spelled(), target: spelled(), private: quote!(__ast), owner }
}

/// The type, with the methods that read the metadata from a node and fill it into one.
pub fn emit_searches(grammar: &Grammar, output: &mut Output) {
    let (Parameters { declared, bounds, .. }, marker) = (&grammar.parameters, marker(grammar));
    // Other jobs name the type, so it cannot be in this job's anonymous constant.
    output.public.push(quote! {
        struct __Inheritance<#declared>(__ast::PhantomData<#marker>) where #bounds;
    });
    let methods = of(grammar, &grammar.nodes).methods();
    output.hidden.extend(implement(
        grammar,
        quote! {
            const NEW: Self = __Inheritance(__ast::PhantomData);
            #(#[inline] #methods)*
        },
    ));
}

/// The methods that [`NodeHook::around`] calls.
pub fn emit_legacies(grammar: &Grammar, output: &mut Output) {
    let (inheritance, this) = (of(grammar, &grammar.nodes), quote!(self));
    let (mut methods, legacy_type) = (Vec::new(), inheritance.legacy_type());
    let mut settlers = BTreeMap::new();
    for node in (0..grammar.nodes.len()).filter_map(|id| Resolved::of(grammar, id)) {
        let hooks = Stage::ALL.map(|stage| NodeHook { grammar, node: &node, stage });
        if hooks.iter().any(|hook| hook.has_heirs()) {
            let (name, ty) = (helper("legacy", node.id), &node.node.ty);
            let legacy = inheritance.legacy(&this, node.id, &quote!(node));
            methods.push(quote!(fn #name(&self, node: &#ty) -> #legacy_type #legacy));
        }
        for hook in hooks.into_iter().filter(|hook| hook.has_heirs()) {
            let (name, (result, arity)) = (hook.settler(), hook.results());
            let ty = if hook.stage == Stage::Children { result.ty.clone() } else { node.result() };
            settlers.entry(name.clone()).or_insert_with(|| {
                let fill = |entry: super::Entry<'_>| inheritance.fill_results(&this, entry, (result.id, arity));
                let body = inheritance.settle(&quote!(&mut *__results), (quote!(__hook), quote!(All)), fill);
                quote!(fn #name(&self, __legacy: #legacy_type, __hook: __ast::usize, __results: &mut #ty) { #body })
            });
        }
    }
    methods.extend(settlers.into_values());
    output.hidden.extend(implement(grammar, quote!(#(#[inline] #methods)*)));
}

fn implement(grammar: &Grammar, items: TokenStream) -> TokenStream {
    let Parameters { declared, arguments, bounds, .. } = &grammar.parameters;
    quote!(impl<#declared> __Inheritance<#arguments> where #bounds { #items })
}
