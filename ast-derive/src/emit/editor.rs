//! Lets rust-analyzer complete the type of a field.
//!
//! To complete `Neg(Exp|)`, rust-analyzer expands the grammar twice: as it is, and with a marker
//! spliced into the half-typed name. It takes the first copy of that name outside a type with
//! derives, and expects it at the same offset in both expansions.
//!
//! Generated code depends on whether the name is a node, which the marker changes, so offsets in it
//! differ. We therefore emit a copy of the fields' types first, which depends only on what was
//! written:
//!
//! ```text
//! #[cfg(any())] type __Written = (Exp, Vec<Stmt>, i64);
//! ```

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
    // `cfg(any())` hides the plain types from the compiler. Generic types need a real struct, which
    // brings their parameters into scope for the editor.
    quote!(#[cfg(any())] type __Written = (#(#plain,)*); #(#generic)*)
}
