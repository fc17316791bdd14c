//! `while c { a } else { b }` becomes `if c { do { a } while c; } else { b }`.
//!
//! A plain `while` inside the `if` would test `c` twice before the first round.

use ast_core::Splice;

use crate::grammar::*;

pub fn to_if(program: Program) -> Program {
    program.transform(&mut ToIf)
}

struct ToIf;

impl Transform for ToIf {
    fn post_while_else(&mut self, node: Box<WhileElse>) -> Splice<Stmt> {
        let WhileElse { cond, body, otherwise, span } = *node;
        let repeat: Stmt = DoWhile::new(body, cond.clone()).with_span(span).into();
        If::new(cond, vec![repeat], otherwise).with_span(span).into()
    }
}
