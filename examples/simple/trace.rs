//! Inserts statements: `trace x;` goes after each statement that declares `x` or is `x = ..;`.

use ast_core::{Splice, ast_match};

use crate::grammar::simple::*;

pub fn trace(program: Program) -> Program {
    program.rewrite(|stmt: Stmt| -> Splice<Stmt> {
        let trace = ast_match!(match &stmt {
            Declare { variable } | Assign { target: variable } => {
                Trace::new(variable.clone(), &variable.name)
            }
            _ => return stmt.into(),
        });
        [stmt, trace.into()].into()
    })
}
