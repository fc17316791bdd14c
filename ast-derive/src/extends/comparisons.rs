//! The base's `impl`s are not inherited. If one says when two nodes are equal, the extended grammar
//! would compare its copies in another way without a word, so it has to decide.

use std::collections::HashSet;

use proc_macro2::Ident;

use super::variants::{declared, definitions, type_names};
use crate::errors::Errors;
use crate::resolve::derives;
use crate::syntax::{Definition, Implementation, Item, Options};
use crate::tokens::text;

/// Reports each comparison that `base` has written for a type which the extended grammar declares
/// again, and for which that would generate one. `items` and `options` are those of the extended
/// grammar, and `removed` has the entries of `remove(..)`.
pub fn refuse_lost(
    base: &[Item],
    (items, options): (&[Item], &Options),
    removed: &HashSet<String>,
    module: &Ident,
    errors: &mut Errors,
) {
    let present = type_names(items);
    let is_generated = |name: &str| match name {
        "PartialEq" | "content_eq" => true,
        "Hash" | "Ord" | "PartialOrd" => {
            options.derives.iter().filter_map(|it| it.segments.last()).any(|it| it.ident == name)
        }
        _ => false,
    };
    let mut reported = HashSet::new();
    for Implementation { target, provides, .. } in base.iter().filter_map(Item::implementation) {
        for name in provides.iter().filter(|name| is_generated(name)) {
            let is_settled = !present.contains(target)
                || removed.contains(target)
                || options.without.iter().any(|it| it == name)
                || items
                    .iter()
                    .filter_map(Item::implementation)
                    .any(|it| it.target == *target && it.provides.contains(name))
                || definitions(items).any(|own| decides(own, target, name));
            if !is_settled && reported.insert(target) {
                errors.at(module, format!(
                    "the base has its own `{name}` for `{target}`, and an `impl` is not inherited; write one in this module too, or name `{target}` in `remove(..)` and declare it anew"
                ));
            }
        }
    }
}

/// Whether `definition` declares `target`, and says where its comparison `name` comes from: the
/// base's own type, a derive, or outside the module.
fn decides(definition: &Definition, target: &str, name: &str) -> bool {
    let leaves_out = |without: &[Ident]| without.iter().any(|it| it == name);
    let mut variants = definition.variants().iter();
    let variant = variants.find(|own| declared(own).as_deref() == Some(target));
    let is_itself = text(&definition.ident) == target;
    (is_itself || variant.is_some()) && leaves_out(&definition.marks.without)
        || variant.is_some_and(|own| leaves_out(&own.marks.without))
        || is_itself && (definition.marks.origin.is_some() || derives(&definition.attrs, name))
}
