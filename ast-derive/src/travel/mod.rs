//! Hands a grammar's definition to a macro that is called elsewhere, even in another crate.
//!
//! A macro sees only its own input. So each grammar ends with a `macro_rules!` that appends the
//! definition, after `cfg` and files, to the input of a callback. For
//! `mod l0 { use super::Span; pub struct Name(String, Span); }`, and `request` with the path `l0`:
//!
//! ```text
//! callback! { state { [l0] [options] use l0::__Outside0 as Span; pub struct Name(String, Span); } }
//! ```
//!
//! These items make the same grammar wherever that path is valid.

mod outside;
mod paths;
mod receive;
mod send;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Path;
use syn::spanned::Spanned;

pub use self::receive::{Distant, Received};
pub use self::send::export;

/// The compiler's errors for a path that leads to no definition quote this name.
const MACRO: &str = "__a_grammar_of_this_crate_or_with_export_that_does_not_extend_itself";

/// The item `callback! { state definition }`, where `definition` is a group that [`Received`] parses.
pub fn request(grammar: &Path, callback: impl ToTokens, state: impl ToTokens) -> TokenStream {
    let last = grammar.segments.last().map_or(Span::call_site(), Spanned::span);
    let name = Ident::new(MACRO, last);
    quote!(#grammar::#name! { [#grammar] [#callback] #state })
}
