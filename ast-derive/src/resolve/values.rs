//! Which structs and enums are values because of how they are used.

use std::collections::{HashMap, HashSet};

use super::uses::Uses;
use crate::analysis::graph::{components, on_cycles, reachable};

/// Why a struct or an enum is a value, and not a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Why {
    /// The type has `#[ast(value)]`.
    Marked,
    /// The type is used as metadata.
    Metadata,
    /// The type implements `Container`, or is generic and is given arguments as in `Spanned<Expr>`.
    Wrapper,
    /// Only metadata or wrappers mention the type, or it is shared with the base grammar.
    Part,
    /// The type is an enum that mentions no node.
    Plain,
}

/// The values, each by its index among the items. `grammar_meta` has the types that
/// `#[grammar(meta(..))]` mentions. `classify` adds the `Plain` ones later.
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
        // A recursive type needs more evidence to be a wrapper. `Expr<u8>` inside `Expr<T>` is more
        // likely a mistake in naming a generic node.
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
    // If `Spanned<T>` holds a `Note` that holds a `Spanned<Expr>`, then `Note` is part of the tree,
    // and not just a part of the wrapper.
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
    // A type that only values lead to is a value too. But if that would leave no node at all, the
    // metadata merely refers to the grammar's nodes, and they stay nodes.
    if !roots.is_empty() {
        let in_node = reachable(&edges, roots, is_open);
        for index in (0..uses.len()).filter(|index| in_value[*index] && !in_node[*index]) {
            values.entry(index).or_insert(Why::Part);
        }
    }
    values
}
