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

fn main() {
    Num(1).visit(&mut Pass);
    let _ = Num(1).transform(&mut Pass);
}
