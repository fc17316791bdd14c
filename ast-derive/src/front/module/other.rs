//! Finds what an item that passes through declares, without parsing it.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Generics, Visibility};

use crate::fragments::open_top;
use crate::syntax::{Implementation, Other};
use crate::tokens::{is_punct, names_in, text};

pub fn read(attrs: Vec<Attribute>, vis: &Visibility, tokens: Vec<TokenTree>) -> Other {
    let mut other = Other {
        attrs,
        tokens: vis.to_token_stream(),
        names: Vec::new(),
        function: tokens.windows(2).find_map(|pair| match pair {
            [keyword, TokenTree::Ident(name)] if is_word(Some(keyword), "fn") => Some(name.clone()),
            _ => None,
        }),
        is_elsewhere: false,
        is_constant: is_word(tokens.first(), "const"),
        opens_scope: false,
        implementation: None,
    };
    let start = usize::from(is_word(tokens.first(), "unsafe"));
    let keyword = tokens.get(start).map(ToString::to_string).unwrap_or_default();
    let rest = tokens.get(start + 1..).unwrap_or_default();
    match (keyword.as_str(), rest) {
        ("use", _) => imports(rest, &mut other),
        ("impl", _) => other.implementation = implementation(rest),
        ("trait" | "mod" | "union" | "const" | "static", [TokenTree::Ident(name), ..]) => {
            other.names.push(name.clone());
        }
        (_, [.., bang, TokenTree::Group(_)] | [.., bang, TokenTree::Group(_), _]) => {
            other.opens_scope = is_punct(Some(bang), '!') && keyword != "macro_rules";
        }
        _ => {}
    }
    other.tokens.extend(tokens);
    other
}

fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

/// Collects the names that a `use` imports: each identifier that ends a path. A `*` opens the
/// scope.
fn imports(tokens: &[TokenTree], other: &mut Other) {
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1);
        match token {
            TokenTree::Ident(ident)
                if next.is_none() || is_punct(next, ',') || is_punct(next, ';') =>
            {
                other.names.push(ident.clone());
            }
            TokenTree::Group(group) => imports(&Vec::from_iter(open_top(group.stream())), other),
            _ => other.opens_scope |= is_punct(Some(token), '*'),
        }
    }
}

fn implementation(tokens: &[TokenTree]) -> Option<Implementation> {
    let [header @ .., TokenTree::Group(body)] = tokens else { return None };
    let header: TokenStream = header.iter().cloned().collect();
    crate::front::nesting::check(header.clone()).ok()?;
    let empty: syn::ItemImpl = syn::parse2(quote::quote!(impl #header {})).ok()?;
    let provides = match &empty.trait_ {
        Some((path, _)) => vec![spelling(path)?],
        None if body.delimiter() == Delimiter::Brace => item_names(body.stream()),
        None => return None,
    };
    let syn::Type::Path(target) = &*empty.self_ty else { return None };
    let has_compound_item =
        provides == ["Container"] && has_compound_item(body.stream(), &empty.generics);
    let target = text(&target.path.segments.last()?.ident);
    Some(Implementation { target, provides, has_compound_item })
}

fn has_compound_item(body: TokenStream, generics: &Generics) -> bool {
    let tokens = Vec::from_iter(open_top(body));
    let is_start =
        |pair: &[TokenTree]| is_word(pair.first(), "type") && is_word(pair.last(), "Item");
    let Some(start) = tokens.windows(2).position(is_start) else { return false };
    let item = tokens.iter().skip(start + 3).take_while(|token| !is_punct(Some(token), ';'));
    let item: TokenStream = item.cloned().collect();
    let (whole, names) = (item.to_string(), names_in(item));
    generics.type_params().any(|own| own.ident != whole && names.contains(&text(&own.ident)))
}

/// A trait's name without paths and most arguments: `std::convert::From<Box<ast::Block<T>>>` gives
/// `From<Box<Block>>`.
fn spelling(path: &syn::Path) -> Option<String> {
    let last = path.segments.last()?;
    let name = text(&last.ident);
    let syn::PathArguments::AngleBracketed(arguments) = &last.arguments else { return Some(name) };
    match (name.as_str(), arguments.args.first()?) {
        ("From" | "TryFrom" | "Box" | "PartialEq", syn::GenericArgument::Type(argument)) => {
            let syn::Type::Path(argument) = argument else { return None };
            Some(format!("{name}<{}>", spelling(&argument.path)?))
        }
        _ => Some(name),
    }
}

fn item_names(body: TokenStream) -> Vec<String> {
    let tokens: Vec<TokenTree> = open_top(body).into_iter().collect();
    let name = |pair: &[TokenTree]| -> Option<Ident> {
        let TokenTree::Ident(name) = &pair[1] else { return None };
        (is_word(pair.first(), "fn") || is_word(pair.first(), "const")).then(|| name.clone())
    };
    tokens.windows(2).filter_map(name).map(|name| text(&name)).collect()
}
