//! Keeping the fragments of an enclosing `macro_rules!` whole.
//!
//! rustc ignores their invisible brackets once they have passed through a procedural macro, so
//! `$sum * 2` would silently come to mean `1 + 2 * 2`.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::{Expr, Lit, Pat};

use super::runtime::hidden;

/// The tokens with real brackets around each fragment that an operator could split, if any is.
pub fn bracketed(tokens: &TokenStream) -> Option<TokenStream> {
    let mut tokens: Vec<TokenTree> = tokens.clone().into_iter().collect();
    let mut has_changed = false;
    for position in 0..tokens.len() {
        let (up_to, after) = tokens.split_at_mut(position + 1);
        let Some(TokenTree::Group(group)) = up_to.last_mut() else { continue };
        let content = bracketed(&group.stream());
        let is_loose = group.delimiter() == Delimiter::None && is_loose(group.stream(), after);
        if is_loose || content.is_some() {
            let (delimiter, span) = match is_loose {
                true => (Delimiter::Parenthesis, hidden(group.span())),
                false => (group.delimiter(), group.span()),
            };
            *group = Group::new(delimiter, content.unwrap_or_else(|| group.stream()));
            group.set_span(span);
            has_changed = true;
        }
    }
    has_changed.then(|| tokens.into_iter().collect())
}

fn is_loose(fragment: TokenStream, after: &[TokenTree]) -> bool {
    // A negative number may end a range pattern, where brackets are not allowed.
    if syn::parse2::<Lit>(fragment.clone()).is_ok() {
        return matches!(after, [TokenTree::Punct(dot), TokenTree::Ident(_), ..] if dot.as_char() == '.');
    }
    matches!(
        syn::parse2(fragment.clone()),
        Ok(Expr::Binary(_)
            | Expr::Cast(_)
            | Expr::Closure(_)
            | Expr::Range(_)
            | Expr::RawAddr(_)
            | Expr::Reference(_)
            | Expr::Unary(_))
    ) || matches!(Pat::parse_multi_with_leading_vert.parse2(fragment), Ok(Pat::Or(_)))
}
