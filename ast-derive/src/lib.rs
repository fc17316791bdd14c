//! The procedural macros of `ast-core`. Depend on that crate instead, which documents them.

mod matching;

/// What `ast_core::ast_match!` calls, with its `$crate` first.
#[doc(hidden)]
#[proc_macro]
pub fn expand_ast_match(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    matching::expand(input.into()).into()
}
