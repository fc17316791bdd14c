//! What follows from the way fields hold rules.

use super::Setting;
use super::options::RuleOptions;
use super::plan::{Definition, Id, Shape, Slot, Target};
use super::report::Report;
use super::syntax::{Content, Count, Field, Format, Word};
use crate::analysis::graph::{bottom_up, components};

/// Boxes every field by which a production would contain itself, whatever the order of the rules,
/// and every field that holds a rule with the option `subtree`.
pub fn box_recursion(definitions: &mut [Definition<'_>]) {
    let edges: Vec<Vec<Id>> = definitions
        .iter()
        .map(|definition| match &definition.shape {
            Shape::Production(slots) => {
                slots.iter().chain(&definition.attributes).filter_map(held_inline).collect()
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
        let is_production = matches!(definition.shape, Shape::Production(_));
        for slot in definition.slots_mut() {
            slot.boxed = slot.rule().is_some_and(|held| is_asked[held])
                || (is_production
                    && held_inline(slot).is_some_and(|held| component[held] == component[id]));
        }
    }
}

fn held_inline(slot: &Slot<'_>) -> Option<Id> {
    slot.rule().filter(|_| !slot.count.is_list())
}

/// Marks the ASDL products that hold only values. Like such a struct in a module, one that is used
/// as metadata is a value. Any other rule is a node, whatever uses it.
pub fn find_plain_products(definitions: &mut [Definition<'_>], format: Format) {
    if format != Format::Asdl {
        return;
    }
    let held = |definition: &Definition<'_>| -> Vec<Id> {
        let Shape::Production(slots) = &definition.shape else { return Vec::new() };
        slots.iter().filter_map(Slot::rule).collect()
    };
    let edges: Vec<Vec<Id>> = definitions.iter().map(held).collect();
    for id in bottom_up(&edges) {
        let Definition { head, shape, attributes, .. } = &definitions[id];
        definitions[id].may_be_value = matches!(shape, Shape::Production(_) | Shape::Value(_))
            && attributes.is_empty()
            && !head.options.is_some_and(RuleOptions::needs_node)
            && edges[id].iter().all(|held| definitions[*held].may_be_value);
    }
}

/// Metadata starts as its `Default`, so the rules that attributes require derive it.
pub fn derive_defaults<'a>(
    definitions: &mut [Definition<'a>],
    setting: &Setting<'a>,
    report: &mut Report<'a>,
) {
    let mut pending: Vec<(Id, Word<'a>, bool)> =
        definitions.iter().flat_map(|definition| required(&definition.attributes)).collect();
    while let Some((id, word, boxed)) = pending.pop() {
        let definition = &mut definitions[id];
        if setting.with_default.contains(definition.head.name.as_str()) {
            continue;
        }
        if boxed || matches!(definition.shape, Shape::Sum(_)) {
            let message = format!(
                "an attribute needs a value to start with, and `{word}` has none; write `{word}?`, or implement `Default` in the module"
            );
            report.add(word, &message);
        } else if !std::mem::replace(&mut definition.needs_default, true)
            && let Shape::Production(slots) = &definition.shape
        {
            pending.extend(required(slots));
        }
    }
}

/// The rules that these fields cannot do without, each with its mention and whether it is boxed.
fn required<'a>(slots: &[Slot<'a>]) -> impl Iterator<Item = (Id, Word<'a>, bool)> {
    slots.iter().filter_map(|slot| match (&slot.target, slot.field?) {
        (Target::Rule(id), Field { content: Content::Symbol(word, Count::One), .. }) => {
            Some((*id, *word, slot.boxed))
        }
        _ => None,
    })
}
