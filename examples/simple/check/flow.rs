//! Checks that every jump has one place to go, and that every function returns its result.

use std::collections::HashSet;

use ast_core::{ast_match, ensure_stack};

use crate::common::{Diagnostic, Span};
use crate::grammar::*;

pub fn check(program: &Program) -> Vec<Diagnostic> {
    let mut flow = Flow::default();
    program.visit(&mut flow);
    flow.faults
}

#[derive(Default)]
struct Flow {
    /// How many of each are around the statement.
    loops: usize,
    switches: usize,
    faults: Vec<Diagnostic>,
}

impl Flow {
    fn require(&mut self, holds: bool, span: Span, message: &str) {
        if !holds {
            self.faults.push(Diagnostic::new(span, message));
        }
    }
}

impl Visit<'_> for Flow {
    fn children_stmt(&mut self, node: &Stmt) {
        let loops = self.loops;
        let switches = self.switches;
        self.loops += usize::from(node.is_while() || node.is_do_while() || node.is_for());
        self.switches += usize::from(node.is_switch());
        node.visit_children(self);
        (self.loops, self.switches) = (loops, switches);
    }

    fn pre_break(&mut self, node: &Break) {
        self.require(self.loops + self.switches > 0, node.span, "this is in no loop or `switch`");
    }

    fn pre_continue(&mut self, node: &Continue) {
        self.require(self.loops > 0, node.span, "this is in no loop");
    }

    fn pre_switch(&mut self, node: &Switch) {
        let mut labels = HashSet::new();
        for case in &node.cases {
            self.require(labels.insert(case.label), case.span, "this label is already in use");
        }
    }

    fn pre_function(&mut self, node: &Function) {
        let holds = node.result == Type::Void || node.body.iter().any(always_returns);
        self.require(holds, node.span, "this function needs a `return` at its end");
    }
}

/// Loops and switches are taken to end without returning.
fn always_returns(stmt: &Stmt) -> bool {
    ensure_stack(|| {
        ast_match!(match stmt {
            Return => true,
            Block { body } => body.iter().any(always_returns),
            If { then, otherwise: Some(otherwise) } => {
                always_returns(then) && always_returns(otherwise)
            }
            _ => false,
        })
    })
}
