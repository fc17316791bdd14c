#[ast_core::grammar(api())]
mod source {
    pub enum Expr { Not(Expr), True }
}

mod plain {}

#[ast_core::lowering(from = source, to = plain)]
trait Lower {}

fn main() {}
