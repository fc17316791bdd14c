//! `9 subtract 3 multiply 3` becomes `multiply(subtract(9, 3), 3)`.

use crate::grammar::*;

pub fn to_calls(program: Program) -> Program {
    program.transform(&mut ToCalls)
}

struct ToCalls;

impl Transform for ToCalls {
    fn post_infix(&mut self, node: Box<Infix>) -> Expr {
        node.links.into_iter().fold(node.first, |left: Expr, link: Link| {
            Call::new(link.function, vec![left, link.operand]).with_span(link.span).into()
        })
    }
}
