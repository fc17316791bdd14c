//! A tree as rows: the indented dump prints them, the page lists them, and the graph links them.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::parts::{Part, PartEntry, PathStep, Scope};
use crate::__private::{Layout, Show};
use crate::ensure_stack;

/// A production or a value. Containers have no row of their own unless they are empty.
pub(super) struct Row<R> {
    /// The number of productions above it.
    pub depth: usize,
    /// The path from the parent production, such as `args[1]`. Empty for a root node, and for the
    /// only field of a tuple production.
    pub label: String,
    pub node: Option<R>,
    /// For a value, its text. For a production, what follows the name, such as `("x")` or ` ..`.
    pub text: String,
}

impl<'a, R: Show<'a>> Row<R> {
    pub fn name(&self) -> &'static str {
        self.node.map_or("", |node| node.names().0)
    }

    /// What stands between the label and the rest.
    pub fn colon(&self) -> &'static str {
        if self.label.is_empty() { "" } else { ": " }
    }
}

impl<'a, R: Show<'a>> Scope<R> {
    /// Every row, in pre-order.
    pub fn rows(&self) -> impl Iterator<Item = Row<R>> {
        let mut pending = self.top_rows();
        pending.reverse();
        core::iter::from_fn(move || {
            let mut row = pending.pop()?;
            pending.extend(self.expand(&mut row).into_iter().rev());
            Some(row)
        })
    }

    pub fn top_rows(&self) -> Vec<Row<R>> {
        let mut rows = Vec::new();
        flatten(self.root.clone(), String::new(), 0, &mut rows);
        rows
    }

    /// Completes the text of a production's row, and returns the rows directly under it.
    pub fn expand(&self, row: &mut Row<R>) -> Vec<Row<R>> {
        let Some(node) = row.node else { return vec![] };
        let Some(mut fields) = self.fields(node, row.depth) else {
            row.text = " ..".into();
            return vec![];
        };
        if let Some(values) = unnamed_values(&fields) {
            row.text = format!("({})", values.join(", "));
            return vec![];
        }
        let mut rows = Vec::new();
        if let [only] = &mut fields[..]
            && is_unnamed(only)
        {
            only.step = PathStep::Field("");
        }
        flatten_entries(fields, "", row.depth + 1, &mut rows);
        rows
    }
}

fn is_unnamed<R>(field: &PartEntry<R>) -> bool {
    matches!(field.step, PathStep::Field(name) if name.starts_with(|c: char| c.is_ascii_digit()))
}

/// The text of a value or an empty container.
fn leaf_text<R>(part: &Part<R>) -> Option<&str> {
    match part {
        Part::Value(value) => Some(value),
        Part::Group(Layout::Map, entries) if entries.is_empty() => Some("{}"),
        Part::Group(Layout::Record(name, _), entries) if entries.is_empty() => Some(name),
        Part::Group(_, entries) if entries.is_empty() => Some("[]"),
        Part::Node(_) | Part::Group(..) => None,
    }
}

/// The text of each field, if all are unnamed values. `Num(3)` is then one row, rather than `Num`
/// with `0: 3` under it.
fn unnamed_values<R>(fields: &[PartEntry<R>]) -> Option<Vec<&str>> {
    let values = fields.iter().map(|field| leaf_text(&field.part).filter(|_| is_unnamed(field)));
    values.collect::<Option<Vec<&str>>>().filter(|values| !values.is_empty())
}

fn flatten<R>(part: Part<R>, label: String, depth: usize, rows: &mut Vec<Row<R>>) {
    let (node, text) = match part {
        Part::Node(node) => (Some(node), String::new()),
        Part::Value(value) => (None, value),
        Part::Group(layout, entries) if !entries.is_empty() => {
            if let Layout::Record(name, _) = layout {
                rows.push(Row { depth, label: label.clone(), node: None, text: name.into() });
            }
            return ensure_stack(|| flatten_entries(entries, &label, depth, rows));
        }
        empty => (None, leaf_text(&empty).unwrap_or_default().into()),
    };
    rows.push(Row { depth, label, node, text });
}

fn flatten_entries<R>(
    entries: Vec<PartEntry<R>>,
    path: &str,
    depth: usize,
    rows: &mut Vec<Row<R>>,
) {
    for PartEntry { step, part } in entries {
        let mut label: String = path.into();
        step.append_to(&mut label);
        flatten(part, label, depth, rows);
    }
}
