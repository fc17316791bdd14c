//! `template!`: how one node is printed.
//!
//! The text is read here, so that printing is one call for each piece and allocates nothing.
//! `template!(out, Left(30), "$function($($args), *)")` becomes, in short:
//!
//! ```text
//! let mut template = Template::begin(out, Some(Left(30)), ..);
//! template.hole(&function, None, Some("("));
//! template.text("(");
//! for item in args {
//!     if separates(&mut started) { template.text(", ") }
//!     template.hole(&item, Some(0), if is_last { Some(")") } else { Some(",") });
//! }
//! template.text(")");
//! template.end();
//! ```
//!
//! A hole is given the level that it needs, if the text says, and the word that comes next.

mod edges;
mod emit;
mod input;
mod notation;

use proc_macro2::TokenStream;

/// Expands `$crate out, level, "text", name = value`.
pub fn expand(tokens: TokenStream) -> TokenStream {
    let expansion = syn::parse2(tokens).and_then(|input: input::Input| {
        let parts = notation::parse(&input.text)?;
        emit::template(&input, &parts)
    });
    expansion.unwrap_or_else(|error| {
        let errors = error.into_compile_error();
        quote::quote!({ #errors })
    })
}
