//! The names that fields have in the data.

use quote::quote;
use syn::Attribute;

use super::options::{Direction, add, directed, has, take};
use crate::syntax::{FieldSyntax, Fields, Variant};
use crate::tokens::text;

/// The key under which a field `type` is read when the choice has `tag = "type"`, so that serde
/// does not take it for the tag. No real field has this name.
pub const TAG_ALIAS: &str = "(a field named like the tag)";

/// Gives a production the `rename_all` for its fields. For writing and for reading alike, the
/// variant's `rename_all` wins over the choice's `rename_all_fields`.
pub fn inherit_case(
    choice: &[Attribute],
    variant: &mut Variant,
    attrs: &mut Vec<Attribute>,
    fields: &mut Fields,
) {
    let [writing, reading] =
        Direction::BOTH.map(|direction| directed(&variant.attrs, "rename_all", direction));
    for (direction, own) in Direction::BOTH.into_iter().zip([&writing, &reading]) {
        if let Some(case) = own.clone().or(directed(choice, "rename_all_fields", direction)) {
            add(attrs, quote!(rename_all(#direction = #case)));
        }
    }
    if writing.is_some() || reading.is_some() {
        take(&mut variant.attrs, "rename_all");
    }
    // Here writing follows the variant's case, and reading the choice's. A field that is written
    // under its Rust name gets that name as an alias, so that stored trees can be read back.
    if writing.is_some() && reading.is_none() {
        for field in &mut fields.list {
            if let Some(own) = field.ident.as_ref().map(text)
                && directed(&field.attrs, "rename", Direction::Reading).is_none()
                && name(field, attrs, Direction::Writing).as_ref() == Some(&own)
                && name(field, attrs, Direction::Reading).as_ref() != Some(&own)
            {
                add(&mut field.attrs, quote!(alias = #own));
            }
        }
    }
}

/// Lets the field that is named `tag` be read as `TAG_ALIAS`, and tells whether there is one.
pub fn alias_namesake_of(tag: &str, attrs: &[Attribute], fields: &mut Fields) -> bool {
    let namesake = fields.list.iter_mut().find(|field| {
        !has(&field.attrs, &["skip", "skip_deserializing", "flatten"])
            && name(field, attrs, Direction::Reading).is_some_and(|name| name == tag)
    });
    namesake.map(|field| add(&mut field.attrs, quote!(alias = #TAG_ALIAS))).is_some()
}

fn name(field: &FieldSyntax, production: &[Attribute], direction: Direction) -> Option<String> {
    let own = text(field.ident.as_ref()?);
    if let Some(name) = directed(&field.attrs, "rename", direction) {
        return Some(name.value());
    }
    let case = directed(production, "rename_all", direction).map(|case| case.value());
    let words = own.split('_').map(|word| with_first(word, char::to_ascii_uppercase));
    let pascal: String = words.collect();
    Some(match case.as_deref() {
        Some("UPPERCASE" | "SCREAMING_SNAKE_CASE") => own.to_ascii_uppercase(),
        Some("kebab-case") => own.replace('_', "-"),
        Some("SCREAMING-KEBAB-CASE") => own.to_ascii_uppercase().replace('_', "-"),
        Some("PascalCase") => pascal,
        Some("camelCase") => with_first(&pascal, char::to_ascii_lowercase),
        _ => own,
    })
}

fn with_first(word: &str, change: fn(&char) -> char) -> String {
    let mut letters = word.chars();
    letters.next().as_ref().map(change).into_iter().chain(letters).collect()
}
