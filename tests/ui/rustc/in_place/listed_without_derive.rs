pub struct Expr;

#[ast_core::grammar(in_place, api(default, transform, try_transform, observe))]
mod grammar {
    #[ast(node)]
    use crate::Expr;
}

fn main() {}
