//! Expressions that are wrong only because of where they stand.

use crate::common::Diagnostic;
use crate::language::*;

/// `if ($a = 1)`. Assigning anything but a literal there is an idiom: `while ($row = next_row())`.
#[derive(Default)]
pub struct AssignmentAsCondition {
    pub findings: Vec<Diagnostic>,
}

impl Observe<'_> for AssignmentAsCondition {
    fn pre_assign(&mut self, node: &Assign, at: &At<'_, '_>) {
        let is_literal = matches!(node.value, Expr::Int(_) | Expr::Str(_) | Expr::Constant(_));
        let holder = at.path().find(|above| above.node.kind() != Kind::Not);
        if is_literal && holder.is_some_and(|holder| holder.field == "cond") {
            let message = "this condition assigns a constant; write `==` to compare";
            self.findings.push(Diagnostic::new(node.span, message));
        }
    }
}

/// `$a == 1;`
#[derive(Default)]
pub struct UnusedComparison {
    pub findings: Vec<Diagnostic>,
}

impl Observe<'_> for UnusedComparison {
    fn pre_bin_op(&mut self, node: &BinOp, at: &At<'_, '_>) {
        let is_statement = matches!(at.parent(), Some(NodeRef::Eval(_)));
        if is_statement && matches!(node.op, Op::Equal | Op::Identical) {
            let message = "the result of this comparison is not used; write `=` to assign";
            self.findings.push(Diagnostic::new(node.span, message));
        }
    }
}

/// `$this` in a function. At the top level it may be right, since a method can include the file.
#[derive(Default)]
pub struct ThisInFunction {
    pub findings: Vec<Diagnostic>,
    /// The functions and methods around the walk. Searching `at.ancestors()` for them would take
    /// quadratic time on a long `$this->a . $this->b . ..`.
    scopes: Vec<Kind>,
}

impl Observe<'_> for ThisInFunction {
    fn enter_node(&mut self, node: NodeRef<'_>, _: &At<'_, '_>) {
        if matches!(node.kind(), Kind::Function | Kind::Method) {
            self.scopes.push(node.kind());
        }
    }

    fn leave_node(&mut self, node: NodeRef<'_>, _: &At<'_, '_>) {
        self.scopes.pop_if(|innermost| *innermost == node.kind());
    }

    fn pre_var(&mut self, node: &Var, _: &At<'_, '_>) {
        if node.name == "this" && self.scopes.last() == Some(&Kind::Function) {
            let message = "a function has no `$this`; pass the object as an argument";
            self.findings.push(Diagnostic::new(node.span, message));
        }
    }
}
