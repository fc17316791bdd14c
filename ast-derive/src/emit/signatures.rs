//! Spells the types in a generated trait so that an editor can copy them into the user's `impl`.
//!
//! To complete `fn post_`, rust-analyzer copies the trait's signature. A path such as `__ast::Box`
//! is copied as it is, and means nothing outside the grammar's module. A name of one segment is
//! looked up and written as the user would write it, so the alias `__Box` comes out as `Box`:
//!
//! ```text
//! use __ast::Box as __Box;
//! pub trait Transform { fn post_add(&mut self, node: __Box<Add>) -> Expr { .. } }
//! ```
//!
//! "Implement missing members" looks nothing up, so a required method, as each of `Fold` is, cannot
//! use an alias. Its types are spelled as the user spelled them, or else by an absolute path.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};

use crate::model::Grammar;
use crate::tokens::grouped;

/// The types of the runtime's hidden module that can stand in a hook's signature.
const ALIASED: [&str; 4] = ["Box", "Option", "Result", "Splice"];

fn alias(name: &str) -> Ident {
    format_ident!("__{name}")
}

/// The import that gives a grammar's module its aliases.
pub fn aliases() -> TokenStream {
    let (names, aliases) = (ALIASED.map(|name| format_ident!("{name}")), ALIASED.map(alias));
    quote!(use __ast::{#(#names as #aliases),*};)
}

/// Replaces each path by its alias: `__ast::Option<Expr>` becomes `__Option<Expr>`.
pub fn copyable(ty: &TokenStream) -> TokenStream {
    let mut output: Vec<TokenTree> = Vec::new();
    for token in ty.clone() {
        let token = match (&token, &output[..]) {
            (TokenTree::Group(group), _) => {
                grouped(group.delimiter(), copyable(&group.stream()), group.span())
            }
            (TokenTree::Ident(name), [before @ .., TokenTree::Ident(root), _, _])
                if root == "__ast" && ALIASED.iter().any(|aliased| name == aliased) =>
            {
                output.truncate(before.len());
                alias(&name.to_string()).into()
            }
            _ => token,
        };
        output.push(token);
    }
    output.into_iter().collect()
}

/// `Option<item>` in a required method, for a field whose type is `written`.
pub fn option_of(written: &TokenStream, item: &TokenStream) -> TokenStream {
    let path = first_word(written, "Option").unwrap_or_else(|| quote!(::core::option::Option));
    quote!(#path<#item>)
}

/// `Vec<item>` in a required method. `written` is the field's type, if that is a `Vec` too.
pub fn vec_of(grammar: &Grammar, written: Option<&TokenStream>, item: &TokenStream) -> TokenStream {
    let path = written.and_then(|written| first_word(written, "Vec"));
    let path = path.unwrap_or_else(|| absolute_vec(&grammar.module.runtime));
    quote!(#path<#item>)
}

/// A path to `Vec` that is valid in any crate, as neither `::std` nor `::alloc` is.
///
/// A lowering's signatures use it too. An alias would stand in the user's own module, where
/// rust-analyzer would then write it for every `Vec`.
pub fn absolute_vec(runtime: &impl ToTokens) -> TokenStream {
    quote!(#runtime::Vec)
}

/// `word`, if `ty` starts with it.
fn first_word(ty: &TokenStream, word: &str) -> Option<TokenStream> {
    let first = ty.clone().into_iter().next();
    let word = format_ident!("{word}");
    matches!(first, Some(TokenTree::Ident(first)) if first == word).then(|| quote!(#word))
}
