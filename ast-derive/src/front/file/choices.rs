//! What follows from the way choices list one another.

use std::collections::HashMap;

use super::plan::{Definition, Id, Shape};
use super::report::Report;
use crate::analysis::graph::{bottom_up, components, reachable};
use crate::limits::{MAX_NESTING, MAX_PAIRS};

/// Reports each cycle of choices, and removes the members that close it.
pub fn break_cycles<'a>(definitions: &mut [Definition<'a>], report: &mut Report<'a>) {
    let edges: Vec<Vec<Id>> = definitions.iter().map(member_ids).collect();
    let component = components(&edges);
    let mut reported = vec![false; edges.len()];
    for id in 0..edges.len() {
        let within = |member: Id| component[member] == component[id];
        if edges[id].iter().any(|member| within(*member))
            && !std::mem::replace(&mut reported[component[id]], true)
        {
            report_cycle(definitions, id, within, report);
        }
        if let Shape::Choice(members) = &mut definitions[id].shape {
            members.retain(|member| !within(member.id));
        }
    }
}

fn member_ids(definition: &Definition<'_>) -> Vec<Id> {
    match &definition.shape {
        Shape::Choice(members) => members.iter().map(|member| member.id).collect(),
        _ => Vec::new(),
    }
}

/// Follows members that stay `within` one component, until a choice comes round again.
fn report_cycle<'a>(
    definitions: &[Definition<'a>],
    start: Id,
    within: impl Fn(Id) -> bool,
    report: &mut Report<'a>,
) {
    const LONGEST_SHOWN: usize = 8;
    let mut steps = Vec::new();
    let mut left_at = HashMap::new();
    let mut id = start;
    while !left_at.contains_key(&id) {
        let Shape::Choice(members) = &definitions[id].shape else { return };
        let Some(member) = members.iter().find(|member| within(member.id)) else { return };
        left_at.insert(id, steps.len());
        steps.push(member.word);
        id = member.id;
    }
    let last = steps[steps.len() - 1];
    let mut route: Vec<&str> = steps[left_at[&id]..].iter().map(|word| word.text).collect();
    if route.len() > LONGEST_SHOWN {
        route.splice(LONGEST_SHOWN - 2..route.len() - 2, ["..."]);
    }
    let message = format!(
        "the choice `{last}` is one of its own alternatives ({last} > {}); remove `{last}` here, or wrap it in a production `Nested ::= {last} ;`",
        route.join(" > ")
    );
    report.add(last, &message);
}

/// Refuses choices that nest too deep or too wide, and empties them.
pub fn limit_routes<'a>(definitions: &mut [Definition<'a>], report: &mut Report<'a>) {
    let edges: Vec<Vec<Id>> = definitions.iter().map(member_ids).collect();
    let mut depths = vec![0; edges.len()];
    let mut routes = vec![0; edges.len()];
    let mut total = 0;
    let mut is_refused = false;
    for id in bottom_up(&edges) {
        let Definition { head, shape: Shape::Choice(members), .. } = &mut definitions[id] else {
            continue;
        };
        let depth = edges[id].iter().map(|member| depths[*member] + 1).max().unwrap_or(0);
        let count: usize = edges[id].iter().map(|member| routes[*member] + 1).sum();
        let message = if depth > MAX_NESTING {
            format!("choices nest at most {MAX_NESTING} deep; merge some of those under this one")
        } else if total + count > MAX_PAIRS {
            format!(
                "a grammar has at most {MAX_PAIRS} routes from a choice to a node under it; nest fewer choices"
            )
        } else {
            (depths[id], routes[id], total) = (depth, count, total + count);
            continue;
        };
        members.clear();
        if !std::mem::replace(&mut is_refused, true) {
            report.add(head.word, &message);
        }
    }
}

/// Gives the metadata of each `.tea` choice to every production below it.
pub fn inherit_metadata(definitions: &mut [Definition<'_>]) {
    let edges: Vec<Vec<Id>> = definitions.iter().map(member_ids).collect();
    for choice in 0..edges.len() {
        if !matches!(definitions[choice].shape, Shape::Choice(_)) {
            continue;
        }
        let meta = std::mem::take(&mut definitions[choice].head.meta);
        if meta.is_empty() {
            continue;
        }
        let is_below = reachable(&edges, [choice], |_| true);
        for id in (0..edges.len()).filter(|id| is_below[*id]) {
            if let Definition { head, shape: Shape::Production(_), .. } = &mut definitions[id] {
                // Two choices may ask for the same field.
                let had: Vec<String> = head.meta.iter().map(|had| had.tokens.to_string()).collect();
                head.meta.extend(meta.iter().filter(|new| !had.contains(&new.tokens.to_string())));
            }
        }
    }
}
