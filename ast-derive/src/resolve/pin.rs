//! Records as marks what `classify` decided about a base grammar. Otherwise an extended grammar
//! that removes a variant could turn a choice into a value, or rename a production, by accident.

use proc_macro2::Ident;

use super::classify;
use super::scope::Scope;
use super::variants::Alternative;
use super::written::Reader;
use crate::errors::Errors;
use crate::model::names::located;
use crate::syntax::{Body, Invocation, Item};

/// Puts `#[ast(node)]` on each node. Each variant of a choice gets `#[ast(member)]`, or
/// `#[ast(name = ..)]` with the name of the production that it declares.
pub fn pin(source: &mut Invocation) {
    let errors = &mut Errors::default();
    let Invocation { options, header, items } = source;
    super::checks::drop_duplicates(items, options, errors);
    let scope = Scope::new(items);
    let reader = Reader::new(&scope, &header.ident, &options.values, errors);
    let Ok(classification) = classify::of(items, &reader, options, errors) else { return };
    for (index, item) in items.iter_mut().enumerate() {
        let Item::Definition(definition) = item else { continue };
        let is_node = !classification.values.contains_key(&index);
        definition.marks.node = is_node.then(|| Ident::new("node", definition.ident.span()));
        let (Body::Enum(variants), Some(alternatives)) =
            (&mut definition.body, classification.choices.get(&index))
        else {
            continue;
        };
        for (variant, alternative) in variants.iter_mut().zip(alternatives) {
            let marks = &mut variant.marks;
            (marks.member, marks.name) = match alternative {
                Alternative::Member(_) => (Some(located("member", &variant.ident)), None),
                Alternative::Declares(name) => (None, Some(located(name, &variant.ident))),
            };
        }
    }
}
