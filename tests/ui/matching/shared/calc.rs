#[ast_core::grammar]
mod calc {
    pub enum Stmt {
        Print(Expr),
    }

    pub enum Expr {
        Add { left: Expr, right: Expr },
        Call { name: String, args: Vec<Expr> },
        Num(i64),
    }
}
use calc::*;
