use ast_core::grammar;

#[grammar]
pub enum Expr {
    Neg(Box<Expr>),
}

#[grammar]
fn parse() {}

fn main() {
    parse();
}
