#[ast_core::grammar(api(), meta(span: u32))]
mod lang {
    pub struct Argument<T> { value: T }
    pub enum Expr { Call(Vec<Argument<Expr>>), Unit }
}

#[ast_core::lowering(from = lang, to = lang, inherit(span))]
trait Lower {}

fn main() {}
