//! Turns what the user wrote into the model.
//!
//! `classify` decides which types are nodes, `declare` writes out their final definitions, and
//! `shapes` finds the nodes in each field. The other files serve those steps, or check their
//! results.

mod aliases;
mod attributes;
mod carriers;
mod checks;
mod clashes;
mod classify;
mod declare;
pub mod derived;
mod generics;
mod helpers;
pub mod imports;
pub mod in_place;
mod listed_values;
mod module;
mod pin;
mod scope;
mod serde;
mod shapes;
mod sizes;
mod spelling;
mod unreached_metadata;
mod uses;
mod values;
mod variants;
mod written;

use quote::ToTokens;

pub use self::aliases::Aliases;
pub use self::attributes::derives;
pub use self::generics::restrict;
pub use self::module::{of as module, written_types};
pub use self::pin::pin;
use self::scope::Scope;
use self::written::Reader;
use crate::analysis::{contexts, holding, inheritance, metadata, routes};
use crate::errors::Errors;
use crate::model::names::Names;
use crate::model::{Accessor, Grammar, Module, Node, Parameters};
use crate::syntax::Invocation;
use crate::tokens::text;

/// Builds the model, and mends each mistake that it reports. Only a grammar past a size limit gives
/// `Err`, which holds its module without any items.
pub fn grammar(source: Invocation, errors: &mut Errors) -> Result<Grammar, Box<Module>> {
    let Invocation { mut options, header, mut items } = source;
    checks::drop_duplicates(&mut items, &mut options, errors);
    let scope = Scope::new(&mut items);
    let written_types = module::written_types(&items);
    let reader = Reader::new(&scope, &header.ident, &options.values, errors);
    let emptied = || Box::new(module::of(&header, &options, Vec::new()));

    let classification = classify::of(&items, &reader, &options, errors);
    let classification = errors.keep(classification).ok_or_else(emptied)?;
    let mut declared = declare::all(items, &classification, &reader, &options, errors);
    let hierarchy = routes::of(&declared.members()).map_err(|(choice, message)| {
        errors.at_type(&declared.nodes[choice].definition.ident, message);
        emptied()
    })?;
    let mut shapes = shapes::of(&declared, &classification, &reader, &options, errors);
    if sizes::box_recursion(&mut declared, &shapes, errors) {
        shapes = shapes::of(&declared, &classification, &reader, &options, &mut Errors::default());
    }
    let snakes = clashes::hook_names(&declared, errors);
    let parts = declared.nodes.iter().zip(shapes.fields).zip(snakes).enumerate();
    let mut nodes: Vec<Node> =
        parts.map(|(id, ((node, fields), snake))| node.with(id, snake, fields)).collect();
    let accessors = metadata::accessors(&nodes, &hierarchy);
    clashes::omit_methods(&mut nodes, &hierarchy, &accessors, &declared, &options, errors);
    if nodes.is_empty() && errors.is_empty() {
        errors.at(
            &header.ident,
            "this grammar has no nodes; add a struct or an enum that mentions itself, or mark an enum `#[ast(node)]`",
        );
    }

    let parameters = Parameters::union(declared.nodes.iter().map(|node| &node.definition.generics));
    let names = Names::new(&module::taken_names(&declared, &scope));
    unreached_metadata::explain(&mut declared, &nodes, &hierarchy);
    serde::adapt(&mut declared, &parameters);
    let shared = options.shared.iter().map(|field| Accessor {
        ident: field.ident.clone(),
        name: text(&field.ident),
        ty: field.ty.to_token_stream(),
    });
    let grammar = Grammar {
        module: Module { written_types, ..module::of(&header, &options, declared.into_items()) },
        in_place: None,
        apis: options.apis,
        shared: shared.collect(),
        holding: holding::of(&nodes, &shapes.slots, shapes.hooks.len()),
        contexts: contexts::of(&nodes, &shapes.slots, &hierarchy),
        slots: shapes.slots,
        hooks: shapes.hooks,
        checks: shapes.checks,
        roots: shapes.roots,
        carriers: shapes.carriers,
        names,
        parameters,
        nodes,
        hierarchy,
        accessors,
        inherited: Vec::new(),
    };
    Ok(Grammar { inherited: inheritance::of_grammar(&grammar, &options.handed, errors), ..grammar })
}
