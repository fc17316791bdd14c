#[derive(ast_core::Node)]
pub struct Name(&'static str);

#[ast_core::grammar(in_place, api(visit), hooks(text: &'static str))]
mod grammar {
    #[ast(node)]
    use crate::Name;
}

fn main() {}
