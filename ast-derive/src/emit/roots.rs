//! What the runtime needs of a grammar to start a walk on a root, such as a list of nodes.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

use super::code::{Stage, hook_key, marker, number};
use super::derived::showing;
use super::structure::walk::Driving;
use super::{Output, hooks, in_place};
use crate::model::names::Names;
use crate::model::{Grammar, Hook, ListedValue, Node, Parameters};
use crate::syntax::inner_types;

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let Parameters { declared, arguments, bounds, .. } = &grammar.parameters;
    let Names { tree, node_ref, .. } = &grammar.names;
    let marker = marker(grammar);
    let (strategy, impls) = root_hooks(grammar);
    let checks = grammar.in_place.is_some().then(|| {
        let checks = in_place::checks(grammar);
        quote!(#[inline(always)] fn check() { #checks })
    });
    let of_form = match grammar.in_place {
        Some(_) => grammar.apis.transforms().then(|| quote!(__ast::roots::Rebuilds for #marker)),
        None => Some(quote!(__ast::roots::Home<#marker> for __Key<0>)),
    };
    let reflects = grammar.apis.reflect.then(|| quote! {
        impl<#tree, #declared> __ast::roots::Reflects<#tree, #node_ref<#tree, #arguments>> for #marker where #bounds {}
    });
    let of_form = of_form.iter();
    output.hidden.extend(quote! {
        impl<#declared> __ast::roots::Rooted for #marker where #bounds { type Hooks = #strategy; #checks }
        impl<#declared __Outlives> __ast::Marker for __Grammar<#arguments __Outlives> where #bounds { type Grammar = #marker; }
        #(impl<#declared> #of_form where #bounds {})*
        #reflects #impls
    });
    let drivings = hooks::transform::drivings(grammar);
    let fallibility = [(grammar.apis.transform, false), (grammar.apis.try_transform, true)];
    let fallibility = fallibility.into_iter().filter(|(is_wanted, _)| *is_wanted);
    for (driving, (_, is_fallible)) in drivings.iter().zip(fallibility) {
        output.hidden.extend(transform(grammar, driving, is_fallible));
    }
}

/// The grammar's `Rooted::Hooks`, and the impls that go with it.
fn root_hooks(grammar: &Grammar) -> (TokenStream, TokenStream) {
    let Parameters { declared, bounds, .. } = &grammar.parameters;
    let hooks = Vec::from_iter(grammar.hooks.iter().filter(|hook| !hook.is_role));
    let nested = |tests: Vec<(TokenStream, &Hook)>| {
        tests.into_iter().rfold(quote!(()), |rest, (test, hook)| {
            let key = hook_key(hook);
            quote!(__ast::roots::Both<__ast::roots::Maybe<__ast::roots::#test, #key>, #rest>)
        })
    };
    if hooks.is_empty() {
        return (quote!(__ast::roots::NoHooks), TokenStream::new());
    }
    if grammar.parameters.is_empty() {
        let all = nested(hooks.iter().map(|hook @ Hook { ty, .. }| (quote!(AsType<#ty>), *hook)).collect());
        return (quote!(__ast::roots::ByType<#all>), TokenStream::new());
    }

    let marker = marker(grammar);
    let (lists, others): (Vec<_>, Vec<_>) =
        hooks.iter().map(|hook| (*hook, as_list(grammar, hook))).partition(|(_, list)| list.is_some());
    let refusals = others.iter().map(|(hook @ Hook { ty, .. }, _)| {
        let key = hook_key(hook);
        quote!(impl<#declared> __ast::roots::HasHooksSoStartOnItsItemsOrItsParent<#ty, #key> for #marker where #bounds {})
    });
    let of_nodes = grammar.nodes.iter().filter(|_| !lists.is_empty()).map(|node| {
        let own = lists.iter().filter_map(|(hook, list)| {
            let (test, item) = list.as_ref()?;
            (item.id == node.id).then(|| (test.clone(), *hook))
        });
        let (ty, hooks) = (&node.ty, nested(own.collect()));
        let header = node.parameters.implement(quote!(__ast::roots::ListHooks for #ty));
        quote!(#header { type Hooks = #hooks; })
    });
    let has_lists = if lists.is_empty() { quote!(No) } else { quote!(Yes) };
    (quote!(__ast::roots::ByShape<#marker, __ast::roots::#has_lists>), refusals.chain(of_nodes).collect())
}

/// The test and the node, if the hook's type is written as a `Vec` or an `Option` of a node.
fn as_list<'a>(grammar: &'a Grammar, hook: &Hook) -> Option<(TokenStream, &'a Node)> {
    let name = |ty: &Type| match ty {
        Type::Path(path) => Some(path.path.segments.last()?.ident.to_string()),
        _ => None,
    };
    let mut ty: Type = syn::parse2(hook.ty.clone()).ok()?;
    let test = match name(&ty)?.as_str() {
        "Vec" => quote!(AsVec),
        "Option" => quote!(AsOption),
        _ => return None,
    };
    let item = name(inner_types(&mut ty).first()?)?;
    Some((test, grammar.nodes.iter().find(|node| node.ident == item)?))
}

/// What a transform tells the runtime: what it enters, and its hooks on other types than nodes.
fn transform(grammar: &Grammar, driving: &Driving, is_fallible: bool) -> TokenStream {
    let Driving { generics, bounds, pass: [kind, pass, error] } = driving;
    let name = if is_fallible { &grammar.names.try_transform } else { &grammar.names.transform };
    let hooks = grammar.hooks.iter().map(|hook @ Hook { ty, .. }| {
        let methods = [Stage::Pre, Stage::Post].map(|stage| {
            let (method, own) = (quote::format_ident!("{}", stage.word()), stage.of_hook(hook));
            let call = quote!(#name::#own(__pass, __item));
            let call = if is_fallible { call } else { quote!(__ast::Ok(#call)) };
            quote!(#[inline] fn #method(__item: #ty, __pass: &mut #pass) -> __ast::Result<#ty, #error> { #call })
        });
        let key = hook_key(hook);
        quote!(impl<#generics> __ast::in_place::MapHooks<#ty, #kind, #pass, #error> for #key where #bounds { #(#methods)* })
    });
    let marker = marker(grammar);
    quote! {
        impl<#generics> __ast::Enters<#kind, #pass, #error> for #marker where #bounds {
            #[inline(always)]
            fn enters(__pass: &#pass, __id: __ast::usize) -> __ast::bool { #name::__enters(__pass, __id) }
        }
        #(#hooks)*
    }
}

pub fn value_via(grammar: &Grammar, position: usize) -> TokenStream {
    let (marker, position) = (marker(grammar), number(position));
    quote!(__ast::in_place::UserValue<#marker, #position>)
}

/// Makes the entry of `values(..)` at `position` known to the runtime's rules for types.
pub fn value(grammar: &Grammar, position: usize, value: &ListedValue) -> TokenStream {
    let Parameters { declared, bounds, .. } = &grammar.parameters;
    let ListedValue { ty, wildcards, lifetimes } = value;
    // A derive that lacks a parameter cannot prove its bounds.
    let bounds = (grammar.in_place.is_none() || grammar.parameters.has_type_in(ty)).then_some(bounds);
    let generics = quote!(#(#lifetimes,)* #declared #(#wildcards,)*);
    let (marker, via, body) = (marker(grammar), value_via(grammar, position), showing(ty));
    let position = number(position);
    quote! {
        impl<#generics __S> __ast::in_place::Holds<#marker, __S, #via> for #ty where #bounds {}
        impl<#generics __K> __ast::in_place::Shows<#ty, #position, __K> for #marker where #bounds #body
    }
}
