//! Reads `#[derive(Node)]`, in two steps. The derive hands its type to a macro of the grammar's
//! module, which adds its [`Offer`] and calls the second step.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::parse::{Parse, ParseBuffer, ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Generics, Lifetime, LitInt, Meta, Path, Token};

use super::arguments::{each_option, flag, list, value};
use super::module;
use crate::errors::{Errors, unknown};
use crate::fragments::open_all;
use crate::model::names::OFFER_MACRO;
use crate::model::{Job, Offer, Parameters};
use crate::syntax::{Body, Derive, FieldSyntax, Item, Rename};
use crate::tokens::{grouped, is_group, is_punct};

const ON_TYPE: &[&str] = &["grammar", "parameters", "value", "wrapper"];
const ON_FIELD: &[&str] = &["meta", "role", "skip", "unhooked"];

/// A derive claims every `#[ast]` on its type, even one that is meant for another crate's macro.
const IF_FOREIGN: &str = "if this `#[ast]` is another crate's attribute, write it with its path, as in `#[their_crate::ast]`";

/// The call of the grammar's macro.
pub fn ask(item: TokenStream) -> TokenStream {
    let item = open_all(without_foreign_attributes(item, 2));
    let mut grammar = quote!(crate::grammar);
    let leading = |input: ParseStream<'_>| {
        let attrs = input.call(Attribute::parse_outer)?;
        input.parse::<TokenStream>().map(|_| attrs)
    };
    let mut attrs = leading.parse2(item.clone()).unwrap_or_default();
    let mut own = Errors::default();
    for arguments in marks(&mut attrs, &mut Errors::default()) {
        each_option(arguments, &mut own, |name, option, _| {
            if name == "grammar" {
                grammar = value::<Path>(option, "grammar = path::to::module")?.into_token_stream();
            }
            option.input.parse::<TokenStream>().map(drop)
        });
    }
    if !own.is_empty() {
        return own.into_compile_errors().collect();
    }
    let name = Ident::new(OFFER_MACRO, grammar.span());
    quote_spanned!(grammar.span()=> #grammar::#name! { (#grammar) #item })
}

/// Documentation can be most of a type's tokens. `depth` is that of the innermost fields.
fn without_foreign_attributes(tokens: TokenStream, depth: usize) -> TokenStream {
    let mut kept: Vec<TokenTree> = Vec::new();
    for token in tokens {
        match &token {
            TokenTree::Group(group) if is_punct(kept.last(), '#') => {
                let first = group.stream().into_iter().next();
                if first.is_some_and(|name| name.to_string() == "ast") {
                    kept.push(token);
                } else {
                    kept.pop();
                }
            }
            TokenTree::Group(group) if depth > 0 && !is_group(&token, Delimiter::None) => {
                let inner = without_foreign_attributes(group.stream(), depth - 1);
                kept.push(grouped(group.delimiter(), inner, group.span()));
            }
            _ => kept.push(token),
        }
    }
    kept.into_iter().collect()
}

pub fn answer(input: TokenStream, errors: &mut Errors) -> Option<Derive> {
    let parser = |input: ParseStream<'_>| {
        let offer: Offer = input.parse()?;
        let grammar: ParseBuffer<'_>;
        syn::parenthesized!(grammar in input);
        Ok((offer, grammar.parse::<TokenStream>()?, input.parse::<TokenStream>()?))
    };
    let (offer, grammar, item) = errors.keep(parser.parse2(input))?;
    let mut definition = match module::items(item, errors).pop()? {
        Item::Definition(definition) => *definition,
        other => {
            errors.at(
                other,
                "a union cannot be walked; remove the derive, and list it in `values(..)`",
            );
            return None;
        }
    };
    let (mut is_wrapper, mut renames) = (false, Vec::new());
    for arguments in marks(&mut definition.attrs, errors) {
        each_option(arguments, errors, |name, option, _| {
            match name {
                "grammar" => drop(option.input.parse::<TokenStream>()?),
                "parameters" => renames.extend(list::<Rename>(option, "parameters('b = 'src)")?),
                "value" => definition.marks.value = Some(flag(option)?),
                "wrapper" => is_wrapper = flag(option).map(|_| true)?,
                "node" => return Err(option.error(
                    "a type gets hooks in the grammar's module: write `#[ast(node)] use path::to::Type;` there",
                )),
                _ if ON_FIELD.contains(&name) => return Err(option.error(misplaced(name, ON_TYPE))),
                _ => {
                    let unknown = unknown("option", name, ON_TYPE);
                    return Err(option.error(format!("{unknown}\n{IF_FOREIGN}")));
                }
            }
            Ok(())
        });
    }
    if let Body::Enum(variants) = &definition.body {
        for attr in variants.iter().flat_map(|variant| &variant.attrs) {
            errors.at(attr, "in place, `#[ast(..)]` goes on a type or a field, not on a variant");
        }
    }
    definition.fields_mut().into_iter().for_each(|field| read_field(field, errors));
    Some(Derive { grammar, offer, definition, is_wrapper, renames })
}

