//! The variables and functions of a running program.

use std::collections::HashMap;

use crate::common::{Diagnostic, Effects, Op, Span};
use crate::value::Value;

#[derive(Default)]
pub struct Machine<'a> {
    variables: HashMap<&'a str, Value>,
    /// What `next()` last returned.
    counter: i64,
    pub effects: Effects,
}

/// A target, with its subscripts evaluated.
pub struct Place<'a> {
    name: &'a str,
    span: Span,
    pub path: Vec<(Value, Span)>,
}

impl<'a> Place<'a> {
    pub fn variable(name: &'a str, span: Span) -> Self {
        Place { name, span, path: Vec::new() }
    }

    fn unset(&self) -> Diagnostic {
        Diagnostic::new(self.span, format!("`{}` has no value yet", self.name))
    }
}

impl<'a> Machine<'a> {
    pub fn load(&self, place: &Place<'a>) -> Result<Value, Diagnostic> {
        let whole = self.variables.get(place.name).ok_or_else(|| place.unset())?;
        place.path.iter().try_fold(whole, |list, (index, span)| list.item(index, *span)).cloned()
    }

    pub fn store(&mut self, place: &Place<'a>, new: Value) -> Result<(), Diagnostic> {
        if place.path.is_empty() {
            self.variables.insert(place.name, new);
            return Ok(());
        }
        let mut old = self.variables.get_mut(place.name).ok_or_else(|| place.unset())?;
        for (index, span) in &place.path {
            old = old.item_mut(index, *span, &mut self.effects)?;
        }
        *old = new;
        Ok(())
    }

    pub fn call(
        &mut self,
        function: &str,
        args: &[Value],
        span: Span,
    ) -> Result<Value, Diagnostic> {
        match (function, args) {
            ("add", [left, right]) => operate(Op::Add, left, right, span),
            ("subtract", [left, right]) => operate(Op::Subtract, left, right, span),
            ("multiply", [left, right]) => operate(Op::Multiply, left, right, span),
            ("divide", [left, right]) => operate(Op::Divide, left, right, span),
            ("next", []) => {
                self.counter += 1;
                Ok(Value::Int(self.counter))
            }
            ("print", [value]) => {
                value.print(span, &mut self.effects)?;
                self.effects.print("\n", span)?;
                Ok(value.clone())
            }
            _ => {
                let known = "add(a, b), subtract(a, b), multiply(a, b), divide(a, b), \
                                   next() and print(a)";
                let message = format!("this call of `{function}` fits none of {known}");
                Err(Diagnostic::new(span, message))
            }
        }
    }
}

pub fn operate(op: Op, left: &Value, right: &Value, span: Span) -> Result<Value, Diagnostic> {
    op.apply(left.int(span)?, right.int(span)?, span).map(Value::Int)
}
