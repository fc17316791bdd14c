mod plain {}

#[ast_core::grammar(extends = super::plain)]
mod derived {}

fn main() {
    let _: derived::Expr;
}
