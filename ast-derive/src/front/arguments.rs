//! The forms that an option takes, in `#[grammar(..)]` and in `#[ast(..)]`.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::meta::ParseNestedMeta;
use syn::parse::{Parse, ParseBuffer, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Token, Type};

use crate::errors::Errors;
use crate::syntax::SharedField;
use crate::tokens::split_at_commas;

/// Calls `read` on each option. Each is parsed separately, so that one mistake does not hide the
/// next.
pub fn each_option(
    arguments: TokenStream,
    errors: &mut Errors,
    mut read: impl FnMut(&str, &ParseNestedMeta<'_>, &mut Errors) -> syn::Result<()>,
) {
    for piece in split_at_commas(arguments) {
        let parser = syn::meta::parser(|option| {
            read(&option.path.to_token_stream().to_string(), &option, errors)
        });
        let result = super::nesting::check_option(&piece).and_then(|()| parser.parse2(piece));
        errors.keep(result);
    }
}

pub fn flag(option: &ParseNestedMeta<'_>) -> syn::Result<Ident> {
    let name = option.path.require_ident()?;
    if !option.input.is_empty() {
        return Err(option.input.error(format!("`{name}` takes no value: write `{name}` alone")));
    }
    Ok(name.clone())
}

pub fn value<T: Parse>(option: &ParseNestedMeta<'_>, example: &str) -> syn::Result<T> {
    let tokens: TokenStream = option.input.fork().parse()?;
    option.value().and_then(|value| value.parse()).map_err(|_| {
        let name = &option.path;
        syn::Error::new_spanned(quote::quote!(#name #tokens), format!("write it as `{example}`"))
    })
}

pub fn list<T: Parse>(option: &ParseNestedMeta<'_>, example: &str) -> syn::Result<Vec<T>> {
    if !option.input.peek(syn::token::Paren) {
        return Err(option.error(format!("write it as `{example}`")));
    }
    let content: ParseBuffer<'_>;
    syn::parenthesized!(content in option.input);
    Punctuated::<T, Token![,]>::parse_terminated(&content)
        .map(Vec::from_iter)
        .map_err(|error| syn::Error::new(error.span(), format!("{error}; write it as `{example}`")))
}

pub fn shared_fields(option: &ParseNestedMeta<'_>) -> syn::Result<Vec<SharedField>> {
    list(option, "meta(span: Span)` or `meta(span: Span = Span::NONE)")
}

impl Parse for SharedField {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let attrs = input.call(Attribute::parse_outer)?;
        let ident: Ident = input.parse()?;
        input.parse::<Token![:]>()?;
        let ty: Type = input.parse()?;
        let initial = input.parse::<Option<Token![=]>>()?.map(|_| input.parse()).transpose()?;
        Ok(SharedField { attrs, ident, ty, initial })
    }
}
