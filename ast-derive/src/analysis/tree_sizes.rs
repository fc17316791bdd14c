//! The size of each recipe's smallest value, and how far its values can grow.

use std::collections::HashSet;

use super::graph::{bottom_up, components, on_cycles};
use crate::model::{Growth, Ingredient, Recipe, RecipeCase, RecipeId, Size};

/// The most that counts as `enough`. A type that needs more is given a share of the input, as a list is.
const MOST_ENOUGH: usize = 64;
/// How many items are enough for a list.
const FEW_ITEMS: usize = 3;

/// For each recipe, the recipes that it calls.
pub fn calls(recipes: &[Recipe]) -> Vec<Vec<RecipeId>> {
    recipes.iter().map(|own| own.ingredients().filter_map(Ingredient::recipe).collect()).collect()
}

/// Sets the size of each recipe.
pub fn measure(recipes: &mut [Recipe]) {
    let edges = calls(recipes);
    let (order, is_recursive) = (bottom_up(&edges), on_cycles(&edges));
    for recipe in &mut *recipes {
        recipe.size = Size { least: Size::ENDLESS, ..Size::NOTHING };
    }
    // A round finds the trees that are one level taller than those known before it.
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for id in &order {
            let cases = recipes[*id].cases.iter().map(|case| of_case(case, recipes).least);
            let least = cases.min().unwrap_or(Size::ENDLESS);
            has_changed |= std::mem::replace(&mut recipes[*id].size.least, least) != least;
        }
    }
    for (recipe, _) in recipes.iter_mut().zip(is_recursive).filter(|(_, is)| *is) {
        recipe.size.growth = Growth::Deep;
    }
    for id in order {
        let mut size = recipes[id].size;
        for case in recipes[id].cases.iter().map(|case| of_case(case, recipes)) {
            if case.least != Size::ENDLESS {
                size.growth = size.growth.max(case.growth);
                size.enough = size.enough.max(case.enough.saturating_add(case.least - size.least));
            }
        }
        recipes[id].size = capped(size);
    }
}

pub fn of_case(case: &RecipeCase, recipes: &[Recipe]) -> Size {
    let own = Size { least: case.cost, ..Size::NOTHING };
    let fields = case.fields.iter().map(|(_, field)| of_ingredient(field, recipes));
    capped(fields.fold(own, |all, field| Size {
        least: all.least.saturating_add(field.least),
        growth: all.growth.max(field.growth),
        enough: all.enough + field.enough,
    }))
}

pub fn of_ingredient(ingredient: &Ingredient, recipes: &[Recipe]) -> Size {
    match ingredient {
        Ingredient::Recipe(id) => recipes[*id].size,
        // Nodes from the user's function count as more than a leaf, so the smallest tree has none.
        Ingredient::Custom { makes_nodes: true, .. } => {
            Size { least: 2, growth: Growth::Deep, enough: MOST_ENOUGH }
        }
        Ingredient::Value(_)
        | Ingredient::Custom { .. }
        | Ingredient::Initial { .. }
        | Ingredient::Array { length: 0, .. } => Size::NOTHING,
        Ingredient::Pointer { target, .. } => of_ingredient(target, recipes),
        Ingredient::List { item, .. } => {
            let item = of_ingredient(item, recipes);
            let enough = item.least.max(1).saturating_add(item.enough).saturating_mul(FEW_ITEMS);
            capped(Size { least: 0, growth: item.growth.max(Growth::Wide), enough })
        }
        Ingredient::Array { length, item } => {
            let Size { least, growth, enough } = of_ingredient(item, recipes);
            let [least, enough] = [least, enough].map(|each| each.saturating_mul(*length));
            capped(Size { least, growth, enough })
        }
    }
}

fn capped(size: Size) -> Size {
    match size.enough > MOST_ENOUGH {
        true => Size { growth: size.growth.max(Growth::Wide), enough: MOST_ENOUGH, ..size },
        false => size,
    }
}

/// For each group of recipes that need one another without end, one cycle through it.
pub fn endless_cycles(recipes: &[Recipe]) -> Vec<Vec<RecipeId>> {
    let is_endless = |field: &&Ingredient| of_ingredient(field, recipes).least == Size::ENDLESS;
    let needed = |recipe: &Recipe| match recipe.size.least {
        Size::ENDLESS => {
            recipe.ingredients().filter(is_endless).filter_map(Ingredient::recipe).collect()
        }
        _ => Vec::new(),
    };
    let edges: Vec<Vec<RecipeId>> = recipes.iter().map(needed).collect();
    let (groups, is_on_cycle, mut seen) = (components(&edges), on_cycles(&edges), HashSet::new());
    let starts = (0..recipes.len()).filter(|id| is_on_cycle[*id] && seen.insert(groups[*id]));
    let cycle = |start: RecipeId| {
        let next =
            |id: RecipeId| edges[id].iter().copied().find(|next| groups[*next] == groups[id]);
        let (mut way, mut at) = (Vec::new(), start);
        while !way.contains(&at) {
            way.push(at);
            at = next(at).unwrap_or(at);
        }
        way.into_iter().skip_while(|id| *id != at).collect()
    };
    starts.map(cycle).collect()
}
