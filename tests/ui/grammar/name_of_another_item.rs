use ast_core::grammar;

#[grammar]
mod lang {
    use std::ops::Range;

    pub enum Expr {
        Neg(Expr),
        Num(i64),
        Range(Expr, Expr),
        Call(Vec<Expr>),
        #[ast(name = Neg)]
        Minus(Expr),
    }
    pub struct Call(Range<u8>);
}

use lang::*;

struct Pass;
impl Transform for Pass {
    fn post_neg(&mut self, node: Box<Neg>) -> Expr {
        node.0
    }
}

fn main() {
    let _ = Neg::new(Num(1)).transform(&mut Pass).descendants();
}
