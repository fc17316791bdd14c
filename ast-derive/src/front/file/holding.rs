//! What follows from the way rules hold and list one another.

use super::Setting;
use super::options::RuleOptions;
use super::plan::{Definition, Id, Layout, Part, Target};
use super::syntax::{Content, Count, Format, Term, Word};
use crate::analysis::graph::{bottom_up, components, reachable};
use crate::errors::file::Report;

/// Boxes every field by which a production would contain itself, whatever the order of the rules,
/// and every field that holds a rule with the option `subtree`.
pub fn box_recursion(definitions: &mut [Definition<'_>]) {
    let edges: Vec<Vec<Id>> = definitions
        .iter()
        .map(|definition| match &definition.layout {
            Layout::Production(parts) => {
                parts.iter().chain(&definition.attributes).filter_map(held_inline).collect()
            }
            _ => Vec::new(),
        })
        .collect();
    let component = components(&edges);
    let is_asked: Vec<bool> = definitions
        .iter()
        .map(|definition| definition.head.options.is_some_and(|options| options.subtree.is_some()))
        .collect();
    for (id, definition) in definitions.iter_mut().enumerate() {
        let is_production = matches!(definition.layout, Layout::Production(_));
        for part in definition.parts_mut() {
            part.boxed = part.rule().is_some_and(|held| is_asked[held])
                || (is_production
                    && held_inline(part).is_some_and(|held| component[held] == component[id]));
        }
    }
}

fn held_inline(part: &Part<'_>) -> Option<Id> {
    part.rule().filter(|_| !part.count.is_list())
}

/// Marks the ASDL products that hold only values. Like such a struct in a module, one that is used
/// as metadata is a value. Any other rule is a node, whatever uses it.
pub fn find_plain_products(definitions: &mut [Definition<'_>], format: Format) {
    if format != Format::Asdl {
        return;
    }
    let held = |definition: &Definition<'_>| -> Vec<Id> {
        let Layout::Production(parts) = &definition.layout else { return Vec::new() };
        parts.iter().filter_map(Part::rule).collect()
    };
    let edges: Vec<Vec<Id>> = definitions.iter().map(held).collect();
    for id in bottom_up(&edges) {
        let Definition { head, layout, attributes, .. } = &definitions[id];
        definitions[id].may_be_value = matches!(layout, Layout::Production(_) | Layout::Value(_))
            && attributes.is_empty()
            && !head.options.is_some_and(RuleOptions::needs_node)
            && edges[id].iter().all(|held| definitions[*held].may_be_value);
    }
}

/// Metadata starts as its `Default`, so the rules that attributes require derive it.
pub fn derive_defaults<'a>(
    definitions: &mut [Definition<'a>],
    setting: &Setting<'a>,
    report: &mut Report,
) {
    let mut pending: Vec<(Id, Word<'a>, bool)> =
        definitions.iter().flat_map(|definition| required(&definition.attributes)).collect();
    while let Some((id, word, boxed)) = pending.pop() {
        let definition = &mut definitions[id];
        if setting.with_default.contains(definition.head.name.as_str()) {
            continue;
        }
        if boxed || matches!(definition.layout, Layout::Sum(_)) {
            let message = format!(
                "an attribute needs a value to start with, and `{word}` has none; write `{word}?`, or implement `Default` in the module"
            );
            report.add(word, &message);
        } else if !std::mem::replace(&mut definition.needs_default, true)
            && let Layout::Production(parts) = &definition.layout
        {
            pending.extend(required(parts));
        }
    }
}

/// The rules that these fields cannot do without, each with its mention and whether it is boxed.
fn required<'a>(parts: &[Part<'a>]) -> impl Iterator<Item = (Id, Word<'a>, bool)> {
    parts.iter().filter_map(|part| match (&part.target, part.field?) {
        (Target::Rule(id), Term { content: Content::Symbol(word, Count::One), .. }) => {
            Some((*id, *word, part.boxed))
        }
        _ => None,
    })
}

/// Gives the metadata of each `.tea` choice to every production below it.
pub fn inherit_metadata(definitions: &mut [Definition<'_>]) {
    let edges: Vec<Vec<Id>> = definitions.iter().map(member_ids).collect();
    for choice in 0..edges.len() {
        if !matches!(definitions[choice].layout, Layout::Choice(_)) {
            continue;
        }
        let meta = std::mem::take(&mut definitions[choice].head.meta);
        if meta.is_empty() {
            continue;
        }
        let is_below = reachable(&edges, [choice], |_| true);
        for id in (0..edges.len()).filter(|id| is_below[*id]) {
            if let Definition { head, layout: Layout::Production(_), .. } = &mut definitions[id] {
                // Two choices may ask for the same field.
                let had: Vec<String> = head.meta.iter().map(|had| had.tokens.to_string()).collect();
                head.meta.extend(meta.iter().filter(|new| !had.contains(&new.tokens.to_string())));
            }
        }
    }
}

fn member_ids(definition: &Definition<'_>) -> Vec<Id> {
    match &definition.layout {
        Layout::Choice(members) => members.iter().map(|member| member.id).collect(),
        _ => Vec::new(),
    }
}
