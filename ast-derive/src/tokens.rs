//! Searching and rewriting token streams.

use std::collections::HashSet;

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use syn::GenericParam;
use syn::ext::IdentExt;

pub fn is_punct(token: Option<&TokenTree>, expected: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == expected)
}

pub fn is_group(token: &TokenTree, delimiter: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter)
}

pub fn grouped(delimiter: Delimiter, content: TokenStream, span: Span) -> TokenTree {
    let mut group = Group::new(delimiter, content);
    group.set_span(span);
    group.into()
}

/// An identifier's name without `r#`.
pub fn text(ident: &Ident) -> String {
    ident.unraw().to_string()
}

/// Whether an identifier after the tokens `before` would start a path, which it does unless they
/// end in `::`.
pub fn starts_path(before: &[TokenTree]) -> bool {
    !matches!(before, [.., TokenTree::Punct(first), TokenTree::Punct(second)]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && second.as_char() == ':')
}

/// The lifetimes, and the first segment of each path. `&'a b::C<D>` gives `'a`, `b` and `D`.
pub fn names_in(tokens: TokenStream) -> HashSet<String> {
    let mut names = HashSet::new();
    let mut pending = vec![tokens];
    while let Some(stream) = pending.pop() {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => pending.push(group.stream()),
                TokenTree::Ident(ident) if is_punct(tokens[..index].last(), '\'') => {
                    names.insert(format!("'{ident}"));
                }
                TokenTree::Ident(ident) if starts_path(&tokens[..index]) => {
                    names.insert(text(ident));
                }
                _ => {}
            }
        }
    }
    names
}

/// The `T` of each `T::Value`.
pub fn projected_in(tokens: TokenStream) -> Vec<String> {
    let tokens = Vec::from_iter(tokens);
    let of_token = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => projected_in(group.stream()),
        TokenTree::Ident(ident)
            if starts_path(&tokens[..index])
                && tokens.get(..index + 3).is_some_and(|up_to| !starts_path(up_to)) =>
        {
            vec![text(ident)]
        }
        _ => Vec::new(),
    };
    tokens.iter().enumerate().flat_map(of_token).collect()
}

/// Replaces each name that `names_in` would find, where `replacement` has tokens for it.
pub fn substitute(
    tokens: TokenStream,
    replacement: &impl Fn(&str, &Ident) -> Option<TokenStream>,
) -> TokenStream {
    let mut output = Vec::new();
    for token in tokens {
        let replaced = match &token {
            TokenTree::Group(group) => {
                let stream = substitute(group.stream(), replacement);
                Some(grouped(group.delimiter(), stream, group.span()).into())
            }
            TokenTree::Ident(ident) if is_punct(output.last(), '\'') => {
                replacement(&format!("'{ident}"), ident).inspect(|_| drop(output.pop()))
            }
            TokenTree::Ident(ident) if starts_path(&output) => replacement(&text(ident), ident),
            _ => None,
        };
        match replaced {
            Some(tokens) => output.extend(tokens),
            None => output.push(token),
        }
    }
    output.into_iter().collect()
}

/// Splits a list of options at its commas, except those in a turbofish or in `= <Map<K, V>>::new()`.
pub fn split_at_commas(tokens: TokenStream) -> Vec<TokenStream> {
    let mut pieces = Vec::new();
    let mut piece = Vec::new();
    let mut open_angles: usize = 0;
    for token in tokens {
        let takes_angles = open_angles > 0 || !starts_path(&piece) || is_punct(piece.last(), '=');
        if is_punct(Some(&token), '<') && takes_angles {
            open_angles += 1;
        } else if is_punct(Some(&token), '>') && !is_punct(piece.last(), '-') {
            open_angles = open_angles.saturating_sub(1);
        } else if is_punct(Some(&token), ',') && open_angles == 0 {
            pieces.push(std::mem::take(&mut piece));
            continue;
        }
        piece.push(token);
    }
    pieces.push(piece);
    pieces.into_iter().filter(|piece| !piece.is_empty()).map(TokenStream::from_iter).collect()
}

/// Copies `tokens` into the macro's context, where lints leave them alone. Errors still point at
/// their places.
pub fn unlinted(tokens: TokenStream) -> TokenStream {
    let moved = |mut token: TokenTree| {
        let span = Span::call_site().located_at(token.span());
        match &token {
            TokenTree::Group(group) => {
                token = grouped(group.delimiter(), unlinted(group.stream()), span)
            }
            // `$crate` keeps its span, which is what says which crate it means.
            TokenTree::Ident(ident) if ident == "$crate" => {}
            _ => token.set_span(span),
        }
        token
    };
    tokens.into_iter().map(moved).collect()
}

/// The number of tokens as rust-analyzer counts them: a group is one more than its contents.
pub fn count(tokens: TokenStream) -> usize {
    let of_token = |token| match token {
        TokenTree::Group(group) => 1 + count(group.stream()),
        _ => 1,
    };
    tokens.into_iter().map(of_token).sum()
}

/// The first word of an option: `meta` for `meta(span: Span)`.
pub fn option_name(option: &TokenStream) -> String {
    option.clone().into_iter().next().map(|first| first.to_string()).unwrap_or_default()
}

/// A parameter's name as [`names_in`] gives it: `T`, or `'a` with its tick.
pub fn parameter_name(parameter: &GenericParam) -> String {
    match parameter {
        GenericParam::Lifetime(parameter) => parameter.lifetime.to_string(),
        GenericParam::Type(parameter) => text(&parameter.ident),
        GenericParam::Const(parameter) => text(&parameter.ident),
    }
}

/// A type as people write it, for messages and docs.
pub fn spelled(ty: impl quote::ToTokens) -> String {
    let spaced = ty.to_token_stream().to_string();
    let tight = [
        (" <", "<"),
        ("< ", "<"),
        (" >", ">"),
        (" ::", "::"),
        (":: ", "::"),
        (" ,", ","),
        ("& ", "&"),
        (" ;", ";"),
    ];
    tight
        .into_iter()
        .fold(spaced, |text, (loose, tight)| text.replace(loose, tight))
        .replace("__ast::", "")
}
