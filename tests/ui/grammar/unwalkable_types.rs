use ast_core::grammar;

#[grammar]
mod lang {
    pub enum Expr {
        Neg(Expr),
        Num(i64),
    }
    #[ast(without(PartialEq))]
    pub struct Odd<'a> {
        either: std::ops::ControlFlow<Expr, Num>,
        function: fn(Expr) -> u8,
        borrowed: &'a Expr,
    }
}

fn main() {}
