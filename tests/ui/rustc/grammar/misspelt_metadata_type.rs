use ast_core::grammar;

#[grammar(meta(span: Spann))]
mod lang {
    pub enum Expr {
        Neg(Expr),
        Num(i64),
    }
    #[derive(Default)]
    pub struct Span(u32);
}

fn main() {}
