#[ast_core::grammar(api(arbitrary))]
mod fixed_text {
    pub enum Expr {
        Neg(Expr),
        Keyword(&'static str),
    }
}

#[ast_core::grammar(api(arbitrary))]
mod marks {
    #[ast(arbitrary = whole)]
    pub enum Expr {
        Neg(Expr),
        Name(#[ast(arbitrary)] String),
    }
}

#[derive(ast_core::Node)]
pub struct Existing;

#[ast_core::grammar(in_place, api(arbitrary))]
mod grammar {
    #[ast(node)]
    use crate::Existing;
}

fn main() {}
