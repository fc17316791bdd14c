//! `x[5][1][3]`, which the parser reads as one base and a list, becomes three nested `Index`es.

use crate::grammar::*;

pub fn nest(program: Program) -> Program {
    program.transform(&mut Nest)
}

struct Nest;

impl Transform for Nest {
    fn post_subscripts(&mut self, node: Box<Subscripts>) -> Expr {
        node.subscripts.into_iter().fold(node.base, |base: Expr, subscript: Subscript| {
            Index::new(base, subscript.index).with_span(subscript.span).into()
        })
    }
}
