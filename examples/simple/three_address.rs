//! Leaves each statement one operation, on constants and variables. The others move to temporaries,
//! declared just before it. The braces come from the grammar's `pack`:
//!
//! ```text
//! if (c) x = a * b + f(a);   if (c) { int t1 = a * b; int t2 = f(a); x = t1 + t2; }
//! ```
//!
//! Loop conditions run more than once, so `loops::lower` has to make statements of them first.

use std::collections::HashSet;
use std::mem;

use ast_core::Splice;

use crate::common::FreshNames;
use crate::grammar::*;

pub fn lower(program: Program) -> Program {
    let mut names = program.fresh_names();
    program.rewrite(|mut stmt: Stmt| -> Splice<Stmt> {
        let Some(value) = stmt.value_mut() else { return stmt.into() };
        let mut flatten = Flatten {
            names: &mut names,
            before: Vec::new(),
            assigned: value.find_all::<Assign>().map(|node| node.target.name.clone()).collect(),
            calls: value.descendants().skip(1).any(|node| node.kind() == Kind::Call),
        };
        *value = flatten.operation(mem::replace(value, Num::new(0).into()));
        flatten.before.into_iter().chain([stmt]).collect()
    })
}

/// Turns an expression into a constant or a variable.
struct Flatten<'a> {
    names: &'a mut FreshNames,
    before: Vec<Stmt>,
    /// What the operands can change: these variables, and any global if there are calls.
    assigned: HashSet<String>,
    calls: bool,
}

impl Flatten<'_> {
    /// Flattens all but the outermost operation.
    fn operation(&mut self, expr: Expr) -> Expr {
        match expr {
            Expr::Logical(_) | Expr::Assign(_) => expr.transform(self),
            _ => expr.transform_children(self),
        }
    }

    fn temporary(&mut self, value: Expr) -> Var {
        let saved = Var::new(self.names.make("t")).with_ty(*value.ty()).with_meta_of(&value);
        self.before.push(Declare::of(&saved, Some(value)));
        saved
    }

    /// In `x + (x = 1)`, the first `x` has to be read before the assignment.
    fn may_change(&self, variable: &Var) -> bool {
        self.assigned.contains(&variable.name) || variable.is_global && self.calls
    }
}

impl Transform for Flatten<'_> {
    /// `a && b` becomes `bool t = a; if (t) t = b;`, with the work for `b` inside the `if`.
    fn pre_logical(&mut self, node: Box<Logical>) -> Expr {
        let left = self.operation(node.left);
        let result = self.temporary(left);

        let start = self.before.len();
        let right = self.operation(node.right);
        self.before.push(Assign::statement(&result, right));
        let then = Block::of(self.before.split_off(start));

        let undecided = match node.op {
            Logic::And => result.clone().into(),
            Logic::Or => Not::of(result.clone()),
        };
        self.before.push(If::new(undecided, then, None).with_span(node.span).into());
        result.into()
    }

    fn pre_assign(&mut self, node: Box<Assign>) -> Expr {
        let value = self.operation(node.value);
        self.before.push(Assign::statement(&node.target, value));
        node.target.into()
    }

    fn post_expr(&mut self, node: Expr) -> Expr {
        match &node {
            Expr::Constant(_) => node,
            Expr::Var(variable) if !self.may_change(variable) => node,
            _ => self.temporary(node).into(),
        }
    }
}
