#[ast_core::grammar]
mod lang {
    pub enum Expr {
        Neg(Expr),
        Zero,
    }
}
use lang::*;

fn main() {
    Expr::from(Zero).reduce_while(|_| true);
}
