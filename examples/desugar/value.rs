//! The values of a running program. A list is copied by assignment, like a number.

use std::rc::Rc;

use ast_core::{Subtree, ensure_stack};

use crate::common::{Diagnostic, Effects, Span};

#[derive(Clone)]
pub enum Value {
    Int(i64),
    /// Shared until it is changed. A loop can nest lists deeply, and `Subtree` drops them safely.
    List(Rc<Subtree<Vec<Value>>>),
}

impl Value {
    pub fn int(&self, span: Span) -> Result<i64, Diagnostic> {
        match self {
            Value::Int(value) => Ok(*value),
            Value::List(_) => Err(Diagnostic::new(span, "expected a number, found a list")),
        }
    }

    pub fn item(&self, index: &Value, span: Span) -> Result<&Value, Diagnostic> {
        let Value::List(items) = self else { return Err(not_a_list(span)) };
        Ok(&items[position(items, index, span)?])
    }

    pub fn item_mut(
        &mut self,
        index: &Value,
        span: Span,
        effects: &mut Effects,
    ) -> Result<&mut Value, Diagnostic> {
        let Value::List(items) = self else { return Err(not_a_list(span)) };
        let position = position(items, index, span)?;
        if Rc::strong_count(items) > 1 {
            effects.spend(items.len(), span)?;
        }
        Ok(&mut Rc::make_mut(items)[position])
    }

    pub fn print(&self, span: Span, effects: &mut Effects) -> Result<(), Diagnostic> {
        ensure_stack(|| match self {
            Value::Int(value) => effects.print(&value.to_string(), span),
            Value::List(items) => {
                effects.print("[", span)?;
                for (position, item) in items.iter().enumerate() {
                    effects.print(if position == 0 { "" } else { ", " }, span)?;
                    item.print(span, effects)?;
                }
                effects.print("]", span)
            }
        })
    }
}

fn not_a_list(span: Span) -> Diagnostic {
    Diagnostic::new(span, "only a list can have a subscript")
}

fn position(items: &[Value], index: &Value, span: Span) -> Result<usize, Diagnostic> {
    let index = index.int(span)?;
    let length = items.len();
    (usize::try_from(index).ok().filter(|position| *position < length))
        .ok_or_else(|| Diagnostic::new(span, format!("a list of {length} has no item {index}")))
}
