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
    fn post_print(&mut self, node: Box<Print>) -> ast_core::Splice<Stmt> {
        node.0.into()
    }
}

fn main() {}
