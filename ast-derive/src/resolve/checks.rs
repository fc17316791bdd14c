//! Finds duplicate names, and marks that have no effect. Each mistake is reported once, and mended
//! so that it causes no more.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;

use super::values::Why;
use crate::errors::Errors;
use crate::syntax::{Body, Definition, Fields, Item, Marks, Options, SharedField, Variant};
use crate::tokens::text;

pub fn drop_duplicates(items: &mut Vec<Item>, options: &mut Options, errors: &mut Errors) {
    fn retain<T>(
        list: &mut Vec<T>,
        what: &str,
        name: impl Fn(&T) -> Option<&Ident>,
        errors: &mut Errors,
    ) {
        let mut seen = HashSet::new();
        list.retain(|element| match name(element) {
            Some(ident) if !seen.insert(text(ident)) => {
                errors.at(
                    ident,
                    format!(
                        "there is already a {what} `{ident}`; remove one of them, or rename it"
                    ),
                );
                false
            }
            _ => true,
        });
    }
    fn shared(list: &mut Vec<SharedField>, errors: &mut Errors) {
        retain(list, "metadata field", |field| Some(&field.ident), errors);
    }
    fn fields(fields: &mut Fields, errors: &mut Errors) {
        retain(&mut fields.list, "field", |field| field.ident.as_ref(), errors);
    }
    fn type_name(item: &Item) -> Option<&Ident> {
        match item {
            Item::Definition(definition) => Some(&definition.ident),
            Item::Alias(alias) => Some(&alias.ident),
            Item::Other(_) => None,
        }
    }
    shared(&mut options.shared, errors);
    retain(items, "type", type_name, errors);
    for item in items {
        let Item::Definition(definition) = item else { continue };
        // The grammar's `meta(..)` is put in front for this check. An entry that repeats one of its
        // names is then reported here once, and not for each production.
        let own = &mut definition.marks.shared;
        own.splice(..0, options.shared.iter().cloned());
        shared(own, errors);
        own.drain(..options.shared.len());
        match &mut definition.body {
            Body::Struct(own) => fields(own, errors),
            Body::Enum(variants) => {
                retain(variants, "variant", |variant| Some(&variant.ident), errors);
                variants.iter_mut().for_each(|variant| fields(&mut variant.fields, errors));
            }
        }
    }
}

/// The first mark that means something only on a node.
fn mark_for_nodes(marks: &Marks) -> Option<TokenStream> {
    let shared = marks.shared.first().map(|field| &field.ident);
    let flags = [&marks.prefix, &marks.member, &marks.meta, &marks.name].into_iter().flatten();
    flags
        .chain(shared)
        .map(ToTokens::to_token_stream)
        .chain(marks.pack.iter().map(ToTokens::to_token_stream))
        .chain(marks.production.iter().map(ToTokens::to_token_stream))
        .next()
}

pub fn marks_of_value(value: &Definition, why: Why, errors: &mut Errors) {
    let name = &value.ident;
    if let Some(mark) = &value.marks.node {
        return errors
            .at(mark, format!("a choice needs a variant; add one to `{name}`, or remove `node`"));
    }
    let on_variants = value.variants().iter().map(|variant| &variant.marks);
    let on_fields = value.fields().map(|field| &field.marks).filter(|_| why != Why::Wrapper);
    let Some(mark) =
        [&value.marks].into_iter().chain(on_variants).chain(on_fields).find_map(mark_for_nodes)
    else {
        return;
    };
    let reason = match why {
        Why::Marked => "it is marked so",
        Why::Metadata => "it is used as metadata",
        Why::Wrapper => "it wraps other types",
        Why::Part => "only values hold it",
        Why::Plain => "it mentions no node",
    };
    errors.at(
        mark,
        format!("this has no effect on `{name}`, which is a value because {reason}; remove it, or mark `{name}` with `#[ast(node)]`"),
    );
}

pub fn variant_of_choice(variant: &mut Variant, is_member: bool, errors: &mut Errors) {
    if let Some(discriminant) = variant.discriminant.take() {
        errors.at(
            discriminant,
            "a variant of a choice holds a node, and has no discriminant; remove this one",
        );
    }
    let Marks { name, shared, without, production, member, .. } = &mut variant.marks;
    // From here on, `member` is set on every variant that names a member, whether or not the user
    // wrote the mark.
    *member = is_member.then(|| variant.ident.clone());
    let names = name.iter().chain(shared.iter().map(|field| &field.ident)).chain(&*without);
    let attributes = production.iter().map(ToTokens::to_token_stream);
    let mut for_productions = names.map(ToTokens::to_token_stream).chain(attributes);
    if let Some(mark) = for_productions.next().filter(|_| is_member) {
        let name = &variant.ident;
        errors.at(mark, format!("`{name}` names a member and declares no production; put this on the member's own type"));
    }
}
