//! Running a closure as a pass: `for_each_mut` and `rewrite`.

use proc_macro2::TokenStream;
use quote::quote;

use super::transform::Resolved;
use crate::emit::Output;
use crate::emit::code::{Stage, any_variant, marker, number, sought_hooks};
use crate::emit::structure::mutation_bounds;
use crate::model::names::Names;
use crate::model::{Grammar, Node, Parameters};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    if grammar.apis.visit_mut {
        for_each_mut(grammar, output);
    }
    if grammar.apis.transform {
        output.hidden.extend(rewrite(grammar));
    }
}

/// `for_each_mut(|node: &mut Num| ..)` runs as a `VisitMut`. The walk wraps each node in the enum
/// `__AnyMut` and hands it to the hidden hook `__offer`, which calls the closure if the variant is
/// `Num`'s.
fn for_each_mut(grammar: &Grammar, output: &mut Output) {
    let Parameters { declared, arguments, bounds, .. } = &grammar.parameters;
    let Names { visit_mut, tree, .. } = &grammar.names;
    let (mutation_bounds, marker) =
        (mutation_bounds(grammar, &grammar.parameters), marker(grammar));
    let any = quote!(__AnyMut<#tree, #arguments>);
    let mut variants = Vec::new();
    let nodes = grammar.nodes.iter().map(|node| (node.id, &node.ty));
    for (id, ty) in nodes.chain(sought_hooks(grammar)) {
        let (variant, id) = (any_variant(id), number(id));
        variants.push(quote!(#variant(&#tree mut #ty)));
        output.hidden.extend(quote! {
            impl<#declared> __ast::Changeable<#marker> for #ty where #bounds {
                const ID: __ast::usize = #id;
                #[inline]
                fn from_any<#tree>(__any: #any) -> __ast::Option<&#tree mut Self> where #marker: #tree {
                    match __any { __AnyMut::#variant(__node) => __ast::Some(__node), _ => __ast::None }
                }
            }
        });
    }
    output.public.push(quote! {
        #[doc(hidden)]
        pub enum __AnyMut<#tree, #declared> where #bounds { #(#variants,)* Unused(&#tree #marker) }
    });
    output.hidden.extend(quote! {
        impl<#declared> __ast::Offers for #marker where #bounds { type AnyMut<#tree> = #any where Self: #tree; }
        #[doc(hidden)]
        impl<#declared __F: __ast::FnMut(&mut __N), __N> #visit_mut<#arguments> for __ast::Changer<__F, __N>
        where #mutation_bounds __N: __ast::Changeable<#marker> {
            #[inline(always)]
            fn __offer(&mut self, __any: __AnyMut<'_, #arguments>) { self.offer::<#marker>(__any) }
            #[inline(always)]
            fn __enters(&self, __id: __ast::usize) -> __ast::bool { Self::enters::<#marker>(__id) }
        }
    });
}

/// `rewrite(|node: Expr| ..)` runs as a `Transform`. One impl serves every closure: it has all the
/// hooks, and holds an enum, `__Rewrite`, whose variant says which hook calls the closure.
fn rewrite(grammar: &Grammar) -> TokenStream {
    let Parameters { declared, arguments, .. } = &grammar.parameters;
    let (bounds, marker) = (mutation_bounds(grammar, &grammar.parameters), marker(grammar));
    let (mut variants, mut hooks, mut impls) = (Vec::new(), Vec::new(), Vec::new());
    let resolved = grammar.nodes.iter().filter_map(|node| Resolved::of(grammar, node.id));
    for node in resolved.filter(|node| !node.is_boxed()) {
        let Node { ident, ty, .. } = node.node;
        let (id, target, result) = (number(node.id), &node.target.ty, node.result());
        let identity = node.identity(grammar, quote!(__node));
        variants.push(quote!(#ident(fn(&mut __F, #ty) -> #result)));
        for stage in [Stage::Pre, Stage::Post] {
            let (hook, is_top_down) = (stage.of(node.node), stage == Stage::Pre);
            hooks.push(quote! {
                fn #hook(&mut self, __node: #ty) -> #result {
                    match self.action {
                        __Rewrite::#ident(__call) if self.top_down == #is_top_down => __call(&mut self.closure, __node),
                        _ => #identity,
                    }
                }
            });
        }
        impls.push(quote! {
            impl<#declared __F> __ast::Rewritable<#marker, #target, __F> for #ty where #bounds {
                const ID: __ast::usize = #id;
                type Action = __Rewrite<#arguments __F>;
                fn action(__call: fn(&mut __F, Self) -> #result) -> Self::Action { __Rewrite::#ident(__call) }
            }
        });
    }
    let transform = &grammar.names.transform;
    quote! {
        #(#impls)*
        pub enum __Rewrite<#declared __F> where #bounds { #(#variants,)* __Unused(#marker, __F, __ast::Infallible) }
        #[doc(hidden)]
        impl<#declared __F> #transform<#arguments> for __ast::Rewriter<__F, __Rewrite<#arguments __F>> where #bounds {
            #(#hooks)*
            #[inline(always)]
            fn __enters(&self, __id: __ast::usize) -> __ast::bool { self.reach.contains(__id) }
        }
    }
}
