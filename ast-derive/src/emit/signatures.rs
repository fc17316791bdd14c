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

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{format_ident, quote};

use crate::tokens::grouped;

/// The types of the runtime's hidden module that can stand in a hook's signature.
const ALIASED: [&str; 5] = ["Box", "Option", "Result", "Splice", "Vec"];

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
