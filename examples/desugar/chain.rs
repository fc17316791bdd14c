//! `a = b = c = 42` becomes `c = 42; b = c; a = b;`.
//!
//! Only a variable can be read back: to read `x[next()]` would run `next()` again. A chain with
//! subscripts keeps the value in a temporary instead.

use ast_core::Splice;

use crate::common::FreshNames;
use crate::grammar::*;

pub fn split(program: Program) -> Program {
    let names = program.fresh_names();
    program.transform(&mut Split { names })
}

struct Split {
    names: FreshNames,
}

impl Transform for Split {
    fn post_chain(&mut self, node: Box<Chain>) -> Splice<Stmt> {
        let Chain { targets, mut value, span } = *node;
        let assign = |target: Expr, value: Expr| Assign::new(target, value).with_span(span).into();
        let mut statements = Splice::empty();
        if targets.iter().all(Expr::is_var) {
            for target in targets.into_iter().rev() {
                statements.push(assign(target.clone(), value));
                value = target;
            }
        } else {
            let saved: Expr = Var::new(self.names.make("t")).with_meta_of(&value).into();
            statements.push(assign(saved.clone(), value));
            statements
                .extend(targets.into_iter().rev().map(|target| assign(target, saved.clone())));
        }
        statements
    }
}
