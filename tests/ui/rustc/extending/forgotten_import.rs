#[derive(Clone, Debug, PartialEq)]
pub struct Symbol;

#[ast_core::grammar(api())]
mod base {
    pub enum Expr { Not(Expr), Var(String) }
}

#[ast_core::grammar(extends = super::base)]
mod derived {
    pub enum Expr { Var(Symbol) }
}

fn main() {}
