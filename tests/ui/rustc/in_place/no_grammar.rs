#[derive(ast_core::Node)]
pub struct Expr;

mod plain {}

#[derive(ast_core::Node)]
#[ast(grammar = plain)]
pub struct Stmt;

fn main() {}
