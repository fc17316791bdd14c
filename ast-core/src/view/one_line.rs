//! The dumps on one line: `Add(Num(1), Num(2))` and `(Add (Num 1) (Num 2))`.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::{self, Vec};
use core::fmt;

use super::parts::{Part, PartEntry, PathStep, Scope};
use crate::__private::{Layout, Show};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    Compact,
    Sexp,
}

/// A production or a group whose closing bracket is still to come.
struct Open<R> {
    rest: vec::IntoIter<PartEntry<R>>,
    /// The number of productions above its entries.
    depth: usize,
    needs_separator: bool,
    close: &'static str,
}

pub(super) struct Inline<'w, R> {
    pub scope: &'w Scope<R>,
    pub notation: Notation,
    pub prefix: &'w dyn Fn(R) -> String,
}

impl<'a, R: Show<'a>> Inline<'_, R> {
    pub fn write(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut stack = Vec::new();
        stack.extend(self.begin(self.scope.root.clone(), 0, out)?);
        while let Some(open) = stack.last_mut() {
            let Some(PartEntry { step, part }) = open.rest.next() else {
                out.write_str(open.close)?;
                stack.pop();
                continue;
            };
            if core::mem::replace(&mut open.needs_separator, true) {
                out.write_str(if self.notation == Notation::Sexp { " " } else { ", " })?;
            }
            let depth = open.depth;
            match (step, self.notation) {
                (PathStep::Key(key), Notation::Compact) => write!(out, "{key}: ")?,
                (PathStep::Key(key), Notation::Sexp) => {
                    write!(out, "({} ", atom(&key))?;
                    let rest = vec::IntoIter::default();
                    stack.push(Open { rest, depth, needs_separator: false, close: ")" });
                }
                _ => {}
            }
            stack.extend(self.begin(part, depth, out)?);
        }
        Ok(())
    }

    /// Writes the start of a part, such as `Add(`, and returns what is left to write. A value is
    /// written whole.
    fn begin(
        &self,
        part: Part<R>,
        depth: usize,
        out: &mut fmt::Formatter<'_>,
    ) -> Result<Option<Open<R>>, fmt::Error> {
        let is_sexp = self.notation == Notation::Sexp;
        match part {
            Part::Node(node) => self.begin_production(node, depth, out),
            Part::Value(value) if is_sexp => out.write_str(&atom(&value)).map(|()| None),
            Part::Value(value) => out.write_str(&value).map(|()| None),
            Part::Group(Layout::Record(name, _), fields) => {
                self.begin_named("", name, fields, depth, out)
            }
            Part::Group(layout, entries) => {
                let (open, close) = match layout {
                    Layout::List if !is_sexp => ("[", "]"),
                    Layout::Map if !is_sexp => ("{", "}"),
                    _ => ("(", ")"),
                };
                out.write_str(open)?;
                Ok(Some(Open { rest: entries.into_iter(), depth, needs_separator: false, close }))
            }
        }
    }

    fn begin_production(
        &self,
        node: R,
        depth: usize,
        out: &mut fmt::Formatter<'_>,
    ) -> Result<Option<Open<R>>, fmt::Error> {
        let prefix = (self.prefix)(node);
        let name = node.names().0;
        let fields = self.scope.fields(node, depth).unwrap_or_else(|| {
            alloc::vec![PartEntry { step: PathStep::Index(0), part: Part::Value("..".into()) }]
        });
        self.begin_named(&prefix, name, fields, depth + 1, out)
    }

    fn begin_named(
        &self,
        prefix: &str,
        name: &str,
        fields: Vec<PartEntry<R>>,
        depth: usize,
        out: &mut fmt::Formatter<'_>,
    ) -> Result<Option<Open<R>>, fmt::Error> {
        match (self.notation, prefix.is_empty()) {
            (Notation::Compact, true) => write!(out, "{name}")?,
            (Notation::Compact, false) => write!(out, "{prefix} {name}")?,
            (Notation::Sexp, true) => write!(out, "({name}")?,
            (Notation::Sexp, false) => write!(out, "({} {name}", atom(prefix))?,
        }
        if self.notation == Notation::Compact {
            if fields.is_empty() {
                return Ok(None);
            }
            out.write_str("(")?;
        }
        let needs_separator = self.notation == Notation::Sexp;
        Ok(Some(Open { rest: fields.into_iter(), depth, needs_separator, close: ")" }))
    }
}

/// The text as one atom of an S-expression: as it is if it is a word or a string, else quoted.
fn atom(text: &str) -> Cow<'_, str> {
    let is_word = !matches!(text, "" | ".")
        && text.chars().all(|c| c.is_alphanumeric() || "+-*/<=>!?_.:%&^~$".contains(c));
    if is_word || is_string(text) { text.into() } else { format!("{text:?}").into() }
}

fn is_string(text: &str) -> bool {
    let Some(mut rest) = text.strip_prefix('"').map(str::chars) else { return false };
    while let Some(c) = rest.next() {
        match c {
            '\\' => drop(rest.next()),
            '"' => return rest.next().is_none(),
            _ => {}
        }
    }
    false
}
