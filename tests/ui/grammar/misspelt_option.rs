use ast_core::grammar;

#[grammar(derives(Eq), frobnicate, prefix = true)]
mod lang {
    pub enum Expr {
        Neg(Expr),
        Num(i64),
    }
}

fn main() {}
