#[derive(ast_core::Node)]
#[ast(node, parameters('b = 'text))]
pub enum Expr<'b> {
    #[ast(skip)]
    Var(&'b str),
    Table(#[ast(role = tabel)] String),
    Both(#[ast(skip, meta)] u8, #[ast(value)] u8),
}

#[derive(ast_core::Node)]
pub union Bits {
    all: u8,
}

#[derive(ast_core::Node)]
pub struct Name<'src>(&'src str);

#[ast_core::grammar(in_place, roles(table: String))]
mod grammar {
    #[ast(node)]
    type Name<'src> = crate::Name<'src>;
}

fn main() {}
