//! What joins the hooks of a grammar in place to the walks that its derives write.

mod links;
mod nodes;
mod scope;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::code::{marker, number};
use super::structure::walk::Access;
use super::{Output, hooks, node_mut, path, reflect, roots};
use crate::model::names::OFFER_MACRO;
use crate::model::{Grammar, InPlace, Job, Module, Parameters};

pub(super) fn emit(grammar: &Grammar, own: &InPlace, output: &mut Output) {
    let Parameters { declared, phantoms, .. } = &grammar.parameters;
    let apis = grammar.apis;

    // The marker has no bounds, since a derive need not know them.
    output.public.push(quote! {
        #[doc(hidden)]
        pub struct __Grammar<#declared __Outlives = ()>(__ast::PhantomData<(#phantoms __Outlives,)>);
    });
    output.public.push(quote!(
        #[doc(hidden)]
        pub struct __Key<const __N: __ast::usize>;
    ));
    output.hidden.extend(quote!(
        use __ast::in_place::{self as __in, fallbacks::*};
    ));
    output.hidden.extend(graph(grammar));
    output.hidden.extend(grammar.nodes.iter().map(|node| nodes::traits(grammar, node)));
    output.hidden.extend(Job::Compare.is_needed(apis).then(|| complaints(grammar, own)));
    scope::emit(grammar, output);
    links::emit(grammar, output);
    roots::emit(grammar, output);

    for (is_wanted, access) in [(apis.visit, Access::Shared), (apis.visit_mut, Access::Mutable)] {
        if is_wanted {
            hooks::visit::emit(grammar, access, output);
        }
    }
    if apis.observe {
        hooks::observe::emit(grammar, output);
    }
    if apis.transforms() {
        hooks::transform::emit_all(grammar, output);
    }
    if apis.reflect {
        reflect::emit(grammar, output);
        hooks::seekers::emit(grammar, output);
    }
    if apis.path {
        path::emit(grammar, output);
    }
    if apis.reflect_mut {
        node_mut::emit(grammar, output);
    }
}

/// The probe that leads to the fields of the listed type `ty`.
pub fn deriving(grammar: &Grammar, ty: &TokenStream) -> TokenStream {
    let marker = marker(grammar);
    quote!(<__ast::in_place::Deriving<#marker, #ty>>)
}

/// The macro that each derive calls, and the module that it then imports. For a grammar that was
/// refused, the macro adds nothing to the error.
pub fn offer(module: &Module, grammar: Option<&Grammar>) -> TokenStream {
    let runtime = &module.runtime;
    let offered = grammar.and_then(|grammar| Some((grammar, grammar.in_place.as_ref()?)));
    let body = offered.map(|(grammar, InPlace { anchor, .. })| {
        let declared = &grammar.parameters.declared;
        let hooks = (!grammar.hooks.is_empty()).then(|| quote!(hooks));
        let reflects = grammar.apis.reflect.then(|| quote!(reflects));
        let paths = grammar.apis.path.then(|| quote!(paths));
        let jobs = Job::ALL.into_iter().filter(|job| job.is_needed(grammar.apis));
        let jobs = jobs.map(|job| format_ident!("{}", job.name()));
        let roles = grammar.hooks.iter().filter(|hook| hook.is_role).map(|hook| {
            let (ident, id) = (&hook.ident, number(hook.id));
            quote!(#ident #id)
        });
        quote! {
            $($path)*::__runtime::expand_node! {
                #anchor <#declared> [#hooks #reflects #paths #(#jobs)*] [#(#roles)*] ($($path)*) $($item)*
            }
        }
    });
    let imports = grammar.map(|grammar| {
        let kinds = links::kinds(grammar);
        quote! {
            #[doc(hidden)]
            #[allow(unused_imports)]
            pub(crate) mod __derive {
                pub(crate) use super::{__Grammar, __Scope, __Values, #(#kinds),*};
                pub(crate) use super::__runtime::in_place::{self as __in, fallbacks::*};
            }
        }
    });
    let name = Ident::new(OFFER_MACRO, Span::call_site());
    quote! {
        #[doc(hidden)]
        pub(crate) use #runtime::__private as __runtime;
        macro_rules! __offer { (($($path:tt)*) $($item:tt)*) => { #body }; }
        #[doc(hidden)]
        pub(crate) use __offer as #name;
        #imports
    }
}

/// The errors for a value that is compared or hashed, and lacks the trait.
fn complaints(grammar: &Grammar, own: &InPlace) -> TokenStream {
    let (declared, marker) = (&grammar.parameters.declared, marker(grammar));
    let [of_eq, of_hash] = [("content_eq", "PartialEq"), ("ByContent", "Hash")].map(|(user, needed)| {
        let message = format!(
            "`{user}` reaches a field with a value that has no `{needed}`; implement that for the value, \
             or mark the field `#[ast(meta)]`; an associated type needs it as a bound in its trait"
        );
        quote_spanned!(own.anchor.span()=> __ast::panic!(#message))
    });
    quote! {
        impl<#declared __T: ?__ast::Sized> __in::Complains<__T> for #marker {
            const OF_PARTIAL_EQ: () = #of_eq;
            const OF_HASH: () = #of_hash;
        }
    }
}

/// Which listed type holds what is known only to the derives, so a table is filled at run time.
fn graph(grammar: &Grammar) -> TokenStream {
    let Parameters { declared, bounds, .. } = &grammar.parameters;
    let (marker, names) = (marker(grammar), super::types::sorted_names(grammar));
    let count = number(grammar.nodes.len() + grammar.hooks.len());
    let probes = Vec::from_iter(grammar.nodes.iter().map(|node| deriving(grammar, &node.ty)));
    quote! {
        static __TABLE: __in::Table<#count, { __in::table_words(#count) }> = __in::Table::new();
        impl<#declared> #marker where #bounds {
            const __FIELDS: &'static [fn(&mut __in::Explorer)] = &[#(#probes::explore),*];
            const __ARE_PROBED: () = __in::assert_probed(&[#(#probes::ID),*]);
        }
        impl<#declared> __ast::Grammar for #marker where #bounds {
            const GRAPH: __ast::Graph = __ast::Graph {
                names: &[#names],
                holders: &[],
                leads: __ast::Some(|__id, __sought| __TABLE.leads(__id, __sought, Self::__FIELDS)),
            };
        }
    }
}

/// The checks before each walk: that each derive has found its type listed, and in a debug build that
/// each hook and role meets a field.
pub fn checks(grammar: &Grammar) -> TokenStream {
    // With a constant as a parameter, a hook may be meant for only one of its values.
    let has_constants = grammar.parameters.generics.const_params().next().is_some();
    let advice = grammar.hooks.iter().map(|hook| {
        let (name, ty) = (&hook.snake, crate::tokens::spelled(&hook.ty));
        match hook.is_role {
            true => format!(
                "no field in or under a listed type has the role `{name}`; mark one `#[ast(role = {name})]`, or remove the entry from `roles(..)`"
            ),
            false => format!(
                "no field in or under a listed type holds a `{ty}`, so the hook `{name}` would never run; correct its type, list the type that has such a field, or remove the entry from `hooks(..)`"
            ),
        }
    });
    let hooks = (!grammar.hooks.is_empty() && !has_constants).then(|| {
        quote!(if __ast::cfg!(debug_assertions) { __TABLE.check_hooks(Self::__FIELDS, &[#(#advice),*]) })
    });
    quote!(let () = Self::__ARE_PROBED; #hooks)
}
