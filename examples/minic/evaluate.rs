//! Runs a program. A fold takes children in order, so each assignment sees those before it.

use std::collections::BTreeMap;

use crate::common::{Diagnostic, Span};
use crate::grammar::*;

pub type Values<'ast> = BTreeMap<&'ast str, i64>;

/// The last value of each variable, or the first fault.
pub fn evaluate(program: &Program) -> Result<Values<'_>, Diagnostic> {
    let mut evaluator = Evaluator { values: Values::new() };
    program.fold(&mut evaluator)?;
    Ok(evaluator.values)
}

struct Evaluator<'ast> {
    values: Values<'ast>,
}

impl<'ast> Fold<'ast> for Evaluator<'ast> {
    type Exp = Result<i64, Diagnostic>;
    type Assign = Result<(), Diagnostic>;
    type Program = Result<(), Diagnostic>;

    fn fold_plus(&mut self, node: &Plus, left: Self::Exp, right: Self::Exp) -> Self::Exp {
        left?.checked_add(right?).ok_or_else(|| overflow(node.span))
    }

    fn fold_minus(&mut self, node: &Minus, left: Self::Exp, right: Self::Exp) -> Self::Exp {
        left?.checked_sub(right?).ok_or_else(|| overflow(node.span))
    }

    fn fold_num(&mut self, node: &Num) -> Self::Exp {
        Ok(node.value)
    }

    fn fold_id(&mut self, Id { name, span }: &Id) -> Self::Exp {
        let unset = || Diagnostic::new(*span, format!("`{name}` has no value; assign to it first"));
        self.values.get(name.as_str()).copied().ok_or_else(unset)
    }

    fn fold_assign(&mut self, node: &'ast Assign, value: Self::Exp) -> Self::Assign {
        self.values.insert(&node.name, value?);
        Ok(())
    }

    fn fold_program(&mut self, _: &Program, statements: Vec<Self::Assign>) -> Self::Program {
        statements.into_iter().collect()
    }
}

fn overflow(span: Span) -> Diagnostic {
    Diagnostic::new(span, "the result does not fit in 64 bits")
}
