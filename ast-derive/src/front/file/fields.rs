//! Names the fields of each production.

use std::collections::{HashMap, HashSet};

use heck::ToSnakeCase;

use super::lexer::is_valid_name;
use super::options::Metadata;
use super::plan::{Definition, Head, Layout, Part};
use super::syntax::{Content, Format, Term, Word};
use super::{Setting, escape_keyword};
use crate::errors::file::Report;
use crate::tokens::text;

pub fn name_fields<'a>(
    definitions: &mut [Definition<'a>],
    setting: &Setting<'a>,
    report: &mut Report,
) {
    let mut namer = Namer { setting, report };
    for Definition { head, layout, attributes, .. } in definitions {
        let mut shared = Scope::default();
        shared.metadata.extend(setting.grammar.shared.iter().map(|field| text(&field.ident)));
        shared.add_metadata(&head.meta);
        namer.name(head, attributes, &mut shared);
        match layout {
            Layout::Choice(_) | Layout::Value(_) => {}
            Layout::Production(parts) => namer.name_unless_tuple(head, parts, shared),
            Layout::Sum(variants) => {
                for variant in variants {
                    let mut scope = shared.clone();
                    scope.add_metadata(&variant.head.meta);
                    namer.name_unless_tuple(&variant.head, &mut variant.parts, scope);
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
    report: &'r mut Report,
}

impl<'a> Namer<'a, '_> {
    fn name_unless_tuple(
        &mut self,
        head: &Head<'a>,
        parts: &mut Vec<Part<'a>>,
        mut scope: Scope<'a>,
    ) {
        let unlabelled = |part: &Part<'a>| part.field.is_some_and(|field| field.label.is_none());
        if self.setting.format == Format::Tea || !parts.iter().all(unlabelled) {
            self.name(head, parts, &mut scope);
        }
    }

    fn name(&mut self, head: &Head<'a>, parts: &mut Vec<Part<'a>>, scope: &mut Scope<'a>) {
        parts.retain_mut(|part| {
            part.name = match part.field {
                Some(field) => self.field_name(field).filter(|name| self.claim(name, field, scope)),
                None => self.token_value(head.word, scope),
            };
            part.name.is_some()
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

    fn field_name(&mut self, field: &Term<'a>) -> Option<String> {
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

    fn claim(&mut self, name: &str, field: &Term<'a>, scope: &mut Scope<'a>) -> bool {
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
            let renamed = Term { label, ..*field }.spelling(self.setting.format);
            format!("this field and {other} are both called `{name}`; give it its own name, as in `{renamed}`")
        });
        false
    }
}
