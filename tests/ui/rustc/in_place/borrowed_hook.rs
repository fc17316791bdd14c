type Text = &'static str;

#[derive(ast_core::Node)]
pub struct Name(Text);

#[ast_core::grammar(in_place, api(visit), hooks(text: crate::Text))]
mod grammar {
    #[ast(node)]
    use crate::Name;
}

fn main() {}
