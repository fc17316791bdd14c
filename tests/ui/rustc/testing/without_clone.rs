#[derive(ast_core::Node)]
pub enum Expr {
    Neg(Box<Expr>),
    Zero,
}

#[ast_core::grammar(in_place, api(reduce))]
mod grammar {
    #[ast(node)]
    use crate::Expr;
}

fn main() {}
