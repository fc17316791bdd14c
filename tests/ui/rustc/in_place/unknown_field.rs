pub struct Symbol;

#[derive(ast_core::Node)]
pub enum Expr {
    Not(Box<Expr>),
    Call { names: Vec<Symbol> },
}

#[ast_core::grammar(in_place, api(default, transform, try_transform, observe))]
mod grammar {
    #[ast(node)]
    use crate::Expr;
}

fn main() {}
