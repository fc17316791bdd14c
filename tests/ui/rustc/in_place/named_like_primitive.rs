#[allow(non_camel_case_types)]
#[derive(ast_core::Node)]
pub struct char(Box<Expr>);

#[derive(ast_core::Node)]
pub enum Expr {
    Skipped(char),
    Walked(self::char),
    Flag(bool),
}

#[ast_core::grammar(in_place, api(default, transform))]
mod grammar {
    #[ast(node)]
    use crate::Expr;
}

fn main() {}
