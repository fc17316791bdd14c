//! Names the fields of each production. A field without a label is named after its symbol: `Expr`
//! gives `expr`, `Expr*` gives `exprs`, and the marker `"final"?` gives `is_final`.

use std::collections::{HashMap, HashSet};

use heck::ToSnakeCase;

use super::lexer::is_valid_name;
use super::options::RuleMetadata;
use super::outline::{Head, Layout, RuleField, RuleType};
use super::syntax::{Content, Format, Term, Word};
use super::{Surroundings, escape_keyword};
use crate::errors::file::Report;
use crate::tokens::text;

pub fn name_fields<'a>(
    definitions: &mut [RuleType<'a>],
    surroundings: &Surroundings<'a>,
    report: &mut Report,
) {
    let mut namer = FieldNamer { surroundings, report };
    for RuleType { head, layout, attributes, .. } in definitions {
        let mut shared = TakenNames::default();
        shared.metadata.extend(surroundings.grammar.shared.iter().map(|field| text(&field.ident)));
        shared.add_metadata(&head.meta);
        namer.name(head, attributes, &mut shared);
        match layout {
            Layout::Choice(_) | Layout::Value(_) => {}
            Layout::Production(parts) => namer.name_unless_tuple(head, parts, shared),
            Layout::Sum(variants) => {
                for variant in variants {
                    let mut taken = shared.clone();
                    taken.add_metadata(&variant.head.meta);
                    namer.name_unless_tuple(&variant.head, &mut variant.parts, taken);
                }
            }
        }
    }
}

/// The names that a production's fields already have.
#[derive(Clone, Default)]
struct TakenNames<'a> {
    /// The names of the metadata that `#[grammar(..)]` gives the production.
    metadata: HashSet<String>,
    fields: HashMap<String, Word<'a>>,
}

impl TakenNames<'_> {
    fn add_metadata(&mut self, meta: &[&RuleMetadata]) {
        self.metadata.extend(meta.iter().map(|field| field.name.clone()));
    }
}

struct FieldNamer<'a, 'r> {
    surroundings: &'r Surroundings<'a>,
    report: &'r mut Report,
}

impl<'a> FieldNamer<'a, '_> {
    fn name_unless_tuple(
        &mut self,
        head: &Head<'a>,
        parts: &mut Vec<RuleField<'a>>,
        mut taken: TakenNames<'a>,
    ) {
        let unlabelled =
            |part: &RuleField<'a>| part.field.is_some_and(|field| field.label.is_none());
        if self.surroundings.format == Format::Tea || !parts.iter().all(unlabelled) {
            self.name(head, parts, &mut taken);
        }
    }

    fn name(
        &mut self,
        head: &Head<'a>,
        parts: &mut Vec<RuleField<'a>>,
        taken: &mut TakenNames<'a>,
    ) {
        parts.retain_mut(|part| {
            part.name = match part.field {
                Some(field) => self.field_name(field).filter(|name| self.claim(name, field, taken)),
                None => self.token_value(head.word, taken),
            };
            part.name.is_some()
        });
    }

    fn token_value(&mut self, token: Word<'a>, taken: &TakenNames<'a>) -> Option<String> {
        if taken.metadata.contains("value") {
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

    fn claim(&mut self, name: &str, field: &Term<'a>, taken: &mut TakenNames<'a>) -> bool {
        let first = taken.fields.get(name).copied();
        if first.is_none() && !taken.metadata.contains(name) {
            taken.fields.insert(name.to_owned(), field.origin());
            return true;
        }
        self.report.add_with(field.origin(), |report| {
            let other = match first {
                Some(first) => format!("the one at {}", report.place(first)),
                None => "metadata in `#[grammar]`".to_owned(),
            };
            let label = Some(Word { text: "other", at: 0 });
            let renamed = Term { label, ..*field }.spelling(self.surroundings.format);
            format!("this field and {other} are both called `{name}`; give it its own name, as in `{renamed}`")
        });
        false
    }
}
