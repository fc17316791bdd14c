//! The arguments of `#[ast(..)]`.

use proc_macro2::Ident;
use syn::meta::ParseNestedMeta;
use syn::{Attribute, Meta};

use crate::errors::{Errors, unknown};
use crate::front::arguments::{each_option, flag, list, shared_fields, value};
use crate::syntax::{Body, Fields, Item, Marks};

#[derive(Clone, Copy, PartialEq, Eq)]
enum MarkSite {
    Struct,
    Enum,
    Variant,
    Field,
}

const PLACES: &[(MarkSite, &str, &[&str])] = &[
    (MarkSite::Struct, "a struct", &["meta", "node", "value", "without"]),
    (
        MarkSite::Enum,
        "an enum",
        &["meta", "node", "pack", "prefix", "production", "value", "without"],
    ),
    (MarkSite::Variant, "a variant", &["member", "meta", "name", "production", "without"]),
    (MarkSite::Field, "a field", &["meta", "role", "skip", "unhooked"]),
];

/// Moves every `#[ast(..)]` out of the attributes and into the marks.
pub fn read_all(items: &mut [Item], errors: &mut Errors) {
    for item in items {
        match item {
            Item::Definition(definition) => {
                let place =
                    if definition.keyword == "enum" { MarkSite::Enum } else { MarkSite::Struct };
                definition.marks = take(&mut definition.attrs, place, errors);
                match &mut definition.body {
                    Body::Struct(fields) => read_fields(fields, errors),
                    Body::Enum(variants) => {
                        for variant in variants {
                            variant.marks = take(&mut variant.attrs, MarkSite::Variant, errors);
                            read_fields(&mut variant.fields, errors);
                        }
                    }
                }
            }
            Item::Alias(alias) => refuse(&mut alias.attrs, errors),
            Item::Other(other) => refuse(&mut other.attrs, errors),
        }
    }
}

fn read_fields(fields: &mut Fields, errors: &mut Errors) {
    for field in &mut fields.list {
        field.marks = take(&mut field.attrs, MarkSite::Field, errors);
    }
}

fn extract(attrs: &mut Vec<Attribute>) -> Vec<Attribute> {
    attrs.extract_if(.., |attr| attr.path().is_ident("ast")).collect()
}

fn refuse(attrs: &mut Vec<Attribute>, errors: &mut Errors) {
    for attr in extract(attrs) {
        errors.at(
            attr,
            "`#[ast(..)]` goes on a struct, an enum, a variant or a field; remove it here, or add `in_place` to the grammar if it lists an existing type",
        );
    }
}

fn take(attrs: &mut Vec<Attribute>, place: MarkSite, errors: &mut Errors) -> Marks {
    let mut marks = Marks::default();
    for attr in extract(attrs) {
        match attr.meta {
            Meta::List(arguments) => each_option(arguments.tokens, errors, |name, option, _| {
                check_place(name, option, place)?;
                read(name, option, place, &mut marks)
            }),
            other => {
                errors.at(other, "`ast` takes its options in parentheses, as in `#[ast(skip)]`")
            }
        }
    }
    exclude(marks.node.as_ref(), &mut marks.value, errors);
    exclude(marks.meta.as_ref(), &mut marks.skip, errors);
    marks
}

fn exclude(first: Option<&Ident>, second: &mut Option<Ident>, errors: &mut Errors) {
    if let Some(first) = first
        && let Some(second) = second.take()
    {
        errors
            .at(&second, format!("`{first}` and `{second}` exclude each other; keep one of them"));
    }
}

fn check_place(name: &str, option: &ParseNestedMeta<'_>, place: MarkSite) -> syn::Result<()> {
    let here = PLACES[place as usize].2;
    if here.contains(&name) || matches!(name, "__home" | "__repeated_role") {
        return Ok(());
    }
    let homes: Vec<&str> =
        PLACES.iter().filter(|(_, _, names)| names.contains(&name)).map(|entry| entry.1).collect();
    Err(option.error(if homes.is_empty() {
        unknown("option", name, here)
    } else {
        format!("`{name}` goes on {}, not on {}", homes.join(" or "), PLACES[place as usize].1)
    }))
}

fn read(
    name: &str,
    option: &ParseNestedMeta<'_>,
    place: MarkSite,
    marks: &mut Marks,
) -> syn::Result<()> {
    let is_repeated = match name {
        "node" => marks.node.replace(flag(option)?).is_some(),
        "value" => marks.value.replace(flag(option)?).is_some(),
        "prefix" => marks.prefix.replace(flag(option)?).is_some(),
        "member" => marks.member.replace(flag(option)?).is_some(),
        "skip" => marks.skip.replace(flag(option)?).is_some(),
        "unhooked" => marks.unhooked.replace(flag(option)?).is_some(),
        "pack" => marks.pack.replace(value(option, "pack = path::to::function")?).is_some(),
        "role" => marks.role.replace(value(option, "role = name")?).is_some(),
        "name" => marks.name.replace(value(option, "name = NewName")?).is_some(),
        "__repeated_role" => marks.repeated_role.replace(flag(option)?).is_some(),
        "__home" => marks.home.replace(value(option, "__home = name")?).is_some(),
        "meta" if place == MarkSite::Field => {
            let earlier = marks.meta.replace(option.path.require_ident()?.clone());
            if !option.input.is_empty() {
                marks.initial = Some(value(option, "meta` or `meta = value")?);
            }
            earlier.is_some()
        }
        "meta" => {
            marks.shared.extend(shared_fields(option)?);
            false
        }
        "production" => {
            marks.production.extend(list::<Meta>(option, "production(derive(Default))")?);
            false
        }
        _ => {
            marks.without.extend(list::<Ident>(option, "without(Clone, new)")?);
            false
        }
    };
    if is_repeated {
        return Err(option.error(format!("`{name}` is given twice; remove one")));
    }
    Ok(())
}
