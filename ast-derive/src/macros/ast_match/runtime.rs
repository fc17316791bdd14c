//! Paths into `ast-core`, and the spans of generated tokens.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote_spanned};

/// A span that errors show at the user's token, but that lints and names take for the macro's own.
pub fn hidden(at: Span) -> Span {
    Span::mixed_site().located_at(at)
}

/// A generated local such as `__part1`. The underscores are needed because hygiene does not keep a
/// user's constant of the same name from matching it.
pub fn local(role: &str, number: usize, at: Span) -> Ident {
    format_ident!("__{role}{number}", span = hidden(at))
}

/// The `$crate` of `ast-core`.
pub struct Runtime(pub Ident);

impl Runtime {
    pub fn private(&self, at: Span) -> TokenStream {
        let mut root = self.0.clone();
        root.set_span(root.span().located_at(at));
        quote_spanned!(hidden(at)=> #root::__private)
    }

    pub fn matching(&self, at: Span) -> TokenStream {
        let private = self.private(at);
        quote_spanned!(hidden(at)=> #private::matching)
    }
}
