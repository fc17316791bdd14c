//! What the names written in a module refer to.

use std::collections::{HashMap, HashSet};

use proc_macro2::Ident;
use quote::{ToTokens, quote_spanned};
use syn::ItemType;

use super::imports::Imports;
use crate::errors::nearest;
use crate::model::Parameters;
use crate::model::names::{is_builtin, prefixed};
use crate::syntax::{Body, Definition, FieldSyntax, Item};
use crate::tokens::{names_in, substitute, text};

/// How many unknown names are checked for a misspelling. Each check is a pass over all types.
const MAX_MISSPELLINGS: usize = 32;

#[derive(Default)]
pub struct Scope {
    /// For the name of each struct and enum, its index among the module's items.
    pub definitions: HashMap<String, usize>,
    pub aliases: HashMap<String, ItemType>,
    /// Every name that the module declares or imports.
    pub declared: HashSet<String>,
    pub constants: HashSet<String>,
    pub imports: Imports,
    /// For the name of each type, the traits and methods that the module implements for it.
    pub implemented: HashMap<String, HashSet<String>>,
    /// The types whose `impl Container` has an `Item` such as `(String, T)`, and not a bare `T`.
    pub with_compound_items: HashSet<String>,
    /// Unknown names with their likely spelling, such as `Exrp` with `Expr`. The compiler reports
    /// the name. Reading it as what was meant keeps the generated API whole, so no further errors
    /// follow.
    pub misspelt: HashMap<String, String>,
}

impl Scope {
    /// Collects the module's names. It also replaces `Self` in fields by the type's name, since
    /// `Self` would mean another type in generated code.
    pub fn new(items: &mut [Item]) -> Self {
        let mut scope = Scope { imports: Imports::of(items), ..Scope::default() };
        let mut is_open = false;
        for (index, item) in items.iter_mut().enumerate() {
            match item {
                Item::Definition(definition) => {
                    spell_out_self(definition);
                    scope.definitions.insert(text(&definition.ident), index);
                }
                Item::Alias(alias) => {
                    drop(scope.aliases.insert(text(&alias.ident), (**alias).clone()))
                }
                Item::Other(other) => {
                    is_open |= other.opens_scope;
                    scope.declared.extend(other.names.iter().map(text));
                    scope
                        .constants
                        .extend(other.names.iter().filter(|_| other.is_constant).map(text));
                    if let Some(implementation) = &other.implementation {
                        let provided =
                            scope.implemented.entry(implementation.target.clone()).or_default();
                        provided.extend(implementation.provides.iter().cloned());
                        if implementation.has_compound_item {
                            scope.with_compound_items.insert(implementation.target.clone());
                        }
                    }
                }
            }
        }
        scope.declared.extend(scope.definitions.keys().chain(scope.aliases.keys()).cloned());
        if !is_open {
            scope.find_misspellings(items);
        }
        scope
    }

    pub fn implements(&self, target: &Ident, name: &str) -> bool {
        self.implemented.get(&text(target)).is_some_and(|provided| provided.contains(name))
    }

    fn find_misspellings(&mut self, items: &[Item]) {
        let definitions = || {
            items.iter().filter_map(|item| match item {
                Item::Definition(definition) => Some(&**definition),
                _ => None,
            })
        };
        let mut known = self.declared.clone();
        for definition in definitions() {
            known.extend(Parameters::of(&definition.generics).names);
            for variant in definition.variants() {
                known.extend([text(&variant.ident), prefixed(&definition.ident, &variant.ident)]);
                known.extend(variant.marks.name.iter().map(text));
            }
        }
        let mut unknown: Vec<String> = definitions()
            .flat_map(Definition::fields)
            .flat_map(|field| names_in(field.ty.to_token_stream()))
            .filter(|name| name.starts_with(char::is_uppercase))
            .filter(|name| !known.contains(name) && !is_builtin(name))
            .collect();
        unknown.sort();
        unknown.dedup();
        for name in unknown.into_iter().take(MAX_MISSPELLINGS) {
            if let Some(meant) = nearest(&name, self.definitions.keys().map(String::as_str)) {
                self.misspelt.insert(name, meant.to_owned());
            }
        }
    }
}

fn spell_out_self(definition: &mut Definition) {
    let own = definition.ident.to_string();
    let arguments = Parameters::of(&definition.generics).angled();
    let spell_out = |field: &mut FieldSyntax| {
        let tokens = field.ty.to_token_stream();
        if !names_in(tokens.clone()).contains("Self") {
            return;
        }
        let replaced = substitute(tokens, &|name, token| {
            (name == "Self").then(|| {
                let ident = quote::format_ident!("{own}", span = token.span());
                quote_spanned!(token.span()=> #ident #arguments)
            })
        });
        if let Ok(ty) = syn::parse2(replaced) {
            field.ty = ty;
        }
    };
    match &mut definition.body {
        Body::Struct(fields) => fields.list.iter_mut().for_each(spell_out),
        Body::Enum(variants) => {
            variants.iter_mut().flat_map(|variant| &mut variant.fields.list).for_each(spell_out);
        }
    }
}
