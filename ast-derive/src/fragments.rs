//! Replaces the fragments of an enclosing `macro_rules!` by what a user would have written.
//!
//! A fragment arrives in a group without delimiters, which hides its tokens from whatever searches
//! them, and which rustc ignores once a procedural macro has handled it: `$sum * 2` would come to
//! mean `1 + 2 * 2`. So each is opened, and put in real brackets if its neighbours could split it.
//!
//! A group that is handed back untouched keeps its fragments as rustc made them. That is exact, so
//! code that only passes through is opened at the top level alone.

use proc_macro2::{Delimiter, Ident, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::Parser;
use syn::{Expr, Lit, Pat, Type};

use crate::tokens::{grouped, is_group, is_punct};

/// Opens the fragments at every depth, for tokens that will be parsed. The arguments of a macro
/// call are never parsed, and stay as they came.
pub fn open_all(tokens: TokenStream) -> TokenStream {
    opened(&tokens, true).unwrap_or(tokens)
}

/// Opens only the fragments outside all brackets, for tokens whose groups will be passed on whole.
pub fn open_top(tokens: TokenStream) -> TokenStream {
    opened(&tokens, false).unwrap_or(tokens)
}

/// The tokens with their fragments opened, or `None` if they have none.
fn opened(tokens: &TokenStream, enters_groups: bool) -> Option<TokenStream> {
    let tokens = Vec::from_iter(tokens.clone());
    let mut output = Vec::new();
    let mut has_changed = false;
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                let content = opened(&group.stream(), enters_groups).unwrap_or(group.stream());
                // The sign before is set apart, or `name:$path` could become `name:::std`.
                if let Some(TokenTree::Punct(last)) = output.last_mut() {
                    let span = last.span();
                    *last = Punct::new(last.as_char(), Spacing::Alone);
                    last.set_span(span);
                }
                let neighbours = Neighbours { before: &output, after: &tokens[index + 1..] };
                // In the macro's context, no lint calls the brackets needless.
                let span = Span::mixed_site().located_at(group.span());
                if neighbours.needs_brackets(&content) {
                    output.push(grouped(Delimiter::Parenthesis, content, span));
                } else {
                    output.extend(neighbours.with_turbofish(content));
                }
                has_changed = true;
            }
            TokenTree::Group(group) if enters_groups && !calls_macro(&output) => {
                let content = opened(&group.stream(), true);
                has_changed |= content.is_some();
                let rebuilt = content.map(|inner| grouped(group.delimiter(), inner, group.span()));
                output.push(rebuilt.unwrap_or_else(|| token.clone()));
            }
            _ => output.push(token.clone()),
        }
    }
    has_changed.then(|| output.into_iter().collect())
}

fn calls_macro(before: &[TokenTree]) -> bool {
    matches!(before, [.., name, bang]
        if is_punct(Some(bang), '!') && syn::parse2::<Ident>(name.to_token_stream()).is_ok())
}

/// The tokens on either side of a fragment, which decide whether it needs brackets.
struct Neighbours<'a> {
    before: &'a [TokenTree],
    after: &'a [TokenTree],
}

impl Neighbours<'_> {
    fn needs_brackets(&self, fragment: &TokenStream) -> bool {
        let separates = |token: Option<&TokenTree>, signs: &str| {
            token.is_none() || signs.chars().any(|sign| is_punct(token, sign))
        };
        let stands_alone =
            separates(self.before.last(), ",;:") && separates(self.after.first(), ",;");
        // rustc reads a `{` differently at the start of a statement, and in a condition.
        let has_braces =
            fragment.clone().into_iter().any(|token| is_group(&token, Delimiter::Brace));
        (has_braces || !stands_alone) && self.could_split(fragment, has_braces)
    }

    fn could_split(&self, fragment: &TokenStream, has_braces: bool) -> bool {
        let next = self.after.first();
        // A negative number may end a range pattern, where brackets are not allowed.
        if syn::parse2::<Lit>(fragment.clone()).is_ok() {
            return matches!(self.after, [dot, TokenTree::Ident(_), ..] if is_punct(Some(dot), '.'));
        }
        let is_cast = matches!(self.before.last(), Some(TokenTree::Ident(word)) if word == "as");
        let as_expression =
            syn::parse2(fragment.clone()).is_ok_and(|expression| match expression {
                Expr::Assign(_)
                | Expr::Binary(_)
                | Expr::Break(_)
                | Expr::Cast(_)
                | Expr::Closure(_)
                | Expr::RawAddr(_)
                | Expr::Reference(_)
                | Expr::Return(_)
                | Expr::Struct(_)
                | Expr::Unary(_) => true,
                Expr::Range(range) => range.start.is_some() || range.end.is_some(),
                Expr::Field(_)
                    if next.is_some_and(|next| is_group(next, Delimiter::Parenthesis)) =>
                {
                    true
                }
                Expr::Call(_)
                | Expr::Field(_)
                | Expr::Index(_)
                | Expr::MethodCall(_)
                | Expr::Try(_) => has_braces,
                _ => false,
            });
        as_expression
            || (is_cast && is_punct(next, '<'))
            || matches!(Pat::parse_multi_with_leading_vert.parse2(fragment.clone()), Ok(Pat::Or(_)))
            || match syn::parse2(fragment.clone()) {
                Ok(Type::TraitObject(object)) => object.bounds.len() > 1,
                Ok(Type::ImplTrait(opaque)) => opaque.bounds.len() > 1,
                _ => false,
            }
    }

    /// `$path(..)` and `$path { .. }` may be expressions, where `Pair<u8>` has to be `Pair::<u8>`.
    fn with_turbofish(&self, fragment: TokenStream) -> TokenStream {
        let builds = matches!(self.after.first(), Some(TokenTree::Group(_)));
        let path = builds.then(|| syn::parse2::<syn::Path>(fragment.clone()).ok()).flatten();
        let Some(mut path) = path else { return fragment };
        for segment in &mut path.segments {
            if let syn::PathArguments::AngleBracketed(arguments) = &mut segment.arguments {
                arguments.colon2_token.get_or_insert_default();
            }
        }
        quote!(#path)
    }
}
