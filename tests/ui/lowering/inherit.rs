#[ast_core::grammar(api(), meta(span: u32, id: u8))]
mod source {
    pub enum Expr { Not(Expr), Var(String) }
}

#[ast_core::grammar(api(), meta(id: u64))]
mod target {
    pub enum Expr { Not(Expr), Var(usize) }
}

#[ast_core::lowering(from = source, to = target, inherit(span, id, spam))]
trait Lower {}

#[ast_core::lowering(from = target, to = source, inherit(span))]
trait Raise {}

fn main() {}
