//! Moves the helper attributes of other crates' derives to the productions that variants declare.
//!
//! In `#[display("-{operand}")] Neg { operand: Expr }`, the field ends up in `struct Neg`. So the
//! format has to go there too, and the variant just prints its struct.

use std::collections::HashSet;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, Meta, Path, parse_quote};

use super::attributes::{is_named, last_name};
use crate::model::names::snake;
use crate::syntax::{Definition, Item, Variant};
use crate::tokens::{names_in, parameter_name, split_at_commas, text};

/// The derives of strum and derive_more that refuse a struct, and so stay on the choice.
const FOR_ENUMS: &[&str] = &[
    "AsRefStr",
    "EnumCount",
    "EnumDiscriminants",
    "EnumIs",
    "EnumIter",
    "EnumMessage",
    "EnumProperty",
    "EnumString",
    "EnumTryAs",
    "IntoStaticStr",
    "IsVariant",
    "TryUnwrap",
    "Unwrap",
    "VariantNames",
];

/// Options of helper attributes that select a variant or tell variants apart. An attribute that has
/// one stays on the enum or the variant.
const OF_VARIANTS: &[&str] = &[
    "Default", "content", "default", "ignore", "index", "other", "rename", "skip", "tag",
    "untagged", "weight",
];

/// The names that the module imports from derive_more or strum, each with its crate. Both crates
/// have a `Display`, so a derive's name alone does not say whose it is.
pub struct DeriveImports(Vec<(&'static str, String)>);

impl DeriveImports {
    pub fn of(items: &[Item]) -> Self {
        let mut imports = Vec::new();
        for item in items {
            let Item::Other(other) = item else { continue };
            let words: Vec<String> =
                other.tokens.clone().into_iter().take(5).map(|token| token.to_string()).collect();
            for owner in ["derive_more", "strum", "strum_macros"] {
                if ["use", owner].iter().all(|word| words.iter().any(|own| own == word)) {
                    imports.extend(other.names.iter().map(|name| (owner, text(name))));
                }
            }
        }
        DeriveImports(imports)
    }

    fn is_from(&self, owner: &str, derive: &Path) -> bool {
        let first = derive.segments.first().map(|first| text(&first.ident)).unwrap_or_default();
        first == owner || self.0.iter().any(|(from, name)| (*from, name) == (owner, &first))
    }

    pub fn is_for_enums(&self, derive: &Path) -> bool {
        FOR_ENUMS.contains(&last_name(derive).as_str())
            || self.is_from("strum", derive)
            || self.is_from("strum_macros", derive)
    }
}

/// A variant, and the production that it declares.
pub struct Handover<'a> {
    pub choice: &'a Definition,
    pub variant: &'a mut Variant,
    pub production: &'a mut Definition,
    /// The names of the production's metadata, and of the traits and methods that are not generated
    /// for it.
    pub own_names: &'a HashSet<String>,
    pub has_shared_fields: bool,
    pub imports: &'a DeriveImports,
}

impl Handover<'_> {
    /// Gives the production the attributes that go with `derive`. Returns whether the production
    /// should get the derive itself.
    pub fn follow(&mut self, derive: &Path) -> bool {
        match last_name(derive).as_str() {
            "Display" => self.display(self.imports.is_from("derive_more", derive)),
            "Debug" => drop(self.move_format("debug", "{_0:?}")),
            "Error" if self.own_names.contains("Display") => {}
            "Error" => drop(self.move_format("error", "{0}")),
            "Educe" => return self.educe(),
            "JsonSchema" => self.schemars(),
            "Default" | "Serialize" | "Deserialize" => {}
            other => self.namesake(&snake(other)),
        }
        true
    }

    /// Handles a derive that is not known here, by assuming that `Foo` reads `#[foo(..)]`. That
    /// attribute is copied from the choice, and moved from the variant.
    fn namesake(&mut self, name: &str) {
        let is_for_fields = |attr: &Attribute| {
            is_named(attr, &[name])
                && !options(attr).iter().any(|option| OF_VARIANTS.contains(&key(option).as_str()))
        };
        let own: Vec<_> = self.variant.attrs.extract_if(.., |attr| is_for_fields(attr)).collect();
        let shared = self.choice.attrs.iter().filter(|attr| is_for_fields(attr)).cloned();
        shared.chain(own).for_each(|attr| self.give(attr));
    }

    /// Moves the variant's format, such as `#[display("..")]`, to the production. The variant gets
    /// the format `forwarding`, which prints the production. Returns whether there was a format.
    fn move_format(&mut self, name: &str, forwarding: &str) -> bool {
        let is_own = |attr: &Attribute| is_named(attr, &[name]);
        let mut own = self.variant.attrs.iter().filter(|attr| is_own(attr));
        let Some(path) = own.find(|attr| is_format(attr)).map(|attr| attr.path().clone()) else {
            return false;
        };
        let moved: Vec<_> = self.variant.attrs.extract_if(.., |attr| is_own(attr)).collect();
        moved.into_iter().for_each(|attr| self.give(attr));
        self.variant.attrs.push(parse_quote!(#[#path(#forwarding)]));
        true
    }

    fn display(&mut self, is_from_derive_more: bool) {
        let choice = self.choice;
        let shared = choice.attrs.iter().filter(|attr| is_named(attr, &["display"]));
        let (formats, others): (Vec<_>, Vec<_>) = shared.partition(|attr| is_format(attr));
        let is_own = |attr: &Attribute| is_named(attr, &["display"]);
        let has_own = self.variant.attrs.iter().any(is_own);
        let is_renamed = others.iter().copied().chain(&self.variant.attrs).any(|attr| {
            is_own(attr) && options(attr).iter().any(|option| key(option) == "rename_all")
        });
        others.into_iter().for_each(|attr| self.give(attr.clone()));
        if self.move_format("display", "{_0}") {
            return;
        }
        // A format on the enum is each variant's default, unless it mentions `_variant`. Then it
        // wraps what each variant prints, and stays on the enum alone.
        let default =
            formats.first().filter(|attr| !attr.to_token_stream().to_string().contains("_variant"));
        if let Some(default) = default {
            self.variant.attrs.push((*default).clone());
            self.move_format("display", "{_0}");
            return;
        }
        if has_own {
            let own: Vec<_> = self.variant.attrs.extract_if(.., |attr| is_own(attr)).collect();
            own.into_iter().for_each(|attr| self.give(attr));
        }
        // With no format, a unit variant prints its name, and a variant of one field prints that
        // field. The production may have another name and added metadata, so it needs that written
        // out.
        let mut of_variants = choice.variants().iter().flat_map(|variant| &variant.attrs);
        let format = match &self.variant.fields.list[..] {
            [] if !is_renamed => text(&self.variant.ident),
            [field] if self.has_shared_fields => {
                format!("{{{}}}", field.ident.as_ref().map_or("_0".to_owned(), text))
            }
            _ => return,
        };
        if is_from_derive_more || of_variants.any(is_own) {
            self.give(parse_quote!(#[display(#format)]));
        }
    }

    /// Handles `#[educe(Debug, Default)]`, where one attribute lists the traits. Only the
    /// production of the default variant gets `Default`. Returns whether the production gets any
    /// trait.
    fn educe(&mut self) -> bool {
        let own = self.take_options("educe", |key| key != "Default");
        let of_variant = options_of(&self.variant.attrs, "educe");
        let mut traits = options_of(&self.choice.attrs, "educe");
        traits.retain(|option| {
            key(option) != "Default" && !own.iter().any(|it| key(it) == key(option))
        });
        traits.extend(own);
        traits.extend(of_variant.iter().map(|_| quote!(Default)));
        if !traits.is_empty() {
            self.give(parse_quote!(#[educe(#(#traits),*)]));
        }
        !traits.is_empty()
    }

    /// Handles `#[schemars(..)]`. Most options describe the variant, and stay. Only those about its
    /// fields, such as `rename_all`, go to the production.
    fn schemars(&mut self) {
        let mut given = self.take_options("schemars", |key| key == "rename_all");
        let has_case = !given.is_empty();
        for option in options_of(&self.choice.attrs, "schemars") {
            let value = option.clone().into_iter().skip(1);
            match key(&option).as_str() {
                "crate" | "deny_unknown_fields" => given.push(option),
                "rename_all_fields" if !has_case => given.push(quote!(rename_all #(#value)*)),
                _ => {}
            }
        }
        given.iter().for_each(|option| self.give(parse_quote!(#[schemars(#option)])));
    }

    fn take_options(&mut self, name: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<TokenStream> {
        let mut taken = Vec::new();
        self.variant.attrs.retain_mut(|attr| {
            let mut kept = options(attr);
            let (true, Meta::List(list)) = (is_named(attr, &[name]), &mut attr.meta) else {
                return true;
            };
            taken.extend(kept.extract_if(.., |option| is_wanted(&key(option))));
            list.tokens = quote!(#(#kept),*);
            !kept.is_empty()
        });
        taken
    }

    /// Adds `attr` to the production. A `bound(T: Debug)` in it is dropped if the production does
    /// not use `T`.
    fn give(&mut self, mut attr: Attribute) {
        let types = self.production.fields().map(|field| &field.ty);
        let used = names_in(quote!(#(#types)*));
        let mut missing: HashSet<_> =
            self.choice.generics.params.iter().map(parameter_name).collect();
        missing.retain(|name| !used.contains(name));
        if let Meta::List(list) = &mut attr.meta {
            list.tokens = without_bounds_on(&missing, list.tokens.clone());
        }
        self.production.attrs.push(attr);
    }
}

fn without_bounds_on(missing: &HashSet<String>, tokens: TokenStream) -> TokenStream {
    let mut output: Vec<TokenTree> = Vec::new();
    for token in tokens {
        let TokenTree::Group(group) = &token else {
            output.push(token);
            continue;
        };
        let inner = if output.last().is_some_and(|last| last.to_string() == "bound") {
            let mut predicates = split_at_commas(group.stream());
            predicates.retain(|predicate| names_in(predicate.clone()).is_disjoint(missing));
            quote!(#(#predicates),*)
        } else {
            without_bounds_on(missing, group.stream())
        };
        let mut rebuilt = Group::new(group.delimiter(), inner);
        rebuilt.set_span(group.span());
        output.push(rebuilt.into());
    }
    output.into_iter().collect()
}

fn is_format(attr: &Attribute) -> bool {
    let is_text = |option: &TokenStream| key(option).ends_with(['"', '#']);
    // `fmt = ".."` is how derive_more wrote it before version 1.
    options(attr).first().is_some_and(|first| is_text(first) || key(first) == "fmt")
}

fn options(attr: &Attribute) -> Vec<TokenStream> {
    attr.meta.require_list().map(|list| split_at_commas(list.tokens.clone())).unwrap_or_default()
}

fn options_of(attrs: &[Attribute], name: &str) -> Vec<TokenStream> {
    attrs.iter().filter(|attr| is_named(attr, &[name])).flat_map(options).collect()
}

fn key(option: &TokenStream) -> String {
    option.clone().into_iter().next().map(|token| token.to_string()).unwrap_or_default()
}
