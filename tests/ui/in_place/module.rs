#[derive(ast_core::Node)]
pub enum Expr {
    Not(Box<Expr>),
}

#[ast_core::grammar(in_place, api(default, fold, patterns), derive(Eq), valeus(u8), hooks(node: Expr, expr: u8))]
mod grammar {
    #[ast(node)]
    use crate::Expr;
    #[ast(node)]
    #[allow(unused_imports)]
    use crate::*;
    #[ast(node)]
    pub struct Declared;
}

#[ast_core::grammar(in_place)]
mod empty {}

fn main() {}

#[ast_core::grammar(in_place, api(tidy))]
mod borrowing {
    #[ast(node)]
    type Name<'src> = super::Name<'src>;
}

#[derive(ast_core::Node)]
#[ast(grammar = borrowing)]
struct Name<'src>(&'src str);
