//! The ways from each choice down to the nodes under it.

use std::collections::{BTreeMap, VecDeque};

use crate::limits::{MAX_NESTING, MAX_ROUTES};
use crate::model::{Grammar, NodeId, Route};

pub fn resolve(grammar: &mut Grammar) -> syn::Result<()> {
    let mut count = 0;
    for choice in 0..grammar.nodes.len() {
        grammar.nodes[choice].under = routes_from(grammar, choice, &mut count)?;
        for member in grammar.nodes[choice].members.clone() {
            let parents = &mut grammar.nodes[member].parents;
            if parents.last() != Some(&choice) {
                parents.push(choice);
            }
        }
    }
    Ok(())
}

/// Breadth first, which puts the shortest route to each node first.
fn routes_from(
    grammar: &Grammar,
    top: NodeId,
    count: &mut usize,
) -> syn::Result<BTreeMap<NodeId, Vec<Route>>> {
    let refuse =
        |message: String| Err(syn::Error::new(grammar.nodes[top].definition.ident.span(), message));
    let mut under: BTreeMap<NodeId, Vec<Route>> = BTreeMap::new();
    let mut pending = VecDeque::from([(top, Route::new())]);
    while let Some((choice, above)) = pending.pop_front() {
        for (variant, member) in grammar.nodes[choice].members.iter().enumerate() {
            let route = [above.as_slice(), &[(choice, variant)]].concat();
            *count += 1;
            if route.len() > MAX_NESTING {
                return refuse(format!(
                    "choices nest at most {MAX_NESTING} deep; merge some of those under this one"
                ));
            }
            if *count > MAX_ROUTES {
                return refuse(format!(
                    "a grammar has at most {MAX_ROUTES} routes from a choice to a node under it; nest fewer choices"
                ));
            }
            under.entry(*member).or_default().push(route.clone());
            pending.push_back((*member, route));
        }
    }
    Ok(under)
}
