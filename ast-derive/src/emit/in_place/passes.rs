//! How each kind of pass is linked to the walks of the derives.

use proc_macro2::TokenStream;
use quote::quote;

use super::links::{Link, Walk, link};
use crate::emit::code::{Stage, hook_key};
use crate::emit::structure::walk::{Access, Driving, Spelling};
use crate::model::names::Names;
use crate::model::{Grammar, Hook, Parameters};

/// A pass that has impls of `Walk` and `Around`.
pub fn by_reference(grammar: &Grammar, access: Access, driving: Driving) -> TokenStream {
    let Driving { generics, bounds, pass } = driving;
    let spelling = Spelling::new(grammar, access);
    let arguments = quote!(#(#pass),*);
    let (walk, items) = match access {
        Access::Shared => (Walk::Read, sight(grammar, &quote!(__ast::Blind))),
        Access::Mutable => (Walk::Change, quote!()),
    };
    let of_hook = &|hook: &Hook, inner| around(&spelling, hook, &arguments, &inner);
    link(grammar, &Link { walk, generics, bounds, pass, of_hook, items })
}

/// How a pass shows the values of the grammar's type parameters.
fn sight(grammar: &Grammar, sight: &TokenStream) -> TokenStream {
    let types = &grammar.parameters.types;
    quote!(const SIGHT: Self::Sight = (#(<#sight as __ast::Sees<#types>>::debug,)*);)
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
    let sight = sight(grammar, &quote!(__D));
    link(
        grammar,
        &Link {
            walk: Walk::Read,
            generics: quote!(#tree, #declared __D, __S: __ast::Sink<#tree, #handle>),
            bounds: quote!(#bounds #(__D: __ast::Sees<#types>,)*),
            pass: [quote!(__ast::in_place::Reporting<#handle, __D>), quote!(__S), quote!(())],
            of_hook: &|hook, inner| {
                around(&spelling, hook, &quote!(__ast::Collecting<#handle>, __S, ()), &inner)
            },
            items: quote! {
                #sight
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
    link(
        grammar,
        &Link {
            walk: Walk::Map,
            generics,
            bounds: bounds.clone(),
            pass: [mode, quote!(__V), error],
            of_hook: &|hook, inner| {
                let ([pre, post], ty) =
                    ([Stage::Pre, Stage::Post].map(|stage| stage.of_hook(hook)), &hook.ty);
                quote!({
                    let __inner: fn(#ty, &mut __V) -> _ = #inner;
                    let __node = __inner(#name::#pre(__pass, __node) #check, __pass)?;
                    __ast::Ok(#name::#post(__pass, __node) #check)
                })
            },
            items: quote! {
                #[inline(always)]
                fn enters(__pass: &__V, __id: __ast::usize) -> __ast::bool { #name::__enters(__pass, __id) }
            },
        },
    )
}
