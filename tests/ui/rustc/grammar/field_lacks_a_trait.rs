use ast_core::grammar;

pub struct Handle;

#[grammar(values(super::Handle))]
mod lang {
    pub enum Expr {
        Neg(Expr),
        Num(i64),
        Native { handle: super::Handle },
    }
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
