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
    let _ = Expr::from(Num(1)).try_transform(&mut Pass);
    Num(1).fold(&mut Pass);
}
