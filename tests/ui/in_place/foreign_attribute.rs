#[derive(ast_core::Node)]
#[ast(visit)]
pub struct WithOptions;

#[derive(ast_core::Node)]
#[ast]
pub struct Bare;

#[derive(ast_core::Node)]
pub struct Program;

#[ast_core::grammar(in_place)]
mod grammar {
    #[ast(node)]
    use crate::Program;
}

fn main() {}
