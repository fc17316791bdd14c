//! The bounds from which a derive learns the grammar's values and hooks. For `values(Span)` and
//! `hooks(name: String)`:
//!
//! ```text
//! trait __Values: Prefers<Span, UserValue<__Grammar, 0>> {}
//! trait __Scope: __Values + Marks<Everywhere, String, Entry<__Key<3>>> {}
//! ```

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{GenericParam, WherePredicate};

use crate::emit::code::{hook_key, number};
use crate::emit::{Output, roots};
use crate::model::{Grammar, ListedValue, Parameters};

pub fn emit(grammar: &Grammar, output: &mut Output) {
    let Parameters { declared, arguments, bounds, .. } = &grammar.parameters;
    let in_place = quote!(__ast::in_place);

    // A bound cannot be for any argument, and one that has a type parameter could need its bounds.
    let is_nameable = |value: &ListedValue| {
        value.wildcards.is_empty() && !grammar.parameters.has_type_in(&value.ty)
    };
    let values = grammar.roots.values.iter().enumerate().filter(|(_, value)| is_nameable(value));
    let values = values.map(|(position, ListedValue { ty, lifetimes, .. })| {
        let via = roots::value_via(grammar, position);
        quote!(for<#(#lifetimes),*> #in_place::Prefers<#ty, #via>)
    });
    let hooks = grammar.hooks.iter().map(|hook| {
        let (ty, key, id) = (&hook.ty, hook_key(hook), number(hook.id));
        let entries = if hook.is_role { quote!(Role<#id>) } else { quote!(Everywhere) };
        quote!(#in_place::Marks<#in_place::#entries, #ty, #in_place::Entry<#key>>)
    });
    let implied = implied_bounds(grammar);
    output.public.push(quote! {
        #[doc(hidden)]
        pub trait __Values<#declared>: #in_place::Prefers<#in_place::Tie, #in_place::Special> #(+ #values)* {}
    });
    output.public.push(quote! {
        #[doc(hidden)]
        pub trait __Scope<#declared>: __Values<#arguments> #implied #(+ #hooks)* {}
    });
    let needed = (!implied.is_empty()).then_some(bounds);
    output.hidden.extend(quote! {
        impl<#declared> __Values<#arguments> for __in::Given {}
        impl<#declared> __Scope<#arguments> for __in::Given where #needed {}
        impl<const __N: __ast::usize> __in::Numbered for __Key<__N> { const ID: __ast::usize = __N; }
    });
}

/// The bounds of the grammar's type parameters, as supertraits that each start with `+`. A `where` clause
/// would have to be repeated by each derive, which may lack the parameter.
pub fn implied_bounds(grammar: &Grammar) -> TokenStream {
    let generics = &grammar.parameters.generics;
    let inline = generics.params.iter().filter_map(|parameter| match parameter {
        GenericParam::Type(own) => Some((None, own.ident.to_token_stream(), &own.bounds)),
        _ => None,
    });
    let clauses = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let clauses = clauses.filter_map(|predicate| match predicate {
        WherePredicate::Type(own) => {
            Some((own.lifetimes.as_ref(), own.bounded_ty.to_token_stream(), &own.bounds))
        }
        _ => None,
    });
    let mut seen = std::collections::HashSet::new();
    let implied = inline.chain(clauses).filter(|(_, _, bounds)| !bounds.is_empty());
    let implied = implied.map(
        |(lifetimes, ty, bounds)| quote!(+ #lifetimes __ast::in_place::Implies<#ty, It: #bounds>),
    );
    implied.filter(|bound| seen.insert(bound.to_string())).collect()
}
