//! What follows from the way rules hold and list one another.

use super::Surroundings;
use super::options::RuleOptions;
use super::outline::{Id, Layout, RuleField, RuleType, Target};
use super::syntax::{Content, Count, Format, Term, Word};
use crate::analysis::graph::{bottom_up, components, reachable};
use crate::errors::file::Report;

/// Wraps in a `Subtree` each field by which a production would contain itself, as in
/// `Link ::= Link? ;`. Every field on such a cycle is wrapped, so the order of the rules does not
/// matter. So is each field that holds a rule with the option `subtree`.
pub fn box_recursion(definitions: &mut [RuleType<'_>]) {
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

fn held_inline(part: &RuleField<'_>) -> Option<Id> {
    part.rule().filter(|_| !part.count.is_list())
}

/// Marks the ASDL products that hold only values, such as `pos = (int line, int column)`. Like a
/// struct in a module, such a product becomes a value if it is used as metadata. Other products are
/// nodes wherever they are used.
pub fn find_plain_products(definitions: &mut [RuleType<'_>], format: Format) {
    if format != Format::Asdl {
        return;
    }
    let held = |definition: &RuleType<'_>| -> Vec<Id> {
        let Layout::Production(parts) = &definition.layout else { return Vec::new() };
        parts.iter().filter_map(RuleField::rule).collect()
    };
    let edges: Vec<Vec<Id>> = definitions.iter().map(held).collect();
    for id in bottom_up(&edges) {
        let RuleType { head, layout, attributes, .. } = &definitions[id];
        definitions[id].may_be_value = matches!(layout, Layout::Production(_) | Layout::Value(_))
            && attributes.is_empty()
            && !head.options.is_some_and(RuleOptions::needs_node)
            && edges[id].iter().all(|held| definitions[*held].may_be_value);
    }
}

/// Derives `Default` for the rules that `attributes (..)` hold, since metadata starts as its
/// `Default`. A rule for which that cannot be done is reported.
pub fn derive_defaults<'a>(
    definitions: &mut [RuleType<'a>],
    surroundings: &Surroundings<'a>,
    report: &mut Report,
) {
    let mut pending: Vec<(Id, Word<'a>, bool)> =
        definitions.iter().flat_map(|definition| required(&definition.attributes)).collect();
    while let Some((id, word, boxed)) = pending.pop() {
        let definition = &mut definitions[id];
        if surroundings.with_default.contains(definition.head.name.as_str()) {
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

/// The rules of which these fields hold exactly one, so not in an option or a list. Each comes with
/// the word that names it, and whether it is in a `Subtree`.
fn required<'a>(parts: &[RuleField<'a>]) -> impl Iterator<Item = (Id, Word<'a>, bool)> {
    parts.iter().filter_map(|part| match (&part.target, part.field?) {
        (Target::Rule(id), Term { content: Content::Symbol(word, Count::One), .. }) => {
            Some((*id, *word, part.boxed))
        }
        _ => None,
    })
}

/// Gives the metadata of each `.tea` choice to every production under it. In a module, `meta(..)`
/// on an enum does not reach its members, and a `.tea` choice has only members.
pub fn inherit_metadata(definitions: &mut [RuleType<'_>]) {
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
            if let RuleType { head, layout: Layout::Production(_), .. } = &mut definitions[id] {
                // A production under two choices may be given one field twice, and keeps one copy.
                let had: Vec<String> = head.meta.iter().map(|had| had.tokens.to_string()).collect();
                head.meta.extend(meta.iter().filter(|new| !had.contains(&new.tokens.to_string())));
            }
        }
    }
}

fn member_ids(definition: &RuleType<'_>) -> Vec<Id> {
    match &definition.layout {
        Layout::Choice(members) => members.iter().map(|member| member.id).collect(),
        _ => Vec::new(),
    }
}
