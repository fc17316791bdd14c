#[ast_core::grammar(extends = ast_workspace::unexported)]
mod derived {}

fn main() {}
