#[ast_core::grammar(extends = super::second)]
mod first {}

#[ast_core::grammar(extends = super::first)]
mod second {}

fn main() {}
