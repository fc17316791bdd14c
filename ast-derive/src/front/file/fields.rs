//! Names the fields of each production.

use std::collections::{HashMap, HashSet};

use heck::ToSnakeCase;

use super::lexer::is_valid_name;
use super::options::Metadata;
use super::plan::{Definition, Head, Shape, Slot};
use super::report::Report;
use super::syntax::{Content, Field, Format, Word};
use super::{Setting, escape_keyword};
use crate::limits::MAX_FIELDS;
use crate::tokens::text;

pub fn name_fields<'a>(
    definitions: &mut [Definition<'a>],
    setting: &Setting<'a>,
    report: &mut Report<'a>,
) {
    let mut namer = Namer { setting, report };
    for Definition { head, shape, attributes, .. } in definitions {
        let mut shared = Scope::default();
        shared.metadata.extend(setting.grammar.shared.iter().map(|field| text(&field.ident)));
        shared.add_metadata(&head.meta);
        namer.name(head, attributes, &mut shared);
        match shape {
            Shape::Choice(_) | Shape::Value(_) => {}
            Shape::Production(slots) => namer.name_unless_tuple(head, slots, shared),
            Shape::Sum(variants) => {
                for variant in variants {
                    let mut scope = shared.clone();
                    scope.add_metadata(&variant.head.meta);
                    namer.name_unless_tuple(&variant.head, &mut variant.slots, scope);
                }
            }
        }
    }
}

/// The names that a production's fields already have.
#[derive(Clone, Default)]
struct Scope<'a> {
    /// Those given in `#[grammar(..)]`.
    metadata: HashSet<String>,
    fields: HashMap<String, Word<'a>>,
}

impl Scope<'_> {
    fn add_metadata(&mut self, meta: &[&Metadata]) {
        self.metadata.extend(meta.iter().map(|field| field.name.clone()));
    }
}

struct Namer<'a, 'r> {
    setting: &'r Setting<'a>,
    report: &'r mut Report<'a>,
}

impl<'a> Namer<'a, '_> {
    fn name_unless_tuple(
        &mut self,
        head: &Head<'a>,
        slots: &mut Vec<Slot<'a>>,
        mut scope: Scope<'a>,
    ) {
        let unlabelled = |slot: &Slot<'a>| slot.field.is_some_and(|field| field.label.is_none());
        if self.setting.format == Format::Asdl && slots.iter().all(unlabelled) {
            self.limit(head, slots);
        } else {
            self.name(head, slots, &mut scope);
        }
    }

    fn limit(&mut self, head: &Head<'a>, slots: &mut Vec<Slot<'a>>) {
        if let Some(extra) = slots.get(MAX_FIELDS) {
            let message = format!(
                "a production has at most {MAX_FIELDS} fields; move some of `{}` into a rule of their own",
                head.word
            );
            self.report.add(extra.field.map_or(head.word, Field::origin), &message);
            slots.truncate(MAX_FIELDS);
        }
    }

    fn name(&mut self, head: &Head<'a>, slots: &mut Vec<Slot<'a>>, scope: &mut Scope<'a>) {
        self.limit(head, slots);
        slots.retain_mut(|slot| {
            slot.name = match slot.field {
                Some(field) => self.field_name(field).filter(|name| self.claim(name, field, scope)),
                None => self.token_value(head.word, scope),
            };
            slot.name.is_some()
        });
    }

    fn token_value(&mut self, token: Word<'a>, scope: &Scope<'a>) -> Option<String> {
        if scope.metadata.contains("value") {
            let message =
                format!("`{token}` holds a field `value`; give the metadata `value` another name");
            self.report.add(token, &message);
            return None;
        }
        Some("value".to_owned())
    }

    fn field_name(&mut self, field: &Field<'a>) -> Option<String> {
        let snake = |word: Word<'a>| is_valid_name(word.text).then(|| word.text.to_snake_case());
        let name = match (field.label, field.content) {
            (Some(label), _) => snake(label)?,
            (None, Content::Symbol(symbol, count)) if count.is_list() => snake(symbol)? + "s",
            (None, Content::Symbol(symbol, _)) => snake(symbol)?,
            (None, Content::Marker(text)) => {
                let words = text.text.to_snake_case();
                if words.is_empty() || !words.is_ascii() {
                    let message = format!(
                        "{text} cannot name a field; give it a label, as in `is_set:{text}?`"
                    );
                    self.report.add(text, &message);
                    return None;
                }
                format!("is_{words}")
            }
        };
        Some(escape_keyword(name))
    }

    fn claim(&mut self, name: &str, field: &Field<'a>, scope: &mut Scope<'a>) -> bool {
        let first = scope.fields.get(name).copied();
        if first.is_none() && !scope.metadata.contains(name) {
            scope.fields.insert(name.to_owned(), field.origin());
            return true;
        }
        self.report.add_with(field.origin(), |report| {
            let other = match first {
                Some(first) => format!("the one at {}", report.place(first)),
                None => "metadata in `#[grammar]`".to_owned(),
            };
            let label = Some(Word { text: "other", at: 0 });
            let renamed = Field { label, ..*field }.spelling(self.setting.format);
            format!("this field and {other} are both called `{name}`; give it its own name, as in `{renamed}`")
        });
        false
    }
}
