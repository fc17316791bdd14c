//! The arguments of `#[grammar(..)]`.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::meta::ParseNestedMeta;
use syn::parse::{Parse, ParseBuffer, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Path, Token, Type, parse_quote};

use super::file::FileOptions;
use crate::errors::{Errors, unknown};
use crate::model::Apis;
use crate::syntax::{Options, SharedField};
use crate::tokens::split_at_commas;

const OPTIONS: &[&str] =
    &["api", "crate", "derive", "file", "meta", "prefix", "rules", "types", "without"];
const APIS: &[&str] =
    &["visit", "visit_mut", "transform", "try_transform", "patterns", "reflect", "fold"];
const DEFAULT_APIS: Apis = Apis {
    visit: true,
    visit_mut: true,
    transform: true,
    try_transform: false,
    patterns: true,
    reflect: true,
    fold: false,
};

pub fn parse(arguments: TokenStream, file: &mut FileOptions, errors: &mut Errors) -> Options {
    let mut options = Options {
        runtime: parse_quote!(::ast_core),
        apis: DEFAULT_APIS,
        derives: Vec::new(),
        without: Vec::new(),
        shared: Vec::new(),
        prefix: false,
    };
    let mut apis: Option<Apis> = None;
    each_option(arguments, errors, |name, option, errors| {
        match name {
            "api" => {
                let names = list(option, "api(visit, transform)")?;
                names.iter().for_each(|name| enable(apis.get_or_insert_default(), name, errors));
                apis.get_or_insert_default();
            }
            "crate" => options.runtime = value(option, "crate = path::to::ast_core")?,
            "derive" => options.derives.extend(list::<Path>(option, "derive(Eq, Hash)")?),
            "file" | "rules" | "types" => file.parse(option, errors)?,
            "meta" => options.shared.extend(shared_fields(option)?),
            "prefix" => options.prefix = flag(option).map(|_| true)?,
            "without" => options.without.extend(list::<Ident>(option, "without(Clone, new)")?),
            _ => return Err(option.error(unknown("option", name, OPTIONS))),
        }
        Ok(())
    });
    options.apis = apis.unwrap_or(DEFAULT_APIS);
    options
}

fn enable(apis: &mut Apis, name: &Ident, errors: &mut Errors) {
    let written = name.to_string();
    if !APIS.contains(&written.as_str()) {
        errors.at(name, unknown("API", &written, APIS));
    }
    // Taking the likely spelling spares the code that uses it further errors.
    match crate::errors::nearest(&written, APIS.iter().copied()) {
        Some("visit") => apis.visit = true,
        Some("visit_mut") => apis.visit_mut = true,
        Some("transform") => apis.transform = true,
        Some("try_transform") => apis.try_transform = true,
        Some("patterns") => apis.patterns = true,
        Some("reflect") => apis.reflect = true,
        Some("fold") => apis.fold = true,
        _ => {}
    }
}

/// Reads each option apart from the others, so that one mistake does not hide the next.
pub fn each_option(
    arguments: TokenStream,
    errors: &mut Errors,
    mut read: impl FnMut(&str, &ParseNestedMeta<'_>, &mut Errors) -> syn::Result<()>,
) {
    for piece in split_at_commas(arguments) {
        let parser = syn::meta::parser(|option| {
            read(&option.path.to_token_stream().to_string(), &option, errors)
        });
        let result = super::nesting::check(piece.clone()).and_then(|()| parser.parse2(piece));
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
