//! Makes serde's derives read and write the types as they were written, although each variant of a
//! choice has become a struct in a `Subtree`, and metadata has joined the fields.

mod mirror;
mod names;
mod options;
mod schema;
mod skipped;

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Attribute;

use self::options::{Direction, add, directed, filter_bounds, find, has, take};
use super::attributes::{Derives, is_named, last_name};
use super::declare::{Declaration, Declared};
use crate::model::Parameters;
use crate::syntax::{Body, Definition, FieldSyntax, Fields, Style, Variant};
use crate::tokens::{is_punct, names_in};

pub fn adapt(declared: &mut Declared, parameters: &Parameters) {
    let ids: Vec<_> =
        (0..declared.nodes.len()).filter(|id| uses_serde(&declared.nodes[*id])).collect();
    if ids.is_empty() {
        return;
    }
    let mut helpers = Vec::new();
    for id in &ids {
        helpers.extend(skipped::start_as_written(&mut declared.nodes[*id]));
        skipped::unwrap_lone_field(&mut declared.nodes[*id].definition);
    }
    for id in &ids {
        let mut choice = declared.nodes[*id].definition.clone();
        let Body::Enum(variants) = &mut choice.body else { continue };
        for (variant, member) in variants.iter_mut().zip(declared.nodes[*id].members.clone()) {
            let production = &mut declared.nodes[member];
            if variant.marks.member.is_none() && uses_serde(production) {
                inherit(&choice.attrs, variant, production, &parameters.names);
                let unit = skipped::keep_unit(&choice.attrs, variant, production);
                let is_unused = unit.is_some() && skipped::is_skipped_newtype(production);
                helpers.extend(unit);
                skipped::leave_unwritten(&choice.attrs, variant, production);
                drop_unused_derives(variant, &mut production.definition, is_unused);
            }
        }
        declared.nodes[*id].definition = choice;
    }
    if declared.definitions().any(borrows) {
        let nodes = declared.nodes.iter_mut().filter(|node| uses_serde(node));
        nodes.for_each(|node| borrow_throughout(&mut node.definition));
    }
    for id in ids {
        if declared.nodes[id].is_choice() {
            let mut choice = declared.nodes[id].definition.clone();
            helpers.extend(schema::describe(&mut choice, id, &declared.nodes));
            helpers.extend(mirror::read_through(&mut choice, id, &mut declared.nodes));
            declared.nodes[id].definition = choice;
        }
    }
    declared.entries.extend(helpers);
}

fn uses_serde(node: &Declaration) -> bool {
    let derives = Derives::take(&mut node.definition.attrs.clone());
    derives
        .paths
        .iter()
        .any(|path| matches!(&*last_name(path), "Serialize" | "Deserialize" | "JsonSchema"))
}

/// Gives a production the options of its choice and its variant that are about its fields.
fn inherit(
    choice: &[Attribute],
    variant: &mut Variant,
    node: &mut Declaration,
    parameters: &[String],
) {
    let Definition { attrs, body: Body::Struct(fields), .. } = &mut node.definition else { return };
    let is_in_scope = |bound: TokenStream| {
        let is_missing =
            |name: &String| parameters.contains(name) && !node.parameters.names.contains(name);
        !names_in(bound).iter().any(is_missing)
    };
    for option in find(choice, &["crate", "deny_unknown_fields"]) {
        add(attrs, option);
    }
    names::inherit_case(choice, variant, attrs, fields);
    for direction in Direction::BOTH {
        let bound = |attrs| directed(attrs, "bound", direction);
        if let Some(bound) = bound(&variant.attrs).or(bound(choice)) {
            add(attrs, filter_bounds(quote!(bound(#direction = #bound)), &is_in_scope));
        }
    }
    drop_idle_defaults(fields);
    if let Some(first) = fields.list.first_mut() {
        for borrow in take(&mut variant.attrs, "borrow") {
            add(&mut first.attrs, borrow);
        }
    }
}

/// Drops a `#[serde(default)]` that comes before a required field of a tuple. It never applies
/// there, and serde accepts it in a variant but refuses it in a struct.
fn drop_idle_defaults(fields: &mut Fields) {
    if fields.style == Style::Tuple {
        let is_read =
            |field: &&mut FieldSyntax| !has(&field.attrs, &["skip", "skip_deserializing"]);
        let from_last = fields.list.iter_mut().rev().filter(is_read);
        for field in from_last.skip_while(|field| has(&field.attrs, &["default"])) {
            take(&mut field.attrs, "default");
        }
    }
}

/// Takes serde's derives off the production of a skipped variant. A variant, or its only field, is
/// usually skipped because serde cannot handle what it holds.
fn drop_unused_derives(variant: &Variant, production: &mut Definition, is_unused: bool) {
    let skips = |direction: &str| is_unused || has(&variant.attrs, &["skip", direction]);
    let writes = !skips("skip_serializing");
    let reads = !skips("skip_deserializing");
    let mut derives = Derives::take(&mut production.attrs);
    derives.paths.retain(|path| match &*last_name(path) {
        "Serialize" => writes,
        "Deserialize" => reads,
        "JsonSchema" => writes || reads,
        _ => true,
    });
    derives.put_back(&mut production.attrs);
    if let (false, Body::Struct(fields)) = (writes || reads, &mut production.body) {
        let lists = fields.list.iter_mut().map(|field| &mut field.attrs);
        for attrs in lists.chain([&mut production.attrs]) {
            attrs.retain(|attr| !is_named(attr, &["schemars", "serde"]));
        }
    }
}

/// Whether serde reads the field, and its type has a lifetime other than `'static`.
fn can_borrow(field: &FieldSyntax) -> bool {
    let is_lifetime = |name: &String| name.starts_with('\'') && name != "'static";
    names_in(field.ty.to_token_stream()).iter().any(is_lifetime)
        && !has(&field.attrs, &["skip", "skip_deserializing"])
}

fn borrows(definition: &Definition) -> bool {
    definition.variants().iter().any(|variant| has(&variant.attrs, &["borrow"]))
        || definition.fields().filter(|field| can_borrow(field)).any(|field| {
            has(&field.attrs, &["borrow"]) || has_reference(field.ty.to_token_stream())
        })
}

fn has_reference(ty: TokenStream) -> bool {
    ty.into_iter().any(|token| match token {
        TokenTree::Group(group) => has_reference(group.stream()),
        token => is_punct(Some(&token), '&'),
    })
}

/// Adds `#[serde(borrow)]` to each field that has a lifetime. Serde needs it on every field on the
/// way to a `&'a str`, and the user cannot mark those that the macro wrote.
fn borrow_throughout(definition: &mut Definition) {
    let fields: Vec<&mut FieldSyntax> = match &mut definition.body {
        Body::Struct(fields) => fields.list.iter_mut().collect(),
        Body::Enum(variants) => variants
            .iter_mut()
            .filter(|variant| !has(&variant.attrs, &["borrow"]))
            .flat_map(|variant| &mut variant.fields.list)
            .collect(),
    };
    for field in fields {
        if can_borrow(field) && !has(&field.attrs, &["borrow"]) {
            add(&mut field.attrs, quote!(borrow));
        }
    }
}
