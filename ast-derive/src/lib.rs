//! The procedural macros of `ast-core`. Depend on that crate, which re-exports and documents them.

mod analysis;
mod emit;
mod errors;
mod expand;
mod extends;
mod fragments;
mod front;
mod limits;
mod macros;
mod model;
mod resolve;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod travel;

use proc_macro::TokenStream;

#[proc_macro_attribute]
pub fn grammar(options: TokenStream, module: TokenStream) -> TokenStream {
    let options = options.into();
    match front::in_place::keyword(&options) {
        Some(keyword) => macros::in_place::grammar(keyword, options, module.into()).into(),
        None => expand::grammar(options, module.into()).into(),
    }
}

#[proc_macro_derive(Node, attributes(ast))]
pub fn node(item: TokenStream) -> TokenStream {
    front::derive::ask(item.into()).into()
}

/// What a grammar in place hands each derived type to.
#[doc(hidden)]
#[proc_macro]
pub fn expand_node(input: TokenStream) -> TokenStream {
    macros::in_place::node(input.into()).into()
}

#[proc_macro_attribute]
pub fn prune(options: TokenStream, implementation: TokenStream) -> TokenStream {
    macros::prune::expand(options.into(), implementation.into()).into()
}

#[proc_macro_attribute]
pub fn lowering(options: TokenStream, declaration: TokenStream) -> TokenStream {
    macros::lowering::expand(options.into(), declaration.into()).into()
}

/// What the two grammars of a `#[lowering]` hand their definitions to.
#[doc(hidden)]
#[proc_macro]
pub fn resume_lowering(state: TokenStream) -> TokenStream {
    macros::lowering::resume(state.into()).into()
}

/// The contents of a grammar's module, where `#[grammar]` could not write them at once.
#[doc(hidden)]
#[proc_macro]
pub fn continue_grammar(input: TokenStream) -> TokenStream {
    expand::continuation(input.into()).into()
}

/// What `ast_core::ast_match!` calls, with its `$crate` first.
#[doc(hidden)]
#[proc_macro]
pub fn expand_ast_match(input: TokenStream) -> TokenStream {
    macros::ast_match::expand(input.into()).into()
}

/// What `ast_core::print::template!` calls, with its `$crate` first.
#[doc(hidden)]
#[proc_macro]
pub fn expand_template(input: TokenStream) -> TokenStream {
    macros::template::expand(input.into()).into()
}

/// What `ast_core::walk_field!` calls, with its `$crate` first.
#[doc(hidden)]
#[proc_macro]
pub fn expand_walk_field(input: TokenStream) -> TokenStream {
    macros::walk_field::expand(input.into()).into()
}

/// Allows `#[serde(..)]` on a choice whose `Deserialize` is not derived on the choice itself.
#[doc(hidden)]
#[proc_macro_derive(SerdeAttributes, attributes(serde))]
pub fn serde_attributes(_: TokenStream) -> TokenStream {
    TokenStream::new()
}
