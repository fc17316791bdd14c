use ast_core::grammar;

#[grammar(meta(span: Span))]
mod lang {
    pub enum Expr {
        Neg(Expr),
        Num(i64),
    }
    pub struct Span(u32);
}

fn main() {}
