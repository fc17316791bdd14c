//! Splits a module into items. Only type definitions are parsed, so that a half-typed function
//! cannot erase the grammar.

pub mod cfg;
mod definition;
pub mod marks;
mod other;

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, ItemType, Token, Visibility};

use super::nesting;
use crate::errors::Errors;
use crate::fragments::{open_all, open_top};
use crate::syntax::{Header, Item};
use crate::tokens::{is_group, is_punct};

pub fn header(input: TokenStream) -> syn::Result<(Header, TokenStream)> {
    let parser = |input: ParseStream<'_>| {
        let mut attrs = attributes(input)?;
        let vis: Visibility = input.parse()?;
        if !input.peek(Token![mod]) {
            return Err(input.error(
                "`#[grammar]` goes on a module: put the types inside `#[grammar] mod name { .. }`",
            ));
        }
        let keyword = input.call(Ident::parse_any)?;
        let ident: Ident = input.parse()?;
        if !input.peek(syn::token::Brace) {
            return Err(syn::Error::new(
                ident.span(),
                format!(
                    "`#[grammar]` needs the module's items inline: write `mod {ident} {{ .. }}`"
                ),
            ));
        }
        let body: syn::parse::ParseBuffer<'_>;
        let braces = syn::braced!(body in input);
        attrs.extend(body.call(Attribute::parse_inner)?);
        Ok((Header { attrs, vis, keyword, ident, braces: braces.span.join() }, body.parse()?))
    };
    parser.parse2(open_top(input))
}

pub fn items(body: TokenStream, errors: &mut Errors) -> Vec<Item> {
    let mut items = Vec::new();
    let parser = |input: ParseStream<'_>| {
        while !input.is_empty() {
            let attrs = attributes(input)?;
            let vis: Visibility = input.parse()?;
            let tokens = item_tokens(input)?;
            items.extend(item(attrs, vis, tokens, errors));
        }
        Ok(())
    };
    let result = parser.parse2(open_top(body));
    errors.keep(result);
    items
}

fn attributes(input: ParseStream<'_>) -> syn::Result<Vec<Attribute>> {
    let mut tokens = TokenStream::new();
    while input.peek(Token![#]) {
        tokens.extend([input.parse::<TokenTree>()?, input.parse()?]);
    }
    Attribute::parse_outer.parse2(open_all(tokens))
}

fn item_tokens(input: ParseStream<'_>) -> syn::Result<Vec<TokenTree>> {
    let needs_semicolon = input.peek(Token![use])
        || input.peek(Token![type])
        || input.peek(Token![static])
        || (input.peek(Token![const]) && input.peek3(Token![:]));
    let mut tokens = Vec::new();
    while !input.is_empty() {
        let token: TokenTree = input.parse()?;
        // Braces end the item, unless they are a const argument as in `Buffer<{ N + 1 }>`.
        let is_last = is_punct(Some(&token), ';')
            || (is_group(&token, Delimiter::Brace)
                && !needs_semicolon
                && !input.peek(Token![>])
                && !input.peek(Token![,]));
        tokens.push(token);
        if is_last {
            break;
        }
    }
    Ok(tokens)
}

fn item(
    attrs: Vec<Attribute>,
    vis: Visibility,
    tokens: Vec<TokenTree>,
    errors: &mut Errors,
) -> Option<Item> {
    let keyword = tokens.first().map(ToString::to_string).unwrap_or_default();
    if !matches!(keyword.as_str(), "struct" | "enum" | "type") {
        return Some(Item::Other(other::read(attrs, &vis, tokens)));
    }
    let tokens: TokenStream = tokens.into_iter().collect();
    errors.keep(nesting::check(tokens.clone()))?;
    let tokens = open_all(tokens);
    if keyword == "type" {
        let mut written = vis.into_token_stream();
        written.extend(tokens);
        let mut alias: ItemType = errors.keep(syn::parse2(written))?;
        alias.attrs = attrs;
        return Some(Item::Alias(Box::new(alias)));
    }
    definition::parse(attrs, vis, tokens, errors).map(Box::new).map(Item::Definition)
}
