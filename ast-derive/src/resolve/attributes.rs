//! Which derives and attributes each type gets.

use std::collections::HashSet;

use proc_macro2::{Ident, Span};
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Path, Token, parse_quote};

use crate::syntax::{Definition, Style, Variant};
use crate::tokens::text;

pub const LINT_LEVELS: &[&str] = &["allow", "warn", "deny", "forbid"];

pub fn is_named(attr: &Attribute, names: &[&str]) -> bool {
    attr.path().get_ident().is_some_and(|ident| names.iter().any(|name| ident == name))
}

pub fn last_name(path: &Path) -> String {
    path.segments.last().map(|segment| text(&segment.ident)).unwrap_or_default()
}

/// The user's own derives, and where the first of them stood among the attributes.
pub struct Derives {
    pub paths: Vec<Path>,
    position: usize,
}

impl Derives {
    pub fn new(paths: Vec<Path>) -> Self {
        Derives { paths, position: 0 }
    }

    /// Removes each `#[derive(..)]` from `attrs`. A malformed one stays, for the compiler to
    /// report.
    pub fn take(attrs: &mut Vec<Attribute>) -> Self {
        let position = attrs.iter().position(|attr| is_named(attr, &["derive"])).unwrap_or(0);
        let mut paths = Vec::new();
        attrs.retain(|attr| {
            !is_named(attr, &["derive"])
                || attr
                    .parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated)
                    .map(|list| paths.extend(list))
                    .is_err()
        });
        Derives { paths, position }
    }

    pub fn remove(&mut self, name: &str) -> Option<Path> {
        self.paths.extract_if(.., |path| last_name(path) == name).last()
    }

    /// Adds the standard derives and those of the whole grammar, unless they are `omitted`.
    pub fn complete(&mut self, is_unit_enum: bool, extra: &[Path], omitted: &HashSet<String>) {
        let standard: &[&str] = if is_unit_enum {
            &["Clone", "Debug", "PartialEq", "Copy", "Eq", "Hash"]
        } else {
            &["Clone", "Debug", "PartialEq"]
        };
        let standard = standard.iter().filter(|name| match **name {
            "Copy" => !omitted.contains("Clone"),
            "Eq" | "Hash" => !omitted.contains("PartialEq"),
            _ => true,
        });
        let standard = standard.map(|name| {
            let segments = ["__ast", name].map(|name| Ident::new(name, Span::call_site()));
            Path {
                leading_colon: None,
                segments: segments.map(syn::PathSegment::from).into_iter().collect(),
            }
        });
        let mut present: HashSet<String> = self.paths.iter().map(last_name).collect();
        for path in extra.iter().cloned().chain(standard) {
            if !omitted.contains(&last_name(&path)) && present.insert(last_name(&path)) {
                self.paths.push(path);
            }
        }
    }

    pub fn put_back(self, attrs: &mut Vec<Attribute>) {
        let paths = &self.paths;
        attrs.insert(self.position, parse_quote!(#[derive(#(#paths),*)]));
    }
}

pub fn derives(attrs: &[Attribute], name: &str) -> bool {
    Derives::take(&mut attrs.to_vec()).remove(name).is_some()
}

pub fn is_unit_enum(definition: &Definition) -> bool {
    !definition.variants().is_empty()
        && definition.variants().iter().all(|variant| variant.fields.style == Style::Unit)
}

/// The attributes of the struct that `variant` declares. Docs and lint levels are copied to it.
/// `#[non_exhaustive]` is moved, since the fields are now the struct's.
pub fn for_production(choice: &Definition, variant: &mut Variant) -> Vec<Attribute> {
    variant.attrs.iter_mut().for_each(expect_to_allow);
    let is_shared = |attr: &&Attribute| {
        is_named(attr, &["doc", "deprecated", "non_exhaustive"]) || is_named(attr, LINT_LEVELS)
    };
    let lints = choice.attrs.iter().filter(|attr| is_named(attr, LINT_LEVELS));
    let mut attrs: Vec<Attribute> =
        lints.chain(variant.attrs.iter().filter(is_shared)).cloned().collect();
    let forwarded = choice.marks.production.iter().chain(&variant.marks.production);
    attrs.extend(forwarded.map(|meta| parse_quote!(#[#meta])));
    variant.attrs.retain(|attr| !is_named(attr, &["non_exhaustive"]));
    attrs
}

/// Turns `#[expect(lint)]` into `#[allow(lint)]`. A variant becomes both a variant and a struct,
/// and an `expect` would warn on whichever of them does not trip the lint.
pub fn expect_to_allow(attr: &mut Attribute) {
    if let Meta::List(list) = &mut attr.meta
        && list.path.is_ident("expect")
    {
        list.path = parse_quote!(allow);
    }
}
