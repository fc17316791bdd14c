//! Which structs and enums are values because of how they are used.

use std::collections::{HashMap, HashSet};

use super::uses::Uses;
use crate::analysis::graph::{components, on_cycles, reachable};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Why {
    Marked,
    Metadata,
    /// Generic, and used with arguments of its own, as `Spanned<Expr>` is.
    Wrapper,
    /// Only metadata or wrappers mention it.
    Part,
    /// An enum that mentions no node.
    Plain,
}

/// By index among the items.
pub fn find(uses: &[Uses<'_>], grammar_meta: &[usize]) -> HashMap<usize, Why> {
    let edges: Vec<Vec<usize>> = uses.iter().map(|item| item.definitions.clone()).collect();
    let is_cyclic = on_cycles(&edges);
    let component = components(&edges);
    let is_free = |index: usize| uses[index].definition.is_some_and(|own| own.marks.node.is_none());

    let mut values = HashMap::new();
    let mut owners: HashMap<usize, Vec<usize>> = HashMap::new();
    for (index, item) in uses.iter().enumerate() {
        for meta in &item.metadata {
            owners.entry(*meta).or_default().push(index);
        }
        // On a cycle, other arguments are more often a mistake in naming a generic node.
        let is_wrapper = |used: &&usize| {
            let has_own_parameters = component[**used] == component[index]
                && item.definition.is_some_and(|own| own.generics.type_params().next().is_none());
            !is_cyclic[**used]
                || **used != index && (has_own_parameters || item.filled.contains(used))
        };
        let wrappers = item.instantiated.iter().filter(is_wrapper);
        values.extend(wrappers.map(|used| (*used, Why::Wrapper)));
        values.extend(item.is_container.then_some((index, Why::Wrapper)));
    }
    for (meta, owners) in owners {
        // `resolved: Option<Box<Expr>>` on an expression does not make `Expr` a value.
        let below = reachable(&edges, [meta], |_| true);
        if owners.iter().all(|owner| !below[*owner]) {
            values.insert(meta, Why::Metadata);
        }
    }
    values.extend(grammar_meta.iter().map(|meta| (*meta, Why::Metadata)));
    values.retain(|index, _| is_free(*index));

    let mut in_value = reachable(&edges, values.keys().copied(), is_free);
    // What leads from a wrapper back to that wrapper is part of the tree, and not of the wrapper.
    let wrappers =
        values.iter().filter(|(index, why)| **why == Why::Wrapper && !uses[**index].is_container);
    let cycles: HashSet<usize> = wrappers.map(|(index, _)| component[*index]).collect();
    for (index, item) in uses.iter().enumerate() {
        let is_plain =
            item.definition.is_some_and(|own| own.generics.type_params().next().is_none());
        in_value[index] &= !(is_plain && cycles.contains(&component[index]));
    }
    for (index, item) in uses.iter().enumerate() {
        if item.definition.is_some_and(|own| own.marks.value.is_some()) {
            values.insert(index, Why::Marked);
        }
    }
    for (index, item) in uses.iter().enumerate() {
        if item.definition.is_some_and(|own| own.marks.origin.is_some()) {
            values.entry(index).or_insert(Why::Part);
        }
    }
    let is_open = |index: usize| !values.contains_key(&index);
    let may_be_node = |index: usize| {
        uses[index].definition.is_some_and(|own| {
            own.keyword == "struct" || !is_free(index) || !edges[index].is_empty()
        })
    };
    let roots: Vec<usize> = (0..uses.len())
        .filter(|index| !in_value[*index] && is_open(*index) && may_be_node(*index))
        .collect();
    // Without a root, it is the grammar that the metadata mentions, and not the other way round.
    if !roots.is_empty() {
        let in_node = reachable(&edges, roots, is_open);
        for index in (0..uses.len()).filter(|index| in_value[*index] && !in_node[*index]) {
            values.entry(index).or_insert(Why::Part);
        }
    }
    values
}
