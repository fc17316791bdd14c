use ast_core::grammar;

#[grammar]
mod lang {
    pub enum Expr {
        Neg(Expr),
        Num(i64),
        Call { arguments: Vec<Epxr>, name: Symbol },
    }
    pub struct Program(Option<Exp>);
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
