//! Rewrites paths that start with `self`, `super` or `crate`, so that they mean elsewhere what they
//! meant in the grammar's module.

use std::collections::{BTreeSet, HashSet};

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::{format_ident, quote};

use crate::model::names::is_keyword;
use crate::tokens::{grouped, is_punct, names_in, starts_path, text};

/// Rewrites tokens for the body of a `macro_rules!` in which `$($base)*` is the grammar's path.
///
/// In the input, `__base` stands for that path, and `__super` for a `super` that is to be kept.
#[derive(Default)]
pub struct PathRewriter {
    /// The numbers of levels that paths went up: 2 for `super::super::x`. Each needs a module from
    /// `ancestors`.
    levels: BTreeSet<usize>,
}

impl PathRewriter {
    pub fn replace(&mut self, tokens: TokenStream) -> TokenStream {
        let tokens = Vec::from_iter(tokens);
        let mut output = Vec::new();
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let root = root_at(&tokens, index).filter(|_| starts_path(&tokens[..index]));
            match (token, root.as_deref()) {
                (_, Some("__base" | "self")) => output.extend(quote!($($base)*)),
                (TokenTree::Ident(word), _) if word == "__super" => output.extend(quote!(super)),
                (_, Some("crate")) => output.extend(quote!($crate)),
                (_, Some("super")) => {
                    let is_super = |level: &usize| {
                        root_at(&tokens, index + 3 * level).is_some_and(|root| root == "super")
                    };
                    let levels = (0..).take_while(is_super).count();
                    let home = format_ident!("__super{levels}");
                    self.levels.insert(levels);
                    output.extend(quote!($($base)*::#home));
                    index += 3 * (levels - 1);
                }
                // `pub(in crate::ast)` may name only a module around the item, which it may not be
                // elsewhere. It becomes `pub(crate)`.
                (TokenTree::Group(group), _) if is_restriction(&group.stream()) => {
                    output.extend(quote!((crate)));
                }
                (TokenTree::Group(group), _) => {
                    let content = self.replace(group.stream());
                    output.push(grouped(group.delimiter(), content, group.span()));
                }
                // A `$` in the arguments of a user's macro is dropped. Our `macro_rules!` would
                // take it for one of its own variables.
                _ if is_punct(Some(token), '$') => {}
                _ => output.push(token.clone()),
            }
            index += 1;
        }
        output.into_iter().collect()
    }

    /// Modules such as `mod __super1 { use super::super::*; }`, through which other modules reach
    /// the grammar's `super`. A glob re-exports what is visible enough, and is never an error.
    pub fn ancestors(&self, visibility: &TokenStream) -> Vec<TokenStream> {
        let ancestor = |levels: &usize| {
            let home = format_ident!("__super{levels}");
            let supers = (0..=*levels).map(|_| quote!(super));
            quote!(#visibility mod #home { #visibility use #(#supers::)* *; })
        };
        self.levels.iter().map(ancestor).collect()
    }
}

/// The identifier at `index`, if `::` follows it.
fn root_at(tokens: &[TokenTree], index: usize) -> Option<String> {
    match tokens.get(index..index + 3)? {
        all @ [TokenTree::Ident(root), ..] if !starts_path(all) => Some(root.to_string()),
        _ => None,
    }
}

/// Whether a word could be a name that the user declared.
pub fn is_name(word: &str) -> bool {
    !word.starts_with(['\'', '$', '_']) && (word.starts_with("r#") || !is_keyword(word))
}

fn is_restriction(tokens: &TokenStream) -> bool {
    let words = Vec::from_iter(tokens.clone().into_iter().take(2));
    matches!(&words[..], [TokenTree::Ident(first), TokenTree::Ident(root)] if first == "in" && root != "__super")
}

/// What the arguments of an attribute may name: types, derives, and the paths in serde's strings.
pub fn mentions(arguments: TokenStream) -> HashSet<String> {
    let mut names = names_in(arguments.clone());
    names.retain(|name| name.starts_with(char::is_uppercase));
    let tokens = Vec::from_iter(arguments);
    for (index, token) in tokens.iter().enumerate() {
        match (token, &tokens[..index]) {
            (TokenTree::Group(group), _) => names.extend(mentions(group.stream())),
            (TokenTree::Literal(code), [.., TokenTree::Ident(key), _])
                if takes_code(&text(key)) =>
            {
                names.extend(code_in(code).map(names_in).unwrap_or_default());
            }
            (_, before) if starts_path(before) => names.extend(root_at(&tokens, index)),
            _ => {}
        }
    }
    names
}

fn takes_code(option: &str) -> bool {
    option.ends_with("with")
        || option.ends_with("_if")
        || matches!(option, "bound" | "default" | "from" | "into" | "try_from")
}

fn code_in(string: &Literal) -> Option<TokenStream> {
    let path: syn::LitStr = syn::parse2(TokenTree::from(string.clone()).into()).ok()?;
    // Only plain text is parsed, since the compiler would report a string that is not made of valid
    // tokens.
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || " _:<>,+".contains(letter);
    path.value().chars().all(is_plain).then(|| path.value().parse().ok()).flatten()
}
