//! What the runtime needs of a grammar to start a walk on a root, such as a list of nodes.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

use super::code::{hook_key, key, marker, number};
use super::derived::showing;
use super::{Output, in_place};
use crate::model::names::Names;
use crate::model::{Grammar, Hook, ListedValue, Node, Parameters, RootWrapper};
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
    let values = grammar.roots.values.iter().enumerate();
    let values = values.map(|(position, own)| value(grammar, position, own));
    output.hidden.extend(quote!(const _: () = { use __ast::in_place::{self as __in, fallbacks::*}; #(#values)* };));
    output.hidden.extend(grammar.roots.wrappers.iter().map(|own| wrapper(grammar, own)));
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
    let marker = marker(grammar);
    let refusal = |hook @ Hook { ty, .. }: &Hook| {
        let key = hook_key(hook);
        quote!(impl<#declared> __ast::roots::HasHooksSoStartOnItsItemsOrItsParent<#ty, #key> for #marker where #bounds {})
    };
    if grammar.parameters.is_empty() {
        let all = nested(hooks.iter().map(|hook @ Hook { ty, .. }| (quote!(AsType<#ty>), *hook)).collect());
        return (quote!(__ast::roots::ByType<#marker, #all>), hooks.into_iter().map(refusal).collect());
    }

    let (lists, others): (Vec<_>, Vec<_>) =
        hooks.iter().map(|hook| (*hook, as_list(grammar, hook))).partition(|(_, list)| list.is_some());
    let refusals = others.iter().map(|(hook, _)| refusal(hook));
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

pub fn value_via(grammar: &Grammar, position: usize) -> TokenStream {
    let (marker, position) = (marker(grammar), number(position));
    quote!(__ast::in_place::UserValue<#marker, #position>)
}

fn wrapper(grammar: &Grammar, wrapper: &RootWrapper) -> TokenStream {
    let (ty, marker) = (&grammar.slots[wrapper.slot].shape.ty, marker(grammar));
    let [plain, walked] = [wrapper.slot, wrapper.walked()].map(|slot| key(grammar, slot));
    let reporter = if wrapper.hooked.is_some() { quote!(__ast::HookedField<#plain, #walked>) } else { plain };
    let header = grammar.parameters.implement(quote!(__ast::roots::Slotted<#marker, #reporter, #walked> for #ty));
    quote!(#header {})
}

/// Makes the value at `position` known to the runtime's rules for types.
fn value(grammar: &Grammar, position: usize, value: &ListedValue) -> TokenStream {
    let Parameters { declared, bounds, .. } = &grammar.parameters;
    let ListedValue { ty, wildcards, lifetimes } = value;
    // A derive that lacks a parameter cannot prove its bounds.
    let bounds = (grammar.in_place.is_none() || grammar.parameters.has_type_in(ty)).then_some(bounds);
    let generics = quote!(#(#lifetimes,)* #declared #(#wildcards,)*);
    let (marker, via, body) = (marker(grammar), value_via(grammar, position), showing(ty));
    let position = number(position);
    quote! {
        impl<#generics __S> __ast::in_place::Holds<#marker, __S, #via> for #ty where #bounds {}
        impl<#generics __K> __ast::in_place::Shows<#ty, #position, __K> for #marker where #bounds { #body }
    }
}
