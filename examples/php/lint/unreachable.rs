//! Code after a `return`. The grammar's `hooks(block: ..)` gives one hook for every list of
//! statements, whichever node holds it.

use std::collections::HashSet;
use std::ptr;

use crate::common::Diagnostic;
use crate::language::*;

#[derive(Default)]
pub struct Unreachable {
    pub findings: Vec<Diagnostic>,
    /// Each `if` that returns on both branches. Noting them on the way up keeps the rule linear.
    returning: HashSet<*const If>,
}

#[ast_core::prune]
impl Observe<'_> for Unreachable {
    fn post_block(&mut self, block: &Vec<Statement>, at: &At<'_, '_>) {
        // PHP declares the functions and classes of the top level before it runs a file.
        let is_top = matches!(at.parent(), Some(NodeRef::Script(_) | NodeRef::Namespace(_)));
        let needs_to_run = |statement: &&Statement| match statement {
            Statement::Comment(_) | Statement::Namespace(_) => false,
            Statement::Function(_) | Statement::Class(_) => !is_top,
            _ => true,
        };
        let mut after = block.iter().skip_while(|statement| !self.returns(statement)).skip(1);
        if let Some(first) = after.find(needs_to_run) {
            let message = "this never runs, since the code before it always returns";
            self.findings.push(Diagnostic::new(*first.span(), message));
        }
    }

    fn post_if(&mut self, node: &If, _: &At<'_, '_>) {
        let returns = |branch: &[Statement]| branch.iter().any(|statement| self.returns(statement));
        if returns(&node.then) && returns(&node.otherwise) {
            self.returning.insert(node);
        }
    }
}

impl Unreachable {
    fn returns(&self, statement: &Statement) -> bool {
        statement.is_return()
            || statement.as_if().is_some_and(|node| self.returning.contains(&ptr::from_ref(node)))
    }
}