fn marks(attrs: &mut Vec<Attribute>, errors: &mut Errors) -> Vec<TokenStream> {
    let arguments = attrs.drain(..).filter_map(|attr| match attr.meta {
        Meta::List(list) => Some(list.tokens),
        other => {
            let message = "`ast` takes its options in parentheses, as in `#[ast(skip)]`";
            errors.at(other, format!("{message}\n{IF_FOREIGN}"));
            None
        }
    });
    arguments.collect()
}

fn read_field(field: &mut FieldSyntax, errors: &mut Errors) {
    for arguments in marks(&mut field.attrs, errors) {
        each_option(arguments, errors, |name, option, _| {
            let marks = &mut field.marks;
            let excluding = match name {
                "role" => [&marks.role, &None],
                "unhooked" => [&marks.unhooked, &None],
                _ => [&marks.role, &marks.unhooked],
            };
            if let Some(first) =
                [&marks.meta, &marks.skip].into_iter().chain(excluding).flatten().next()
            {
                let message = format!("`{name}` does not go with this mark; keep one of them");
                return Err(syn::Error::new(first.span(), message));
            }
            match name {
                "meta" => marks.meta = Some(flag(option)?),
                "skip" => marks.skip = Some(flag(option)?),
                "role" => marks.role = Some(value(option, "role = name")?),
                "unhooked" => marks.unhooked = Some(flag(option)?),
                _ => return Err(option.error(misplaced(name, ON_FIELD))),
            }
            Ok(())
        });
    }
}

fn misplaced(name: &str, known: &[&str]) -> String {
    match name {
        _ if ON_TYPE.contains(&name) => {
            format!("`{name}` goes on a type; on a field, write `skip`")
        }
        _ if ON_FIELD.contains(&name) => format!("`{name}` goes on a field, not on a type"),
        _ => unknown("option", name, known),
    }
}

impl Parse for Rename {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let side = || match input.peek(Lifetime) {
            true => input.parse::<Lifetime>().map(ToTokens::into_token_stream),
            false => input.parse::<Ident>().map(ToTokens::into_token_stream),
        };
        let own = side()?;
        input.parse::<Token![=]>()?;
        Ok(Rename { own, shared: side()? })
    }
}

/// `in_place <'a, T> [hooks reflects read change] [table 7]`
impl Parse for Offer {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let anchor = input.parse()?;
        let parameters = Parameters::of(&input.parse::<Generics>()?);
        let (flags, entries): (ParseBuffer<'_>, ParseBuffer<'_>);
        syn::bracketed!(flags in input);
        syn::bracketed!(entries in input);
        let flags =
            Vec::from_iter(flags.parse::<TokenStream>()?.into_iter().map(|it| it.to_string()));
        let has = |name: &str| flags.iter().any(|flag| flag == name);

        let mut roles = Vec::new();
        while !entries.is_empty() {
            let name = entries.call(syn::ext::IdentExt::parse_any)?;
            roles.push((name, entries.parse::<LitInt>()?.base10_parse()?));
        }
        Ok(Offer {
            parameters,
            roles,
            has_hooks: has("hooks"),
            jobs: Job::ALL.into_iter().filter(|job| has(job.name())).collect(),
            reflects: has("reflects"),
            has_paths: has("paths"),
            anchor,
        })
    }
}
