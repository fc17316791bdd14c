use ast_core::grammar;

#[grammar]
mod lang {
    pub enum Stmt {
        Print(Expr),
        Block(Vec<Stmt>),
    }
    pub enum Expr {
        Neg(Expr),
        Num(i64),
    }
}

use lang::*;

struct Pass;
impl Transform for Pass {
    fn post_num(&mut self, node: Box<Num>) -> Expr {
        vec![Expr::from(node.clone()), node.into()].into()
    }
}

fn main() {}
