//! The rules of `docs/fields.md` hold alike for a grammar in a module and for one in place.
//!
//! To test another kind of field, add a row to `table.rs`.

mod apis;
mod package;
mod row;
mod table;

use package::Package;
use row::{Form, Outcome};

#[test]
fn both_forms_walk_search_and_compare_each_field_alike() {
    let mut program = include_str!("program/shared.rs").to_owned();
    let mut calls = String::new();
    for (n, row) in table::rows().iter().enumerate() {
        if let Outcome::Walked { .. } = row.outcome {
            let [module, in_place] = Form::BOTH.map(|form| row.source(form));
            program += &format!("mod module_{n} {{ {module} }}\nmod in_place_{n} {{ {in_place} }}\n");
            calls += &format!("assert_eq!(module_{n}::check(), in_place_{n}::check());\n");
        }
    }
    Package::new("walked", [format!("{program}fn main() {{\n{calls}}}")]).run();
}

#[test]
fn both_forms_refuse_the_same_fields() {
    let rows = table::rows();
    let refusals = rows.iter().filter_map(|row| match row.outcome {
        Outcome::Refused { saying } => Some(Form::BOTH.map(|form| (row, form, saying))),
        Outcome::Walked { .. } => None,
    });
    let refusals = Vec::from_iter(refusals.flatten());
    let shared = include_str!("program/shared.rs");
    let programs = refusals.iter().map(|(row, form, _)| {
        format!("{shared}mod case {{ {} }}\nfn main() {{ case::check(); }}", row.source(*form))
    });

    let failures = Package::new("refused", programs).failures();
    let mut wrong = String::new();
    for ((row, form, saying), messages) in refusals.iter().zip(failures) {
        let is_few = (1..=MOST_ERRORS).contains(&messages.len());
        if !is_few || !messages.iter().any(|message| message.contains(saying)) {
            wrong += &format!("\n== `{}`, {form:?}, should say {saying:?}:\n", row.field);
            wrong += &messages.concat();
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

/// One mistake must not bury its own explanation, however many APIs the grammar has.
const MOST_ERRORS: usize = 4;
