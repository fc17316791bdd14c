#[ast_core::grammar(api())]
mod lang {
    pub enum Expr { Not(Expr), Var(String) }
}

#[ast_core::lowering(from = lang, to = lang)]
trait Lower {}
impl Lower for () {}

fn main() {
    ().lowered(vec![1_u8]);
}
