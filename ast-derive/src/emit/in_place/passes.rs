//! How each kind of pass runs its hooks on a listed type, a hook's type and a role.

use proc_macro2::TokenStream;
use quote::quote;

use super::links::{Link, Walk, link};
use crate::emit::code::{Stage, hook_key, marker, number};
use crate::emit::structure::walk::{Access, Driving, Spelling};
use crate::model::names::Names;
use crate::model::{Grammar, Hook, Node, Parameters};

/// A pass that has impls of `Walk` and `Around`.
pub fn by_reference(grammar: &Grammar, access: Access, driving: Driving) -> TokenStream {
    let Driving { generics, bounds, pass } = driving;
    let spelling = Spelling::new(grammar, access);
    let arguments = quote!(#(#pass),*);
    let (walk, items) = match access {
        Access::Shared => (
            Walk::Read,
            quote!(
                type Sight = __ast::Blind;
            ),
        ),
        Access::Mutable => (Walk::Change, quote!()),
    };
    let of_node = &|Node { ty, .. }: &Node| {
        let (bound, method) = (spelling.bound("Walk", &arguments), spelling.name("walk"));
        quote!(<#ty as #bound>::#method(__node, __pass))
    };
    let of_hook = &|hook: &Hook, inner| around(&spelling, hook, &arguments, &inner);
    link(
        grammar,
        &Link { walk, generics, bounds, pass, of_node, of_hook, sees_values: false, items },
    )
}

fn around(
    spelling: &Spelling,
    hook: &Hook,
    pass: &TokenStream,
    inner: &TokenStream,
) -> TokenStream {
    let (key, ty) = (hook_key(hook), &hook.ty);
    let bound = spelling.bound("Around", &quote!(#ty, #pass));
    quote!(<#key as #bound>::around(__node, __pass, #inner))
}

/// Searches and views, which stop at each listed type.
pub fn sink(grammar: &Grammar) -> TokenStream {
    let Names { tree, node_ref, .. } = &grammar.names;
    let Parameters { declared, arguments, bounds, types, .. } = &grammar.parameters;
    let (handle, spelling) =
        (quote!(#node_ref<#tree, #arguments>), Spelling::new(grammar, Access::Shared));
    link(
        grammar,
        &Link {
            walk: Walk::Read,
            generics: quote!(#tree, #declared __D, __S: __ast::Sink<#tree, #handle>),
            bounds: quote!(#bounds #(__D: __ast::Sees<#types>,)*),
            pass: [quote!(__ast::in_place::Reporting<#handle, __D>), quote!(__S), quote!(())],
            of_node: &|node| {
                let id = number(node.id);
                quote!(if __S::enters(__pass, #id) { __S::node(__pass, __node) })
            },
            of_hook: &|hook, inner| {
                around(&spelling, hook, &quote!(__ast::Collecting<#handle>, __S, ()), &inner)
            },
            sees_values: true,
            items: quote! {
                type Sight = __D;
                const REPORTS: __ast::bool = true;
                #[inline(always)]
                fn report(__sink: &mut __S, __event: __ast::in_place::Event<'_>) { __event.send::<#handle>(__sink) }
            },
        },
    )
}

pub fn transform(grammar: &Grammar, is_fallible: bool) -> TokenStream {
    let Parameters { declared, arguments, bounds, .. } = &grammar.parameters;
    let (name, mode, error, check) = match is_fallible {
        true => {
            (&grammar.names.try_transform, quote!(__ast::Fallible<__E>), quote!(__E), quote!(?))
        }
        false => {
            (&grammar.names.transform, quote!(__ast::Plain), quote!(__ast::Infallible), quote!())
        }
    };
    let generics = match is_fallible {
        true => quote!(#declared __V: ?__ast::Sized + #name<#arguments Error = __E>, __E),
        false => quote!(#declared __V: ?__ast::Sized + #name<#arguments>),
    };
    let marker = marker(grammar);
    link(
        grammar,
        &Link {
            walk: Walk::Map,
            generics,
            bounds: bounds.clone(),
            pass: [mode.clone(), quote!(__V), error],
            of_node: &|Node { id, ty, .. }| {
                let (id, step) =
                    (number(*id), quote!(<#ty as __ast::Step<#marker, #ty, __V, #mode>>));
                quote! {
                    if !#name::__enters(__pass, #id) { return __ast::Ok(__node) }
                    <#mode as __ast::Mode>::into_result(#step::hooks::<true>(__node, __pass))
                }
            },
            of_hook: &|hook, inner| {
                let ([pre, post], ty) =
                    ([Stage::Pre, Stage::Post].map(|stage| stage.of_hook(hook)), &hook.ty);
                quote!({
                    let __inner: fn(#ty, &mut __V) -> _ = #inner;
                    let __node = __inner(#name::#pre(__pass, __node) #check, __pass)?;
                    __ast::Ok(#name::#post(__pass, __node) #check)
                })
            },
            sees_values: false,
            items: TokenStream::new(),
        },
    )
}
