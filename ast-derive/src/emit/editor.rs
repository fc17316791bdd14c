//! Lets rust-analyzer complete the type of a field.
//!
//! To complete, it expands the grammar twice: as it is, and with a marker spliced into the half-typed
//! name. It takes the first copy of that name outside a type with derives, and expects it at the same
//! offset in both. But what is generated depends on whether the name is a node, which the marker
//! changes. So this copy of the types comes before all else, and depends only on what was written.

use proc_macro2::TokenStream;
use quote::quote;

use crate::model::Parameters;

pub fn written_types(types: &[(Parameters, Vec<TokenStream>)]) -> TokenStream {
    let (plain, generic): (Vec<_>, Vec<_>) = types.iter().partition(|(own, _)| own.is_empty());
    let plain = plain.into_iter().flat_map(|(_, types)| types);
    let generic = generic.into_iter().map(|(Parameters { declared, bounds, phantoms, .. }, types)| {
        quote!({
            struct __Written<#declared>(__ast::PhantomData<(#phantoms #(__ast::PhantomData<#types>,)*)>)
            where #bounds;
        })
    });
    // The compiler can skip a copy, unless it has parameters to bring into scope.
    quote!(#[cfg(any())] type __Written = (#(#plain,)*); #(#generic)*)
}
