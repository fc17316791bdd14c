#[derive(ast_core::Node)]
pub enum Expr<S> {
    Var(S),
    Let(Vec<Bind<S, Self>>),
}

#[derive(ast_core::Node)]
pub struct Bind<S, B = Expr<S>>(S, B);

#[ast_core::grammar(in_place, api(default, transform, observe))]
mod grammar {
    #[ast(node)]
    type Expr<S> = crate::Expr<S>;
    #[ast(node)]
    type Bind<S> = crate::Bind<S>;
}

fn main() {}
