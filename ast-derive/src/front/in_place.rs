//! Reads a `#[grammar(in_place)]` module.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, GenericParam, Generics, ItemUse, Type, UseTree};

use super::arguments::{each_option, flag, list};
use super::module::{self, cfg};
use super::{file, options};
use crate::errors::{Errors, unknown};
use crate::fragments::open_all;
use crate::syntax::{InPlace, Invocation, Item, Listed};
use crate::tokens::split_at_commas;

const OPTIONS: &[&str] = &["api", "crate", "hooks", "in_place", "roles", "values"];
const DECLARING: &str = "the types stay as they are written";
const NO_FIELDS: &str = "this module sees no fields, so it cannot find their metadata";
const REFUSED_OPTIONS: &[(&str, &str)] = &[
    ("derive", DECLARING),
    ("export", "no macro sees the whole grammar, so it cannot be extended or lowered"),
    ("extends", "no macro sees the whole grammar, so it cannot extend another"),
    ("file", DECLARING),
    ("inherit", NO_FIELDS),
    ("keep", NO_FIELDS),
    ("meta", "the types stay as they are written, and their own fields take `#[ast(meta)]`"),
    ("prefix", DECLARING),
    ("remove", DECLARING),
    ("strict", "such a grammar is always strict"),
    ("without", DECLARING),
];
const REFUSED_APIS: &[(&str, &str)] = &[
    ("fold", "each hook takes a result for each field, and this module sees no fields"),
    (
        "patterns",
        "`pat` has a function for each variant, and this module sees none; use `ast_match!`",
    ),
];

/// The word `in_place`, if it is among a grammar's options.
pub fn keyword(arguments: &TokenStream) -> Option<Ident> {
    split_at_commas(open_all(arguments.clone())).into_iter().find_map(|piece| {
        match piece.into_iter().next()? {
            TokenTree::Ident(first) if first == "in_place" => Some(first),
            _ => None,
        }
    })
}

/// An error stands in for the output: the input itself, or what asks rustc about its `cfg`s.
pub fn grammar(
    anchor: Ident,
    arguments: TokenStream,
    input: TokenStream,
    errors: &mut Errors,
) -> Result<InPlace, TokenStream> {
    let (common, values) = own_options(open_all(arguments.clone()), errors);
    let options = options::parse(common, &mut file::FileOptions::default(), errors);
    let Some((mut header, body)) = errors.keep(module::header(input.clone())) else {
        return Err(input);
    };
    let mut items = module::items(body, errors);
    if let Err(questions) = cfg::apply(&mut header, &mut items, errors) {
        // The second run finds the same mistakes.
        *errors = Errors::default();
        return Err(cfg::ask(&options.runtime, &arguments, &questions, &input));
    }
    let listed = items.iter_mut().flat_map(|item| listed_in(item, errors)).collect();
    let invocation = Invocation { options, header, items };
    Ok(InPlace { invocation, listed, values, anchor })
}

/// The options that mean what they do in any grammar, and the entries of `values(..)`.
fn own_options(arguments: TokenStream, errors: &mut Errors) -> (TokenStream, Vec<Type>) {
    let default = quote!(visit, visit_mut, reflect);
    let (mut common, mut values, mut has_api) = (TokenStream::new(), Vec::new(), false);
    each_option(arguments, errors, |name, option, errors| {
        match name {
            "in_place" => drop(flag(option)?),
            "values" => values.extend(list::<Type>(option, "values(Span, chrono::NaiveDate)")?),
            "api" => {
                let names = list::<Ident>(option, "api(default, transform)")?;
                let names = names.iter().filter(|name| is_available(name, errors)).map(|name| {
                    if name == "default" { default.clone() } else { name.to_token_stream() }
                });
                common.extend(quote!(api(#(#names),*),));
                has_api = true;
            }
            "crate" | "hooks" | "roles" => {
                let (name, rest) = (&option.path, option.input.parse::<TokenStream>()?);
                common.extend(quote!(#name #rest,));
            }
            _ => {
                return Err(option.error(match reason(REFUSED_OPTIONS, name) {
                    Some(reason) => {
                        format!("`{name}` does not go with `in_place`: {reason}; remove it")
                    }
                    None => unknown("option", name, OPTIONS),
                }));
            }
        }
        Ok(())
    });
    if !has_api {
        common.extend(quote!(api(#default)));
    }
    (common, values)
}

fn reason(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|(known, _)| *known == name).map(|(_, reason)| *reason)
}

fn is_available(api: &Ident, errors: &mut Errors) -> bool {
    let name = api.to_string();
    let mut known = options::APIS.to_vec();
    known.retain(|known| reason(REFUSED_APIS, known).is_none());
    match reason(REFUSED_APIS, &name) {
        Some(reason) => errors.at(api, format!("`{api}` is not available in place: {reason}")),
        None if known.contains(&name.as_str()) => return true,
        None => errors.at(api, unknown("API", &name, &known)),
    }
    false
}

fn listed_in(item: &mut Item, errors: &mut Errors) -> Vec<Listed> {
    let mut listed = Vec::new();
    match item {
        Item::Alias(alias) => {
            if take_mark(&mut alias.attrs, errors).is_some() {
                let generics = alias.generics.clone();
                listed.push(Listed { ident: alias.ident.clone(), generics });
                remove_bounds(&mut alias.generics);
            }
        }
        Item::Other(other) => {
            if let Some(mark) = take_mark(&mut other.attrs, errors) {
                match syn::parse2::<ItemUse>(open_all(other.tokens.clone())) {
                    Ok(import) => imported(&import.tree, &mut listed, errors),
                    Err(_) => errors.at(mark, "`#[ast(node)]` goes on a `use` or a `type` here"),
                }
            }
        }
        Item::Definition(definition) => {
            if let Some(mark) = take_mark(&mut definition.attrs, errors) {
                let message = "declare this type outside the module, with `#[derive(ast_core::Node)]`, \
                    and list it here with `#[ast(node)] use`";
                errors.at(mark, message);
            }
        }
    }
    listed
}

fn take_mark(attrs: &mut Vec<Attribute>, errors: &mut Errors) -> Option<Attribute> {
    let marks: Vec<_> = attrs.extract_if(.., |attr| attr.path().is_ident("ast")).collect();
    for mark in &marks {
        if !mark.parse_args::<Ident>().is_ok_and(|word| word == "node") {
            errors.at(
                mark,
                "the only mark in this module is `#[ast(node)]`; the others go beside the derive",
            );
        }
    }
    marks.into_iter().next()
}

/// rustc warns of an alias's bounds, which only the grammar needs.
fn remove_bounds(generics: &mut Generics) {
    generics.where_clause = None;
    for parameter in &mut generics.params {
        match parameter {
            GenericParam::Lifetime(own) => own.bounds.clear(),
            GenericParam::Type(own) => own.bounds.clear(),
            GenericParam::Const(_) => {}
        }
    }
}

fn imported(tree: &UseTree, listed: &mut Vec<Listed>, errors: &mut Errors) {
    match tree {
        UseTree::Path(path) => imported(&path.tree, listed, errors),
        UseTree::Group(group) => group.items.iter().for_each(|tree| imported(tree, listed, errors)),
        UseTree::Name(syn::UseName { ident })
        | UseTree::Rename(syn::UseRename { rename: ident, .. })
            if ident != "self" && ident != "_" =>
        {
            listed.push(Listed { ident: ident.clone(), generics: Generics::default() });
        }
        _ => {
            errors.at(tree, "name each type that gets hooks, as in `use crate::ast::{Expr, Stmt};`")
        }
    }
}
