//! Completes the recipes of `api(arbitrary)` with their sizes and bounds, and refuses those that cannot
//! work.

use std::collections::BTreeMap;

use quote::quote;

use crate::analysis::graph::{reachable, reversed};
use crate::analysis::tree_sizes::{calls, endless_cycles, measure};
use crate::errors::Errors;
use crate::model::{Ingredient, Recipe, RecipeId, Requirement};
use crate::syntax::Definition;
use crate::tokens::spelled;

/// `nodes` are the definitions of the first recipes.
pub fn complete(
    mut recipes: Vec<Recipe>,
    nodes: &[&Definition],
    errors: &mut Errors,
) -> Vec<Recipe> {
    let edges = calls(&recipes);
    for (recipe, is_in_tree) in recipes.iter_mut().zip(reachable(&edges, 0..nodes.len(), |_| true))
    {
        recipe.is_in_tree = is_in_tree;
    }
    measure(&mut recipes);
    for cycle in endless_cycles(&recipes).iter().filter(|cycle| recipes[cycle[0]].is_in_tree) {
        let message = endless(cycle, &recipes);
        match nodes.get(cycle[0]) {
            Some(node) => errors.at_type(&node.ident, message),
            None => errors.at(&recipes[cycle[0]].ty, message),
        }
    }
    refuse_static_references(&mut recipes, errors);
    add_requirements(&mut recipes, &reversed(&edges));
    recipes
}

fn endless(cycle: &[RecipeId], recipes: &[Recipe]) -> String {
    let names =
        cycle.iter().map(|id| format!("`{}`", spelled(&recipes[*id].ty).replace(",>", ">")));
    let names = Vec::from_iter(names);
    let (first, others) = (&names[0], [&names[1..], &names[..1]].concat().join(", which holds "));
    format!(
        "`api(arbitrary)` cannot make {first}, since it has no finite tree: {first} holds {others}; \
         add a variant that ends this cycle, or make one of its fields an `Option` or a `Vec`"
    )
}

/// A reference is made by borrowing the input, which is never `'static`. rustc would report that only as
/// a lifetime that does not live long enough.
fn refuse_static_references(recipes: &mut [Recipe], errors: &mut Errors) {
    for recipe in recipes.iter_mut().filter(|recipe| recipe.is_in_tree) {
        for (_, field) in recipe.cases.iter_mut().flat_map(|case| &mut case.fields) {
            if let Some(Ingredient::Value(ty)) = field.levels().last()
                && let Ok(reference) = syn::parse2::<syn::TypeReference>(ty.clone())
                && reference.lifetime.is_some_and(|lifetime| lifetime.ident == "static")
            {
                errors.at(
                    ty,
                    "`api(arbitrary)` cannot make a `'static` reference; name a function that picks one: `#[ast(arbitrary = path)]` on the field",
                );
                let function = quote!(|_| __arbitrary::uninhabited());
                *field = Ingredient::Custom { ty: quote!(_), function, makes_nodes: false };
            }
        }
    }
}

/// Gives each recipe the bounds of all that it holds. `callers` lists the recipes that call each one.
///
/// In a tree, only generic types become bounds, so that any other is an error at its field. Elsewhere
/// all do, so that a type of metadata needs no `Arbitrary` until its own is used.
fn add_requirements(recipes: &mut [Recipe], callers: &[Vec<RecipeId>]) {
    let mut all: BTreeMap<String, (Requirement, Vec<RecipeId>)> = BTreeMap::new();
    for (id, recipe) in recipes.iter().enumerate() {
        for level in recipe.ingredients().flat_map(Ingredient::levels) {
            let (kind, ty, requirement) = match level {
                Ingredient::Value(ty) => ("value", ty, Requirement::Arbitrary(ty.clone())),
                Ingredient::Initial { ty, value: None } => {
                    ("meta", ty, Requirement::Default(ty.clone()))
                }
                Ingredient::List { ty, item_ty, .. } => {
                    ("list", ty, Requirement::Collects { ty: ty.clone(), item_ty: item_ty.clone() })
                }
                _ => continue,
            };
            if recipe.parameters.has_type_in(ty) || !recipe.is_in_tree {
                let entry = all.entry(format!("{kind} {ty}"));
                let (_, holders) = entry.or_insert((requirement, Vec::new()));
                holders.push(id);
            }
        }
    }
    for (requirement, holders) in all.into_values() {
        let is_holding = reachable(callers, holders, |_| true);
        for (recipe, _) in recipes.iter_mut().zip(is_holding).filter(|(_, is)| *is) {
            recipe.requirements.push(requirement.clone());
        }
    }
}
