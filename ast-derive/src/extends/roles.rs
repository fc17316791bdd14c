//! A restated production keeps the role of each field that it repeats.

use std::collections::{HashMap, HashSet};

use proc_macro2::Ident;

use super::variants::{declared, definitions};
use crate::model::names::located;
use crate::syntax::{Body, Fields, Item, Variant};
use crate::tokens::text;

/// Gives each field of `items` that has no role the role of the base's field of the same name or
/// position. What was `removed` and declared anew starts without roles.
pub fn repeat(items: &mut [Item], base: &[Item], removed: &HashSet<String>) {
    let mut originals: HashMap<String, &Fields> = HashMap::new();
    for definition in definitions(base).filter(|own| !removed.contains(&text(&own.ident))) {
        let owner = text(&definition.ident);
        if let Body::Struct(fields) = &definition.body {
            originals.insert(owner.clone(), fields);
        }
        let variants = definition.variants().iter();
        let kept = variants.filter(|own| !super::removal::is_removed(removed, &owner, own));
        originals.extend(kept.map(|own| (name_of(&owner, own), &own.fields)));
    }
    for definition in items.iter_mut().filter_map(Item::definition_mut) {
        let owner = text(&definition.ident);
        let restated: Vec<(String, &mut Fields)> = match &mut definition.body {
            Body::Struct(fields) => vec![(owner, fields)],
            Body::Enum(variants) => {
                let own = variants.iter_mut().filter(|own| own.marks.member.is_none());
                own.map(|own| (name_of(&owner, own), &mut own.fields)).collect()
            }
        };
        for (name, fields) in restated {
            originals.get(&name).into_iter().for_each(|original| copy_roles(original, fields));
        }
    }
}

/// The name of the production that the variant declares. In a value, it is `Enum::Variant`.
fn name_of(owner: &str, variant: &Variant) -> String {
    declared(variant).unwrap_or_else(|| format!("{owner}::{}", text(&variant.ident)))
}

fn copy_roles(original: &Fields, restated: &mut Fields) {
    for (position, field) in restated.list.iter_mut().enumerate() {
        let name = |ident: &Option<Ident>| ident.as_ref().map(text);
        let old = match &field.ident {
            Some(_) => original.list.iter().find(|old| name(&old.ident) == name(&field.ident)),
            None => original.list.get(position).filter(|old| old.ident.is_none()),
        };
        let marks = &mut field.marks;
        let takes_one = marks.role.is_none() && marks.meta.is_none() && marks.skip.is_none();
        if let Some(role) = old.and_then(|old| old.marks.role.clone()).filter(|_| takes_one) {
            marks.repeated_role = Some(located("__repeated_role", &role));
            marks.role = Some(role);
        }
    }
}
