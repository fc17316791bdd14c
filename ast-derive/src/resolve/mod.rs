//! From what the user wrote to the model.

mod attributes;
mod checks;
mod classify;
mod declare;
pub mod scope;
mod serde;
pub mod shapes;
mod values;
mod variants;
pub mod written;

use std::collections::HashSet;

use self::scope::Scope;
use crate::analysis::{contexts, graph, routes};
use crate::errors::Errors;
use crate::model::names::{self, Names};
use crate::model::{Grammar, Parameters};
use crate::syntax::{Item, Source};

pub fn grammar(source: Source, errors: &mut Errors) -> Grammar {
    let Source { mut options, header, mut items } = source;
    checks::drop_duplicates(&mut items, &mut options, errors);
    let scope = Scope::new(&mut items);
    let mut grammar = Grammar {
        names: Names::new(&HashSet::new()),
        header,
        options,
        entries: Vec::new(),
        nodes: Vec::new(),
        slots: Vec::new(),
        parameters: Parameters::default(),
        foreign: Vec::new(),
    };
    if let Err(past_limit) = complete(&mut grammar, items, &scope, errors) {
        errors.push(past_limit);
        grammar.entries.clear();
        grammar.nodes.clear();
    }
    grammar
}

fn complete(
    grammar: &mut Grammar,
    items: Vec<Item>,
    scope: &Scope,
    errors: &mut Errors,
) -> syn::Result<()> {
    let plan = classify::plan(&items, scope, grammar, errors)?;
    declare::all(grammar, items, &plan, scope, errors);
    grammar.parameters =
        Parameters::union(grammar.nodes.iter().map(|node| &node.definition.generics));
    grammar.names = Names::new(&names::taken(grammar, scope));
    shapes::resolve(grammar, &plan, scope, errors);
    routes::resolve(grammar)?;
    checks::run(grammar, errors);
    graph::annotate(grammar);
    contexts::resolve(grammar);
    serde::adapt(grammar);
    Ok(())
}
