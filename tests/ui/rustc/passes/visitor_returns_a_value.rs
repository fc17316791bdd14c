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
impl Visit<'_, bool> for Pass {}

fn main() {}
