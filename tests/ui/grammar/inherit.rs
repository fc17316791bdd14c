#[ast_core::grammar(meta(span: u32, ty: u8), inherit(spam, ty), keep(ty, callee))]
mod misspelt {
    pub enum Expr { Call { callee: Expr }, Var(String) }
}

#[ast_core::grammar(api(visit), meta(span: u32), inherit(span))]
mod no_transform {
    pub enum Expr { Not(Expr), Var(String) }
}

#[derive(ast_core::Node)]
pub struct Name(#[ast(meta)] u32);

#[ast_core::grammar(in_place, api(transform), inherit(span), keep(ty))]
mod grammar {
    #[ast(node)]
    use crate::Name;
}

impl misspelt::Transform for () {}

fn main() {}
