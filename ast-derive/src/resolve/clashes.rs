//! Reports names that generated code would use twice, and entries of `without(..)` that name
//! nothing.

use std::collections::{HashMap, HashSet};

use proc_macro2::Ident;

use super::attributes::{Derives, last_name};
use super::declare::Declared;
use crate::errors::{Errors, nearest};
use crate::model::names::{self, snake};
use crate::model::{Accessor, Hierarchy, Node};
use crate::syntax::Options;
use crate::tokens::text;

/// Each node's name in snake case, for its hooks. `Ab` and `AB` would both get `pre_ab`, which is
/// reported.
pub fn hook_names(declared: &Declared, errors: &mut Errors) -> Vec<String> {
    let mut owners = HashMap::new();
    let mut snakes = Vec::new();
    for (id, node) in declared.nodes.iter().enumerate() {
        let name = &node.definition.ident;
        let mut snake = snake(&text(name));
        if let Some(other) = owners.get(&snake) {
            let or_option = match errors.is_in_file(name) {
                true => ", in the file or with `rules(rule(name = NewName))` in `#[grammar]`",
                false => "",
            };
            errors.at_type(
                name,
                format!("`{name}` and `{other}` would both have the hook `pre_{snake}`; rename one of them{or_option}"),
            );
            // This stand-in cannot clash, since snake case never has two underscores together.
            snake = format!("{snake}__{id}");
        }
        owners.insert(snake.clone(), name);
        snakes.push(snake);
    }
    snakes
}

/// Reports and leaves out each method that a node would get twice. A choice of `Ref` and `RefMut`
/// would get `as_ref_mut` from both.
pub fn omit_methods(
    nodes: &mut [Node],
    hierarchy: &Hierarchy,
    accessors: &[Vec<Accessor>],
    declared: &Declared,
    options: &Options,
    errors: &mut Errors,
) {
    let mut all = HashSet::new();
    let mut reported = HashSet::new();
    for id in 0..nodes.len() {
        let token = |id: usize| &declared.nodes[id].definition.ident;
        let own = if nodes[id].is_choice() { "KINDS" } else { "new" };
        let mut methods = vec![(own.to_owned(), token(id))];
        for member in hierarchy.under[id].keys() {
            methods.extend(names::casts(&nodes[*member].snake).map(|name| (name, token(*member))));
        }
        for Accessor { ident, name, .. } in &accessors[id] {
            methods.extend(names::accessors(name).map(|name| (name, ident)));
        }
        let mut owners: HashMap<String, &Ident> = HashMap::new();
        for (method, cause) in methods {
            if let Some(other) = owners.insert(method.clone(), cause)
                && nodes[id].omitted.insert(method.clone())
                && reported.insert(method.clone())
            {
                errors.at_part(
                    token(id),
                    cause,
                    format!(
                        "`{cause}` and `{other}` would both give `{}` a method `{method}`; rename one of them, or write `#[grammar(without({method}))]`",
                        nodes[id].ident,
                    ),
                );
            }
        }
        all.extend(owners.into_keys());
    }
    known_omissions(all, declared, options, errors);
}

fn known_omissions(
    mut known: HashSet<String>,
    declared: &Declared,
    options: &Options,
    errors: &mut Errors,
) {
    let on_items = declared.definitions().flat_map(|definition| &definition.marks.without);
    let written: Vec<&Ident> = options.without.iter().chain(on_items).collect();
    if written.is_empty() {
        return;
    }
    let standard =
        ["Clone", "Copy", "Debug", "Eq", "Hash", "PartialEq", "From", "TryFrom", "content_eq"];
    known.extend(standard.map(String::from));
    known.extend(options.apis.arbitrary.then(|| "Arbitrary".to_owned()));
    known.extend(options.derives.iter().map(last_name));
    for definition in declared.definitions() {
        known.extend(Derives::take(&mut definition.attrs.clone()).paths.iter().map(last_name));
    }
    let mut reported = HashSet::new();
    for ident in written
        .into_iter()
        .filter(|ident| !known.contains(&text(ident)) && reported.insert(text(ident)))
    {
        let remedy = match nearest(&text(ident), known.iter().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "name a derive such as `Clone`, or a method such as `new`".to_owned(),
        };
        errors.at(ident, format!("nothing called `{ident}` is generated; {remedy}"));
    }
}
