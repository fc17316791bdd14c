use ast_core::grammar;

#[grammar]
mod lang {
    pub enum Expr {
        Neg(Expr),
        Num(i64),
    }
    type T0 = (T1, T1, T1, T1);
    type T1 = (T2, T2, T2, T2);
    type T2 = (T3, T3, T3, T3);
    type T3 = (T4, T4, T4, T4);
    type T4 = Expr;
    pub struct Wide(T0);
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
