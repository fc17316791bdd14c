//! Evaluates `#[cfg]` and `#[cfg_attr]`, which an attribute macro sees unevaluated.
//!
//! They decide what is a node and what hooks return, so they cannot just be copied to the output.
//! The compiler does evaluate those on the module itself. So the macro emits its input again with
//! `#[cfg_attr(condition, __ast_holds(n))]` on the module, and the second run reads the answers.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use syn::{Attribute, GenericParam, Generics, Meta, Path};

use crate::errors::Errors;
use crate::syntax::{Body, Fields, Header, Item};
use crate::tokens::split_at_commas;

#[derive(Default)]
struct Conditions {
    /// The distinct conditions, in the order in which both runs meet them.
    list: Vec<TokenStream>,
    numbers: HashMap<String, usize>,
    /// The indices in `list` of the conditions that hold. `None` in the first run.
    answers: Option<HashSet<usize>>,
}

/// Removes what is configured out. In the first run, if there are conditions, it returns them as
/// `Err`, for [`ask`].
pub fn apply(
    header: &mut Header,
    items: &mut Vec<Item>,
    errors: &mut Errors,
) -> Result<(), Vec<TokenStream>> {
    let mut conditions =
        Conditions { answers: take_answers(&mut header.attrs), ..Conditions::default() };
    items.retain_mut(|item| match item {
        Item::Definition(definition) => {
            conditions.configure_generics(&mut definition.generics, errors);
            match &mut definition.body {
                Body::Struct(fields) => conditions.configure_fields(fields, errors),
                Body::Enum(variants) => variants.retain_mut(|variant| {
                    conditions.configure_fields(&mut variant.fields, errors);
                    conditions.configure(&mut variant.attrs, errors)
                }),
            }
            conditions.configure(&mut definition.attrs, errors)
        }
        Item::Alias(alias) => {
            conditions.configure_generics(&mut alias.generics, errors);
            conditions.configure(&mut alias.attrs, errors)
        }
        Item::Other(other) => conditions.configure(&mut other.attrs, errors),
    });
    if conditions.answers.is_none() && !conditions.list.is_empty() {
        return Err(conditions.list);
    }
    Ok(())
}

pub fn ask(
    runtime: &Path,
    arguments: &TokenStream,
    conditions: &[TokenStream],
    module: &TokenStream,
) -> TokenStream {
    // The path in `crate = super::x` is written for the inside of the module, but this attribute
    // stands outside it.
    let mut runtime = runtime.clone();
    if let Some(first) = runtime.segments.first_mut().filter(|first| first.ident == "super") {
        first.ident = Ident::new("self", first.ident.span());
    }
    let numbers = (0..conditions.len()).map(Literal::usize_unsuffixed);
    quote! {
        #[#runtime::grammar(#arguments)]
        #[__ast_holds()]
        #(#[cfg_attr(#conditions, __ast_holds(#numbers))])*
        #module
    }
}

/// Removes the `__ast_holds(n)` attributes, and returns each `n`. `None` in the first run. A
/// `cfg_attr` that an editor has left unevaluated counts as true.
fn take_answers(attrs: &mut Vec<Attribute>) -> Option<HashSet<usize>> {
    let mut answers: Option<HashSet<usize>> = None;
    attrs.retain(|attr| {
        let Meta::List(list) = &attr.meta else { return true };
        let answer = if list.path.is_ident("cfg_attr") {
            split_at_commas(list.tokens.clone()).pop().and_then(|last| syn::parse2(last).ok())
        } else {
            Some(list.clone())
        };
        let Some(answer) = answer.filter(|answer| answer.path.is_ident("__ast_holds")) else {
            return true;
        };
        answers.get_or_insert_default().extend(answer.tokens.to_string().parse::<usize>());
        false
    });
    answers
}

impl Conditions {
    fn holds(&mut self, condition: TokenStream) -> bool {
        let number = *self.numbers.entry(condition.to_string()).or_insert_with(|| {
            self.list.push(condition);
            self.list.len() - 1
        });
        self.answers.as_ref().is_none_or(|answers| answers.contains(&number))
    }

    fn configure_generics(&mut self, generics: &mut Generics, errors: &mut Errors) {
        let mut parameters = Vec::from_iter(std::mem::take(&mut generics.params));
        parameters.retain_mut(|parameter| match parameter {
            GenericParam::Lifetime(own) => self.configure(&mut own.attrs, errors),
            GenericParam::Type(own) => self.configure(&mut own.attrs, errors),
            GenericParam::Const(own) => self.configure(&mut own.attrs, errors),
        });
        generics.params.extend(parameters);
    }

    fn configure_fields(&mut self, fields: &mut Fields, errors: &mut Errors) {
        fields.list.retain_mut(|field| self.configure(&mut field.attrs, errors));
    }

    /// Expands each `cfg_attr` in `attrs`. Returns false if a `cfg` removes the item that has them.
    fn configure(&mut self, attrs: &mut Vec<Attribute>, errors: &mut Errors) -> bool {
        let mut exists = true;
        let mut pending: Vec<(Attribute, bool)> =
            attrs.drain(..).rev().map(|attr| (attr, true)).collect();
        while let Some((attr, applies)) = pending.pop() {
            let is_cfg = attr.path().is_ident("cfg");
            let mut pieces = match &attr.meta {
                Meta::List(list) if is_cfg || list.path.is_ident("cfg_attr") => {
                    split_at_commas(list.tokens.clone())
                }
                _ => Vec::new(),
            };
            // A malformed `cfg` is left for the compiler to report.
            if pieces.is_empty() || (is_cfg && pieces.len() > 1) {
                attrs.extend(applies.then_some(attr));
                continue;
            }
            // A condition inside a false `cfg_attr` is numbered too, so that both runs number the
            // conditions alike.
            let holds = self.holds(pieces.remove(0));
            exists &= holds || !is_cfg || !applies;
            for meta in pieces.into_iter().rev().filter_map(|piece| errors.keep(syn::parse2(piece)))
            {
                pending.push((Attribute { meta, ..attr.clone() }, applies && holds));
            }
        }
        exists
    }
}
