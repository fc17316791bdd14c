use ast_core::grammar;

#[grammar]
mod lang {
    pub enum Expr<T> {
        Neg(Expr<T>),
        Leaf(T),
    }
    pub struct Program(Vec<Expr<u8>>);
    pub enum Stmt<U> {
        Expr(Expr<U>),
    }
}

fn main() {}
