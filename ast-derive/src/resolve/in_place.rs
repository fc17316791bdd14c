//! The model of a grammar in place, in which each listed type is a production without fields.

use std::collections::{HashMap, HashSet};

use proc_macro2::Ident;
use quote::{ToTokens, quote};

use super::{listed_values, module};
use crate::analysis::routes;
use crate::errors::Errors;
use crate::limits::MAX_NODES;
use crate::model::names::{Names, located, snake};
use crate::model::{
    Arity, Body, Carriers, Context, Equality, Grammar, Holding, Hook, InPlace, Module, Node,
    Parameters, Roots,
};
use crate::syntax::{self, HookEntry, Invocation, Item, Listed};
use crate::tokens::{names_in, spelled, text};

pub fn grammar(source: syntax::InPlace, errors: &mut Errors) -> Result<Grammar, Box<Module>> {
    let syntax::InPlace {
        invocation: Invocation { options, header, items },
        listed,
        values,
        anchor,
    } = source;
    let mut taken: HashSet<String> = items.iter().flat_map(declared_names).map(text).collect();
    let mut module = module::of(&header, &options, items);
    module.allowed_lints.push(quote!(deprecated, private_interfaces, private_bounds));
    if listed.is_empty() || listed.len() + options.hooks.len() > MAX_NODES {
        let message = format!(
            "list the types that get hooks, up to {MAX_NODES}, as in `#[ast(node)] use crate::ast::{{Expr, Stmt}};`"
        );
        if errors.is_empty() {
            errors.at(&header.ident, message);
        }
        return Err(Box::new(module));
    }
    let mut owners = HashMap::new();
    let listed: Vec<&Listed> = listed
        .iter()
        .filter(|own| claim(&mut owners, snake(&text(&own.ident)), &own.ident, errors))
        .collect();
    let parameters = Parameters::union(listed.iter().map(|own| &own.generics));
    let nodes: Vec<Node> = listed.iter().enumerate().map(|(id, own)| node(id, own)).collect();
    let hooks = hooks(&options.hooks, &nodes, &mut owners, errors);
    taken.extend(parameters.names.iter().cloned());
    taken.extend(hooks.iter().flat_map(|hook| names_in(hook.ty.clone())));
    let count = nodes.len();
    let context = |target| Some(Context { target, arity: Arity::ONE, reasons: Vec::new() });
    Ok(Grammar {
        in_place: Some(InPlace {
            anchor,
            type_parameters: parameters.types.iter().map(ToTokens::to_token_stream).collect(),
        }),
        module,
        apis: options.apis,
        names: Names::new(&taken),
        shared: Vec::new(),
        slots: Vec::new(),
        checks: Vec::new(),
        carriers: Carriers::default(),
        roots: Roots { wrappers: Vec::new(), values: listed_values::of(values, &parameters) },
        hierarchy: routes::of(&vec![Vec::new(); count]).unwrap_or_default(),
        // The containers check the stack, since only they know what they hold.
        holding: Holding {
            holders: Vec::new(),
            is_in_field: vec![true; count],
            is_deep: vec![false; count],
            has_metadata: vec![true; count],
        },
        accessors: vec![Vec::new(); count],
        contexts: (0..count).map(context).collect(),
        inherited: Vec::new(),
        parameters,
        nodes,
        hooks,
    })
}

fn declared_names(item: &Item) -> Vec<&Ident> {
    match item {
        Item::Other(other) => other.names.iter().collect(),
        _ => item.type_name().into_iter().collect(),
    }
}

/// Whether no one else has the hook of that name.
fn claim(
    owners: &mut HashMap<String, Ident>,
    snake: String,
    ident: &Ident,
    errors: &mut Errors,
) -> bool {
    if let Some(other) = owners.get(&snake) {
        let message = format!(
            "`{ident}` and `{other}` would both have the hook `pre_{snake}`; rename one of them, as in `use path::Old as New`"
        );
        errors.at(ident, message);
        return false;
    }
    owners.insert(snake, ident.clone()).is_none()
}

fn node(id: usize, listed: &Listed) -> Node {
    let parameters = Parameters::of(&listed.generics);
    let (ident, arguments) = (located(&text(&listed.ident), &listed.ident), parameters.angled());
    Node {
        id,
        ty: quote!(#ident #arguments),
        snake: snake(&text(&ident)),
        ident,
        visibility: quote!(pub),
        parameters,
        omitted: HashSet::new(),
        equality: Equality::Derived,
        body: Body::Production(Vec::new()),
    }
}

fn hooks(
    entries: &[HookEntry],
    nodes: &[Node],
    owners: &mut HashMap<String, Ident>,
    errors: &mut Errors,
) -> Vec<Hook> {
    let mut hooked: HashMap<String, String> = nodes
        .iter()
        .map(|node| (spelled(&node.ty).replace(",>", ">"), node.snake.clone()))
        .collect();
    let mut hooks = Vec::new();
    for HookEntry { ident, ty, is_role } in entries {
        let snake = text(ident);
        if !is_role && let Some(other) = hooked.insert(spelled(ty), snake.clone()) {
            let message = format!(
                "this type has the hook `pre_{other}` already; remove this entry, or move it to `roles(..)`"
            );
            errors.at(ty, message);
        } else if claim(owners, snake.clone(), ident, errors) {
            let (id, ty) = (nodes.len() + hooks.len(), ty.to_token_stream());
            hooks.push(Hook { id, ident: ident.clone(), snake, ty, is_role: *is_role });
        }
    }
    hooks
}
