//! Finds names in the file that would give one type the same method twice.

use std::collections::{HashMap, HashSet};

use super::Setting;
use super::plan::{Definition, Head, Id, Shape};
use super::report::Report;
use super::syntax::Word;

pub fn check<'a>(
    definitions: &mut [Definition<'a>],
    setting: &Setting<'a>,
    report: &mut Report<'a>,
) {
    let mut reported: HashSet<String> =
        setting.grammar.without.iter().map(ToString::to_string).collect();
    for id in 0..definitions.len() {
        let mut owners = HashMap::from([("new".to_owned(), definitions[id].head.word)]);
        for (method, word) in methods(definitions, id) {
            let Some(first) = owners.insert(method.clone(), word) else { continue };
            if reported.insert(method.clone()) {
                report.add_with(word, |report| {
                    let place = report.place(first);
                    format!("`{word}` and `{first}` at {place} both give a method `{method}`; rename one, or add `without({method})` to `#[grammar]`")
                });
            }
            definitions[id].without.push(method);
        }
    }
}

/// The casts and accessors of a definition, each with the name that gives rise to it.
fn methods<'a>(definitions: &[Definition<'a>], id: Id) -> Vec<(String, Word<'a>)> {
    let mut methods = Vec::new();
    for head in under(definitions, id) {
        let name = head.snake();
        let casts = [format!("as_{name}"), format!("as_{name}_mut"), format!("is_{name}")];
        methods.extend(casts.map(|method| (method, head.word)));
    }
    for slot in &definitions[id].attributes {
        let (Some(name), Some(field)) = (&slot.name, slot.field) else { continue };
        let accessors = [name.clone(), format!("{name}_mut"), format!("with_{name}")];
        methods.extend(accessors.map(|method| (method, field.origin())));
    }
    methods
}

fn under<'d, 'a>(definitions: &'d [Definition<'a>], top: Id) -> Vec<&'d Head<'a>> {
    let mut heads = Vec::new();
    let mut seen = HashSet::new();
    let mut pending = vec![top];
    while let Some(id) = pending.pop() {
        match &definitions[id].shape {
            Shape::Sum(variants) => heads.extend(variants.iter().map(|variant| &variant.head)),
            Shape::Choice(members) => {
                for member in members.iter().filter(|member| seen.insert(member.id)) {
                    heads.push(&definitions[member.id].head);
                    pending.push(member.id);
                }
            }
            Shape::Production(_) | Shape::Value(_) => {}
        }
    }
    heads
}
