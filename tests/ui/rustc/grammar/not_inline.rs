use ast_core::grammar;

#[grammar]
mod lang;

fn main() {}
