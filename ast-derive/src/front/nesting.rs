//! Refuses types nested deeply enough to overflow a recursive parser.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::limits::MAX_NESTING;
use crate::tokens::{is_punct, option_name};

/// The levels of brackets that do not count against a type: the braces of an enum and of its
/// variant, and the parentheses of `pub(crate)`.
const AROUND_A_TYPE: usize = 3;

pub fn check(tokens: TokenStream) -> syn::Result<()> {
    check_within(tokens, 0, true)
}

/// Checks one option of an attribute. What follows `=` is an expression, except in
/// `types(name = Type)`.
pub fn check_option(option: &TokenStream) -> syn::Result<()> {
    check_within(option.clone(), 0, option_name(option) != "types")
}

fn check_within(tokens: TokenStream, outer: usize, has_expressions: bool) -> syn::Result<()> {
    let mut angles: usize = 0;
    let mut prefixes = 0;
    let mut in_expression = false;
    let mut previous: Option<TokenTree> = None;
    for token in tokens {
        match &token {
            TokenTree::Punct(punct) => match punct.as_char() {
                ',' => (prefixes, in_expression) = (0, false),
                // An expression follows, such as a discriminant. There `<<` is a shift, and opens
                // nothing.
                '=' if angles == 0 && outer > 0 => in_expression = has_expressions,
                '>' if is_punct(previous.as_ref(), '-') => prefixes += 1,
                '>' => angles = angles.saturating_sub(1),
                '<' if !in_expression => angles += 1,
                // A turbofish, as in `Vec::<Vec<u8>>::new()`, leads from an expression back to
                // types.
                '<' if is_punct(previous.as_ref(), ':') => {
                    (angles, in_expression) = (angles + 1, false)
                }
                '&' | '*' if !in_expression => prefixes += 1,
                _ => {}
            },
            TokenTree::Group(group)
                if group.delimiter() == Delimiter::Bracket && is_punct(previous.as_ref(), '#') => {}
            TokenTree::Group(group) if outer + angles + prefixes < MAX_NESTING + AROUND_A_TYPE => {
                check_within(group.stream(), outer + angles + prefixes + 1, has_expressions)?;
            }
            TokenTree::Group(_) => prefixes += 1,
            _ => {}
        }
        if outer + angles + prefixes > MAX_NESTING + AROUND_A_TYPE {
            return Err(syn::Error::new(token.span(), crate::limits::too_deep()));
        }
        previous = Some(token);
    }
    Ok(())
}
