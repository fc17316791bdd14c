//! Grammars in a crate of procedural macros, which can export nothing else.

extern crate alloc;

use ast_core as runtime;
use proc_macro::TokenStream;

#[path = "../fixture.rs"]
mod fixture;

/// Uses the grammars, and returns its input.
#[proc_macro]
pub fn unchanged(input: TokenStream) -> TokenStream {
    let is_sound = fixture::simplified_size(1) == 1
        && fixture::variables_are_atoms()
        && fixture::is_unit(&fixture::generic::TermUnit::new().into());
    if is_sound { input } else { TokenStream::new() }
}
