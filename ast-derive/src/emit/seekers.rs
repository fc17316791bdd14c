//! Running a closure as a pass: `for_each_mut` and `rewrite`.
//!
//! Each is one pass for the whole grammar, holding an enum that says which node type is sought.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Output;
use super::code::{hook, marker, mutation_bounds};
use super::transform::Resolved;
use crate::model::{Grammar, Node, Parameters};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    if grammar.apis.visit_mut {
        output.hidden.extend(for_each_mut(grammar));
    }
    if grammar.apis.transform {
        output.hidden.extend(rewrite(grammar));
    }
}

/// The enum `action`, and the pass that holds it.
fn seeker(
    grammar: &Grammar,
    action: &TokenStream,
    variants: TokenStream,
    pass: &Ident,
    hooks: TokenStream,
) -> TokenStream {
    let Parameters { declared, arguments, .. } = &grammar.parameters;
    let bounds = mutation_bounds(grammar);
    let marker = marker(grammar);
    quote! {
        pub enum #action<#declared __F> where #bounds { #variants __Unused(#marker, __F, __ast::Infallible) }
        #[doc(hidden)]
        impl<#declared __F> #pass<#arguments> for __ast::Seeker<__F, #action<#arguments __F>> where #bounds {
            #hooks
            #[inline(always)]
            fn __enters(&self, __id: __ast::usize) -> __ast::bool { self.reach.contains(__id) }
        }
    }
}

fn for_each_mut(grammar: &Grammar) -> TokenStream {
    let Parameters { declared, arguments, .. } = &grammar.parameters;
    let bounds = mutation_bounds(grammar);
    let marker = marker(grammar);
    let mut variants = TokenStream::new();
    let mut hooks = TokenStream::new();
    let mut impls = TokenStream::new();
    for node in &grammar.nodes {
        let Node { ident, ty, .. } = node;
        let pre = hook("pre", node);
        variants.extend(quote!(#ident(fn(&mut __F, &mut #ty)),));
        hooks.extend(quote! {
            fn #pre(&mut self, __node: &mut #ty) {
                if let __Change::#ident(__call) = self.action { __call(&mut self.closure, __node) }
            }
        });
        impls.extend(quote! {
            impl<#declared __F> __Sought<#marker, __F> for #ty where #bounds {
                type Action = __Change<#arguments __F>;
                const ACTION: __Wrap<Self, __F, Self::Action> = __Change::#ident;
            }
        });
    }
    impls.extend(seeker(grammar, &quote!(__Change), variants, &grammar.names.visit_mut, hooks));
    impls
}

fn rewrite(grammar: &Grammar) -> TokenStream {
    let Parameters { declared, arguments, .. } = &grammar.parameters;
    let bounds = mutation_bounds(grammar);
    let marker = marker(grammar);
    let mut variants = TokenStream::new();
    let mut hooks = TokenStream::new();
    let mut impls = TokenStream::new();
    for node in (0..grammar.nodes.len())
        .filter_map(|id| Resolved::of(grammar, id))
        .filter(|node| !node.is_boxed())
    {
        let Node { ident, ty, .. } = node.node;
        let target = &node.target.ty;
        let result = node.result();
        let identity = node.identity(grammar, quote!(__node));
        variants.extend(quote!(#ident(fn(&mut __F, #ty) -> #result),));
        for (stage, is_top_down) in [("pre", true), ("post", false)] {
            let hook = hook(stage, node.node);
            hooks.extend(quote! {
                fn #hook(&mut self, __node: #ty) -> #result {
                    match self.action {
                        __Rewrite::#ident(__call) if self.top_down == #is_top_down => __call(&mut self.closure, __node),
                        _ => #identity,
                    }
                }
            });
        }
        impls.extend(quote! {
            impl<#declared __F> __ast::Rewritable<#marker, #target, __F> for #ty where #bounds {
                type Action = __Rewrite<#arguments __F>;
                fn action(__call: fn(&mut __F, Self) -> #result) -> Self::Action { __Rewrite::#ident(__call) }
            }
        });
    }
    impls.extend(seeker(grammar, &quote!(__Rewrite), variants, &grammar.names.transform, hooks));
    impls
}
